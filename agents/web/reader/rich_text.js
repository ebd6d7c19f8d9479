import { childrenOf, tidy } from './dom.js';
import { backdropOf, lookOf, lookWords } from './styles.js';

const mostFormats = 500;
const structureTags = /^(h\d|li|ul|ol|td|th|blockquote|pre|code|a|sub|sup)$/;
const objectTags = /^(img|hr|table|video|iframe)$/;

/**
 * A line for each stretch of an editor's text that does not look plain, and for each object in it.
 * @param {Element} editor
 * @param {import('./styles.js').Look} plain
 */
export function formatsOf(editor, plain) {
  /** @type {{text: string, words: string}[]} */
  const stretches = [];
  /**
   * @param {Element} element
   * @param {{background: string, lines: string}} outer
   * @param {string[]} structure
   */
  const read = (element, outer, structure) => {
    const style = getComputedStyle(element);
    if (style.display === 'none' || stretches.length > mostFormats) return;
    const backdrop = backdropOf(style, outer);
    const traits = [...structure];
    if (structureTags.test(element.localName)) traits.push(element.localName);
    if (parseFloat(style.paddingLeft) > 0 && element !== editor) traits.push('indented');
    const alignment = /^(start|left)$/.test(style.textAlign) ? '' : style.textAlign;
    const words = [...traits, alignment, lookWords(lookOf(style, backdrop), plain)]
      .filter(Boolean)
      .join(', ');
    if (objectTags.test(element.localName))
      stretches.push({ text: `<${element.localName}>`, words: words || 'plain' });
    for (const child of childrenOf(element)) {
      const last = stretches.at(-1);
      const text =
        child.nodeType === Node.TEXT_NODE ? (child.nodeValue ?? '').replace(/\ufeff/g, '') : '';
      if (child.nodeType === Node.ELEMENT_NODE)
        read(/** @type {Element} */ (child), backdrop, traits);
      else if (last?.words === words) last.text += text;
      else if (tidy(text)) stretches.push({ text, words });
    }
  };
  read(editor, plain, []);
  return stretches
    .filter(({ words }) => words)
    .map(({ text, words }) => `"${tidy(text)}": ${words}`)
    .join('\n');
}

/**
 * @param {import('./dom.js').Tag} element A field or an editor.
 */
export function selectionIn(element) {
  if (typeof element.selectionStart === 'number') {
    return element.value.slice(element.selectionStart, element.selectionEnd);
  }
  const selection = element.isContentEditable ? element.ownerDocument.getSelection() : null;
  return selection && element.contains(selection.anchorNode) ? selection.toString().trim() : '';
}
