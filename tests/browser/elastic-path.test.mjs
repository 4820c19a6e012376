// The elastic path demo, by mouse, touch and keyboard.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { swipe } from '../support/browser.mjs';
import { visitor } from '../support/visitor.mjs';

const v = visitor('elastic-path');
const near = (a, b) => assert.ok(Math.abs(a - b) < 4, `${a} is not near ${b}`);

test('the mouse moves an end, and moves and resizes a circle, and the path keeps clear', async () => {
  await v.open();
  const at = await v.locator(960, 620);
  await v.trace(at(816, 310), at(850, 500));
  await v.trace(at(384, 248), at(400, 380));
  await v.trace(at(576 + 53, 403 - 53), at(576 + 71, 403 - 71));
  const { target, obstacles } = await v.edits();
  [target.x, target.y, obstacles[0].y, obstacles[1].radius].forEach((value, i) => {
    near(value, [850, 500, 380, 100][i]);
  });
  assert.equal((await v.statsAfter(600)).status, 'settled');
  const rows = (await v.download('Path')).trim().split('\n').slice(1);
  const path = rows.map((row) => row.split(',').map(Number));
  assert.deepEqual(path.at(-1), [target.x, target.y]);
  for (const [x, y] of path) for (const o of obstacles) assert.ok(Math.hypot(x - o.x, y - o.y) > o.radius + 8);
});

test('walls and polygons are drawn and erased, and a ring of wall leaves no path', async () => {
  await v.open('tool="wall"');
  const at = await v.locator(960, 620);
  await v.trace(at(740, 200), at(900, 220), at(900, 420), at(740, 420), at(770, 170));
  assert.equal((await v.statsAfter(1)).status, 'no-path');
  await v.set('tool', 'erase');
  await v.trace(at(900, 320), at(901, 320));
  await v.set('tool', 'polygon');
  await v.trace(at(220, 250), at(290, 250), at(290, 400), at(220, 400));
  assert.equal((await v.statsAfter(600)).status, 'settled');
  assert.deepEqual(
    (await v.edits()).obstacles.map(({ kind }) => kind),
    [undefined, undefined, 'polygon'],
  );
});

test('the keyboard adds, moves, resizes and removes', async () => {
  await v.open();
  await v.keys('Enter', 'ArrowUp', 'Enter', 'Enter', 'Shift+ArrowRight', '+', 'Enter', 'Delete', 'w');
  const { start, obstacles } = await v.edits();
  assert.deepEqual(
    [start.y, obstacles[0], obstacles[1].kind, obstacles.length],
    [300, { x: 424, y: 248, radius: 65 }, 'wall', 2],
  );
});

test('a finger drags a circle without scrolling the page', async () => {
  await v.open('', { viewport: { width: 375, height: 700 }, hasTouch: true });
  const at = await v.locator(960, 620);
  await swipe(v.page, [at(576, 403), at(576, 150)]);
  near((await v.edits()).obstacles[1].y, 150);
  assert.equal(await v.page.evaluate(() => scrollY), 0);
});

test('the band leaves the U trap, which the original chain cuts', async () => {
  await v.open('preset="trap" method="both"');
  const { status, cuts, length, chainLength } = await v.statsAfter(600);
  assert.ok(status === 'settled' && cuts > 0 && length > chainLength);
});

test('the rover makes its trips among moving obstacles, and is never hit', async () => {
  await v.open('preset="moving" rover');
  const { trips, hits } = await v.statsAfter(7200);
  assert.ok(trips >= 8 && hits === 0, `${trips} trips, ${hits} hits`);
});

test('the 151st obstacle gets a message', async () => {
  await v.open('preset="hundred"');
  await v.lab.evaluate((element) => {
    const { scene } = element;
    scene.edits.obstacles.push(...scene.edits.obstacles.slice(50));
    element.scene = scene;
  });
  await v.press('Add obstacle');
  await v.lab.getByText('This demo holds 150 obstacles').waitFor();
  assert.equal((await v.edits()).obstacles.length, 150);
});
