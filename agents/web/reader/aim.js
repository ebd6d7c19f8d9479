import { hitAt, holds, parentOf } from './dom.js';
import { isControl } from './roles.js';

/** @typedef {import('./items.js').Item} Item */

/** Where in a widget to try, as shares of its width and its height. */
const spots = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
];

/**
 * What a user points at for a widget: a styled tick box is often only its label.
 * @param {Item} item
 * @returns {import('./dom.js').Tag}
 */
export function surfaceOf({ element }) {
  const label = /checkbox|radio|file/.test(element.type) ? element.labels?.[0] : undefined;
  if (!label) return element;
  const { width, height, right } = element.getBoundingClientRect();
  return width < 4 || height < 4 || right < 0 ? label : element;
}

/** @param {Item} item */
export function boxOf(item) {
  const surface = surfaceOf(item);
  const range = item.text?.isConnected ? surface.ownerDocument.createRange() : undefined;
  range?.selectNodeContents(/** @type {Text} */ (item.text));
  const boxes = [...(range ?? surface).getClientRects()];
  return boxes.find((box) => box.width > 0 && box.height > 0) ?? surface.getBoundingClientRect();
}

/**
 * @param {Item} item
 * @param {Element | null} hit
 */
function isHit(item, hit) {
  const surface = surfaceOf(item);
  if (!hit || holds(surface, hit)) return hit !== null;
  // An input often lies under its own decoration, and a label may leave the pointer to its holder.
  const holder = parentOf(surface);
  return /input|textarea|select/.test(surface.localName)
    ? holder !== null &&
        holds(parentOf(holder) ?? holder, hit) &&
        !hit.closest('button,a[href],dialog') &&
        getComputedStyle(hit).position !== 'fixed'
    : !isControl(item.role) && holds(hit, surface);
}

/**
 * A point of its own document at which the pointer gets to a widget, or what is in the way.
 * @param {Item} item
 * @returns {{x: number, y: number} | {cover: Element | null}}
 */
export function probe(item) {
  const owner = item.element.ownerDocument;
  const box = boxOf(item);
  const view = /** @type {Window} */ (owner.defaultView);
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  const [width, height] = [
    Math.min(box.right, view.innerWidth) - left,
    Math.min(box.bottom, view.innerHeight) - top,
  ];
  let cover = null;
  for (const [across, down] of width >= 0 && height >= 0 ? spots : []) {
    const [x, y] = [left + width * across, top + height * down];
    const hit = hitAt(owner, x, y);
    if (isHit(item, hit)) return { x, y };
    cover ??= hit;
  }
  return { cover };
}

/**
 * The same point in the page's viewport, unless its frame is covered there.
 * @param {Document} owner
 * @param {{x: number, y: number}} point
 */
export function inViewport(owner, { x, y }) {
  for (let frame; (frame = owner.defaultView?.frameElement); owner = frame.ownerDocument) {
    const box = frame.getBoundingClientRect();
    const style = getComputedStyle(frame);
    x += box.left + frame.clientLeft + parseFloat(style.paddingLeft);
    y += box.top + frame.clientTop + parseFloat(style.paddingTop);
    if (hitAt(frame.ownerDocument, x, y) !== frame) return null;
  }
  return { x, y };
}

/**
 * Whether a fixed part of the page, such as a banner, is in front of it however the page scrolls.
 * @param {Item} item
 * @param {Element[]} pins
 */
function isPinnedDown(item, pins) {
  const box = boxOf(item);
  const page = document.scrollingElement ?? document.documentElement;
  const highest = box.top - (item.pinned ? 0 : page.scrollHeight - page.clientHeight - scrollY);
  const lowest = Math.min(box.bottom + (item.pinned ? 0 : scrollY), innerHeight);
  return (
    highest < lowest &&
    pins.some((pin) => {
      const { left, right, top, bottom } = pin.getBoundingClientRect();
      const x = box.left + box.width / 2;
      if (
        left > box.left ||
        right < box.right ||
        top > highest ||
        bottom < lowest ||
        holds(pin, item.element)
      )
        return false;
      // Under it, the widget may also be in a pane that scrolls by itself.
      return (
        holds(pin, hitAt(document, x, (highest + lowest) / 2)) && !hasScrollingPane(item.element)
      );
    })
  );
}

/** @param {Element} element */
function hasScrollingPane(element) {
  for (let outer = parentOf(element); outer && outer !== document.body; outer = parentOf(outer)) {
    if (
      outer.scrollHeight > outer.clientHeight + 1 &&
      /auto|scroll/.test(getComputedStyle(outer).overflowY)
    )
      return true;
  }
  return false;
}

/**
 * Whether no scrolling would let a user get at a control. That another window is in front of it
 * does not count, because where windows lie is no part of the state.
 * @param {Item} item
 * @param {import('./walk.js').Walk} walk
 */
export function isUnreachable(item, { pins, windows }) {
  const isInWindow = (/** @type {Element} */ element) =>
    windows.some(
      (window, i) =>
        i > 0 &&
        window !== item.window &&
        (holds(window.element, element) || holds(element, window.element)),
    );
  const box = boxOf(item);
  const view = /** @type {Window} */ (item.element.ownerDocument.defaultView);
  if (
    /input|textarea/.test(item.type) &&
    !/checkbox|radio/.test(item.element.type) &&
    box.width * box.height < 400
  )
    return false;
  if (box.width === 0 || box.height === 0) return surfaceOf(item).children.length === 0;
  if (box.right + view.scrollX <= 0 || (item.pinned && box.left >= view.innerWidth))
    return !hasScrollingPane(item.element);
  if (
    view === window &&
    isPinnedDown(
      item,
      pins.filter((pin) => !isInWindow(pin)),
    )
  )
    return true;
  const isInView = box.top >= 0 && box.bottom <= view.innerHeight && box.right <= view.innerWidth;
  const found = isInView ? probe(item) : { x: 0 };
  if (
    !('cover' in found) ||
    !found.cover ||
    isInWindow(found.cover) ||
    hasScrollingPane(item.element)
  )
    return false;
  for (
    let outer = /** @type {Element | null} */ (found.cover);
    outer && !holds(outer, item.element);
    outer = parentOf(outer)
  ) {
    if (/fixed|sticky/.test(getComputedStyle(outer).position)) return false;
  }
  return true;
}
