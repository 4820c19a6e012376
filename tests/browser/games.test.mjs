// The example games, by mouse, touch and keyboard.

import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { startBrowser, swipe, tap } from '../support/browser.mjs';
import { PHONE } from '../support/visitor.mjs';

let browser;
let page;
before(async () => {
  browser = await startBrowser();
});
afterEach(async () => {
  assert.deepEqual(page.problems, []);
  await page.close();
});
after(() => browser.close());

const says = (pattern) => page.locator('output, [role="status"]').filter({ hasText: pattern }).waitFor();

async function keys(...names) {
  await page.locator('canvas').focus();
  for (const name of names) await page.keyboard.press(name);
}

/** Where the points of a map of this width are on the page. */
async function locator(width) {
  const box = await page.locator('canvas').boundingBox();
  return (x, y) => ({ x: box.x + (x * box.width) / width, y: box.y + (y * box.width) / width });
}

test('tower defence builds by mouse and keyboard, says why it refuses, scores and restarts', async () => {
  page = await browser.open('examples/tower-defence/index.html');
  const at = await locator(20);
  for (const { x, y } of [at(0.5, 5.5), at(0.5, 7.5)]) await page.mouse.click(x, y);
  await keys('Enter');
  await says(/already there/);
  await keys('ArrowRight', 'ArrowUp', 'Enter');
  await says(/would close the way/);
  await says(/Score [1-9], gold 2[2-9], lives 20, towers 2/);
  await page.getByRole('button', { name: 'Restart' }).click();
  await says(/Score 0, gold 40, lives 20, towers 0/);
});

test('the strategy game selects, holds, orders and builds by keyboard', async () => {
  page = await browser.open('examples/strategy-game/index.html');
  await keys('Enter');
  await says(/Select some units first/);
  await keys('a', 'h');
  await says(/selected 24, holding 24, walls 28/);
  await keys('f', 'Enter', 'b', 'ArrowUp', 'Enter', 'Escape');
  await says(/selected 0, holding 0, walls 29/);
  await keys('r', ...new Array(4).fill('Shift+ArrowLeft'));
  await says(/selected [1-9]\d?, holding 0, walls 28/);
});

test('in a low window both games show their buttons and messages, and keys work after a button is pressed', async () => {
  for (const game of ['tower-defence', 'strategy-game']) {
    if (game !== 'tower-defence') await page.close();
    page = await browser.open(`examples/${game}/index.html`, { viewport: { width: 1280, height: 640 } });
    const { y, height } = await page.locator('main').boundingBox();
    assert.ok(y + height <= 640, `${game} ends at ${y + height}`);
  }
  await page.getByRole('button', { name: 'Select all' }).click();
  await page.keyboard.press('h');
  await says(/holding 24/);
});

test('a finger draws a box round the army, makes it hold, and sends it on', async () => {
  page = await browser.open('examples/strategy-game/index.html', PHONE);
  const at = await locator(32);
  await swipe(page, [at(4, 5), at(12, 15)]);
  await says(/selected 24/);
  // A tap soon after a quick swipe only stops the browser's fling, and is no click.
  const hold = page.getByRole('button', { name: 'Hold' });
  for (let taps = 0; taps < 5 && !/holding 24/.test(await page.locator('output').textContent()); taps++) {
    await hold.tap();
    await page.waitForTimeout(500);
  }
  await says(/holding 24/);
  await tap(page, at(14, 15));
  await says(/holding 0/);
});

test('two games with late inputs stay identical with rollback, and part without it', async () => {
  page = await browser.open('examples/rollback/index.html');
  const verdict = (pattern) => page.locator('#verdict').filter({ hasText: pattern }).waitFor();
  await page.locator('canvas').first().press('ArrowRight');
  await page.locator('#delay').fill('400');
  await verdict(/in all [1-9]\d\d confirmed/);
  await page.locator('#delay').fill('0');
  await page.locator('canvas').last().hover();
  await verdict(/in all [2-9]\d\d confirmed/);
  assert.match(await page.locator('figcaption').first().textContent(), /, [1-9]\d+ ticks replayed/);
  await page.getByLabel('Roll back').uncheck();
  await verdict(/parted at tick/);
});
