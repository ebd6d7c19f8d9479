// An element may be of another frame, so its kind is told by its name and never by `instanceof`.

/** @typedef {HTMLElement & Record<string, any>} Tag */

const htmlSpace = /[ \t\n\r\f]+/g;

/** @param {string | null | undefined} text */
export const tidy = (text) => (text ?? '').replace(htmlSpace, ' ').trim();

/**
 * What is laid out in an element: its shadow tree, what is slotted into it, or its children.
 * @param {Element} element
 * @returns {Node[]}
 */
export function childrenOf(element) {
  const assigned =
    element.localName === 'slot' ? /** @type {HTMLSlotElement} */ (element).assignedNodes?.() : [];
  if (assigned?.length > 0) return assigned;
  const children = [];
  for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) {
    children.push(child);
  }
  return children;
}

/**
 * The other way, within one document.
 * @param {Element} element
 * @returns {Tag | null}
 */
export function parentOf(element) {
  const parent = /** @type {any} */ (element.assignedSlot ?? element.parentNode);
  return parent?.nodeType === Node.ELEMENT_NODE
    ? parent
    : parent?.nodeType === Node.DOCUMENT_FRAGMENT_NODE
      ? parent.host
      : null;
}

/**
 * @param {Element} outer
 * @param {Element | null} inner
 */
export function holds(outer, inner) {
  while (inner && inner !== outer) inner = parentOf(inner);
  return inner !== null;
}

/**
 * @param {Element} element
 * @param {string} attribute One that lists ids.
 * @returns {Tag[]}
 */
export function referredTo(element, attribute) {
  const ids = element.getAttribute(attribute);
  const root = /** @type {Document} */ (element.getRootNode());
  return ids ? ids.split(htmlSpace).flatMap((id) => root.getElementById(id) ?? []) : [];
}

/**
 * What a click at a point of a document would land on.
 * @param {Document} owner
 * @param {number} x
 * @param {number} y
 */
export function hitAt(owner, x, y) {
  let hit = owner.elementFromPoint(x, y);
  for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit; ) hit = inner;
  return hit;
}

/**
 * The document that a frame shows, unless it is closed to guidart.
 * @param {Tag} frame
 * @returns {Document | null}
 */
export const documentIn = (frame) => frame.contentDocument;

/** @param {Element} element */
export const firstClassOf = (element) => element.classList[0] ?? '';

/** @param {string} text */
export function hashOf(text) {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193) + 1;
  return (hash >>> 0).toString(16).padStart(8, '0');
}
