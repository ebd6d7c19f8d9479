// Opens a board from disk, and prints as JSON what a reader meets:
// visit_board.js FOLDER WORDS [SCREENSHOTS]
// WORDS are searched for among the tests. SCREENSHOTS is a folder for a picture of each page.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const [folder, words, screenshots] = process.argv.slice(2);
const root = pathToFileURL(resolve(folder)).href;
const executablePath = execFileSync('which', ['chromium-headless-shell']).toString().trim();
const browser = await chromium.launch({ executablePath });
/** @type {string[]} */
const troubles = [];

/** @param {import('playwright-core').BrowserContextOptions} options */
async function watchedPage(options) {
  const page = await (await browser.newContext(options)).newPage();
  page.on('request', (it) => it.url().startsWith(root) || troubles.push(`loads ${it.url()}`));
  page.on('requestfailed', (it) => troubles.push(`misses ${it.url()}`));
  page.on('pageerror', (it) => troubles.push(`throws ${it.message}`));
  page.on('dialog', (it) => (troubles.push(`alerts ${it.message()}`), it.dismiss()));
  return page;
}

/** @param {() => Promise<unknown>} work */
async function secondsFor(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** @type {Record<string, import('playwright-core').BrowserContextOptions>} */
const views = {
  wide: { viewport: { width: 1280, height: 800 }, colorScheme: 'light' },
  narrow: { viewport: { width: 380, height: 740 }, colorScheme: 'dark', javaScriptEnabled: false },
};
/** @type {Record<string, {text: string, colour: string, seconds: number}>} */
const pages = {};
const studies = existsSync(`${folder}/study.html`) ? ['study'] : [];
for (const [view, options] of Object.entries(views)) {
  const page = await watchedPage(options);
  for (const name of ['index', 'history', 'tests', 'map', 'coverage', ...studies]) {
    const seconds = await secondsFor(() => page.goto(`${root}/${name}.html`));
    const [text, colour, overflows] = await page.evaluate(() => [
      document.body.innerText,
      getComputedStyle(document.body).color,
      document.documentElement.scrollWidth > innerWidth,
    ]);
    pages[`${name} ${view}`] = { text: String(text), colour: String(colour), seconds };
    if (overflows) {
      troubles.push(`${name} is wider than the ${view} screen`);
    }
    if (screenshots) {
      await page.screenshot({ path: `${screenshots}/${name}-${view}.png`, fullPage: true });
    }
  }
}

// From the first page to a search, with keys alone.
const page = await watchedPage(views.wide);
await page.goto(`${root}/index.html`);
/** @param {string} selector */
async function tabTo(selector) {
  for (let presses = 0; presses < 20 && !(await page.$(`${selector}:focus`)); ++presses) {
    await page.keyboard.press('Tab');
  }
}
await tabTo('nav a[href="tests.html"]');
await Promise.all([page.waitForURL('**/tests.html'), page.keyboard.press('Enter')]);
await tabTo('input');
const seconds = await secondsFor(async () => {
  await page.keyboard.insertText(words);
  await page.getByText(/\d found/).waitFor();
});
const rows = await page.locator('#rows tr').allInnerTexts();
console.log(JSON.stringify({ pages, search: { rows, seconds }, troubles }));
await browser.close();
