// Runs in a world of its own in the top frame, where nothing that the application has replaced can
// mislead it. It lists widgets and prepares input.

import { abilitiesOf } from './abilities.js';
import { chooseFile, leaveField, prepare } from './actions.js';
import { isUnreachable } from './aim.js';
import { hashOf } from './dom.js';
import { listeners, noteListeners } from './hints.js';
import { flattened, handleOf, numberFrom } from './items.js';
import { forgetPictures, keptPicture } from './pictures.js';
import { isControl } from './roles.js';
import { sampleLists } from './sampling.js';
import { mostItems, Walk } from './walk.js';
import { hasExtent, isOpen } from './windows.js';

/** @typedef {import('./items.js').Item} Item */

const longestValue = 65536;

/** @type {Walk} */
let latest;
/** @type {Map<number, Item>} */
let itemsByHandle = new Map();
/** Each widget as it was last sent. @type {Map<number, string>} */
let sent = new Map();
/** The windows that show, in the order in which they came. @type {number[]} */
let stack = [];

/** @param {Item} item */
function encode({ role, type, id, caption, properties }) {
  /** @type {Record<string, string>} */
  const kept = {};
  for (const name in properties) {
    const value = properties[name];
    if (value)
      kept[name] =
        value.length > longestValue
          ? `${value.slice(0, longestValue).replace(/\S{0,200}$/, '')}[hash ${hashOf(value)}]`
          : value;
  }
  return JSON.stringify([role, type, id, caption, kept]);
}

/** @returns {Item[]} From the back to the front. */
function stackedWindows() {
  const shown = latest.windows.filter((window) => window.properties.visible === 'true');
  stack = [...new Set([...stack, ...shown.map((window) => window.handle)])].filter((handle) =>
    shown.some((window) => window.handle === handle),
  );
  const windows = [...latest.windows].sort(
    (one, other) =>
      Number(other === latest.windows[0]) - Number(one === latest.windows[0]) ||
      stack.indexOf(one.handle) - stack.indexOf(other.handle),
  );
  const front = windows.findLast((window) => window.properties.modal === 'true');
  const focused = windows.findLast(
    (window) => stack.includes(window.handle) && window.element.matches(':focus-within'),
  );
  const newest = windows.findLast((window) => stack.includes(window.handle)) ?? windows[0];
  (newest.role === 'popup' ? newest : (front ?? focused ?? windows[0])).active = true;
  return windows;
}

function look() {
  forgetPictures();
  latest = new Walk();
  const windows = stackedWindows();
  const items = flattened(windows);
  const front = windows.findLast((window) => window.properties.modal === 'true');
  const isInMenu = items.some((item) => item.active && item.role.startsWith('menu'));
  for (const item of items) {
    const isExposed = !item.dormant && !isInMenu && (front === undefined || item.window === front);
    if (
      isExposed &&
      isControl(item.role) &&
      item.properties.enabled !== 'false' &&
      isUnreachable(item, latest)
    )
      item.properties.reachable = 'false';
  }
  sampleLists(items);

  const before = sent;
  sent = new Map();
  itemsByHandle = new Map();
  /** @type {string[]} */
  const rows = [];
  /** @type {(item: Item, parent: number) => void} */
  const add = (item, parent) => {
    if (itemsByHandle.has(item.handle)) return;
    const widget = encode(item);
    sent.set(item.handle, widget);
    itemsByHandle.set(item.handle, item);
    const flags =
      Number(item.active) | (Number(item.inChrome) << 1) | (Number(item.sampledOut) << 2);
    rows.push(
      `${item.handle} ${parent} ${flags} ${before.get(item.handle) === widget ? '' : widget}`,
    );
    for (const child of item.children) add(child, item.handle);
  };
  for (const window of windows) add(window, 0);
  return { address: location.href, cut: latest.count >= mostItems, rows: rows.join('\n') };
}

/** @param {number} handle */
const itemOf = (handle) => /** @type {Item} */ (itemsByHandle.get(handle));

/** @returns {number[][]} The handle, the corner and the size of what shows in the top document. */
function areas() {
  return [...itemsByHandle.values()]
    .filter(({ element, dormant }) => !dormant && element.ownerDocument === document)
    .map(({ handle, element }) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [handle, x, y, width, height].map(Math.round);
    });
}

/** Tells two machines apart that draw the same text differently. */
function fontRendering() {
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(300, 20).getContext('2d')
  );
  ['sans-serif', 'serif', 'monospace', 'Arial', 'system-ui'].forEach((font, i) => {
    pen.font = `14px ${font}`;
    pen.fillText('Quag 42', i * 60, 15);
  });
  return hashOf(pen.getImageData(0, 0, 300, 20).data.join());
}

Object.assign(globalThis, {
  reader: {
    look,
    keptPicture,
    chooseFile,
    fontRendering,
    numberFrom,
    areas,
    textAt: (/** @type {string} */ url) =>
      fetch(url).then(
        (answer) => (answer.ok ? answer.text() : ''),
        () => '',
      ),
    acceptedBy: (/** @type {HTMLInputElement} */ input) => input.accept,
    handleOfFrame: (/** @type {Element} */ frame) => handleOf(frame, 'custom'),
    /** @type {(handle: number, action: string, text: string) => import('./actions.js').Plan} */
    prepare: (handle, action, text) =>
      itemsByHandle.has(handle)
        ? prepare(itemOf(handle), action, text)
        : { refused: 'it is not there' },
    leaveField: (/** @type {number} */ handle) => leaveField(itemOf(handle)),
    /** Whether a window, or any menu, still shows. */
    stillShows(/** @type {number} */ handle) {
      const { role, element } = itemOf(handle);
      return role.startsWith('menu')
        ? flattened(new Walk().windows).some((item) => item.active)
        : isOpen(element) && hasExtent(element);
    },
    listen() {
      listeners.clear();
      for (const owner of latest.documents)
        owner.defaultView?.addEventListener('guidart-listens', noteListeners, true);
    },
    abilities: () => abilitiesOf([...itemsByHandle.values()], latest),
  },
});
