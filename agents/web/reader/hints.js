import { parentOf } from './dom.js';
import { isControl } from './roles.js';
import { shapeOf } from './sampling.js';

// Finds what takes the mouse without a role that says so.

/** @typedef {import('./items.js').Item} Item */

/** The events of the DOM that each action gives. */
export const eventsOfAction = {
  click: ['click', 'mousedown', 'mouseup', 'pointerdown', 'pointerup'],
  'double-click': ['dblclick'],
  'right-click': ['contextmenu'],
  hover: ['mouseenter', 'mouseover', 'pointerenter', 'pointerover'],
};

// A listener on an element with more widgets in it than this serves them, not the element.
const largestCard = 6;
/** How many like widgets get an action, by how sure it is that they take it. */
const mostAlike = { own: 12, pointer: 12, delegated: 3, root: 1 };
const mostWeakGuesses = 12;

/** What each element and document listens for. @type {Map<EventTarget, Set<string>>} */
export const listeners = new Map();

/** @param {Event} event From the page's own world, which alone can see its listeners. */
export function noteListeners(event) {
  const [target] = event.composedPath();
  const types = /** @type {CustomEvent<string>} */ (event).detail.split(' ');
  listeners.set(target, new Set([...(listeners.get(target) ?? []), ...types]));
}

/**
 * @param {EventTarget} target
 * @param {string[]} types
 */
export const listensFor = (target, types) => types.some((type) => listeners.get(target)?.has(type));

/**
 * A delegating listener mostly tells its targets by such an attribute.
 * @param {Element} element
 */
const hasData = (element) =>
  element.getAttributeNames().some((name) => /^data-(?!v-|test|react)/.test(name));

/**
 * The elements over which the pointer makes a style sheet show something else.
 * @param {Iterable<Document>} documents
 */
function revealers(documents) {
  /** @type {Set<Element>} */
  const found = new Set();
  /**
   * @param {any} holder
   * @param {Document} owner
   */
  const search = (holder, owner) => {
    for (const rule of holder.cssRules ?? []) {
      if (
        rule.selectorText?.includes(':hover') &&
        /display|visibility|opacity|max-height/.test(rule.style.cssText)
      ) {
        for (const [, outer] of rule.selectorText.matchAll(/([^,()&]+):hover\s*[ >+~]\s*[^\s,]/g)) {
          for (const element of owner.querySelectorAll(outer.trim() || '*')) found.add(element);
        }
      }
      search(rule, owner);
    }
  };
  for (const owner of documents) {
    for (const sheet of owner.styleSheets) {
      try {
        search(sheet, owner);
      } catch {
        // It is from another origin.
      }
    }
  }
  return found;
}

/**
 * @param {Item[]} items Those that show.
 * @param {Iterable<Document>} documents
 * @returns {[Item, string, string][]} A widget, an action, and how doubtful it is that it takes it.
 */
export function hintedActions(items, documents) {
  const leaves = items.filter(
    (item) => item.window && item.children.length === 0 && item.properties.visible === 'true',
  );
  const hoverers = revealers(documents);
  /** @type {Map<Element, Item[]>} */
  const within = new Map();
  for (const item of leaves) {
    for (let outer = /** @type {Element | null} */ (item.element); outer; outer = parentOf(outer)) {
      within.get(outer)?.push(item) ?? within.set(outer, [item]);
    }
  }

  /**
   * @param {Item} item
   * @param {keyof eventsOfAction} action
   * @returns {keyof mostAlike | undefined}
   */
  const evidenceFor = (item, action) => {
    const isOwn = (/** @type {Element} */ element) =>
      listensFor(element, eventsOfAction[action]) || (action === 'hover' && hoverers.has(element));
    const points = (/** @type {Element | null} */ element) =>
      action === 'click' && element !== null && getComputedStyle(element).cursor === 'pointer';
    const isCommand =
      isControl(item.role) && !(action === 'right-click' && item.role === 'text area');
    if (
      action === 'click' &&
      (isControl(item.role) || item.role === 'canvas' || item.element.closest('label')?.control)
    )
      return undefined;
    for (let outer = /** @type {Element | null} */ (item.element); outer; outer = parentOf(outer)) {
      const inside = within.get(outer) ?? [];
      const isRoot = /^(body|html)$/.test(outer.localName);
      const isFirst =
        (action === 'hover'
          ? inside[0]
          : (inside.find((other) => !isControl(other.role)) ?? inside[0])) === item;
      if (isOwn(outer) && !isRoot) {
        if (
          outer === item.element ||
          (isFirst && (action === 'hover' || inside.length <= largestCard))
        )
          return 'own';
        if (action === 'hover' || inside.length === 1 || isCommand) return undefined;
        return points(item.element) || (action === 'click' && hasData(item.element))
          ? 'pointer'
          : 'delegated';
      }
      if (points(outer) && !points(parentOf(outer)) && (isFirst || inside.length > largestCard))
        return 'pointer';
      if (
        action === 'click' &&
        isFirst &&
        inside.length <= largestCard &&
        outer.matches('[tabindex="0"],[data-action],[data-toggle],[data-bs-toggle]')
      )
        return 'pointer';
    }
    const owner = item.element.ownerDocument;
    const isHeard = [owner, owner.body, owner.documentElement].some((root) =>
      listensFor(root, eventsOfAction[action]),
    );
    return isHeard && action !== 'hover' && !isCommand ? 'root' : undefined;
  };

  /** @type {[Item, string, string][]} */
  const found = [];
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {(name: string, most: number) => boolean} */
  const hasRoom = (name, most) =>
    (counts.set(name, (counts.get(name) ?? 0) + 1).get(name) ?? 0) <= most;
  for (const item of leaves) {
    for (const action of /** @type {(keyof eventsOfAction)[]} */ (Object.keys(eventsOfAction))) {
      const evidence = evidenceFor(item, action);
      if (!evidence) continue;
      const isWeak = evidence === 'delegated' || evidence === 'root';
      if (
        isWeak &&
        (!/[\p{L}\p{N}]/u.test(item.properties.text ?? 'a') ||
          item.element.closest('[aria-hidden=true]'))
      )
        continue;
      // Rows are alike in what they do, and the entries of a navigation are not.
      const isEachItsOwn =
        action === 'click' ||
        item.inChrome ||
        (evidence === 'own' && !item.row && !isControl(item.role));
      const most = isEachItsOwn ? mostAlike[evidence] : 1;
      if (
        hasRoom(`${action} ${evidence} ${shapeOf(item)}`, most) &&
        (!isWeak || hasRoom(action, mostWeakGuesses))
      ) {
        found.push([
          item,
          action,
          isWeak ? 'perhaps' : evidence === 'own' && item.role !== 'custom' ? '' : 'likely',
        ]);
      }
    }
  }
  return found;
}
