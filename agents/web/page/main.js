// Runs in the application's own world, before its scripts, in every frame and worker.

import { installDates } from './dates.js';
import { announceListeners } from './listeners.js';
import { installRandom, reseed } from './random.js';
import { finishStep, turn } from './settling.js';
import { holdSocketSends, installShims } from './shims.js';
import { installTimers } from './timers.js';
import { installWorkTracking } from './work.js';
import { key, scope, sharedWorld, tell, world } from './world.js';

const minute = 60000;
// guidart's own page, which is loaded between all tests and has no script.
const blankPath = '/.guidart-blank';

const commands = {
  world,
  turn,
  finishStep,
  announceListeners,
  /**
   * A later page of a test must not repeat the first one's date and its random ids.
   * @param {number} pages How many came before.
   */
  follow(pages) {
    if (sharedWorld) return;
    world.epoch += pages * minute;
    reseed(pages);
  },
  leave() {
    world.leaving = true;
  },
};

// A frame's first page may take over the window of the empty one before it.
if (Object.hasOwn(scope, key)) {
  scope[key].world.roots.add(document);
} else if (location.pathname !== blankPath) {
  Object.defineProperty(scope, key, { value: commands });
  installTimers();
  installDates();
  installRandom();
  installWorkTracking();
  holdSocketSends();
  if (scope.document) installShims();
  if (scope.document && scope.top !== scope && !sharedWorld) tell('clock');
}
