/**
 * One node of a snapshot. docs/agents.md lists the roles and the properties.
 * @typedef {object} Item
 * @property {number} handle
 * @property {import('./dom.js').Tag} element
 * @property {string} role
 * @property {string} type
 * @property {string} id
 * @property {string} caption
 * @property {Record<string, string>} properties
 * @property {Item[]} children
 * @property {Item | null} window
 * @property {boolean} active
 * @property {boolean} dormant It lies in a closed menu or in a tab that is not selected.
 * @property {boolean} inChrome It lies in a part that pages tend to share, such as the navigation.
 * @property {boolean} inBar It lies in a tool bar or a menu.
 * @property {boolean} pinned It does not scroll with the page.
 * @property {Element | null} row
 * @property {boolean} sampledOut
 * @property {Text} [text] A label's first piece of text.
 */

/** @type {WeakMap<Element, Map<string, number>>} */
const handles = new WeakMap();
let lastHandle = 0;

/** @param {number} base Below all handles. Each copy of the reader in a page has its own. */
export const numberFrom = (base) => void (lastHandle = base);

/**
 * @param {Element} element
 * @param {string} part Tells apart the nodes that one element is, at once or in turn.
 */
export function handleOf(element, part) {
  let parts = handles.get(element);
  if (!parts) handles.set(element, (parts = new Map()));
  let handle = parts.get(part);
  if (!handle) parts.set(part, (handle = ++lastHandle));
  return handle;
}

/**
 * @param {Item[]} items
 * @returns {Item[]} With all under them, depth first.
 */
export function flattened(items, all = /** @type {Item[]} */ ([])) {
  for (const item of items) {
    all.push(item);
    flattened(item.children, all);
  }
  return all;
}
