import { hintedActions, listensFor } from './hints.js';

/** @typedef {import('./items.js').Item} Item */

const keyEvents = ['keydown', 'keyup', 'keypress'];
const smallestSurface = 60;

/**
 * ARIA's "Control+S" as guidart's "Ctrl+S".
 * @param {Element} element
 */
function shortcutsOf(element) {
  const declared = (element.getAttribute('aria-keyshortcuts') ?? '').split(' ').filter(Boolean);
  const accessKey = element.getAttribute('accesskey');
  return [...declared, ...(accessKey ? [`Alt+${accessKey}`] : [])].map((keys) =>
    keys
      .replace('Control', 'Ctrl')
      .replace('Arrow', '')
      .replace(/(?<=^|\+).$/, (key) => key.toUpperCase()),
  );
}

/**
 * @param {Item} item
 * @returns {string[][]}
 */
function ownAbilities({ element, role, properties }) {
  const found = [];
  if (properties.editable === 'true' && !/date|time|month|week|color/.test(properties.format)) {
    found.push(['fill'], ['keys']);
    if (role.startsWith('text') && properties.format !== 'password') found.push(['select-all']);
  }
  const { width, height } = element.getBoundingClientRect();
  const isSurface =
    role === 'canvas' ||
    (role === 'custom' &&
      Math.min(width, height) >= smallestSurface &&
      listensFor(element, ['mousemove', 'pointermove', 'mousedown', 'pointerdown']));
  if (isSurface)
    found.push([
      'point',
      `${Math.min(width, innerWidth) | 0},${Math.min(height, innerHeight) | 0}`,
    ]);
  if (
    role === 'slider' ||
    role === 'dialog' ||
    (/canvas|custom/.test(role) && element.hasAttribute('tabindex'))
  )
    found.push(['keys']);
  return found;
}

/**
 * docs/agents.md lists the kinds.
 * @param {Item[]} all
 * @param {import('./walk.js').Walk} walk
 * @returns {[number, string, string][]}
 */
export function abilitiesOf(all, { windows, documents }) {
  const items = all.filter((item) => !item.dormant);
  /** @type {[number, string, string][]} */
  const found = [];
  for (const item of items) {
    for (const [kind, text = ''] of ownAbilities(item)) found.push([item.handle, kind, text]);
  }
  for (const [item, action, doubt] of hintedActions(items, documents)) {
    found.push([item.handle, action, doubt]);
  }
  const page = windows[0].handle;
  if (
    [...documents].some((owner) =>
      [owner, owner.body, owner.documentElement].some((root) => listensFor(root, keyEvents)),
    )
  ) {
    found.push([page, 'keys', '']);
  }
  for (const element of document.querySelectorAll('[aria-keyshortcuts],[accesskey]')) {
    const item = all.find(
      (candidate) => candidate.element === element && candidate.properties.label,
    );
    for (const keys of shortcutsOf(element))
      found.push([item?.window?.handle ?? page, item ? 'shortcut' : 'own-shortcut', keys]);
  }
  return found;
}
