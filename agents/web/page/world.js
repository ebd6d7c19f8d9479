/**
 * @typedef {object} Timer
 * @property {number} due
 * @property {() => void} run
 * @property {number} period 0 if it runs once.
 * @property {number} depth How many timers in a row have led to it.
 * @property {boolean} isFrame
 * @property {Document | undefined} owner
 */

/**
 * What the frames of one origin in one page have in common. A worker has its own.
 * @typedef {object} World
 * @property {number} now The clock, in milliseconds. It stands still between timers.
 * @property {number} epoch The date when the clock was at 0.
 * @property {number} reads How often the clock was read since it last moved.
 * @property {Map<number, Timer>} timers
 * @property {number} lastTimer
 * @property {number} depth That of the timer that is running.
 * @property {number} seed
 * @property {number} pending The browser's work for the page that has not finished.
 * @property {number} stirs Counts the requests, the messages and the work that has finished.
 * @property {Set<Document | ShadowRoot>} roots
 * @property {boolean} leaving The test is over, and the page is not to hear of it.
 */

export const key = Symbol.for('guidart');
/** The global object, whose functions are replaced. @type {any} */
export const scope = globalThis;
export const realTimeout = setTimeout.bind(globalThis);
export const realNow = Date.now;
const debug = console.debug;

/** @returns {World | undefined} */
function worldOfTop() {
  try {
    return scope.top[key].world;
  } catch {
    return undefined;
  }
}

export const sharedWorld = worldOfTop();
/** @type {World} */
export const world = sharedWorld ?? {
  now: 0,
  epoch: settings.date,
  reads: 0,
  timers: new Map(),
  lastTimer: 0,
  depth: 0,
  seed: 0,
  pending: 0,
  stirs: 0,
  roots: new Set(),
  leaving: false,
};

/**
 * Sends guidart a message.
 * @param {string[]} words
 */
export function tell(...words) {
  debug('guidart:', ...words);
}

/**
 * Puts `replacement` in the place of a method or a constructor, if the browser has it. It keeps its
 * name and its members, and passes for native code.
 * @param {any} owner
 * @param {string} name
 * @param {(call: (...given: any[]) => any, given: any[], self: any) => any} replacement
 */
export function intercept(owner, name, replacement) {
  if (typeof owner?.[name] !== 'function') return;
  const proxy = new Proxy(owner[name], {
    apply: (original, self, given) =>
      replacement((...passed) => Reflect.apply(original, self, passed), given, self),
    construct: (original, given, target) =>
      replacement((...passed) => Reflect.construct(original, passed, target), given, undefined),
  });
  if (proxy.prototype?.constructor === owner[name]) proxy.prototype.constructor = proxy;
  owner[name] = proxy;
}

/**
 * The same for a property's getter or setter.
 * @param {any} owner
 * @param {string} name
 * @param {'get' | 'set'} part
 * @param {(call: (...given: any[]) => any, given: any[], self: any) => any} replacement
 */
export function interceptProperty(owner, name, part, replacement) {
  const property = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (!property) return;
  intercept(property, part, replacement);
  Object.defineProperty(owner, name, property);
}
