import { intercept, scope, world } from './world.js';

const frameTime = 16;
// As in the HTML standard, timers that keep setting timers are slowed down.
const deepestUnslowed = 5;
const slowedDelay = 4;

/**
 * @param {() => void} run
 * @param {any} delay
 * @param {{repeats?: boolean, isFrame?: boolean}} [kind]
 */
function addTimer(run, delay, { repeats = false, isFrame = false } = {}) {
  const wait = Math.max(delay | 0, world.depth > deepestUnslowed ? slowedDelay : 0);
  world.timers.set(++world.lastTimer, {
    due: world.now + wait,
    run() {
      try {
        run();
      } catch (error) {
        reportError(error);
      }
    },
    period: repeats ? Math.max(wait, slowedDelay) : 0,
    depth: world.depth + 1,
    isFrame,
    owner: scope.document,
  });
  return world.lastTimer;
}

/** @returns {[number, import('./world.js').Timer] | undefined} */
export function nextTimer() {
  let next;
  for (const entry of world.timers) {
    if (entry[1].owner?.defaultView === null) world.timers.delete(entry[0]);
    else if (!next || entry[1].due < next[1].due) next = entry;
  }
  return next;
}

/**
 * Moves the clock on to a timer, and runs it.
 * @param {number} id
 * @param {import('./world.js').Timer} timer
 */
export function fireTimer(id, timer) {
  world.now = Math.max(world.now, timer.due);
  world.reads = 0;
  if (timer.period > 0) timer.due = world.now + timer.period;
  else world.timers.delete(id);
  world.depth = timer.depth;
  timer.run();
}

export function installTimers() {
  for (const name of ['setTimeout', 'setInterval']) {
    intercept(scope, name, (_, [action, delay, ...rest]) => {
      const run =
        typeof action === 'function' ? () => action.apply(scope, rest) : () => scope.eval(action);
      return addTimer(run, delay, { repeats: name === 'setInterval' });
    });
  }
  intercept(scope, 'requestAnimationFrame', (_, [action]) =>
    addTimer(() => action(world.now), frameTime - (world.now % frameTime), { isFrame: true }),
  );
  intercept(scope, 'requestIdleCallback', (_, [action]) => {
    let left = 50;
    return addTimer(
      () => action({ didTimeout: false, timeRemaining: () => Math.max(left--, 0) }),
      1,
    );
  });
  for (const name of [
    'clearTimeout',
    'clearInterval',
    'cancelAnimationFrame',
    'cancelIdleCallback',
  ]) {
    intercept(scope, name, (_, [id]) => void world.timers.delete(Number(id)));
  }
  intercept(AbortSignal, 'timeout', (_, [delay]) => {
    const controller = new AbortController();
    addTimer(() => controller.abort(new DOMException('signal timed out', 'TimeoutError')), delay);
    return controller.signal;
  });
  intercept(scope.Scheduler?.prototype, 'postTask', (call, [task, options]) =>
    options?.delay > 0
      ? new Promise((done) =>
          addTimer(() => done(call(task, { ...options, delay: 0 })), options.delay),
        )
      : call(task, options),
  );
}
