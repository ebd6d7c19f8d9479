import { intercept, realTimeout, scope, tell, world } from './world.js';

// Work that takes longer may never end, as with a body that keeps coming.
const longestWork = 3000;
const longestTraversal = 200;

/** What returns a promise that the browser keeps in real time, by where it is found. */
const promising = {
  'Response.prototype': ['json', 'text', 'blob', 'arrayBuffer', 'bytes', 'formData'],
  'Blob.prototype': ['text', 'arrayBuffer', 'bytes'],
  'SubtleCrypto.prototype': [
    'digest',
    'encrypt',
    'decrypt',
    'sign',
    'verify',
    'generateKey',
    'importKey',
    'exportKey',
    'deriveKey',
    'deriveBits',
  ],
  'Clipboard.prototype': ['read', 'readText', 'write', 'writeText'],
  'CacheStorage.prototype': ['open', 'match', 'has', 'keys', 'delete'],
  'Cache.prototype': ['match', 'put', 'add', 'addAll', 'keys', 'delete'],
  'StorageManager.prototype': ['estimate', 'persist', 'persisted', 'getDirectory'],
  'Permissions.prototype': ['query'],
  'FontFace.prototype': ['load'],
  'HTMLImageElement.prototype': ['decode'],
  'OffscreenCanvas.prototype': ['convertToBlob'],
  WebAssembly: ['compile', 'instantiate', 'compileStreaming', 'instantiateStreaming'],
  globalThis: ['createImageBitmap'],
};

/** What sets something going that only guidart can see the end of. */
const stirring = {
  'XMLHttpRequest.prototype': ['send'],
  'MessagePort.prototype': ['postMessage'],
  'Worker.prototype': ['postMessage'],
  'BroadcastChannel.prototype': ['postMessage'],
};

/** @param {string} path */
const found = (path) => path.split('.').reduce((owner, name) => owner?.[name], scope);

/** @returns {() => void} To be called when the work has finished. */
function beginWork(patience = longestWork) {
  let open = true;
  const finish = () => {
    if (open) world.pending--;
    world.stirs++;
    open = false;
  };
  world.pending++;
  realTimeout(() => open && finish(), patience);
  return finish;
}

/**
 * @template {EventTarget} Target
 * @param {Target} target
 * @param {string[]} endings
 */
function workUntil(target, endings, patience = longestWork) {
  const finish = beginWork(patience);
  for (const name of endings) target.addEventListener(name, finish, { once: true });
  return target;
}

function trackEvents() {
  for (const name of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer', 'readAsBinaryString']) {
    intercept(FileReader.prototype, name, (call, given, reader) => {
      call(...given);
      workUntil(reader, ['loadend']);
    });
  }
  for (const name of ['open', 'deleteDatabase']) {
    intercept(IDBFactory.prototype, name, (call, given) =>
      workUntil(call(...given), ['success', 'error', 'blocked']),
    );
  }
  intercept(IDBDatabase.prototype, 'transaction', (call, given) =>
    workUntil(call(...given), ['complete', 'abort']),
  );
  intercept(scope.HTMLCanvasElement?.prototype, 'toBlob', (call, [take, ...rest]) => {
    const finish = beginWork();
    call((/** @type {Blob} */ blob) => (finish(), take(blob)), ...rest);
  });
  for (const name of ['back', 'forward', 'go']) {
    intercept(scope.History?.prototype, name, (call, given) => {
      workUntil(globalThis, ['popstate'], longestTraversal);
      call(...given);
    });
  }
}

export function installWorkTracking() {
  for (const [path, names] of Object.entries(promising)) {
    for (const name of names) {
      // A rejection that the page leaves unhandled stays so in the promise that it gets.
      intercept(found(path), name, (call, given) => call(...given).finally(beginWork()));
    }
  }
  for (const [path, names] of Object.entries(
    scope.document ? stirring : { ...stirring, globalThis: ['postMessage'] },
  )) {
    for (const name of names) {
      intercept(found(path), name, (call, given) => (world.stirs++, call(...given)));
    }
  }
  const { arrayBuffer } = Response.prototype;
  intercept(scope, 'fetch', async (call, given) => {
    world.stirs++;
    const response = await call(...given);
    // Chromium reports no end of a request whose body nobody reads.
    if (!/event-stream/.test(response.headers.get('content-type') ?? '')) {
      arrayBuffer.call(response.clone()).catch(() => {});
    }
    return response;
  });
  for (const name of ['Worker', 'SharedWorker']) {
    intercept(scope, name, (call, given) => {
      const worker = call(...given);
      world.stirs++;
      tell('expect', 'worker');
      return worker;
    });
  }
  trackEvents();
}
