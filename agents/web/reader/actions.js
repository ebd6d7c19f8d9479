import { boxOf, inViewport, probe, surfaceOf } from './aim.js';
import { lastInput } from './windows.js';

/** @typedef {import('./items.js').Item} Item */
/**
 * What is left for guidart to do, with real input.
 * @typedef {object} Plan
 * @property {string} [refused]
 * @property {boolean} [scrolled] The page has to settle before the widget is aimed at again.
 * @property {boolean} [done]
 * @property {number[]} [points] X and Y in turn.
 * @property {boolean} [stays] The pointer is not to leave afterwards.
 */

const covered = { refused: 'it is covered or out of view' };

/**
 * @param {Element} element
 * @param {string[]} names
 */
function announce(element, ...names) {
  for (const name of names)
    element.dispatchEvent(new Event(name, { bubbles: true, composed: name === 'input' }));
}

/**
 * @param {Item} item
 * @param {string} places As "X,Y,X,Y" within it. Empty for anywhere.
 * @returns {Plan}
 */
function aimAt(item, places) {
  const locate = () => {
    const found = probe(item);
    return 'x' in found ? inViewport(item.element.ownerDocument, found) : null;
  };
  const box = boxOf(item);
  const isWhole = box.top >= 0 && (box.bottom <= innerHeight || box.top < 1);
  const point = !places || isWhole ? locate() : null;
  if (point) {
    const own = /** @type {{x: number, y: number}} */ (probe(item));
    const corner = [
      point.x - own.x + Math.max(box.left, 0),
      point.y - own.y + Math.max(box.top, 0),
    ];
    const points = places
      ? places.split(',').map((offset, i) => corner[i % 2] + Number(offset))
      : [point.x, point.y];
    return { points, stays: item.element.hasAttribute('aria-haspopup') };
  }
  for (const block of /** @type {ScrollLogicalPosition[]} */ (
    places ? ['nearest', 'start'] : ['center', 'start', 'end']
  )) {
    surfaceOf(item).scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    if (locate()) return { scrolled: true };
  }
  return covered;
}

/**
 * Gives a widget the keyboard.
 * @param {Item} item
 * @param {'all' | 'end' | ''} selection
 * @returns {Plan}
 */
function focusOn({ element }, selection) {
  const owner = element.ownerDocument;
  owner.defaultView?.focus();
  element.focus();
  if (!element.matches(':focus-within') && owner.activeElement !== element)
    return { refused: 'it does not take the keyboard' };
  if (selection && element.isContentEditable) {
    const range = /** @type {Selection} */ (owner.getSelection());
    range.selectAllChildren(element);
    range.modify('move', 'forward', 'documentboundary');
    if (selection === 'all') owner.execCommand('selectAll');
  } else if (selection === 'all') {
    element.select?.();
  } else if (selection) {
    element.setSelectionRange(element.value.length, element.value.length);
  }
  return {};
}

/**
 * For what the browser would take through a picker of its own, which is no part of the page.
 * @param {Item} item
 * @param {() => void} choose
 * @returns {Plan}
 */
function pick(item, choose) {
  item.element.focus();
  choose();
  announce(item.element, 'input', 'change');
  return { done: true };
}

/**
 * @param {Item} item
 * @param {string} action
 * @param {string} text
 * @returns {Plan}
 */
export function prepare(item, action, text) {
  const { element, role, properties } = item;
  if (!element.isConnected) return { refused: 'it is not there' };
  lastInput.action = action;
  lastInput.opener =
    action === 'click' && element.matches('[aria-haspopup],[aria-expanded]')
      ? (properties.label ?? '')
      : '';
  switch (action) {
    case 'point':
    case 'drag':
      return aimAt(item, text);
    case 'type':
    case 'fill':
      if (/date|time|month|week|color/.test(properties.format))
        return pick(item, () => (element.value = text));
      return focusOn(item, action === 'type' && role === 'text area' ? 'end' : 'all');
    case 'select-all':
      return { done: true, ...focusOn(item, 'all') };
    case 'select':
      if (!element.options[text]?.matches(':enabled'))
        return { refused: 'that item cannot be chosen' };
      return element.selectedIndex === Number(text)
        ? { done: true }
        : pick(item, () => (element.selectedIndex = Number(text)));
    case 'press':
    case 'increase':
    case 'decrease':
      return item.window && item.role !== 'dialog' && item.role !== 'popup'
        ? focusOn(item, '')
        : {};
    case 'close':
      if (element.localName === 'dialog') (element.requestClose ?? element.close).call(element);
      return { done: element.localName === 'dialog' };
    case 'dismiss':
      return {};
    default:
      return aimAt(item, '');
  }
}

/** @param {Item} item */
export function leaveField({ element }) {
  element.blur();
}

/**
 * Answers a file chooser.
 * @param {HTMLInputElement} input
 * @param {string} name Empty to cancel.
 * @param {string} type
 * @param {string} base64
 */
export function chooseFile(input, name, type, base64) {
  if (!name) {
    announce(input, 'cancel');
    return;
  }
  const transfer = new DataTransfer();
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  transfer.items.add(new File([bytes], name, { type, lastModified: 0 }));
  input.files = transfer.files;
  announce(input, 'input', 'change');
}
