// The time slider, and scenes that hold a moment.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dropFile } from '../support/browser.mjs';
import { DEMOS } from '../support/demos.mjs';
import { visitor } from '../support/visitor.mjs';

const v = visitor('');
const SMALL = { viewport: { width: 360, height: 700 } };

/** Each kind of run, with the options that give it more state. */
const RUNS = {
  'elastic-path': ['rover', 'method="both"'],
  'camera-rail': [''],
  'flow-field': [
    'count="300" size="32" speed="30" moving-walls',
    'count="6" size="32" groups="3" speed="30" on-arrive="leave"',
    'scenario="horde"',
    'scenario="doors" congestion',
    'scenario="lanes"',
  ],
  collisions: [
    'count="30" gravity="5" friction="0.4" trace',
    'setup="galton"',
    'setup="piston" volume="0.5"',
    'setup="hourglass"',
    'setup="cradle"',
    'setup="pit"',
  ],
  attraction: ['setup="orbits" pull="2"'],
  repulsion: ['count="12"'],
  'maze-bot': ['size="15"'],
  'shortest-path': ['size="24" search="dijkstra"'],
  spacepath: ['show-search="false"'],
};
const HAS_OWN_TIMELINE = ['maze-bot', 'shortest-path', 'spacepath'];

/** Takes steps, and gives the readouts that depend on no clock, and the picture. */
const after = (steps) =>
  v.lab.evaluate((element, steps) => {
    element.step(steps);
    const stats = Object.entries(element.stats).filter(([key]) => !/fps|Time|illiseconds/.test(key));
    return { stats: Object.fromEntries(stats), picture: element.shadowRoot.querySelector('canvas').toDataURL() };
  }, steps);

const slider = () => v.lab.getByRole('slider', { name: 'Time' });
const steps = async () => (await v.statsAfter(0)).steps;

async function saveMoment() {
  await v.press('Share');
  await v.lab.getByLabel('Begin at this moment').check();
  const file = await v.download('Save scene file');
  await v.page.keyboard.press('Escape');
  return JSON.parse(file);
}

const show = (scene) => v.lab.evaluate((element, scene) => Object.assign(element, { scene }) && undefined, scene);

test('no demo is left out', () => assert.deepEqual(Object.keys(RUNS).sort(), [...DEMOS].sort()));

for (const [demo, attributes] of Object.entries(RUNS).flatMap(([demo, all]) => all.map((each) => [demo, each]))) {
  test(`${demo} ${attributes}: a run goes on as it did, from the slider and from a saved moment`, async () => {
    await v.open(`demo="${demo}" ${attributes}`, SMALL);
    const [early, scene, late] = [await after(30), await saveMoment(), await after(40)];
    assert.notDeepEqual(early.stats, late.stats);

    if (!HAS_OWN_TIMELINE.includes(demo)) {
      await slider().fill('0');
      for (let to = 1; (await steps()) < 30; to++) await slider().fill(String(to));
      assert.deepEqual((await after(0)).stats, early.stats);
      const again = await after(40);
      assert.deepEqual(again.stats, late.stats);
      assert.ok(again.picture === late.picture);
    }

    await show(scene);
    assert.deepEqual(await v.scene(), scene);
    assert.deepEqual((await after(0)).stats, early.stats);
    assert.deepEqual((await after(40)).stats, late.stats);
  });
}

test('the slider keeps the future until the run goes on, and a setting changed meanwhile applies from there', async () => {
  await v.open('demo="collisions" count="20"', SMALL);
  const late = await after(62);
  await slider().fill('2');
  assert.equal(await slider().getAttribute('aria-valuetext'), '0.2 of 1.0 s');
  await slider().press('End');
  assert.deepEqual((await after(0)).stats, late.stats);

  await slider().fill('5');
  await v.set('gravity', '10');
  await slider().fill('4');
  const changed = await after(38);
  assert.equal(changed.stats.steps, 62);
  assert.notEqual(changed.stats.potentialEnergy, late.stats.potentialEnergy);
  const rows = (await v.download(/^Readouts/)).trim().split('\n').slice(1);
  assert.deepEqual(
    rows.map((row) => Number.parseFloat(row)),
    [0, 6, 12, 18, 24, 30, 36, 42, 48, 54, 60, 62],
  );
});

test('the slider shows the edits of its time, and an edit made there starts a new future', async () => {
  await v.open('demo="elastic-path"', SMALL);
  const count = async () => (await v.edits()).obstacles.length;
  const first = await count();
  await after(30);
  await v.press('Add obstacle');
  const late = await after(30);
  await slider().fill('1');
  assert.equal(await count(), first);
  await slider().press('End');
  assert.deepEqual([await count(), (await after(0)).stats], [first + 1, late.stats]);

  await slider().fill('2');
  await v.press('Remove obstacle');
  await slider().fill('0');
  await slider().press('End');
  assert.deepEqual([await count(), await steps()], [first - 1, 12]);
});

test('the past is half a minute, or what fits in its memory', async () => {
  await v.open('demo="repulsion"', SMALL);
  await after(3000);
  await slider().fill('0');
  assert.ok(Math.abs((await steps()) - 1200) <= 6);
});

test('Restart returns to the moment until the scene is another, and Undo brings it back', async () => {
  await v.open('demo="attraction"', SMALL);
  const [first, { stats }, scene] = [await v.scene(), await after(50), await saveMoment()];
  assert.equal(await dropFile(v.lab, JSON.stringify(scene)), '');
  await after(10);
  await v.press('Restart');
  assert.deepEqual((await after(0)).stats, stats);
  await v.press('Shuffle');
  assert.deepEqual([(await v.scene()).moment, await steps()], [undefined, 0]);
  assert.deepEqual([await v.undo(), await steps()], [scene, 50]);
  assert.deepEqual([await v.undo(), await steps()], [first, 0]);
});

test('a maze keeps the changes that were made on the way', async () => {
  await v.open('demo="maze-bot" maze="empty" size="15"', SMALL);
  await after(20);
  const at = await v.locator(15, 15);
  await v.page.mouse.click(at(3.5, 9.5).x, at(3.5, 9.5).y);
  const [scene, late] = [await saveMoment(), await after(30)];
  assert.equal(scene.moment.state.changes.length, 4);
  await show(scene);
  assert.deepEqual((await after(30)).stats, late.stats);
});

test('a moment that is damaged, or of another scene, is refused by name and changes nothing', async () => {
  await v.open('demo="collisions" count="21"', SMALL);
  const other = (await saveMoment()).moment;
  await v.set('count', '20');
  const [{ stats }, scene] = [await after(9), await saveMoment()];
  const { moment } = scene;
  const withState = (change) => ({ ...moment, state: { ...moment.state, ...change } });
  for (const [spoilt, message] of [
    [other, /saved with count at 21, and cannot be shown with 20/],
    [withState({ world: other.state.world }), /state\.world does not fit/],
    [withState({ world: moment.state.world.slice(0, 400) }), /snapshot is cut short/],
    [withState({ world: '%' }), /state\.world is damaged/],
    [withState({ energy: undefined }), /state\.energy is missing/],
    [withState({ 'speeds.density': [1, null] }), /speeds\.density must be a number/],
    [{ ...moment, steps: -1 }, /moment\.steps/],
    [7, /scene\.moment must be an object/],
  ]) {
    assert.match(await dropFile(v.lab, JSON.stringify({ ...scene, moment: spoilt })), message);
    assert.deepEqual((await after(0)).stats, stats);
  }
});
