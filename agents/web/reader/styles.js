/**
 * How something looks, as far as that is compared.
 * @typedef {object} Look
 * @property {string} font
 * @property {string} size
 * @property {string} weight
 * @property {string} slant
 * @property {string} lines Under or through the text.
 * @property {string} colour
 * @property {string} background
 */

const transparent = 'rgba(0, 0, 0, 0)';

/** @type {Look} */
export const noLook = {
  font: '',
  size: '',
  weight: '400',
  slant: 'normal',
  lines: 'none',
  colour: '',
  background: '',
};

/** @param {string} colour */
function colourName(colour) {
  const [, ...parts] = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(colour) ?? [];
  return parts.length > 0
    ? '#' + parts.map((part) => Number(part).toString(16).padStart(2, '0')).join('')
    : colour;
}

/**
 * The two parts of a look that show through an element's descendants without being inherited.
 * @param {CSSStyleDeclaration} style
 * @param {{background: string, lines: string}} outer
 */
export function backdropOf(style, outer) {
  const { backgroundColor, textDecorationLine } = style;
  return {
    background: backgroundColor === transparent ? outer.background : backgroundColor,
    lines: textDecorationLine === 'none' ? outer.lines : textDecorationLine,
  };
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {{background: string, lines: string}} backdrop
 * @returns {Look}
 */
export function lookOf(style, { background, lines }) {
  return {
    font: style.fontFamily,
    size: style.fontSize,
    weight: style.fontWeight,
    slant: style.fontStyle,
    colour: style.color,
    lines,
    background,
  };
}

/**
 * How `look` differs from `base`: "bold, colour #ff0000".
 * @param {Look} look
 * @param {Look} base
 */
export function lookWords(look, base) {
  const words = [];
  if (look.font !== base.font) words.push(look.font.split(',')[0].replace(/"/g, ''));
  if (look.size !== base.size) words.push(`${Math.round(parseFloat(look.size))} px`);
  if (look.weight !== base.weight)
    words.push(look.weight === '700' ? 'bold' : `weight ${look.weight}`);
  if (look.slant !== base.slant) words.push(look.slant);
  if (look.lines !== base.lines) words.push(look.lines);
  if (look.colour !== base.colour) words.push(`colour ${colourName(look.colour)}`);
  if (look.background !== base.background) words.push(`background ${colourName(look.background)}`);
  return words.join(', ');
}

/** @param {CSSStyleDeclaration} style */
export const hasBackground = (style) =>
  style.backgroundColor !== transparent || style.backgroundImage !== 'none';
