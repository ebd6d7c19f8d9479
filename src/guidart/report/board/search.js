// The board's search for tests. The list of all of them is loaded only once it is needed, and as a
// script, since a page that is opened from disk may fetch nothing.

/**
 * @typedef {[id: string, verdict: number, finding: string, ...events: number[]]} Test
 * @typedef {{events: string[], verdicts: [name: string, tone: string][], tests: Test[]}} AllTests
 */

(() => {
  const mostShown = 500;
  const form = /** @type {HTMLFormElement} */ (document.getElementById('search'));
  const field = /** @type {HTMLInputElement} */ (form.querySelector('input'));
  const count = /** @type {HTMLOutputElement} */ (form.querySelector('output'));
  const rows = /** @type {HTMLElement} */ (document.getElementById('rows'));
  const ownRows = [...rows.children];

  /** @type {Promise<AllTests> | undefined} */
  let loading;
  const allTests = () =>
    (loading ??= new Promise((resolve) => {
      Object.assign(globalThis, { guidartTests: resolve });
      document.head.append(
        Object.assign(document.createElement('script'), {
          src: `${form.dataset.root}tests/all.js`,
        }),
      );
    }));

  /** @type {(tag: string, content: string | Node, properties?: object) => HTMLElement} */
  const element = (tag, content, properties = {}) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(content);
    return made;
  };

  /** @type {(all: AllTests, test: Test) => HTMLElement} */
  const rowOf = (all, [id, verdict, finding, ...events]) => {
    const steps = events.map((event) => all.events[event]).join('; ') || 'start';
    const [name, tone] = all.verdicts[verdict];
    const href = `${form.dataset.root}index.html#finding-${finding}`;
    const row = element('tr', element('td', element('span', name, { className: `tag ${tone}` })));
    row.append(element('td', finding ? element('a', steps, { href }) : steps));
    row.append(element('td', element('code', id)));
    return row;
  };

  async function search() {
    const all = await allTests();
    const words = field.value.toLowerCase().split(' ').filter(Boolean);
    const names = all.events.map((name) => name.toLowerCase());
    const found = words.reduce((tests, word) => {
      const hasWord = names.map((name) => name.includes(word));
      return tests.filter(
        ([id, verdict, , ...events]) =>
          events.some((event) => hasWord[event]) ||
          all.verdicts[verdict][0] === word ||
          (word.length > 3 && id.startsWith(word)),
      );
    }, all.tests);
    const isSearching = words.length > 0;
    const rest = found.length > mostShown ? `; the first ${mostShown} are shown` : '';
    count.value = isSearching ? `${found.length} found${rest}` : '';
    rows.replaceChildren(
      ...(isSearching ? found.slice(0, mostShown).map((test) => rowOf(all, test)) : ownRows),
    );
    document.getElementById('pages')?.toggleAttribute('hidden', isSearching);
  }

  form.hidden = false;
  form.addEventListener('submit', (event) => event.preventDefault());
  field.addEventListener('focus', allTests);
  field.addEventListener('input', search);
})();
