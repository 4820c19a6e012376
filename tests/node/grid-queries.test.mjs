// The queries beyond `findPath`, as JavaScript meets them. The crate's own tests compare them with brute force.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { FlowField, Grid } from '../../dist/package/esm/index.js';
import { assertRefused } from '../support/errors.mjs';

const at = (x, y) => ({ x, y });
const drawn = (rows) => Grid.parse(rows.replaceAll('/', '\n'));
const METHODS = ['dijkstra', 'a-star', 'jump-point', 'any-angle'];

test('an any-angle path holds its ends and its bends, and follows edits', () => {
  const grid = drawn('...#..../...#..../...#..../...#..../........');
  const path = [at(0, 0), at(3, 4), at(4, 4), at(7, 0)];
  assert.deepEqual(grid.findAnyAnglePath(at(0, 0), at(7, 0)), { status: 'found', path, length: 11 });
  grid.set(3, 4, 255);
  assert.deepEqual(grid.findAnyAnglePath(at(0, 0), at(7, 0)), { status: 'no-path', path: [], length: Infinity });
  assert.deepEqual(grid.findAnyAnglePath(at(0.5, 2), at(7, 2), { nearest: true, radius: 0.25 }), {
    status: 'partial',
    path: [at(0.5, 2), at(2.75, 2)],
    length: 2.25,
  });
  assert.equal(grid.findAnyAnglePath(at(3.5, 1), at(0, 0)).status, 'start-blocked');
  assert.equal(grid.findAnyAnglePath(at(1, 1), at(8, 5), { radius: 0.1 }).status, 'goal-blocked');
  assert.deepEqual(grid.findAnyAnglePath(at(8, 5), at(8, 5)), { status: 'found', path: [at(8, 5)], length: 0 });
});

test('a round body turns about the end of a wall on a half circle', () => {
  const grid = new Grid(41, 40);
  grid.fill(at(20, 0), at(20, 19), 255);
  for (const radius of [0.3, 2, 10]) {
    const { path, length } = grid.findAnyAnglePath(at(20 - radius, 10), at(21 + radius, 10), { radius });
    const arcs = length - 21;
    assert.ok(arcs > Math.PI * radius && arcs < 1.006 * Math.PI * radius, `${length}`);
    assert.ok(path.slice(1).every((point, i) => grid.isClear(path[i], point, { radius })));
    assert.ok(!grid.isClear(path[0], path[2], { radius }));
  }
  assert.deepEqual(grid.nearestFit(at(20.25, 5), { radius: 2 }), at(18, 5));
  assert.equal(grid.nearestFit(at(20.25, 5), { radius: 30 }), null);
  assertRefused(() => grid.nearestFit(at(-1, 5)), 'point.x');
});

test('a range lists cells cheapest first, and regions are numbered largest first', () => {
  const grid = drawn('1,3,1,255,1/1,255,1,255,1');
  assert.deepEqual(grid.reachable(at(0.5, 0.5), 4, { neighbors: 4 }), [
    { x: 0, y: 0, cost: 0 },
    { x: 1, y: 0, cost: 1 },
    { x: 0, y: 1, cost: 1 },
    { x: 2, y: 0, cost: 4 },
  ]);
  assert.equal(grid.reachable(at(0, 0), Infinity).length, 5);
  assert.deepEqual(grid.reachable(at(0, 0), 9, { unitSize: 2 }), []);
  assert.deepEqual(grid.regions(), {
    labels: Uint32Array.of(1, 1, 1, 0, 2, 1, 0, 1, 0, 2),
    sizes: Uint32Array.of(3, 5, 2),
  });
  assert.deepEqual(grid.nearestOpen(at(99, 0)), at(4, 0));
  assert.deepEqual(grid.nearestOpen(at(99, 0), { region: 1, except: [at(2, 1)], gap: 1 }), at(1, 0));
  assert.equal(grid.nearestOpen(at(0, 0), { region: 3 }), null);
});

test('a trace is of the real search: the same path, with steps that each grow from an earlier one', () => {
  const grid = Grid.generate(60, 40, { kind: 'rooms', size: 8, door: 4, seed: 4 });
  const [start, goal] = [at(1.5, 1.5), at(57.5, 37.5)];
  for (const radius of [0, 0.5, 1.2]) {
    const cell = ({ x, y }) => (radius > 1 ? at(x - 1, y - 1) : at(x, y));
    const byCells = grid.findPath(cell(start), cell(goal), { unitSize: radius > 1 ? 3 : 1 }).cost;
    const counts = METHODS.map((method) => {
      const { status, path, cost, steps, areas, areasBefore } = grid.traceSearch(start, goal, { method, radius });
      const expected = method === 'any-angle' ? grid.findAnyAnglePath(start, goal, { radius }).length : byCells;
      assert.deepEqual([status, cost, path[0], path.at(-1)], ['found', expected, start, goal]);
      const bare = grid.traceSearch(start, goal, { method, radius, record: false });
      assert.deepEqual([bare.path, bare.steps.length, bare.areas.length], [path, 0, 0]);
      const seen = new Set();
      for (let i = 0; i < steps.length; i += 4) {
        seen.add(`${steps[i]} ${steps[i + 1]}`);
        assert.ok(seen.has(`${steps[i + 2]} ${steps[i + 3]}`));
      }
      assert.equal(areasBefore.length, steps.length / 4);
      for (let i = 0; i < areas.length; i += 8) {
        const mean = (axis) => [0, 2, 4, 6].reduce((sum, corner) => sum + areas[i + corner + axis], 0) / 4;
        assert.ok(grid.isClear(at(mean(0), mean(1)), at(mean(0), mean(1))), `${method} scanned a wall`);
      }
      return steps.length;
    });
    assert.ok(counts[0] > counts[1] && counts[1] > 5 * counts[2] && counts[1] > 5 * counts[3], `${counts}`);
  }
});

test('bad arguments are named, and an unknown option gets a warning', (t) => {
  const [grid, origin] = [drawn('1,2/1,1'), at(0, 0)];
  assertRefused(() => grid.findAnyAnglePath(at(2.5, 0), origin), 'start.x');
  assertRefused(() => grid.findAnyAnglePath(origin, { x: 1 }), 'goal.y');
  assertRefused(() => grid.findAnyAnglePath(origin, origin, { radius: Number.NaN }), 'radius');
  assertRefused(() => grid.findAnyAnglePath(origin, origin, { nearest: 1 }), 'nearest');
  assertRefused(() => grid.reachable(origin, -1), 'maxCost');
  assertRefused(() => grid.reachable(origin, 1, { unitSize: 0 }), 'unitSize');
  assertRefused(() => grid.nearestOpen(origin, { except: [at(0, 2)] }), 'except[0].y');
  assertRefused(() => grid.traceSearch(origin, origin, { method: 'best' }), 'method');
  assertRefused(() => grid.traceSearch(origin, origin, { method: 'jump-point' }), 'method');
  assertRefused(() => new Grid(2049, 2048).traceSearch(origin, origin), 'grid', 'limit');
  const warn = t.mock.method(console, 'warn', () => {});
  grid.findAnyAnglePath(origin, origin, { raduis: 1 });
  assert.match(warn.mock.calls[0].arguments[0], /raduis/);
});

test('a field outlives the grid that it follows', () => {
  const grid = new Grid(5, 1);
  const field = new FlowField(grid, { goals: [at(0, 0)] });
  grid.free();
  field.setGoals([at(1, 0)]);
  assert.equal(field.costAt(4, 0), 3);
});

test('a search that runs out of memory gives a limit error, and leaves the grid usable', () => {
  const script = `
    import { Grid } from '${new URL('../../dist/package/esm/index.js', import.meta.url)}';
    const [grid, origin, far] = [new Grid(2048, 2048), { x: 0, y: 0 }, { x: 2000, y: 300 }];
    const queries = [
      () => grid.findPath(origin, far).status,
      () => grid.findPath(origin, far, { unitSize: 2 }).status,
      () => grid.findAnyAnglePath(origin, far).status,
      () => grid.reachable(origin, 400).length > 0,
      () => grid.wouldBlock([], [origin], [far]),
      () => grid.regions().sizes.length,
    ];
    const attempt = (query) => { try { return query(); } catch (error) { return error.code; } };
    const ballast = [];
    while (attempt(() => ballast.push(new Grid(1024, 1024))) !== 'limit');
    const results = [queries.map(attempt)];
    grid.set(5, 5, 9);
    results.push(queries.map(attempt));
    for (const weight of ballast) weight.free();
    console.log(JSON.stringify([...results, queries.map(attempt)]));
    grid.free();`;
  const words = ['--wasm-max-mem-pages=2048', '--input-type=module', '-e', script];
  const full = Array(6).fill('limit');
  const roomy = ['found', 'found', 'found', true, false, 2];
  assert.deepEqual(JSON.parse(execFileSync(process.execPath, words)), [full, full, roomy]);
});
