// The time slider, and scenes that hold a moment.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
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
/** Scene files hold the parts of a moment by name. A name that is changed or added would shut out the older files. */
const PARTS = JSON.parse(readFileSync(new URL('../samples/moment-parts-1.json', import.meta.url)));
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
    assert.equal(Object.keys(scene.moment.state).sort().join(' '), PARTS[`${demo} ${attributes}`.trim()]);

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

test('going back before an edit keeps the future, though the preset is written in another order', async () => {
  await v.open('demo="elastic-path" preset="moving"', SMALL);
  await after(30);
  await v.press('Add obstacle');
  const { stats } = await after(30);
  for (const position of ['2', '1']) await slider().fill(position);
  await slider().press('End');
  assert.deepEqual((await after(0)).stats, stats);
});

test('a large world keeps only the past that fits in 128 MB', async () => {
  await v.open('demo="flow-field" count="300000" size="256" separation="false"', SMALL);
  const browser = await v.page.context().newCDPSession(v.page);
  const heldAfter = async (count) => {
    await v.statsAfter(count);
    await browser.send('HeapProfiler.collectGarbage');
    return (await browser.send('Runtime.getHeapUsage')).backingStorageSize;
  };
  const [before, full] = [await heldAfter(0), await heldAfter(750)];
  await slider().fill('0');
  assert.ok((await steps()) > 0);
  assert.ok(full - before > 100 * 2 ** 20 && full - before <= 128 * 2 ** 20, `${full - before} bytes`);
});

test('the past is half a minute', async () => {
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

test("a layout's button leaves the moment, and Reset works after the page has changed the run", async () => {
  await v.open('demo="repulsion" layout="fibonacci"', SMALL);
  await after(20);
  const scene = await saveMoment();
  await show(scene);
  await v.press('Fibonacci spiral');
  assert.equal(await steps(), 0);
  assert.deepEqual([await v.undo(), await steps()], [scene, 20]);

  for (const [name, value, expected] of [
    ['drag', '1', { count: 6, steps: 20 }],
    ['count', '9', { count: 9, steps: 0 }],
  ]) {
    await v.set(name, value);
    await after(5);
    await v.press('Reset');
    const { count, steps } = await v.statsAfter(0);
    assert.deepEqual({ count, steps }, expected);
  }
});

test('the apparatus runs alike where Math.sin and its kin round in another way', async () => {
  const run = async (setup) => {
    await v.open(`demo="collisions" setup="${setup}"`, SMALL);
    if (setup === 'hourglass') await v.press('Turn over');
    await v.statsAfter(5);
    return (await saveMoment()).moment.state.world;
  };
  for (const setup of ['hourglass', 'cradle', 'pit']) {
    const usual = await run(setup);
    await v.page.evaluate(() => {
      window.exact = { sin: Math.sin, cos: Math.cos, hypot: Math.hypot };
      for (const [name, of] of Object.entries(exact)) Math[name] = (...values) => of(...values) * (1 - 2 ** -52);
    });
    const other = await run(setup);
    await v.page.evaluate(() => void Object.assign(Math, exact));
    assert.ok(usual === other, setup);
  }
});

test('a moment at the end of an endless journey does not hold up the steps', async () => {
  await v.open('demo="maze-bot" maze="empty" size="101" knows-all', SMALL);
  const scene = await saveMoment();
  // Each of these changes makes the bot read the whole maze again.
  const changes = Array.from({ length: 200_000 }, (_, round) => [round, 1, 50, 50]).flat();
  Object.assign(scene.moment.state, { changes, round: 200_000 });
  assert.equal(await dropFile(v.lab, JSON.stringify(scene)), '');
  assert.ok((await v.statsAfter(60)).round < 200_000);
});

test('a moment that is too large for an address is offered as a script, and not as an iframe', async () => {
  await v.open('demo="flow-field" count="30000" size="32"', SMALL);
  await v.statsAfter(1);
  await v.press('Embed');
  await v.lab.locator('#iframe').waitFor();
  await v.lab.getByLabel('Begin at this moment').first().check();
  await v.lab.getByText('too large for the address of an iframe').waitFor();
  assert.deepEqual([await v.lab.locator('#iframe').count(), await v.lab.locator('#script').count()], [0, 1]);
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
