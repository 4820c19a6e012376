// The flow field demo, by mouse, touch and keyboard.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Grid } from '../../dist/package/esm/index.js';
import { dropFile, swipe } from '../support/browser.mjs';
import { PHONE, visitor } from '../support/visitor.mjs';

const v = visitor('flow-field');
const EMPTY = 'map="own" size="32" count="200" groups="1" path';
const cells = async () => {
  const at = await v.locator(32, 20);
  return (x, y) => at(x + 0.5, y + 0.5);
};
const octile = (a, b) => {
  const [dx, dy] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
  return Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy);
};

test('the mouse moves and adds goals and paints, and the path and the field agree throughout', async () => {
  await v.open(EMPTY);
  const at = await cells();
  const { goals, start } = await v.edits();
  await v.trace(at(goals[0].x, goals[0].y), at(28, 15));
  const open = await v.statsAfter(5);
  assert.ok(Math.abs(open.fieldCost - octile(start, { x: 28, y: 15 })) < 1e-6);

  await v.set('tool', 'wall');
  await v.trace(at(14, 4), at(14, 19));
  const walled = await v.statsAfter(5);
  assert.ok(walled.fieldCost > open.fieldCost + 3 && Math.abs(walled.fieldCost - walled.pathCost) < 1e-6);
  assert.equal(walled.agents, 200);
  assert.equal(Grid.parse(await v.download('Costs')).get(14, 12), 255);

  await v.set('tool', 'move');
  await v.page.mouse.dblclick(at(6, 17).x, at(6, 17).y);
  const { goals: count, fieldCost } = await v.statsAfter(1);
  assert.ok(count === 2 && Math.abs(fieldCost - octile(start, { x: 6, y: 17 })) < 1e-6);
});

test('the keyboard moves a goal, paints and zooms', async () => {
  await v.open(EMPTY);
  const before = await v.edits();
  await v.keys('Enter', 'ArrowLeft', 'Escape', 'p', '+');
  const { goals, paint, focus } = await v.edits();
  assert.ok(goals[0].x === before.goals[0].x - 1 && paint.includes(255) && focus.zoom === 1.25);
});

test('a finger drags a goal, and two fingers zoom', async () => {
  await v.open(EMPTY, { viewport: { width: 375, height: 700 }, hasTouch: true });
  const at = await cells();
  const [goal] = (await v.edits()).goals;
  await swipe(v.page, [at(goal.x, goal.y), at(20, 16)]);
  assert.deepEqual((await v.edits()).goals[0], { x: 20, y: 16, group: 0 });
  await swipe(v.page, [at(13, 6), at(9, 6)], [at(17, 6), at(21, 6)]);
  assert.ok((await v.edits()).focus.zoom > 2);
});

test('a dropped map becomes the scene, and a damaged one leaves it alone', async () => {
  await v.open('count="20" on-arrive="leave"');
  assert.equal(await dropFile(v.lab, Buffer.from('\ufeff1;1;1;1\r\n255;255;9;1\r\n0;1;1;1\r\n', 'utf16le')), '');
  const { map, arrived } = await v.statsAfter(3000);
  assert.ok(map === '4 × 3' && arrived >= 20);
  assert.match(await dropFile(v.lab, '....\n..?.\n....'), /^line 2, column 3/);
  assert.equal(await v.download('Costs'), '1,1,1,1\n255,255,9,1\n0,1,1,1\n');
});

test('moving walls lose no agent, and each field has its own picture', async () => {
  await v.open('count="2000" size="64" moving-walls');
  assert.equal((await v.statsAfter(900)).agents, 2000);
  const pictures = new Set();
  for (const show of ['crowd', 'costs', 'integration', 'arrows']) {
    await v.set('show', show);
    pictures.add((await v.picture()).toString('base64'));
  }
  assert.equal(pictures.size, 4);
});

test('it starts with 100,000 agents, and draws a million in one call', async () => {
  const before = () => {
    window.counts = [];
    const { drawArrays } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawArrays = function (mode, first, count) {
      counts.push(count);
      drawArrays.call(this, mode, first, count);
    };
  };
  await v.open('style="width: 300px"', { before });
  assert.equal((await v.statsAfter(1)).agents, 100_000);
  await v.set('count', '1000000');
  assert.equal((await v.statsAfter(1)).agents, 1_000_000);
  assert.ok(await v.page.evaluate(() => counts.includes(1_000_000)));
});

/** An open map of 80 × 50, where a ring has a radius of two cells, with these walls and one goal at (40, 25). */
async function openWalled(isWall) {
  await v.open('map="own" size="80" count="300" groups="1" path');
  const paint = Array.from({ length: 4000 }, (_, i) => [1, isWall(i % 80, Math.floor(i / 80)) ? 255 : -1]).flat();
  await v.lab.evaluate((element, paint) => {
    const { scene } = element;
    Object.assign(scene.edits.goals[0], { x: 40, y: 25 });
    element.scene = { ...scene, edits: { ...scene.edits, paint } };
  }, paint);
}

test("a wall through a goal's ring leaves no path from beyond it", async () => {
  await openWalled(() => false);
  const at = await v.locator(80, 50);
  await v.set('tool', 'wall');
  await v.set('brush', '1');
  await v.trace(at(39.5, 0.5), at(39.5, 49.5));
  assert.equal((await v.statsAfter(1)).fieldCost, 'no path');
  await v.press('Restart');
  assert.equal((await v.statsAfter(1)).pathCost, 'no path');
});

test('nobody arrives at a goal that is buried or walled in, when the scene is opened again', async () => {
  for (const inner of [0, 2, 4]) {
    await openWalled((x, y) => {
      const away = Math.max(Math.abs(x - 40), Math.abs(y - 25));
      return away > inner && away < 7;
    });
    const { arrived, agents, fieldCost } = await v.statsAfter(60);
    assert.deepEqual([arrived, agents, fieldCost], [0, 300, 'no path']);
  }
});

test('a downloaded map opens with its goal where that was left', async () => {
  await v.open(EMPTY);
  for (const key of ['ArrowLeft', 'ArrowDown']) {
    await v.keys('Enter', key);
    const [[goal], costs] = [(await v.edits()).goals, await v.download('Costs')];
    assert.equal(await dropFile(v.lab, costs), '');
    assert.deepEqual(
      (await v.edits()).goals.filter(({ group }) => group === 0),
      [goal],
    );
  }
});

test('a scene that was saved without springs keeps its agents everywhere', async () => {
  await v.open('count="300" size="32"');
  const rivers = (await v.picture()).toString('base64');
  await v.lab.evaluate((element) => {
    element.scene = { ...element.scene, edits: { ...element.scene.edits, springs: undefined } };
  });
  assert.notEqual((await v.picture()).toString('base64'), rivers);
  assert.deepEqual([(await v.edits()).springs, (await v.statsAfter(300)).agents], [undefined, 300]);
});

test('the horde comes to the pointer', async () => {
  await v.open('scenario="horde"');
  const { x, y } = (await v.locator(112, 70))(20, 20);
  await v.page.mouse.move(x, y);
  const [before, after] = [await v.statsAfter(1), await v.statsAfter(600)];
  assert.ok(after.close > 2 * before.close && after.agents === 3000, `${before.close}, then ${after.close}`);
});

test('a finger drags the lure, and scrolls the page from any other ground', async () => {
  await v.open('scenario="horde"', PHONE);
  const [at, first] = [await v.locator(112, 70), await v.picture()];
  await swipe(v.page, [at(56, 35), at(56, 10)]);
  assert.ok(!first.equals(await v.picture()));
  assert.equal(await v.page.evaluate(() => scrollY), 0);
  await swipe(v.page, [at(10, 65), at(10, 5)]);
  await v.page.waitForFunction(() => scrollY > 20);
});

test('a map that is dropped on another scene opens in the rivers', async () => {
  await v.open('scenario="lanes" count="20"');
  assert.equal(await dropFile(v.lab, '....\n.#..\n....'), '');
  assert.equal((await v.statsAfter(0)).map, '4 × 3');
  assert.equal((await v.undo()).parameters.scenario, 'lanes');
});

test("the scene holds whose field is shown, which a goal's selection chooses", async () => {
  await v.open('map="own" size="32" count="20" groups="2" path');
  const [at, { goals, start }] = [await cells(), await v.edits()];
  await v.page.mouse.click(at(goals[1].x, goals[1].y).x, at(goals[1].x, goals[1].y).y);
  const [scene, { fieldCost }] = [await v.scene(), await v.statsAfter(0)];
  assert.ok(Math.abs(fieldCost - octile(start, goals[1])) < 1e-6);
  await v.open('count="20"');
  await v.lab.evaluate((element, scene) => Object.assign(element, { scene }) && undefined, scene);
  assert.equal((await v.statsAfter(0)).fieldCost, fieldCost);
});

test('the far door is used only with congestion', async () => {
  await v.open('scenario="doors"');
  assert.ok((await v.statsAfter(700)).farDoor > 10);
  await v.press('Ignore the queue');
  const { farDoor, nearDoor } = await v.statsAfter(450);
  assert.ok(farDoor === 0 && nearDoor > 40);
});

test('lanes keep everyone, and keep them walking', async () => {
  await v.open('scenario="lanes"');
  const { agents, walkingSpeed } = await v.statsAfter(900);
  assert.ok(agents === 220 && walkingSpeed > 0.9, `${agents} at ${walkingSpeed}`);
});
