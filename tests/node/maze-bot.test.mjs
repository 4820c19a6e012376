// Bot, through the package. The strategies' properties are tested in crates/maze.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Replanner } from '../../bench/baselines/replanner.mjs';
import { Bot, Maze } from '../../dist/package/esm/index.js';
import { assertRefused } from '../support/errors.mjs';

const STRATEGIES = ['replan', 'heuristic'];
const ORIGIN = { x: 0, y: 0 };

function finish(bot, context) {
  for (let round = 0; round < 1e5 && bot.status === 'exploring'; round++) bot.runRound(context(bot.position));
  return bot;
}

for (const strategy of STRATEGIES) {
  test(`${strategy}: it does not squeeze between two corners, with either kind of context`, () => {
    const maze = Maze.fromText('xx-\nx-x\nxxx');
    for (const context of [(at) => maze.getSurroundings(at, 5), () => maze.getFullContext()]) {
      const bot = finish(new Bot({ x: 1, y: 1 }, { x: 2, y: 0 }, { strategy }), context);
      assert.deepEqual([bot.status, bot.position, bot.aim, bot.route()], ['unreachable', { x: 1, y: 1 }, null, []]);
    }
  });

  test(`${strategy}: told everything, it walks as far as A* does`, () => {
    for (let seed = 0; seed < 5; seed++) {
      const [maze, end] = [Maze.generate(31, 25, { loops: 0.3, size: 2, seed }), { x: 30, y: 24 }];
      const context = maze.getFullContext();
      const { distance } = finish(new Replanner(31, 25, ORIGIN, end), () => context);
      assert.ok(Math.abs(finish(new Bot(ORIGIN, end, { strategy }), () => context).distance - distance) < 1e-9);
      assert.ok(Math.abs(maze.shortestDistance(ORIGIN, end) - distance) < 1e-9);
    }
  });

  test(`${strategy}: on a large maze it thinks for some rounds, and then walks the shortest way`, () => {
    const [maze, end] = [Maze.generate(401, 401, { loops: 0.05 }), { x: 400, y: 400 }];
    const bot = new Bot(ORIGIN, end, { strategy });
    const context = maze.getFullContext();
    // Without the bot's own cell, it is not the whole maze.
    context.surroundings.shift();
    assert.deepEqual([bot.runRound(context), bot.thinking, bot.status], [ORIGIN, true, 'exploring']);
    finish(bot, () => ({ width: 401, height: 401, surroundings: [], blocks: [] }));
    assert.deepEqual([bot.thinking, bot.distance], [false, maze.shortestDistance(ORIGIN, end)]);
  });

  test(`${strategy}: on a large maze it moves when it is told everything, and when it chases`, () => {
    const maze = Maze.generate(301, 301);
    const bot = new Bot(ORIGIN, { x: 300, y: 300 }, { strategy });
    bot.runRound(maze.getFullContext());
    assert.ok(bot.distance > 0 && bot.route().length > 300);
    for (let round = 0; round < 20; round++) {
      bot.setDestination({ x: 298 + 2 * (round % 2), y: 300 });
      bot.runRound(maze.getSurroundings(bot.position, 3));
    }
    assert.ok(bot.distance >= 20, String(bot.distance));
  });

  test(`${strategy}: a new destination takes it up again, and it keeps what it knows`, () => {
    const maze = Maze.fromText('-----x-\n-xxx-x-\n---x---');
    const bot = finish(new Bot({ x: 0, y: 2 }, { x: 6, y: 0 }, { strategy }), (at) => maze.getSurroundings(at, 2));
    const outward = bot.distance;
    bot.setDestination({ x: 0, y: 2 });
    assert.deepEqual([bot.status, bot.destination], ['exploring', { x: 0, y: 2 }]);
    finish(bot, () => ({ width: 7, height: 3, surroundings: [], blocks: [] }));
    assert.deepEqual([bot.status, bot.distance - outward], ['arrived', 12]);
  });
}

test('it shows what it knows, its scores, its aim and its route', () => {
  const [maze, far] = [Maze.fromText('-----\nxxxxx'), Number.POSITIVE_INFINITY];
  const [scorer, planner] = ['heuristic', 'replan'].map((strategy) => new Bot(ORIGIN, { x: 4, y: 0 }, { strategy }));
  assert.equal(scorer.knownCells().length, 0);
  for (const bot of [scorer, planner]) bot.runRound(maze.getSurroundings(ORIGIN, 2));
  assert.deepEqual([...scorer.knownCells()], [1, 1, 1, 0, 0, 2, 2, 0, 0, 0]);
  assert.deepEqual([...scorer.staticScores()].slice(0, 6), [4, 3, 2, far, far, far]);
  assert.deepEqual([...scorer.dynamicScores()].slice(0, 4), [5 * 1.1, 3 * 1.1, 3, far]);
  assert.deepEqual(
    [scorer.aim, planner.aim],
    [
      { x: 1, y: 0 },
      { x: 4, y: 0 },
    ],
  );
  assert.deepEqual(
    planner.route(),
    [2, 3, 4].map((x) => ({ x, y: 0 })),
  );
  const out = new Float32Array(11).fill(-1);
  assert.equal(planner.costsToGo(out), out);
  assert.ok(out[4] === 0 && out[1] === out[2] + 1 && out[5] === far && out[10] === -1);
  scorer.runRound(maze.getFullContext());
  assert.deepEqual([scorer.aim, scorer.route()], [planner.aim, planner.route().slice(1)]);
});

test('a bad context is named, and teaches it nothing', () => {
  const good = Maze.fromText('---\n---').getFullContext();
  const bot = new Bot(ORIGIN, { x: 2, y: 0 });
  const refused = (change, name, code) => assertRefused(() => bot.runRound({ ...good, ...change }), name, code);
  assertRefused(() => bot.runRound(null), 'context');
  refused({ width: 2, surroundings: [] }, 'destination.x');
  refused({ width: 1e9 }, 'context.width', 'limit');
  refused({ height: Number.NaN }, 'context.height');
  refused({ blocks: undefined }, 'context.blocks');
  refused({ blocks: new Array(2 ** 30) }, 'context.blocks', 'limit');
  for (const x of [3, -1, 0.5, Number.NaN, 2 ** 32, '1', undefined]) {
    refused(
      {
        blocks: [
          { x: 1, y: 0 },
          { x, y: 0 },
        ],
      },
      'context.blocks[1].x',
    );
  }
  refused({ surroundings: [null] }, 'context.surroundings[0]');
  assert.deepEqual(bot.runRound(good), { x: 1, y: 0 });
  refused({ width: 4 }, 'context');
  assertRefused(() => bot.setDestination({ x: 0, y: 2 }), 'destination.y');
  assertRefused(() => bot.staticScores([]), 'out');
  assert.deepEqual([bot.runRound(good), bot.status], [{ x: 2, y: 0 }, 'arrived']);
});

test('bad arguments and a freed bot are refused', () => {
  for (const x of [Number.NaN, -1, 0.5, 1e9, '0']) {
    assertRefused(() => new Bot({ x, y: 0 }, ORIGIN), 'position.x');
    assertRefused(() => new Bot(ORIGIN, { x, y: 0 }), 'destination.x');
  }
  assertRefused(() => new Bot(ORIGIN, ORIGIN, { strategy: 'guess' }), 'strategy');
  assertRefused(() => new Bot(ORIGIN, ORIGIN, null), 'options');
  const bot = new Bot(ORIGIN, ORIGIN);
  assert.equal(bot.status, 'arrived');
  bot.free();
  for (const call of [() => bot.status, () => bot.route(), () => bot.runRound({}), () => bot.knownCells()]) {
    assertRefused(call, 'This Bot', 'freed');
  }
});
