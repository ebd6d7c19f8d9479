// Does with Playwright what bench/web.py has guidart do: playwright_tests.js URL new|reused PAIRS
// PAIRS is JSON: for each test, the role and the name of two things to click.

import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

const [url, way, pairs] = process.argv.slice(2);
const executablePath = execFileSync('which', ['chromium-headless-shell']).toString().trim();
const browser = await chromium.launch({ executablePath });
const openPage = async () =>
  (await browser.newContext({ viewport: { width: 1280, height: 800 } })).newPage();
const reused = way === 'reused' ? await openPage() : undefined;

for (const clicks of JSON.parse(pairs)) {
  const page = reused ?? (await openPage());
  await page.goto(url);
  for (const [role, name] of clicks) {
    await page.getByRole(role, { name }).first().click();
    await page.locator('body').ariaSnapshot();
  }
  await (reused ? page.goto('about:blank') : page.context().close());
}
await browser.close();
