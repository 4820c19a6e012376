// Every demo under random gestures, keys, settings, buttons and steps. $ROUNDS sets how many, and $SEED the seed.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { doubleTap, drag, nextFrames, pinch, strokes, swipe, tap, touch } from '../support/browser.mjs';
import { DEMOS } from '../support/demos.mjs';
import { dice } from '../support/dice.mjs';
import { visitor } from '../support/visitor.mjs';

const { ROUNDS = 16, SEED = 1 } = process.env;
const KEYS = 'Enter Enter Enter ArrowLeft ArrowDown Shift+ArrowRight + - 0 Delete a w d g p r u f v'.split(' ');

const v = visitor('');
const ends = async (name) => {
  const rows = (await v.download(name)).trim().split('\n');
  return rows.length > 1 ? [rows[1], rows.at(-1)] : undefined;
};

/**
 * What is left out here needs nothing special. `world` reads what is on show without going through the scene, and
 * gives nothing where that depends on how far the run has come.
 */
const SPECIAL = {
  'camera-rail': { world: () => ends(/^Rail/) },
  'elastic-path': { world: async ({ rover, method }) => (rover || method === 'chain' ? undefined : ends(/^Path/)) },
  'flow-field': { attributes: 'count="200" size="32"', world: () => v.download(/^Costs/) },
  'shortest-path': { attributes: 'size="24"', world: () => v.download(/^Paths/) },
  'maze-bot': { attributes: 'size="15"', world: () => v.download(/^Rendered maze/) },
};
const FIXED_STATS = ['count', 'obstacles', 'goals', 'map', 'cells', 'sceneSeed'];

/** The picture's box on the page, and the points of it where the mouse is told that it can grab something. */
function survey() {
  return v.lab.evaluate((element) => {
    scrollTo(0, 0);
    const canvas = element.shadowRoot.querySelector('canvas');
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const grips = [];
    for (let y = top + 10; y < top + height; y += 20) {
      for (let x = left + 10; x < left + width; x += 20) {
        canvas.dispatchEvent(new PointerEvent('pointermove', { clientX: x, clientY: y, pointerType: 'mouse' }));
        if (canvas.style.cursor === 'grab') grips.push({ x, y });
      }
    }
    return { left, top, width, height, grips };
  });
}

/** Does one thing at random, and returns its name. */
async function doSomething(r) {
  const { page, lab } = v;
  const { left, top, width, height, grips } = await survey();
  const anywhere = () => ({ x: left + r.real(0.2, 0.8) * width, y: top + r.real(0.2, 0.8) * height });
  const at = grips.length > 0 && r.flag() ? r.pick(...grips) : anywhere();
  const to = anywhere();
  const any = async (selector) => r.pick(...(await lab.locator(selector).all()));
  const deeds = {
    drag: () => drag(page, at, { x: to.x - at.x, y: to.y - at.y }, r.pick('left', 'left', 'right')),
    click: () => page.mouse.click(at.x, at.y),
    doubleClick: () => page.mouse.dblclick(at.x, at.y),
    swipe: () => swipe(page, [at, { x: to.x, y: at.y }]),
    tap: () => tap(page, at),
    doubleTap: () => doubleTap(page, at),
    pinch: () => pinch(page, at, 30, r.real(20, 90)),
    secondFinger: () => touch(page, ...strokes([at, { x: to.x, y: at.y }]), [{ x: to.x, y: at.y }, anywhere()]),
    key: () => v.keys(r.pick(...KEYS)),
    select: () => v.keys('Enter'),
    slider: async () => (await any('[part=controls] [type=range]'))?.press('ArrowLeft'),
    toggle: async () => (await any('[part=controls] :is([type=checkbox], [type=radio])'))?.dispatchEvent('click'),
    choice: async () => {
      const select = await any('[part=controls] select');
      await select?.selectOption({ index: r.whole(0, (await select.locator('option').count()) - 1) });
    },
    button: async () => (await any('[part=actions] button:not(:text("Open a file"))')).dispatchEvent('click'),
    steps: () => v.statsAfter(r.whole(1, 8)),
  };
  const name = r.pick(...Object.keys(deeds), 'drag', 'key', 'key');
  await deeds[name]();
  await nextFrames(lab);
  // Two taps in a row would be one double tap.
  if (name.endsWith('ap')) await page.waitForTimeout(350);
  return name;
}

async function describeWorld({ world }) {
  const [stats, { parameters }] = [await v.statsAfter(0), await v.scene()];
  return { stats: FIXED_STATS.map((key) => stats[key]), world: await world?.(parameters) };
}

const filmFromStart = () =>
  v.lab.evaluate((element) => {
    element.reset();
    element.step(3);
    return element.shadowRoot.querySelector('canvas').toDataURL();
  });

for (const [index, demo] of DEMOS.entries()) {
  test(`${demo}: a gesture is one step, undo leads to the start, and the scene is what is on show`, async () => {
    const [r, special] = [dice(100 * Number(SEED) + index), SPECIAL[demo] ?? {}];
    const open = (attributes = '') =>
      v.open(`demo="${demo}" ${attributes}`, { viewport: { width: 320, height: 700 }, hasTouch: true });
    await open(special.attributes);
    const history = [{ name: 'start', scene: await v.scene() }];
    for (let round = 0; round < Number(ROUNDS); round++) {
      const [before, name] = [await v.statsAfter(0), await doSomething(r)];
      const [scene, after] = [await v.scene(), await v.statsAfter(0)];
      const isChanged = JSON.stringify(scene) !== JSON.stringify(history.at(-1).scene);
      assert.ok(!isChanged || !['steps', 'secondFinger'].includes(name), `${name} changed the scene`);
      // A move in a game is a step that leaves the scene alone.
      if (isChanged || before.flown !== after.flown || before.pilot !== after.pilot) history.push({ name, scene });
    }
    const story = history.map(({ name }) => name).join(', ');
    assert.ok(history.length > 1, story);
    const [shown, { scene }] = [await describeWorld(special), history.at(-1)];

    for (const { scene } of history.toReversed().slice(1)) assert.deepEqual(await v.undo(), scene, story);
    assert.deepEqual(await v.undo(), history[0].scene);
    for (const { scene } of history.slice(1)) {
      await v.page.keyboard.press('Control+y');
      assert.deepEqual(await v.scene(), scene, story);
    }
    const film = await filmFromStart();
    assert.deepEqual(v.page.problems, []);

    await open();
    await v.lab.evaluate((element, scene) => Object.assign(element, { scene }) && undefined, scene);
    assert.deepEqual(await v.scene(), scene);
    const second = await describeWorld(special);
    assert.deepEqual(second.stats, shown.stats, story);
    if (second.world && shown.world) assert.deepEqual(second.world, shown.world, story);
    assert.ok((await filmFromStart()) === film, story);
  });
}
