// The maze demo, by mouse, touch and keyboard.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, afterEach, before, test } from 'node:test';
import { Bot, Maze } from '../../dist/package/esm/index.js';
import { drag, nextFrames, startBrowser, swipe, widget } from '../support/browser.mjs';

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

async function open(attributes, options) {
  const tag = `<motion-lab demo="maze-bot" paused theme="dark" speed="60" ${attributes}></motion-lab>`;
  page = await browser.embed(`${tag}<div style="height: 2000px"></div>`, options);
  lab = await widget(page);
}

const EMPTY = 'maze="empty" size="11" strategy="replan" heat-maps="false"';
const statsAfter = (steps) =>
  lab.evaluate((element, steps) => {
    element.step(steps);
    return element.stats;
  }, steps);
const edits = () => lab.evaluate((element) => element.scene.edits);
const press = (name) => lab.getByRole('button', { name, exact: true }).click();
const picture = async () => {
  await nextFrames(lab);
  return lab.evaluate((element) => element.shadowRoot.querySelector('canvas').toDataURL());
};

async function download(name) {
  const [file] = await Promise.all([page.waitForEvent('download'), lab.getByRole('button', { name }).click()]);
  return readFile(await file.path(), 'utf8');
}

/** Pastes text, or drops it as a file. */
async function give(text, how) {
  await lab.evaluate(
    (element, [text, how]) => {
      const data = new DataTransfer();
      if (how === 'paste') data.setData('text/plain', text);
      else data.items.add(new File([text], 'maze'));
      const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      const event = how === 'paste' ? new ClipboardEvent(how, options) : new DragEvent(how, options);
      element.shadowRoot.querySelector('canvas').dispatchEvent(event);
      return new Promise((done) => {
        element.addEventListener('change', done);
        element.addEventListener('error', done);
      });
    },
    [text, how],
  );
}

/** The page position of each cell of the empty maze, found from the box of its fog, which reaches two sides. */
async function locateCells() {
  await nextFrames(lab);
  const { left, top, side } = await lab.evaluate((element) => {
    const canvas = element.shadowRoot.querySelector('canvas');
    const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const fog = { left: width, right: 0, bottom: 0 };
    for (let i = width * (height >> 1); i < width * height; i++) {
      if (data[4 * i] !== 0x12 || data[4 * i + 1] !== 0x1a || data[4 * i + 2] !== 0x2e) continue;
      Object.assign(fog, {
        left: Math.min(fog.left, i % width),
        right: Math.max(fog.right, i % width),
        bottom: i / width,
      });
    }
    const [box, side] = [canvas.getBoundingClientRect(), fog.right - fog.left];
    return { left: box.left + fog.left, top: box.top + fog.bottom - side, side };
  });
  return (x, y) => ({ x: left + ((x + 0.5) * side) / 11, y: top + ((y + 0.5) * side) / 11 });
}

const dragCells = (from, to) => drag(page, from, { x: to.x - from.x, y: to.y - from.y });

test('a race walks as the API does on the downloaded maze, and any round can be revisited', async () => {
  await open('strategy="race" loop="false"');
  await statsAfter(70);
  const early = await picture();
  const stats = await statsAfter(3000);
  const maze = Maze.fromText(await download(/^Maze/));
  assert.deepEqual([maze.width, maze.height], [43, 44]);
  const ends = [
    { x: 3, y: 3 },
    { x: 40, y: 41 },
  ];
  for (const strategy of ['heuristic', 'replan']) {
    const bot = new Bot(...ends, { strategy });
    while (bot.status === 'exploring') bot.runRound(maze.getSurroundings(bot.position, 5));
    assert.deepEqual([stats[`${strategy}Status`], stats[`${strategy}Walked`]], ['arrived', bot.distance]);
    assert.equal(stats[`${strategy}Ratio`], bot.distance / maze.shortestDistance(...ends));
  }
  assert.deepEqual(JSON.parse(await download(/^Rendered maze/)), {
    ...JSON.parse(maze.renderToJson(5)),
    start: ends[0],
    goal: ends[1],
  });
  await lab.getByText(/Replan arrived in/).waitFor();

  await lab.getByRole('slider', { name: 'Round', exact: true }).fill('70');
  await press('Next round');
  assert.notEqual(await picture(), early);
  await press('Back a round');
  assert.ok((await picture()) === early);

  await lab.getByLabel('Sees everything').check();
  const told = await statsAfter(300);
  assert.deepEqual([told.heuristicRatio, told.replanRatio], [1, 1]);
});

test('the mouse draws and erases during a run and moves both ends, and the scene keeps it all', async () => {
  await open(`${EMPTY} loop="false"`);
  const cell = await locateCells();
  await statsAfter(2);
  await dragCells(cell(0, 6), cell(10, 6));
  const walled = await statsAfter(100);
  assert.deepEqual([walled.replanStatus, walled.shortest], ['unreachable', 'No way']);
  await dragCells(cell(1, 6), cell(9, 6));
  await dragCells(cell(10, 10), cell(5, 9));
  assert.equal((await statsAfter(100)).replanStatus, 'arrived');
  await dragCells(cell(0, 0), cell(5, 1));
  assert.equal((await download(/^Maze/)).split('\n')[6], 'x---------x');
  await lab.evaluate((element) => {
    element.scene = JSON.parse(JSON.stringify(element.scene));
  });
  assert.equal((await statsAfter(100)).replanWalked, 8);
  await press('New maze');
  assert.equal(await edits(), undefined);
});

test('the keyboard does the same', async () => {
  await open(EMPTY);
  await lab.locator('canvas').first().focus();
  for (const key of ['Enter', 'Shift+ArrowRight', 'ArrowUp', 's', 'ArrowDown', 'ArrowDown', 'g', '.', '.', ',']) {
    await page.keyboard.press(key);
  }
  const { start, goal } = await edits();
  assert.deepEqual(
    [start, goal],
    [
      { x: 6, y: 4 },
      { x: 6, y: 6 },
    ],
  );
  const { round, shortest } = await statsAfter(0);
  assert.deepEqual([round, shortest], [1, 4]);
  assert.equal((await download(/^Maze/)).split('\n')[5], '-----xx----');
});

test('a finger scrolls the page until a tool is chosen', async () => {
  await open(EMPTY, { viewport: { width: 375, height: 800 }, hasTouch: true, isMobile: true });
  await lab.getByText('Draw', { exact: true }).tap();
  await page.evaluate(() => scrollTo(0, 0));
  const cell = await locateCells();
  await swipe(page, [cell(5, 9), cell(5, 2)]);
  const drawn = await edits();
  assert.deepEqual([Boolean(drawn), await page.evaluate(() => scrollY)], [true, 0]);
  await lab.evaluate((element) => element.setAttribute('tool', 'auto'));
  await swipe(page, [cell(7, 8), cell(7, 2)]);
  await page.waitForFunction(() => scrollY > 0);
  assert.deepEqual(await edits(), drawn);
});

test('mazes are pasted and dropped, and bad ones are refused', async () => {
  await open('strategy="replan"');
  await give('-x-\r\n-x-\r\n---\r\n', 'paste');
  assert.equal((await statsAfter(10)).replanWalked, 4);
  await give(Maze.fromText('----\nxxx-').renderToJson(2), 'drop');
  const scene = await lab.evaluate((element) => element.scene);
  assert.deepEqual([scene.edits.width, scene.edits.goal], [4, { x: 3, y: 1 }]);
  for (const [text, message] of [
    ['---\n-?-\n---', /line 2, column 2/],
    ['xx\nxx', /no open cell/],
    ['-'.repeat(513), /512/],
  ]) {
    await give(text, 'drop');
    assert.match(await lab.getByRole('alert').textContent(), message);
  }
  for (const damage of [{ width: 1e9 }, { height: 1.5 }, { blocks: '!' }, { start: { x: 0, y: 1 } }, { goal: null }]) {
    const damaged = { ...scene, edits: { ...scene.edits, ...damage } };
    await assert.rejects(
      lab.evaluate((element, scene) => Object.assign(element, { scene }) && undefined, damaged),
      new RegExp(`scene.edits.${Object.keys(damage)}`),
    );
  }
  assert.deepEqual(await edits(), scene.edits);
});

test('a saved scene stays readable', async () => {
  await open('');
  const saved = { replaces: 'deep', width: 3, height: 3, blocks: 'EgA=', start: { x: 0, y: 0 }, goal: { x: 2, y: 0 } };
  await lab.evaluate((element, edits) => {
    element.scene = { version: 1, demo: 'maze-bot', parameters: {}, edits };
  }, saved);
  assert.deepEqual(await edits(), saved);
  assert.equal(await download(/^Maze/), 'SxE\n-x-\n---\n');
});

test('left alone, it goes on to other mazes', async () => {
  await open('maze="rooms" size="21" strategy="race"');
  const lengths = await lab.evaluate((element) =>
    Array.from({ length: 30 }, () => {
      element.step(200);
      return element.stats.shortest;
    }),
  );
  assert.ok(new Set(lengths).size >= 6 && lengths.every((length) => length > 10), String(lengths));
});

test('a downloaded maze opens with its ends where they were left, and under its own name and size', async () => {
  await open('maze="corridors" size="9"');
  await lab.locator('canvas').first().focus();
  for (const key of ['s', 'ArrowUp', 'ArrowUp', 'g']) await page.keyboard.press(key);
  const { start, goal, blocks } = await edits();
  assert.deepEqual([start.x, goal.y], [4, 2]);
  for (const text of [await download(/^Rendered maze/), await download(/^Maze/)]) {
    await give(text, 'drop');
    assert.deepEqual(await edits(), { replaces: 'own', name: 'maze', width: 9, height: 9, start, goal, blocks });
  }
  await nextFrames(lab);
  assert.equal(await lab.getByRole('combobox', { name: 'Maze' }).inputValue(), 'own');
  assert.equal(await lab.getByRole('slider', { name: 'Size' }).count(), 0);
  assert.match(await lab.locator('[part=readouts]').textContent(), /File\s*maze\s*Cells\s*9 × 9/);
});
