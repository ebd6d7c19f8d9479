import { childrenOf, referredTo, tidy } from './dom.js';

const silentTags = new Set(['script', 'style', 'select', 'textarea', 'title', 'desc', 'template']);
const nestedRoles = new Set(['menu', 'group', 'listbox', 'tooltip']);

/**
 * The text that an element shows, without that of the menus and the subtrees in it.
 * @param {Element} element
 * @returns {string}
 */
function shownText(element) {
  let text = '';
  for (const child of childrenOf(element)) {
    if (child.nodeType === Node.TEXT_NODE) text += child.nodeValue;
    if (child.nodeType !== Node.ELEMENT_NODE) continue;
    const inner = /** @type {Element} */ (child);
    if (silentTags.has(inner.localName) || nestedRoles.has(inner.getAttribute('role') ?? ''))
      continue;
    if (inner.localName === 'br') text += ' ';
    if (!inner.firstChild && !inner.shadowRoot && inner.localName !== 'slot') continue;
    const { display } = getComputedStyle(inner);
    if (display !== 'none')
      text += display === 'inline' ? shownText(inner) : ` ${shownText(inner)} `;
  }
  return text;
}

/** @param {Element} element */
export const textOf = (element) => tidy(shownText(element));

/**
 * The name that the page gives an element for those who cannot see it.
 * @param {Element} element
 */
export function ariaNameOf(element) {
  return (
    tidy(referredTo(element, 'aria-labelledby').map(textOf).join(' ')) ||
    tidy(element.getAttribute('aria-label') ?? element.getAttribute('alt'))
  );
}

/** @param {import('./dom.js').Tag} field */
export function captionOf(field) {
  return tidy([...(field.labels ?? [])].map(textOf).join(' ')).replace(/\s*:$/, '');
}

/**
 * Whether a person has chosen it. A generated id or class may be another in the next load or build.
 * @param {string | null} name
 * @returns {name is string}
 */
export function isWorded(name) {
  return (
    !!name &&
    /^[a-z][a-z_.[\]-]{0,39}$/i.test(name) &&
    name.split(/[^a-z]+|(?=[A-Z])/).every((word) => !/[^aeiouy]{5}/i.test(word)) &&
    !/[A-Z].?[A-Z].?[A-Z]|^[a-f]{8}/.test(name)
  );
}

/** @param {Element} element */
export function idOf(element) {
  return [element.getAttribute('data-testid'), element.getAttribute('id')].find(isWorded) ?? '';
}

/**
 * The last resort for an element that shows no words.
 * @param {Element} element
 */
export function hintOf(element) {
  return (
    idOf(element) ||
    ([element.getAttribute('name'), ...[...element.classList].reverse()].find(isWorded) ?? '')
  );
}
