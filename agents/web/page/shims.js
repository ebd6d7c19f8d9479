import { intercept, interceptProperty, scope, tell, world } from './world.js';

/**
 * @param {string} text
 * @param {string} pattern As in guidart.toml: any part, in any case, with `*` for anything.
 */
function mentions(text, pattern) {
  const source = pattern.replace(/[^\w*]/g, '\\$&').replace(/\*/g, '.*');
  return new RegExp(source, 'i').test(text);
}

/** The DevTools protocol can hold back a request, but not a message. */
export function holdSocketSends() {
  delete scope.WebSocketStream;
  intercept(WebSocket.prototype, 'send', (call, [data], socket) => {
    const address = new URL(socket.url);
    const isOwn =
      /^(localhost|127\.0\.0\.1|\[::1\])$/.test(address.hostname) &&
      settings.ownPorts.includes(Number(address.port));
    const name = `SEND ${address.origin.replace(/^ws/, 'http')}${address.pathname}`;
    if (
      isOwn ||
      socket.readyState !== WebSocket.OPEN ||
      settings.allowedWrites.some((pattern) =>
        mentions(`${name} SEND ${address.pathname}`, pattern),
      )
    ) {
      world.stirs++;
      call(data);
    } else {
      tell('held', socket.url, typeof data === 'string' ? data : '[binary]');
    }
  });
}

/** A closed shadow root is opened for guidart, and still looks closed to the page. */
function openShadowRoots() {
  const closed = new WeakSet();
  intercept(Element.prototype, 'attachShadow', (call, [options]) => {
    const root = call({ ...options, mode: 'open' });
    if (options?.mode === 'closed') closed.add(root);
    world.roots.add(root);
    return root;
  });
  interceptProperty(Element.prototype, 'shadowRoot', 'get', (call) =>
    closed.has(call()) ? null : call(),
  );
  interceptProperty(ShadowRoot.prototype, 'mode', 'get', (call, _, root) =>
    closed.has(root) ? 'closed' : call(),
  );
}

/**
 * @param {string} name
 * @param {Blob} content
 */
function fileHandle(name, content) {
  /** @type {BlobPart[]} */
  let parts = [];
  const granted = async () => 'granted';
  const sink = {
    write: async (/** @type {any} */ chunk) =>
      void parts.push(chunk?.type === 'write' ? chunk.data : chunk),
    async close() {
      content = new Blob(parts);
      tell('saved', name, await content.text());
    },
  };
  return {
    kind: 'file',
    name,
    getFile: async () => new File([content], name, { type: content.type, lastModified: 0 }),
    async createWritable() {
      parts = [];
      return Object.assign(new WritableStream(sink), sink, { truncate: async () => {} });
    },
    queryPermission: granted,
    requestPermission: granted,
  };
}

/** The protocol can only cancel these pickers, so an ordinary file input stands in. */
function replacePickers() {
  const aborted = () => new DOMException('The user aborted a request.', 'AbortError');
  intercept(
    scope,
    'showOpenFilePicker',
    (_, [options]) =>
      new Promise((done, fail) => {
        const input = document.createElement('input');
        input.type = 'file';
        input.accept = (options?.types ?? [])
          .flatMap((/** @type {any} */ type) => Object.values(type.accept).flat())
          .join();
        input.onchange = () =>
          done([...(input.files ?? [])].map((file) => fileHandle(file.name, file)));
        input.oncancel = () => fail(aborted());
        input.click();
      }),
  );
  intercept(scope, 'showSaveFilePicker', async (_, [options]) =>
    fileHandle(options?.suggestedName ?? 'saved', new Blob()),
  );
  intercept(scope, 'showDirectoryPicker', () => Promise.reject(aborted()));
}

/** Only for documents. */
export function installShims() {
  world.roots.add(document);
  openShadowRoots();
  replacePickers();
  intercept(scope, 'print', () => tell('request', 'print'));
  intercept(scope, 'close', (call) =>
    scope.opener || scope.top !== scope ? call() : tell('close'),
  );
  // One would serve a test from what an earlier one has cached, and install itself in its own time.
  intercept(scope.ServiceWorkerContainer?.prototype, 'register', () => new Promise(() => {}));
  // The picture of a WebGL canvas is otherwise gone once it has been shown.
  intercept(HTMLCanvasElement.prototype, 'getContext', (call, [kind, options]) =>
    call(kind, /webgl/.test(kind) ? { ...options, preserveDrawingBuffer: true } : options),
  );
  for (const name of ['write', 'writeText']) {
    intercept(scope.Clipboard?.prototype, name, (call, given) => (tell('copied'), call(...given)));
  }
  for (const name of ['copy', 'cut']) addEventListener(name, tellOfCopy, true);
  for (const name of ['beforeunload', 'pagehide', 'visibilitychange']) {
    addEventListener(name, muteIfLeaving, true);
  }
  scope.navigation?.addEventListener('navigate', (/** @type {any} */ event) => {
    if (event.downloadRequest !== null) tell('expect', 'download');
  });
}

function tellOfCopy() {
  tell('copied');
}

/** @param {Event} event */
function muteIfLeaving(event) {
  if (world.leaving) event.stopImmediatePropagation();
}
