// The demos and the pinned bits in Firefox. Playwright drives only a patched build, so Puppeteer drives this one.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import puppeteer from 'puppeteer-core';
import * as plain from '../../dist/package/esm/index.js';
import { serveSite } from '../support/browser.mjs';
import { DEMOS } from '../support/demos.mjs';
import { openDisplay } from '../support/display.mjs';
import { findBrowser } from '../support/find-browser.mjs';
import { drawsAndMoves, overlaps, runsItsProgram } from '../support/in-page.mjs';
import { runLargeJobs } from '../support/large-jobs.mjs';
import { PINNED, runPinned } from '../support/pinned.mjs';
import { samplesInPage } from '../support/snapshot-samples.mjs';
import { ISOLATION, serveThreadedPage } from '../support/threaded-page.mjs';

let display;
let home;
let browser;
let page;
const problems = [];
before(async () => {
  home = await serveSite();
  // On Linux, even a headless Firefox has WebGL only where there is a display.
  display = await openDisplay();
  browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findBrowser('firefox'),
    env: display.env,
    timeout: 120_000,
    extraPrefsFirefox: { 'webgl.force-enabled': true, 'ui.prefersReducedMotion': 1 },
  });
  page = await browser.newPage();
  page.on('pageerror', (error) => problems.push(String(error)));
});
after(async () => {
  await browser?.close();
  display?.close();
  home.server.close();
});

for (const demo of DEMOS) {
  test(`${demo} draws and moves`, async () => {
    await page.goto(`${home.site}${demo}/index.html`);
    assert.deepEqual(await page.evaluate(drawsAndMoves), { steps: 20, moved: true, drawn: true, message: '' });
    assert.deepEqual([await page.$eval('motion-lab', overlaps), problems], [[], []]);
  });
}

test("a demo's program runs in its sandbox", async () => {
  await page.goto(`${home.site}spacepath/index.html`);
  assert.deepEqual(await page.evaluate(runsItsProgram), { status: 'Running', firstWord: 'found' });
});

test('every engine gives the same bits as natively', async () => {
  await page.goto(`${home.site}docs/index.html`);
  await page.addScriptTag({ url: `${home.site}motionlab.js` });
  assert.deepEqual(await page.evaluate(`(${runPinned})(motionlab)`), PINNED);
  const { program, expected } = samplesInPage();
  assert.equal(await page.evaluate(program), expected);
});

test('threads give the bits of one thread', async (context) => {
  const { server, origin } = await serveThreadedPage(ISOLATION);
  context.after(() => server.close());
  await page.goto(origin);
  assert.deepEqual(await page.evaluate(() => run()), [2, runLargeJobs(plain)]);
});
