// What version 0.1 generated and accepted. Saved scenes, files and programs depend on it.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { Bot, Maze } from '../../../dist/package/esm/index.js';

const hash = (text) => createHash('sha256').update(text).digest('hex').slice(0, 12);

test('a seed gives the same maze, which is rendered alike and walked as far', () => {
  for (const [options, text, rendered, distance] of [
    [{}, '0dd3138cdb58', '7d6761d49ba0', 356],
    [{ loops: 0.2, size: 2, seed: 7 }, 'cc4ad6c69dd0', '05d3737314d3', 83.556],
    [{ kind: 'rooms', seed: 3 }, 'fef54d277dc2', '80a046a53c56', 75.556],
    [{ kind: 'caves', seed: 4 }, 'da8a0ab835b8', '1e029813ce81', 40.314],
    [{ kind: 'scatter' }, 'c32ca7fd265d', '5bd394932cb5', 65.213],
    [{ kind: 'scatter', density: 0.4, size: 3, seed: 0 }, '2cacf4a9670c', '00b1bb61f66c', 143.841],
  ]) {
    const maze = Maze.generate(45, 33, options);
    assert.deepEqual([hash(maze.toText()), hash(maze.renderToJson(3.5))], [text, rendered]);
    const cells = maze.cells();
    const [start, end] = [cells.indexOf(0), cells.lastIndexOf(0)].map((i) => ({ x: i % 45, y: Math.floor(i / 45) }));
    const bot = new Bot(start, end);
    while (bot.status === 'exploring') bot.runRound(maze.getSurroundings(bot.position, 5));
    assert.ok(Math.abs(bot.distance - distance) < 1e-3, `${bot.distance} against ${distance}`);
  }
});

test('a rendered maze opens however its JSON is written', () => {
  for (const json of [
    '{"blocks":[[1,0]],"dimensions":{"y":2,"x":3}}',
    '{"dimensions":{"x":3.0,"y":2e0,"z":null},"blocks":[[1.0,-0],[10e-1,0.0],[0,2]]}',
    '{"dimensions":7,"blocks":null,"dimensions":{"x":9,"x":3,"y":2},"blocks":[[1,0]]}',
    '\t{ "\\u0064imensions" : { "x" : 3 , "y" : 2 } ,\r\n "blocks" : [ [ 1 , 0 ] ] }\n',
    '{"dimensions":{"x":3,"y":2},"blocks":[[1,0]],"range":1e999,"positions":"\\ud800","lines":false}',
    `{"dimensions":{"x":3,"y":2},"blocks":[[1,0]],"lines":${'['.repeat(5000)}${']'.repeat(5000)}}`,
  ]) {
    assert.equal(Maze.fromJson(json).toText(), '-x-\n---\n', json.slice(0, 90));
  }
});

test('odd arguments are still accepted', () => {
  assert.equal(Maze.generate(5, 5, { kind: 'rooms', loops: 7, density: -1 }).width, 5);
  const maze = Maze.fromText('--');
  assert.equal(maze.isBlock(0.5, 0.5), false);
  assert.equal(maze.shortestDistance({ x: 1.5, y: 0.5 }, { x: 0, y: 0 }), 1);
  assert.deepEqual(maze.getSurroundings({ x: 1.5, y: 0.5 }, 1).surroundings, [
    { x: 1, y: 0 },
    { x: 0, y: 0 },
  ]);
  assert.match(maze.renderToJson(Infinity), /"range":32768,/);
});

test('on 255 × 255, a bot that is told everything has its whole route after one round', () => {
  const [maze, start, end] = [Maze.generate(255, 255), { x: 0, y: 0 }, { x: 254, y: 254 }];
  for (const strategy of ['replan', 'heuristic']) {
    const bot = new Bot(start, end, { strategy });
    bot.runRound(maze.getFullContext());
    assert.equal(1 + bot.route().length, maze.shortestDistance(start, end));
  }
});
