import { hashOf } from './dom.js';

const largestImage = 128;
const largestCanvas = 1280;
const geometry = ['d', 'points', 'x', 'y', 'cx', 'cy', 'r', 'width', 'height'];

/** The pictures of the latest look. @type {Map<string, ImageData>} */
const album = new Map();
/** @type {Map<string, {name: string, image: ImageData}>} */
const imagesBySource = new Map();

/**
 * @param {import('./dom.js').Tag} source
 * @param {number} width
 * @param {number} height
 * @param {number} largest
 * @returns {{name: string, image: ImageData} | null} Null if it is empty, or from another origin.
 */
function photograph(source, width, height, largest) {
  const scale = Math.min(1, largest / Math.max(width, height));
  const sheet = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
    sheet.getContext('2d', { willReadFrequently: true })
  );
  let image;
  try {
    pen.fillStyle = '#fff';
    pen.fillRect(0, 0, sheet.width, sheet.height);
    pen.drawImage(/** @type {any} */ (source), 0, 0, sheet.width, sheet.height);
    image = pen.getImageData(0, 0, sheet.width, sheet.height);
  } catch {
    return null;
  }
  const pixels = new Int32Array(image.data.buffer);
  let [first, second, varies] = [0, 0, 0];
  for (let i = 0; i < pixels.length; i++) {
    first = Math.imul(first ^ pixels[i], 0x01000193) + 1;
    second = Math.imul(second + pixels[i], 0x2c1b3c6d) ^ (first >>> 13);
    varies |= pixels[i] ^ pixels[0];
  }
  /** @type {(number: number, digits: number) => string} */
  const hex = (number, digits) => (number >>> 0).toString(16).padStart(digits, '0');
  const name = varies
    ? `${sheet.width}x${sheet.height}-${hex(first, 8)}${hex(second, 8)}`
    : `plain-${[...image.data.subarray(0, 3)].map((part) => hex(part, 2)).join('')}`;
  return { name, image };
}

/**
 * The name of what a canvas, an image or a drawing shows.
 * @param {import('./dom.js').Tag} element
 */
export function pictureOf(element) {
  if (element.localName === 'svg') {
    const shapes = [
      ...element.querySelectorAll('path,use,rect,circle,ellipse,line,polygon,polyline'),
    ];
    const outline = shapes.map((shape) => [
      geometry.map((name) => shape.getAttribute(name)),
      // The file of a sprite has its build's hash, and the id of a gradient may be generated.
      (shape.getAttribute('href') ?? shape.getAttribute('xlink:href'))?.split('#').at(-1),
      shape.getAttribute('fill')?.replace(/^url.*/, ''),
    ]);
    return `${element.clientWidth}x${element.clientHeight}-${hashOf(outline.join())}`;
  }
  const source = element.currentSrc;
  const picture =
    element.localName === 'canvas'
      ? photograph(element, element.width, element.height, largestCanvas)
      : element.naturalWidth > 0 &&
        (imagesBySource.get(source) ??
          photograph(element, element.naturalWidth, element.naturalHeight, largestImage));
  if (!picture) return '';
  if (source) imagesBySource.set(source, picture);
  album.set(picture.name, picture.image);
  return picture.name;
}

/**
 * An icon that the style sheet draws: a character, or a file without its build's hash.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
export function iconOf(element, style) {
  for (const pseudo of ['::before', '::after']) {
    const sign = /^"(.+)"$/.exec(getComputedStyle(element, pseudo).content)?.[1].trim();
    if (sign) return sign.replace(/\p{Co}/gu, (glyph) => `U+${glyph.codePointAt(0)?.toString(16)}`);
  }
  const file = /^url\("(?!data:)(?:.*\/)?([a-z_-]+?)(?:[.-]\w*\d|[.-][\w-]{8}\.|\.)/i.exec(
    style.backgroundImage,
  )?.[1];
  return file ? `${file} ${style.backgroundPosition}`.replace(/ \S*% \S*%$/, '') : '';
}

export const forgetPictures = () => album.clear();

/**
 * @param {string} name
 * @returns {string} As a PNG file in base 64. Empty if the latest look did not keep it.
 */
export function keptPicture(name) {
  const image = album.get(name);
  if (!image) return '';
  const sheet = /** @type {HTMLCanvasElement} */ (
    document.createElementNS('http://www.w3.org/1999/xhtml', 'canvas')
  );
  Object.assign(sheet, { width: image.width, height: image.height });
  sheet.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
  return sheet.toDataURL().split(',')[1];
}
