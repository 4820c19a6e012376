// The spacepath demo, by mouse, touch and keyboard. Its numbers are checked against the package in Node.

import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { planShip, randomShipScene } from '../../dist/package/esm/index.js';
import { drag, pixels, startBrowser, swipe, widget } from '../support/browser.mjs';

const LAYOUT = {
  start: { x: 20, y: 30, vx: 0, vy: 0, heading: 0 },
  goal: { x: 50, y: 50, radius: 6 },
  obstacles: [{ x: 35, y: 40, radius: 5 }],
};

let browser;
let page;
let lab;
before(async () => {
  browser = await startBrowser();
});
afterEach(async () => {
  assert.deepEqual(page.problems, []);
  await page.close();
});
after(() => browser.close());

async function open(options) {
  page = await browser.open('spacepath/index.html', { reducedMotion: 'reduce', ...options });
  lab = await widget(page);
}

const load = (edits, parameters = {}) =>
  lab.evaluate(
    (element, change) => {
      element.scene = { ...element.scene, ...change };
    },
    { edits, parameters },
  );
const edits = () => lab.evaluate((element) => element.scene.edits);
const press = (name) => lab.getByRole('button', { name, exact: true }).click();
const solve = (layout, options) => planShip({ width: 100, height: 100, ...layout }, options);
const statsAfter = (steps) =>
  lab.evaluate((element, steps) => {
    element.step(steps);
    return element.stats;
  }, steps);

async function statsOnce(key) {
  await page.waitForFunction((key) => typeof document.querySelector('motion-lab').stats[key] === 'number', key);
  return statsAfter(0);
}

async function keys(...names) {
  for (const name of names) await page.keyboard.press(name);
}

const keysOf = (actions) =>
  actions.map(({ burn, turn }) =>
    turn === 0 ? (burn ? 'ArrowUp' : 'ArrowDown') : `${burn ? 'Shift+' : ''}Arrow${turn < 0 ? 'Left' : 'Right'}`,
  );

/** Loads `LAYOUT`, and gives what turns its points into the page's, from where the goal is drawn in two places. */
async function survey() {
  const quiet = { showSearch: false };
  await load({ ...LAYOUT, goal: { x: 90, y: 50, radius: 6 } }, quiet);
  const far = await pixels(lab, 'green');
  await load(LAYOUT, quiet);
  const middle = await pixels(lab, 'green');
  const scale = (far.x - middle.x) / 40;
  return { scale, at: (x, y) => ({ x: middle.x + scale * (x - 50), y: middle.y + scale * (y - 50) }) };
}

function assertNear(actual, expected) {
  assert.ok(Math.hypot(actual.x - expected.x, actual.y - expected.y) < 2, JSON.stringify([actual, expected]));
}

test('the ship flies the plan, which can be scrubbed, and then a new scene follows', async () => {
  await open();
  const plan = planShip(randomShipScene(1));
  const { planSteps, expanded } = await statsOnce('planSteps');
  assert.deepEqual([planSteps, expanded], [plan.actions.length, plan.expanded]);
  await lab.getByRole('slider', { name: 'Step', exact: true }).fill('9');
  const { x, y, vx, vy } = await statsAfter(0);
  assert.deepEqual({ ...plan.states[9], x, y, vx, vy }, plan.states[9]);
  assert.equal((await statsAfter(12 * (planSteps - 9) + 80)).sceneSeed, 2);
  await lab.getByLabel('New scene after landing').uncheck();
  assert.equal(await lab.evaluate((element) => element.scene.parameters.seed), 2);
  assert.equal((await statsAfter(900)).sceneSeed, 2);
});

test('the mouse drags the goal, a rock, the ship and its velocity, and the plan follows', async () => {
  await open();
  const { at, scale } = await survey();
  await drag(page, at(50, 50), { x: 30 * scale, y: 20 * scale });
  await drag(page, at(35, 40), { x: 20 * scale, y: 10 * scale });
  await drag(page, at(29.5, 30), { x: 8 * scale, y: 0 });
  await drag(page, at(20, 30), { x: -10 * scale, y: 0 });
  const layout = await edits();
  assertNear(layout.goal, { x: 80, y: 70 });
  assertNear(layout.obstacles[0], { x: 55, y: 50 });
  assertNear(layout.start, { x: 10, y: 30 });
  assert.deepEqual([layout.start.vx, layout.start.vy], [4, 0]);
  assert.equal((await statsOnce('planSteps')).planSteps, solve(layout).actions.length);
});

test('the keyboard does the same, and a ship in a rock recovers', async () => {
  await open();
  await load(LAYOUT);
  await lab.locator('canvas').first().focus();
  await keys('Enter', 'Shift+ArrowDown', 'Shift+ArrowRight');
  await lab.getByText('The ship is in a rock').waitFor();
  await keys('+', 'Enter', 'ArrowDown', 'Enter', 'ArrowRight', '-', 'Enter', 'Delete');
  const { start, goal, obstacles } = await edits();
  assert.deepEqual(start, { x: 30, y: 40, vx: 0, vy: 1, heading: 1 });
  assert.deepEqual([goal, obstacles], [{ x: 52, y: 50, radius: 5 }, []]);
  assert.equal((await statsOnce('planSteps')).planSteps, solve({ start, goal, obstacles }).actions.length);
});

test('a rock is set drifting by its handle or by keys, and the plan allows for it', async () => {
  await open();
  const { at, scale } = await survey();
  await page.mouse.click(at(35, 40).x, at(35, 40).y);
  await drag(page, at(44, 40), { x: -9 * scale, y: -17 * scale });
  const layout = await edits();
  const [{ vx, vy }] = layout.obstacles;
  assert.ok(Math.abs(vx) <= 0.2 && Math.abs(vy + 2) <= 0.3, `${vx}, ${vy}`);
  assert.equal((await statsOnce('planSteps')).planSteps, solve(layout).actions.length);
  await keys('s');
  assert.deepEqual((await edits()).obstacles, LAYOUT.obstacles);
  await keys('d', 'd');
  assert.deepEqual((await edits()).obstacles, [{ ...LAYOUT.obstacles[0], vx: 1.1, vy: 1.1 }]);
});

test('rocks move for the pilot too: one hits a ship that sits still, and the best plan gets past it', async () => {
  await open();
  const layout = { ...LAYOUT, obstacles: [{ x: 20, y: 42, radius: 5, vx: 0, vy: -2 }] };
  await load(layout);
  await press('Fly it yourself');
  await keys('ArrowDown', 'ArrowDown', 'ArrowDown');
  assert.equal((await statsAfter(0)).pilot, 'flying');
  await lab.getByText('There is no way to land from here').waitFor();
  await keys('ArrowDown');
  assert.equal((await statsAfter(0)).pilot, 'crashed');
  await keys('Backspace', 'Backspace', 'Backspace', ...keysOf(solve(layout).actions));
  assert.equal((await statsOnce('score')).score, 1);
});

test('breadth-first search is really counted', async () => {
  await open();
  await load(LAYOUT);
  await press('Count breadth-first');
  assert.equal((await statsOnce('share')).bfsExpanded, solve(LAYOUT, { algorithm: 'bfs' }).expanded);
});

test('a visitor who flies the best plan by keyboard gets full marks, and one who dawdles does not', async () => {
  await open();
  const { actions } = solve(LAYOUT);
  const flight = keysOf(actions);
  for (const waits of [[], ['ArrowDown']]) {
    await load(LAYOUT);
    await press('Fly it yourself');
    await keys(...waits, ...flight);
    assert.equal((await statsOnce('score')).score, actions.length / (actions.length + waits.length));
  }
});

test('on a phone a finger drags the goal, and the pad flies, crashes and takes back', async () => {
  await open({ viewport: { width: 375, height: 760 }, hasTouch: true });
  const { at } = await survey();
  await swipe(page, [at(50, 50), at(50, 80)]);
  assertNear((await edits()).goal, { x: 50, y: 80 });
  await load({ ...LAYOUT, start: { ...LAYOUT.start, x: 94, vx: 3 } }, { pilot: true });
  const tap = (name) => lab.locator('.pad').getByRole('button', { name }).tap();
  await tap('Ahead');
  await tap('Ahead');
  const crashed = await statsAfter(0);
  assert.deepEqual([crashed.pilot, crashed.x, crashed.vx], ['crashed', 97, 4]);
  await tap('Back');
  const { pilot, x, flown } = await statsAfter(0);
  assert.deepEqual([pilot, x, flown], ['flying', 94, 0]);
});

test('each course makes its point, and damaged edits are refused', async () => {
  await open();
  for (const course of ['slalom', 'trap', 'overshoot', 'sealed', 'drift', 'gate']) {
    await load(undefined, { course, showSearch: false });
    assert.equal((await statsAfter(100)).status, course === 'sealed' ? 'no-path' : 'found', course);
  }
  for (const damage of [
    { start: { ...LAYOUT.start, x: 0.5 } },
    { start: { ...LAYOUT.start, vx: 99 } },
    { goal: null },
    { obstacles: [{ ...LAYOUT.goal, vx: 9 }] },
    { obstacles: new Array(41).fill(LAYOUT.goal) },
  ]) {
    await assert.rejects(load({ ...LAYOUT, ...damage }), /MotionlabError: scene\.edits/);
  }
});

test('the arrows fly from the article and after Restart, the hint says so, and Undo takes back one step', async () => {
  await open();
  const flown = async () => (await statsAfter(0)).flown;
  await page.locator('article').getByRole('button', { name: 'Fly it yourself' }).click();
  await keys('ArrowUp', 'ArrowDown', 'ArrowDown');
  assert.equal(await flown(), 3);
  assert.match(await lab.locator('.hint:visible').first().textContent(), /↑ burns/);
  await keys('Control+z');
  assert.equal(await flown(), 2);
  await keys('Control+y');
  assert.equal(await flown(), 3);
  await press('Restart');
  await keys('ArrowDown');
  assert.equal(await flown(), 1);
  await press('Ahead');
  await keys('ArrowDown');
  assert.equal(await flown(), 3);
});
