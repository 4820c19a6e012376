// The shortest-path demo, by mouse, touch and keyboard.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Grid } from '../../dist/package/esm/index.js';
import { swipe } from '../support/browser.mjs';
import { PHONE, visitor } from '../support/visitor.mjs';

const v = visitor('shortest-path');
const EMPTY = 'map="own" size="16" search="any-angle"';
const middle = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });

/** With one search on show, the map is fitted into the picture under a caption, which moves it by under a cell. */
const locator = async () => {
  const at = await v.locator(17, 10.5);
  return ({ x, y }) => at(x + 1, y + 1.45);
};

test('the lengths and steps on show are those of the real searches, which play to their ends', async () => {
  await v.open('size="32" speed="100"');
  const [{ start, goal }, grid] = [await v.edits(), Grid.parse(await v.download(/^Walls/))];
  assert.equal((await v.statsAfter(0)).step, 0);
  const stats = await v.statsAfter(60);
  assert.equal(stats.gridLength, grid.findPath(start, goal).cost);
  assert.equal(stats.anyAngleLength, grid.findAnyAnglePath(middle(start), middle(goal)).length);
  const { steps } = grid.traceSearch(middle(start), middle(goal), { method: 'dijkstra' });
  assert.deepEqual([stats.dijkstraSteps, stats.step], [steps.length / 4, steps.length / 4]);
  await v.lab
    .getByText(/The grid paths are [\d.]+% longer/)
    .first()
    .waitFor();
  await v.press('Back a step');
  await v.keys(',', ',', '.');
  assert.equal((await v.statsAfter(0)).step, stats.step - 2);
  await v.page.waitForFunction(() => document.querySelector('motion-lab').stats.anyAngleTime > 0);
});

test('a painted wall and a dragged end show their path at once, and a radius keeps it further off', async () => {
  await v.open(EMPTY);
  const [at, { start }, straight] = [await locator(), await v.edits(), (await v.statsAfter(0)).anyAngleLength];
  await v.trace(at({ x: 8, y: 2 }), at({ x: 8, y: 6 }));
  const walled = await v.statsAfter(0);
  assert.ok(walled.anyAngleLength > straight && walled.step === walled.anyAngleSteps);
  await v.set('radius', '0.5');
  assert.ok((await v.statsAfter(0)).anyAngleLength > walled.anyAngleLength);
  await v.set('radius', '2');
  assert.equal((await v.statsAfter(0)).anyAngleLength, 'No way');
  await v.set('radius', '0');
  await v.trace(at(start), at({ x: 12, y: 3 }));
  assert.deepEqual([(await v.edits()).start, (await v.statsAfter(0)).anyAngleSteps], [{ x: 12, y: 3 }, 1]);
});

test('the keyboard moves an end and paints, and a finger paints only with a tool', async () => {
  await v.open(EMPTY, PHONE);
  const [at, before] = [await locator(), await v.edits()];
  await v.keys('Enter', 'ArrowUp', 'p', 'Shift+ArrowDown');
  const walls = async () => (await v.download(/^Walls/)).split('@').length - 1;
  assert.deepEqual([(await v.edits()).start.y, await walls()], [before.start.y - 1, 2]);
  await v.page.evaluate(() => scrollTo(0, 0));
  await swipe(v.page, [at({ x: 5, y: 7 }), at({ x: 11, y: 7 })]);
  assert.equal(await walls(), 2);
  await v.set('tool', 'draw');
  await v.page.evaluate(() => scrollTo(0, 0));
  await swipe(v.page, [at({ x: 5, y: 7 }), at({ x: 11, y: 7 })]);
  assert.ok((await walls()) > 6);
});

test('a map file becomes the scene, with its costs as open ground and its marks as the ends', async () => {
  await v.open();
  const file = { name: 'level.csv', mimeType: 'text/csv', buffer: Buffer.from('1,9,255,1\n1,1,255,1\n1,5,1,1') };
  const [chooser] = await Promise.all([v.page.waitForEvent('filechooser'), v.press('Open a file')]);
  await chooser.setFiles(file);
  await v.page.waitForFunction(() => document.querySelector('motion-lab').stats.cells === '4 × 3');
  assert.deepEqual((await v.edits()).walls, { width: 4, height: 3, runs: [2, 1, 3, 1, 5] });
  assert.ok(Math.abs((await v.statsAfter(0)).gridLength - (3 + Math.SQRT2)) < 1e-9);
  const [next] = await Promise.all([v.page.waitForEvent('filechooser'), v.press('Open a file')]);
  await next.setFiles({ name: 'maze.txt', mimeType: 'text/plain', buffer: Buffer.from('#####\n#E.S#\n#####') });
  await v.page.waitForFunction(() => document.querySelector('motion-lab').stats.cells === '5 × 3');
  const { start, goal } = await v.edits();
  assert.deepEqual([start.x, goal.x, (await v.statsAfter(0)).anyAngleLength], [3, 1, 2]);
});
