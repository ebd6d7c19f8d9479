import { scope, world } from './world.js';

/**
 * The handlers that frameworks keep on an element while they listen at the root.
 * @param {any} element
 * @returns {string[]}
 */
function delegatedTypes(element) {
  return Object.keys(element).flatMap((name) => {
    if (!/^__react(Props|EventHandlers)\$/.test(name)) {
      return /^(?:\$\$|__)([a-z]+)$/.exec(name)?.[1] ?? [];
    }
    return Object.keys(element[name])
      .filter((prop) => /^on[A-Z]/.test(prop) && element[name][prop])
      .map((prop) => prop.slice(2).toLowerCase().replace('doubleclick', 'dblclick'));
  });
}

/**
 * Tells the reader, which is in another world, what each part of this document listens for.
 * @param {(target: EventTarget) => Record<string, unknown[]>} listenersOf From the console's API.
 */
export function announceListeners(listenersOf) {
  /** @type {Map<EventTarget, string[]>} */
  const found = new Map();
  /**
   * @param {EventTarget} target
   * @param {string[]} types
   */
  const add = (target, types) =>
    types.length > 0 && found.set(target, [...(found.get(target) ?? []), ...types]);
  /** @type {EventTarget[]} */
  const targets = [scope, document];
  for (const root of world.roots) {
    if ((root.ownerDocument ?? root) === document) targets.push(...root.querySelectorAll('*'));
  }
  for (const target of targets) {
    const types = Object.keys(listenersOf(target));
    // React listens for everything at its root, and says in each element what is meant.
    const isReactRoot = Object.keys(target).some((name) => name.startsWith('_reactListening'));
    add(target, isReactRoot && types.length > 30 ? [] : types);
    if (target instanceof Element) add(target, delegatedTypes(target));
    for (const [type, handlers] of Object.entries(scope.jQuery?._data?.(target, 'events') ?? {})) {
      for (const { selector } of handlers) {
        // Before 2.2, what jQuery finds cannot be iterated.
        const matches = selector ? scope.jQuery(target).find(selector).toArray() : [];
        for (const match of matches) add(match, [type]);
      }
    }
  }
  for (const [target, types] of found) {
    (target === scope ? document : target).dispatchEvent(
      new CustomEvent('guidart-listens', { detail: types.join(' '), composed: true }),
    );
  }
}
