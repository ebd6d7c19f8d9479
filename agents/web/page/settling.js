import { reseed } from './random.js';
import { fireTimer, nextTimer } from './timers.js';
import { realTimeout, scope, world } from './world.js';

const postTask = scope.scheduler.postTask.bind(scope.scheduler);
const realFrame = scope.document && requestAnimationFrame.bind(globalThis);
const NativePromise = Promise;

// A page that keeps itself busy gets on with its timers after this many turns.
const mostStirredTurns = 100;
const mostLoadingTurns = 200;
const mostFrames = 12;
// Before the clock skips this much, the page gets to see its layout and its transitions end.
const longestSkipWithoutFrame = 50;

const step = { number: -1, end: 0, stirredTurns: 0, frames: 0, needsFrame: true };
let stirsSeen = 0;
let loadingTurns = 0;
let stepsDone = 0;

/** Lets every task run that is waiting, and those that these post. */
function drain() {
  return new NativePromise((done) => {
    postTask(() => done(undefined), { priority: 'background' });
    realTimeout(done, 50);
  });
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new NativePromise((done) => realTimeout(done, milliseconds));

/** The animations' own clock stands still, and this takes them to their end. */
function finishAnimations() {
  let any = false;
  for (const root of world.roots) {
    if (!(root.ownerDocument ?? root).defaultView) world.roots.delete(root);
    for (const animation of root.getAnimations()) {
      const end = animation.effect?.getComputedTiming().endTime;
      if (
        animation.playState === 'running' &&
        Number.isFinite(end) &&
        animation.playbackRate !== 0
      ) {
        animation.finish();
        any = true;
      }
    }
  }
  return any;
}

/** Observers of size and visibility, and the events of scrolling and animations, need a real one. */
async function showFrame() {
  step.frames++;
  finishAnimations();
  await new NativePromise((done) => {
    realFrame(done);
    realTimeout(done, 250);
  });
  await drain();
  step.needsFrame = finishAnimations();
}

function isStirred() {
  const stirred = stirsSeen !== world.stirs && ++step.stirredTurns < mostStirredTurns;
  stirsSeen = world.stirs;
  step.needsFrame ||= stirred;
  return stirred;
}

/**
 * Takes the page one move nearer to rest. Only guidart sees all requests, so it gets its say after
 * each timer that may have made one.
 * @param {number} number The step's.
 * @param {number} horizon
 * @param {boolean} mayAdvance Whether the clock may move.
 * @returns {Promise<boolean>} Whether anything happened.
 */
export async function turn(number, horizon, mayAdvance) {
  if (step.number !== number) {
    Object.assign(step, {
      number,
      end: world.now + horizon,
      stirredTurns: 0,
      frames: 0,
      needsFrame: true,
    });
  }
  await drain();
  const isLoading = scope.document && document.readyState !== 'complete';
  if (world.pending > 0 || (isLoading && ++loadingTurns < mostLoadingTurns)) {
    await pause(2);
    return true;
  }
  if (isStirred()) return true;
  // A turn that a dialog has interrupted goes on when the next step has begun.
  for (let moved = false; mayAdvance && step.number === number; moved = true) {
    const [id, timer] = nextTimer() ?? [];
    const isDue = timer !== undefined && timer.due <= step.end;
    const skips = !isDue || (timer.due - world.now > longestSkipWithoutFrame && step.frames < 2);
    if (skips && realFrame && step.needsFrame && step.frames < mostFrames) {
      await showFrame();
      return true;
    }
    if (!isDue || id === undefined) return moved;
    fireTimer(id, timer);
    step.needsFrame = true;
    step.stirredTurns = 0;
    await drain();
    world.depth = 0;
    const isRoutine = timer.depth > 5 || timer.period > 0;
    if (!isRoutine || stirsSeen !== world.stirs || world.pending > 0) return true;
  }
  return false;
}

/**
 * Ends a step: the rest of its horizon passes.
 * @param {number} horizon
 * @param {boolean} holdsDate
 */
export function finishStep(horizon, holdsDate) {
  world.now = Math.max(world.now, step.end);
  world.reads = 0;
  if (holdsDate) world.epoch -= horizon;
  else reseed(world.epoch + world.now + ++stepsDone);
}
