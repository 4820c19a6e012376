// Every demo that takes a map takes each kind of them, and asks where it must.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Grid } from '../../dist/package/esm/index.js';
import { dropFile } from '../support/browser.mjs';
import { pgm, tiledJson, tmx } from '../support/map-files.mjs';
import { visitor } from '../support/visitor.mjs';

const v = visitor('maze-bot');
const WALLS = [0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0];
const PICTURE = '----/-xx-/--x-/----';
const TABLE = '-1,-1,-1,-1\n-1,395,395,-1\n-1,7,395,-1\n-1,-1,-1,-1';
const layers = [
  { name: 'Ground', tiles: WALLS.map(() => 1) },
  { name: 'Things', tiles: WALLS.map((wall, i) => (i === 0 ? 1 : 2 * wall)) },
];

const shown = async () =>
  Grid.parse(await v.download(/^Maze/))
    .toText('maze')
    .trim()
    .replaceAll('\n', '/');
const caption = () => v.lab.locator('.question figcaption').textContent();

async function png(side, scale) {
  const address = await v.page.evaluate(
    ([walls, side, scale]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
      const context = canvas.getContext('2d');
      for (const [i, wall] of walls.entries()) if (wall) context.fillRect((i % 4) * scale, (i >> 2) * scale, 1, 1);
      return canvas.toDataURL();
    },
    [WALLS, side, scale],
  );
  return Buffer.from(address.split(',')[1], 'base64');
}

test('a table of tiles asks which numbers are walls, and the preview follows the answer', async () => {
  await v.open();
  const before = await v.scene();
  const opening = dropFile(v.lab, TABLE);
  assert.equal(await caption(), '4 × 4, with 4 walls');
  await v.press('Cancel');
  assert.deepEqual(await v.scene(), before);

  dropFile(v.lab, TABLE);
  await v.lab.getByRole('checkbox', { name: '7 (1 cell)' }).uncheck();
  assert.equal(await caption(), '4 × 4, with 3 walls');
  await v.press('Open');
  assert.equal(await opening, '');
  assert.equal(await shown(), PICTURE);
  assert.deepEqual(await v.undo(), before);
});

test('a Tiled map asks for its layer, and is not taken for a scene', async () => {
  const map = { width: 4, height: 4, layers, format: 'zlib' };
  for (const file of [tmx(map), tiledJson(map).replace('{', '{"version":"1.10",')]) {
    await v.open();
    const opening = dropFile(v.lab, file);
    await v.lab.getByRole('radio', { name: 'Things' }).check();
    await v.lab.getByRole('radio', { name: 'Every tile' }).check();
    assert.equal(await caption(), '4 × 4, with 4 walls');
    await v.lab.getByRole('radio', { name: 'solid' }).check();
    await v.press('Open');
    assert.equal(await opening, '');
    assert.equal(await shown(), PICTURE);
  }
});

test('pictures open with no question, and a ROS map with its YAML', async () => {
  await v.open();
  assert.equal(await dropFile(v.lab, await png(4, 1)), '');
  assert.equal(await shown(), PICTURE);
  assert.equal(await dropFile(v.lab, await png(1024, 200)), '');
  assert.equal((await shown()).match(/x/g).length, 3);

  const image = pgm(
    4,
    4,
    WALLS.map((wall) => 255 * wall),
    'binary',
  );
  const files = Object.entries({ 'map.yaml': Buffer.from('image: map.pgm\nnegate: 1\n'), 'map.pgm': image });
  assert.match(await dropFile(v.lab, files[0][1]), /together with its picture/);
  await v.lab
    .locator('input[type=file]')
    .setInputFiles(files.map(([name, buffer]) => ({ name, buffer, mimeType: '' })));
  await v.lab.getByText('Occupied and unknown cells are walls.').waitFor();
  assert.equal(await shown(), PICTURE);
  assert.match(await dropFile(v.lab, 'PK\x03\x04\x14\0'), /save as CSV/);
});

test('on the site, the demos take the ends of a drawn maze', async () => {
  const maze = '+--+--+--+\n|  |G    |\n+  +--+  +\n|     S  |\n+--+--+--+';
  const [start, goal] = [
    { x: 4, y: 3 },
    { x: 3, y: 1 },
  ];
  await v.visit('maze-bot/index.html');
  assert.equal(await dropFile(v.lab, maze), '');
  const course = await v.edits();
  assert.deepEqual([course.start, course.goal], [start, goal]);
  await v.visit('flow-field/index.html');
  assert.equal(await dropFile(v.lab, maze), '');
  const layout = await v.edits();
  assert.deepEqual([layout.start, layout.goals[0]], [start, { ...goal, group: 0 }]);
});
