import { intercept, scope, world } from './world.js';

/** A counter, scrambled. @returns {number} 32 bits. */
function randomBits() {
  let bits = (world.seed = (world.seed + 0x9e3779b9) | 0);
  for (let round = 0; round < 3; round++) bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/**
 * Each step starts its own series, so that one more call in a new build shifts no later step's.
 * @param {number} step
 */
export function reseed(step) {
  world.seed = Math.imul(step + 1, 0x632be5ab);
}

export function installRandom() {
  intercept(Math, 'random', () => (randomBits() + randomBits() / 2 ** 33) / 2 ** 32);
  if (!settings.seedsCrypto) return;
  intercept(scope.Crypto.prototype, 'getRandomValues', (call, [array]) => {
    const bytes = new Uint8Array(call(array).buffer, array.byteOffset, array.byteLength);
    for (let i = 0; i < bytes.length; i++) bytes[i] = randomBits();
    return array;
  });
  intercept(scope.Crypto.prototype, 'randomUUID', () =>
    'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () => (randomBits() % 16).toString(16)),
  );
}
