// Maze: its files, its views and its limits.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bot, Maze } from '../../dist/package/esm/index.js';
import { dice } from '../support/dice.mjs';
import { assertRefused } from '../support/errors.mjs';

const TEXT = '--x-\n-xx-\n----\n';
const names = (cells) => cells.map((cell) => (Array.isArray(cell) ? cell.join() : `${cell.x},${cell.y}`)).sort();

/** Saved files must stay readable, and other programs read what we write. This must never change. */
const RENDERED =
  '{"dimensions":{"x":3,"y":2},"range":2,"blocks":[[1,0]],"positions":{' +
  '"0,0":[[0,0],[1,1],[0,1]],"2,0":[[2,0],[1,1],[2,1]],"0,1":[[0,1],[1,1],[2,1],[0,0]],' +
  '"1,1":[[1,1],[2,0],[2,1],[0,0],[0,1]],"2,1":[[2,1],[1,1],[0,1],[2,0]]},"lines":[' +
  '{"a":[0,0],"b":[1,0]},{"a":[2,0],"b":[3,0]},{"a":[1,1],"b":[2,1]},{"a":[0,2],"b":[3,2]},' +
  '{"a":[0,0],"b":[0,2]},{"a":[1,0],"b":[1,1]},{"a":[2,0],"b":[2,1]},{"a":[3,0],"b":[3,2]}]}';

test('a text maze is read from the top or from the bottom, and written back', () => {
  const maze = Maze.fromText(TEXT);
  assert.deepEqual([maze.width, maze.height, maze.toText()], [4, 3, TEXT]);
  assert.deepEqual(names(maze.getFullContext().blocks), ['1,1', '2,0', '2,1']);
  assert.deepEqual([...maze.cells()], [0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0]);
  const flipped = Maze.fromText(TEXT, { origin: 'bottom-left' });
  assert.deepEqual(names(flipped.getFullContext().blocks), ['1,1', '2,1', '2,2']);
  assert.equal(flipped.toText({ origin: 'bottom-left' }), TEXT);
});

test('text is read as people save it, and a damaged row is refused by its line', () => {
  for (const input of [
    `\ufeff${TEXT.replaceAll('\n', '\r\n')}\r\n`,
    `My maze\n\n${TEXT.toUpperCase()}`,
    '. . # .\n. # # .\n. . . .',
    Buffer.from(`\ufeff${TEXT}`, 'utf16le'),
    'type octile\nheight 3\nwidth 4\nmap\n..@.\n.T@.\n....',
    '1,9,255,0\n1,255,255,1\n1,1,1,1',
  ]) {
    assert.equal(Maze.fromText(input).toText(), TEXT);
  }
  assertRefused(() => Maze.fromText('----\n-?--\n----'), 'line 2, column 2', 'parse');
  assertRefused(() => Maze.fromText('----\n---\n----'), 'line 2', 'parse');
  assertRefused(() => Maze.fromText(''), 'line 1', 'parse');
});

test('the rendered format is kept for good', () => {
  assert.equal(Maze.fromText('-x-\n---').renderToJson(2), RENDERED);
  const indented = JSON.stringify(JSON.parse(RENDERED), null, 2).replaceAll('\n', '\r\n');
  for (const input of [RENDERED, `\ufeff${indented}`, Buffer.from(`\ufeff${indented}`, 'utf16le')]) {
    assert.equal(Maze.fromJson(input).toText(), '-x-\n---\n');
  }
});

test('a rendered maze lists the view from every open cell', () => {
  const maze = Maze.generate(17, 13, { kind: 'scatter', seed: 3 });
  const { positions } = JSON.parse(maze.renderToJson(3.5));
  const open = maze.getFullContext().surroundings;
  assert.deepEqual(Object.keys(positions).sort(), names(open));
  for (const cell of open) {
    assert.deepEqual(names(positions[`${cell.x},${cell.y}`]), names(maze.getSurroundings(cell, 3.5).surroundings));
  }
});

test('an edit after loading leaves no stale view', () => {
  const maze = Maze.fromJson(RENDERED);
  const view = () => names(maze.getSurroundings({ x: 0, y: 0 }, 2).surroundings);
  assert.deepEqual(view(), ['0,0', '0,1', '1,1']);
  maze.removeBlock(1, 0);
  maze.addBlock(0, 1);
  assert.deepEqual(view(), ['0,0', '1,0', '1,1', '2,0']);
  assert.deepEqual(names(JSON.parse(maze.renderToJson(2)).positions['0,0']), view());
});

test("the original's row of blocks just past the last one is dropped, and other damage is named", () => {
  const json = (change) => JSON.stringify({ ...JSON.parse(RENDERED), ...change });
  assert.equal(Maze.fromJson(json({ blocks: [[0, 2]], lines: undefined })).toText(), '---\n---\n');
  for (const block of [[3, 0], [0, 3], [-1, 0], [0.5, 0], ['1', 0], [1], null]) {
    assertRefused(() => Maze.fromJson(json({ blocks: [[0, 0], block] })), 'json.blocks[1]', 'parse');
  }
  assertRefused(() => Maze.fromJson(json({ blocks: undefined })), 'json.blocks', 'parse');
  assertRefused(() => Maze.fromJson(json({ dimensions: { x: 0, y: 2 } })), 'json.dimensions.x', 'parse');
  assertRefused(() => Maze.fromJson(json({ dimensions: { x: 1e9, y: 2 } })), 'width', 'limit');
  assertRefused(() => Maze.fromJson('null'), 'json', 'parse');
  assertRefused(() => Maze.fromJson('{\n"dimensions" 3}'), 'line 2, column 14', 'parse');
  for (const text of ['', RENDERED.slice(0, 50), TEXT]) assert.throws(() => Maze.fromJson(text), { code: 'parse' });
});

test('a rendered maze that is damaged at random is read as it stands, or refused', () => {
  const pieces = ['', '0', '7', '-', '.5', 'e3', ',', '[', ']', '{', '"', 'null', '[]', '\0'];
  let read = 0;
  for (let seed = 1; seed <= 5000; seed++) {
    const r = dice(seed);
    // The size and the blocks come first.
    const at = r.whole(0, r.pick(56, 56, RENDERED.length));
    const text = RENDERED.slice(0, at) + r.pick(...pieces) + RENDERED.slice(at + r.whole(0, 3));
    let maze;
    try {
      maze = Maze.fromJson(r.pick(text, Buffer.from(text)));
    } catch (error) {
      assert.equal(error.name, 'MotionlabError', `${text}: ${error}`);
      continue;
    }
    const { dimensions, blocks } = JSON.parse(text);
    assert.deepEqual([maze.width, maze.height], [dimensions.x, dimensions.y]);
    const inside = blocks.filter(([, y]) => y < maze.height);
    assert.deepEqual(names(maze.getFullContext().blocks), names(inside), text);
    maze.free();
    read++;
  }
  assert.ok(read > 100 && read < 4000, `${read} were read`);
});

test('the far ends are the outermost pair of cells with a way between them', () => {
  const ends = (text, direction) =>
    Object.values(Maze.fromText(text).farEnds(direction))
      .map(({ x, y }) => [x, y])
      .join(' ');
  assert.equal(ends('x--\n---'), '1,0 2,1');
  assert.equal(ends('x--\n---', { x: -1, y: 0.1 }), '2,0 0,1');
  assert.equal(ends('-x---x-'), '2,0 4,0');
  assert.equal(ends('-x-x-'), '0,0 4,0');
  assert.equal(Maze.fromText('xx').farEnds(), null);
  assertRefused(() => Maze.fromText('--').farEnds({ x: Number.NaN, y: 0 }), 'direction.x');
});

test('bad arguments are named, and change nothing', () => {
  const maze = Maze.fromText(TEXT);
  for (const bad of [Number.NaN, Number.POSITIVE_INFINITY, -1, 1.5, '1', null, undefined]) {
    assertRefused(() => new Maze(bad, 3), 'width');
    assertRefused(() => Maze.generate(3, bad), 'height');
    assertRefused(() => maze.addBlock(bad, 0), 'x');
    assertRefused(() => maze.removeBlock(2, bad), 'y');
  }
  for (const bad of [Number.NaN, -1, 0, '5', null, undefined]) {
    assertRefused(() => maze.getSurroundings({ x: 0, y: 0 }, bad), 'viewRange');
    assertRefused(() => maze.renderToJson(bad), 'viewRange');
  }
  assertRefused(() => maze.addBlock(4, 0), 'x');
  assertRefused(() => maze.getSurroundings({ x: 0, y: 3 }, 2), 'position.y');
  assertRefused(() => maze.shortestDistance({ x: 0, y: 0 }, null), 'to');
  assertRefused(() => maze.cells(new Uint8Array(11)), 'out');
  assertRefused(() => Maze.fromText(5), 'input');
  assertRefused(() => Maze.fromText(TEXT, { origin: 'middle' }), 'origin');
  assertRefused(() => Maze.fromJson({}), 'json');
  assertRefused(() => Maze.generate(9, 9, { loops: 2 }), 'loops');
  assertRefused(() => Maze.generate(9, 9, { kind: 'scatter', density: 1 }), 'density');
  assert.equal(maze.toText(), TEXT);
  maze.free();
  maze.free();
  for (const call of [() => maze.width, () => maze.toText(), () => maze.addBlock(0, 0), () => maze.getFullContext()]) {
    assertRefused(call, 'This Maze', 'freed');
  }
});

test('4096 × 4096 can be explored, and what cannot scale so far names the alternative', () => {
  assertRefused(() => new Maze(4097, 4096), 'width', 'limit');
  const maze = new Maze(4096, 4096);
  assert.throws(() => maze.getFullContext(), { code: 'limit', message: /getSurroundings/ });
  assert.throws(() => maze.renderToJson(1), { code: 'limit', message: /toText/ });
  assert.throws(() => maze.getSurroundings({ x: 0, y: 0 }, 2500), { code: 'limit', message: /1000 or less/ });
  for (let y = 4080; y < 4096; y++) maze.addBlock(4090, y);
  for (const strategy of ['replan', 'heuristic']) {
    const bot = new Bot({ x: 4085, y: 4095 }, { x: 4095, y: 4095 }, { strategy });
    while (bot.status === 'exploring') bot.runRound(maze.getSurroundings(bot.position, 5));
    assert.equal(bot.status, 'arrived');
    bot.free();
  }
  for (const [x, y] of [
    [1, 0],
    [1, 1],
    [0, 1],
  ])
    maze.addBlock(x, y);
  assert.deepEqual(names(maze.getSurroundings({ x: 0, y: 0 }, Number.POSITIVE_INFINITY).surroundings), ['0,0']);
  maze.free();
});
