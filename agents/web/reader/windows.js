import { hitAt, holds, parentOf, referredTo } from './dom.js';
import { ariaNameOf, textOf } from './names.js';
import { ariaRoleOf, controls } from './roles.js';
import { hasBackground } from './styles.js';

/** @typedef {import('./dom.js').Tag} Tag */
/** @typedef {{role: string, modal: boolean, title: string}} Frontage What kind of window it is. */

// Lower values also order the rows of a virtual list, or lift a badge over its button.
const lowestPopupLayer = 10;

/** Whether each floating element is a popup, and its title, as of when it was first seen. */
const floaters = /** @type {WeakMap<Element, string | null>} */ (new WeakMap());
/** Whether each entry with a menu had it in the document while it was closed. */
const standingMenus = /** @type {WeakMap<Element, boolean>} */ (new WeakMap());

/** What the latest input was given to. It is empty until the first. */
export const lastInput = { action: '', opener: '' };

/** @param {CSSStyleDeclaration} style */
const floats = ({ position }) => position === 'fixed' || position === 'absolute';

/** @param {Element} element */
const shows = (element) =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/**
 * The box of a popup is empty if what it holds floats too.
 * @param {Element} element
 */
export function hasExtent(element) {
  const { height } = element.getBoundingClientRect();
  return (
    height > 0 ||
    (getComputedStyle(element).overflowY === 'visible' &&
      Boolean(element.querySelector(controls)?.getBoundingClientRect().height))
  );
}

/** @param {Element} element */
function spansViewport(element) {
  const { width, height } = element.getBoundingClientRect();
  return width >= innerWidth * 0.95 && height >= innerHeight * 0.95;
}

/**
 * An element over the whole page that keeps the pointer from what lies under it.
 * @param {Element} element
 */
function isVeil(element) {
  if (/^(html|body)$/.test(element.localName) || !spansViewport(element)) return false;
  const style = getComputedStyle(element);
  if (!floats(style)) return false;
  const dims =
    hasBackground(style) && (/^rgba|\//.test(style.backgroundColor) || style.opacity !== '1');
  const covers = (/** @type {Element} */ control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return (
      width > 0 &&
      !element.contains(control) &&
      document
        .elementsFromPoint(x + width / 2, y + height / 2)
        .find((hit) => hit === control || element.contains(hit)) !== control &&
      shows(control) &&
      y < innerHeight
    );
  };
  return (
    (dims && style.position === 'fixed') ||
    [...document.querySelectorAll(controls)].slice(0, 50).some(covers)
  );
}

/**
 * The modal window that the page has built from plain elements, such as a cookie wall.
 * @returns {Element | null}
 */
export function findVeiledWindow() {
  const [first, second] = [
    [2, innerHeight / 2],
    [innerWidth - 20, innerHeight / 2],
  ].map(([x, y]) => document.elementsFromPoint(x, y));
  const veil = first.find((element) => second.includes(element) && isVeil(element));
  if (!veil) return null;
  if (veil.querySelector(controls)) return veil;
  // Its box is the outermost thing in front of it.
  for (const down of [0.5, 0.3, 0.97, 0.1]) {
    let box = hitAt(document, innerWidth / 2, innerHeight * down);
    while (box && parentOf(box) && !holds(/** @type {Element} */ (parentOf(box)), veil))
      box = parentOf(box);
    if (
      box &&
      box !== veil &&
      box.querySelector(controls) &&
      box.getBoundingClientRect().height > 0
    )
      return box;
  }
  return null;
}

/** @param {Element} element */
function titleOf(element) {
  const heading = element.querySelector('h1,h2,h3,h4,h5,h6,[role=heading],[class*=title]');
  return ariaNameOf(element) || (heading ? textOf(heading) : '');
}

/** @param {Element} element */
function floatsOrLiesInFloater(element) {
  for (
    let [outer, levels] = [/** @type {Element | null} */ (element), 0];
    outer && levels < 4;
    levels++
  ) {
    if (floats(getComputedStyle(outer)))
      return !spansViewport(outer) || (levels > 0 && lastInput.action !== '');
    outer = parentOf(outer);
  }
  return false;
}

/**
 * @param {Tag} element One that shows.
 * @param {CSSStyleDeclaration} style
 * @param {string} ariaRole
 * @param {Element | null} veiled
 * @param {boolean} inWindow Whether it lies in a window other than the page.
 * @returns {Frontage | null}
 */
export function windowKindOf(element, style, ariaRole, veiled, inWindow) {
  if (ariaRole === 'dialog' || ariaRole === 'alertdialog') {
    const modal =
      element.matches(':modal,[aria-modal=true]') ||
      (veiled !== null && (holds(veiled, element) || holds(element, veiled)));
    return { role: 'dialog', modal, title: titleOf(element) };
  }
  const declared = '[role=dialog],[role=alertdialog],dialog[open],[role=menu],[role=listbox]';
  if (element === veiled && !inWindow && ![...element.querySelectorAll(declared)].some(shows)) {
    return { role: 'dialog', modal: true, title: titleOf(element) };
  }
  const isDeclared =
    ariaRole === 'menu' || ariaRole === 'listbox' || element.hasAttribute('popover');
  if (!isDeclared && (inWindow || !floats(style))) return null;
  if (!floaters.has(element)) {
    const isPopup =
      lastInput.action !== '' &&
      (isDeclared
        ? floatsOrLiesInFloater(element)
        : Number(style.zIndex) >= lowestPopupLayer &&
          !element.matches('[role=tooltip],[class*=tooltip]') &&
          !spansViewport(element) &&
          hasExtent(element) &&
          element.querySelector(lastInput.action === 'right-click' ? '*' : controls) !== null &&
          element.querySelector(declared) === null);
    if (!isPopup && !isDeclared && !hasExtent(element)) return null;
    floaters.set(element, isPopup ? lastInput.opener || ariaNameOf(element) : null);
  }
  const title = floaters.get(element) ?? null;
  return title === null || !hasExtent(element)
    ? null
    : { role: 'popup', modal: ariaRole === 'menu' || element === veiled, title };
}

/**
 * A dialog that is in the document but does not show.
 * @param {Element} element
 * @returns {Frontage | null}
 */
export function hiddenWindowKindOf(element) {
  const title = /dialog$/.test(ariaRoleOf(element)) ? titleOf(element) : '';
  return title ? { role: 'dialog', modal: false, title } : null;
}

/**
 * The menu of an entry, if it is in the document even while it is closed. One that is built as it
 * opens is a popup instead.
 * @param {Tag} entry
 * @returns {Tag | undefined}
 */
export function standingMenuOf(entry) {
  if (!entry.hasAttribute('aria-haspopup') || standingMenus.get(entry) === false) return undefined;
  const near = /** @type {Tag[]} */ ([
    ...referredTo(entry, 'aria-controls'),
    entry.nextElementSibling,
    entry.lastElementChild,
  ]);
  const menu = near.find((element) => element?.getAttribute('role') === 'menu');
  if (!standingMenus.has(entry)) {
    standingMenus.set(
      entry,
      menu !== undefined && !isOpen(menu) && !entry.matches('a[href]:not([href^="#"])'),
    );
  }
  return standingMenus.get(entry) ? menu : undefined;
}

/** @param {Element} menu */
export const isOpen = shows;
