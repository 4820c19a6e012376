// What taps, drags, pinches and the wheel do, and what they leave to the page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { doubleTap, nextFrames, pinch, strokes, swipe, tap, touch } from '../support/browser.mjs';
import { DEMOS } from '../support/demos.mjs';
import { PHONE, visitor } from '../support/visitor.mjs';

const v = visitor('elastic-path');
const scrolled = () => v.page.waitForFunction(() => scrollY > 20);
const viewOf = ({ edits }) => edits?.camera?.distance ?? edits?.focus?.zoom;

async function spot(across, down) {
  await v.page.evaluate(() => scrollTo({ top: 0, behavior: 'instant' }));
  await nextFrames(v.lab);
  const { x, y, width, height } = await v.lab.locator('canvas').first().boundingBox();
  return { x: x + across * width, y: y + down * height };
}

/** A point near the top of the picture where there is nothing to grab. */
async function emptySpot() {
  for (let across = 0.94; ; across -= 0.04) {
    const at = await spot(across, 0.06);
    await v.page.mouse.move(at.x, at.y);
    if (
      await v.lab
        .locator('canvas')
        .first()
        .evaluate((canvas) => canvas.style.cursor !== 'grab')
    )
      return at;
  }
}

for (const demo of DEMOS) {
  test(`${demo}: a pinch zooms in one step, and the wheel and a swipe only scroll`, async () => {
    await v.open(`demo="${demo}" ${demo === 'flow-field' ? 'count="200"' : ''}`, PHONE);
    await v.lab.evaluate((element) => element.style.setProperty('margin-top', '150px'));
    const first = await v.scene();
    await pinch(v.page, await spot(0.5, 0.5), 140, 280);
    const zoomed = await v.scene();
    assert.ok(viewOf(zoomed) !== undefined && viewOf(zoomed) !== viewOf(first));
    assert.equal(await v.page.evaluate(() => visualViewport.scale), 1);

    const middle = await spot(0.5, 0.5);
    await v.page.mouse.move(middle.x, middle.y);
    await v.page.mouse.wheel(0, 60);
    await scrolled();
    const from = await emptySpot();
    await swipe(v.page, [from, { x: from.x + 6, y: from.y - 120 }]);
    await scrolled();
    assert.deepEqual(await v.scene(), zoomed);
    assert.deepEqual(await v.undo(), first);
  });
}

test("the wheel scrolls a demo's own page", async () => {
  await v.visit('elastic-path/index.html');
  const [first, at] = [await v.scene(), (await v.locator(960, 620))(384, 248)];
  await v.page.mouse.move(at.x, at.y);
  await v.page.mouse.wheel(0, 60);
  await scrolled();
  assert.deepEqual(await v.scene(), first);
});

test('with greedy gestures, and in full screen, the wheel zooms and a swipe pans', async () => {
  for (const attributes of ['gestures="greedy"', '']) {
    await v.open(attributes, { hasTouch: true, viewport: { width: 700, height: 700 } });
    if (!attributes) {
      await v.press('Full screen');
      await v.page.waitForFunction(() => document.fullscreenElement);
    }
    const [first, at] = [await v.scene(), await spot(0.5, 0.1)];
    await v.page.mouse.move(at.x, at.y);
    // Far enough in for the scene to overflow a tall picture, or there would be nothing to pan to.
    for (let turn = 0; turn < 5; turn++) await v.page.mouse.wheel(0, -200);
    await v.page.waitForFunction(() => document.querySelector('motion-lab').scene.edits.focus?.zoom > 2.7);
    const { focus, obstacles } = await v.edits();
    await swipe(v.page, [at, { x: at.x, y: at.y - 30 }]);
    assert.ok((await v.edits()).focus.y > focus.y);
    assert.deepEqual([obstacles, await v.page.evaluate(() => scrollY)], [first.edits.obstacles, 0]);
  }
});

test('a second finger takes back what the first began, and the run goes on', async () => {
  for (const attributes of [
    'tool="wall"',
    'tool="erase"',
    'tool="move"',
    'demo="flow-field" count="200" tool="wall"',
    'demo="maze-bot" tool="draw" heat-maps="false" speed="60"',
  ]) {
    await v.open(attributes, PHONE);
    const [first, stats] = [await v.scene(), await v.statsAfter(5)];
    const [from, to, other] = [await spot(0.4, 0.4), await spot(0.3, 0.6), await spot(0.7, 0.6)];
    await touch(v.page, ...strokes([from, to]), ...strokes([to, to], [other, { x: other.x + 80, y: other.y }]));
    const { focus, ...edits } = await v.edits();
    assert.deepEqual({ ...edits, focus: 0 }, { ...first.edits, focus: 0 }, attributes);
    assert.ok(focus.zoom > 1.3, attributes);
    const { steps, round } = await v.statsAfter(0);
    assert.deepEqual([steps, round], [5, stats.round], attributes);
    assert.deepEqual(await v.undo(), first);
  }
});

test('a pinch on a circle resizes it in one step, and Escape takes back a drag', async () => {
  await v.open('', PHONE);
  const [first, at] = [await v.scene(), await v.locator(960, 620)];
  await pinch(v.page, at(576, 403), 30, 60);
  const { obstacles, focus } = await v.edits();
  assert.ok(Math.abs(obstacles[1].radius - 150) < 2 && focus === undefined, JSON.stringify(obstacles));
  assert.deepEqual(await v.undo(), first);

  await v.page.mouse.move(at(384, 248).x, at(384, 248).y);
  await v.page.mouse.down();
  await v.page.mouse.move(at(300, 400).x, at(300, 400).y);
  assert.notDeepEqual(await v.scene(), first);
  await v.page.keyboard.press('Escape');
  await v.page.mouse.up();
  assert.deepEqual(await v.scene(), first);
});

test('a double tap does what a double click does, and a double click with a tool draws once', async () => {
  await v.open('', PHONE);
  const at = await v.locator(960, 620);
  const count = async () => (await v.edits()).obstacles.length;
  await doubleTap(v.page, at(576, 403));
  assert.equal(await count(), 1);
  await doubleTap(v.page, at(700, 100));
  assert.equal(await count(), 2);
  await v.set('tool', 'circle');
  await v.page.mouse.dblclick(at(200, 100).x, at(200, 100).y);
  assert.equal(await count(), 3);
  await v.undo();
  assert.equal(await count(), 2);
});

test('a fast erasing swipe misses no wall', async () => {
  await v.open('preset="rooms" tool="erase"', PHONE);
  const at = await v.locator(960, 620);
  await touch(v.page, [at(150, 280)], [at(520, 280)]);
  assert.deepEqual(
    (await v.edits()).obstacles.map(({ x }) => x),
    [780, 570, 790],
  );
});

test('what keys do to a selected thing, buttons do by touch', async () => {
  await v.open('preset="rooms"', PHONE);
  await tap(v.page, (await v.locator(960, 620))(560, 380));
  for (const name of ['Larger', 'Turn']) await v.lab.getByRole('button', { name, exact: true }).tap();
  const touched = await v.edits();
  await v.open('preset="rooms"');
  await v.keys(...Array(6).fill('Enter'), '+', 'r');
  assert.deepEqual(await v.edits(), touched);
  assert.notEqual(touched.obstacles[3].corners[0], -60);
});

test('a slow slide, a held key and a spin of the wheel are one step each', async () => {
  await v.open();
  const first = await v.scene();
  const { mouse, keyboard } = v.page;
  const slider = await v.lab.locator('[part=controls]').getByRole('slider').first().boundingBox();
  await mouse.move(slider.x + 0.4 * slider.width, slider.y + slider.height / 2);
  await mouse.down();
  await v.page.waitForTimeout(800);
  await mouse.move(slider.x + 0.8 * slider.width, slider.y + slider.height / 2, { steps: 3 });
  await mouse.up();
  assert.notDeepEqual(await v.scene(), first);
  assert.deepEqual(await v.undo(), first);

  await keyboard.press('Enter');
  for (let i = 0; i < 4; i++) await keyboard.down('ArrowUp');
  await keyboard.up('ArrowUp');
  assert.equal((await v.edits()).start.y, 270);
  assert.deepEqual(await v.undo(), first);

  await v.lab.evaluate((element) => {
    const canvas = element.shadowRoot.querySelector('canvas');
    for (let i = 0; i < 5; i++) canvas.dispatchEvent(new WheelEvent('wheel', { deltaY: -10, ctrlKey: true }));
  });
  assert.ok((await v.edits()).focus.zoom > 1.6);
  assert.deepEqual(await v.undo(), first);
});

test('with a tool in hand, a swipe beside the map scrolls and paints nothing', async () => {
  await v.open('demo="flow-field" map="example" count="100" tool="wall"', {
    ...PHONE,
    viewport: { width: 844, height: 390 },
  });
  const [first, from] = [await v.scene(), await spot(0.03, 0.8)];
  await swipe(v.page, [from, { x: from.x, y: from.y - 150 }]);
  await scrolled();
  assert.deepEqual(await v.scene(), first);
});
