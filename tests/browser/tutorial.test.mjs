// Follows docs/tutorial.md, with the packed package in an empty folder.

import assert from 'node:assert/strict';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import sirv from 'sirv';
import { serve, startBrowser } from '../support/browser.mjs';
import { installPacked, root, run } from '../support/install.mjs';

const tutorial = readFileSync(join(root, 'docs/tutorial.md'), 'utf8');

test('the tutorial ends in a crowd that gets out, on a map where a click builds a wall', async (context) => {
  const { folder } = installPacked('tutorial');
  const listings = [...tutorial.matchAll(/this (?:as|to the end of) `([\w.]+)`.*?```\w+\n(.*?)```/gs)];
  assert.equal(listings.length, tutorial.match(/```(js|html)\n/g).length);
  for (const [, file, text] of listings) appendFileSync(join(folder, file), text);

  assert.equal(run(folder, process.execPath, 'check.js'), /```text\n(.*?)```/s.exec(tutorial)[1]);

  run(folder, join(root, 'tests/node_modules/.bin/vite'), 'build', '--base=./');
  const { server, origin } = await serve(sirv(join(folder, 'dist')));
  const browser = await startBrowser();
  context.after(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.open(origin, { allow: origin });
  await page.getByText(/^[1-9]\d+ have got out/).waitFor();

  /** Clicks a cell, and says whether it is then a wall. */
  async function toggle(x, y) {
    const position = { x: 25 * x + 12, y: 25 * y + 12 };
    await page.locator('canvas').click({ position });
    return page.locator('canvas').evaluate(async (canvas, { x, y }) => {
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
      return canvas.getContext('2d').getImageData(x, y, 1, 1).data.join() === '57,70,106,255';
    }, position);
  }
  assert.deepEqual([await toggle(3, 3), await toggle(3, 3)], [true, false]);
  // The last way out of the corner that holds the start stays open.
  const ring = [];
  for (const [x, y] of [
    [2, 0],
    [2, 1],
    [1, 2],
    [0, 2],
  ])
    ring.push(await toggle(x, y));
  assert.deepEqual(ring, [true, true, true, false]);
  assert.deepEqual(page.problems, []);
});
