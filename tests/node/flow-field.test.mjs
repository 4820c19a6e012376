import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd, FlowField, Grid, memorySize } from '../../dist/package/esm/index.js';
import { assertRefused } from '../support/errors.mjs';
import { cellsOf, isClose, price, random, randomCell, randomMap, totals } from './grid-oracle.mjs';

const at = (x, y) => ({ x, y });

test('the worked 5 × 5 example has the right totals', () => {
  const grid = Grid.parse('1 1 255 1 1\n1 5 255 5 1\n1 1 255 1 1\n1 2 2 2 1\n1 1 1 1 0');
  const text = (neighbors) =>
    Array.from(new FlowField(grid, { neighbors }).integration(), (cost) => (cost < Infinity ? +cost.toFixed(2) : '∞'));
  assert.equal(text(4).join(' '), '8 9 ∞ 5 4 7 11 ∞ 8 3 6 6 ∞ 3 2 5 5 4 3 1 4 3 2 1 0');
  assert.equal(
    text(8).join(' '),
    '7.41 7.83 ∞ 4.41 4 6.41 10.83 ∞ 7.41 3 5.41 5.83 ∞ 2.41 2 4.41 4.83 3.83 2.83 1 4 3 2 1 0',
  );
});

function checkField(field, map, goals, options) {
  const [expected, costs, directions] = [totals(map, goals, options), field.integration(), field.directions()];
  for (const [i, cell] of cellsOf(map).entries()) {
    const [next, direction] = [field.nextClosestTile(cell.x, cell.y), field.directionAt(cell.x + 0.5, cell.y + 0.5)];
    assert.ok(isClose(costs[i], expected[i]) && field.costAt(cell.x, cell.y) === costs[i]);
    assert.ok(isClose(directions[2 * i], direction.x) && isClose(directions[2 * i + 1], direction.y));
    if (expected[i] === 0 || expected[i] === Infinity) {
      assert.deepEqual([next, direction], [null, at(0, 0)]);
      continue;
    }
    assert.ok(isClose(price(map, cell, next, options) + expected[next.y * map.width + next.x], expected[i]));
    const [dx, dy] = options.smooth ? [direction.x, direction.y] : [next.x - cell.x, next.y - cell.y];
    assert.ok(isClose(direction.x, dx / Math.hypot(dx, dy)) && isClose(direction.y, dy / Math.hypot(dx, dy)));
  }
}

test('fields are exact, and after any edits equal a new one bit for bit', () => {
  const below = random(3);
  for (let round = 0; round < 60; round++) {
    const map = randomMap(below, round % 2 === 0);
    const grid = new Grid(map.width, map.height, map.costs);
    const options = { neighbors: below(3) ? 8 : 4, smooth: below(2) === 0, unitSize: below(4) ? 1 : 2 };
    let goals = below(3) ? Array.from({ length: 1 + below(3) }, () => randomCell(below, map)) : undefined;
    const field = new FlowField(grid, { ...options, goals });
    for (let edit = 0; edit < 6; edit++) {
      for (let count = 1 + below(3); count > 0; count--) {
        const [{ x, y }, cost] = [randomCell(below, map), [0, 1, 1, 255, 255, 9][below(6)]];
        map.costs[y * map.width + x] = cost;
        grid.set(x, y, cost);
      }
      if (edit === 4) {
        goals = [randomCell(below, map)];
        field.setGoals(goals);
      }
      checkField(field, map, goals ?? cellsOf(map).filter((_, i) => map.costs[i] === 0), options);
      const fresh = new FlowField(grid, { ...options, goals });
      assert.deepEqual([field.integration(), field.directions()], [fresh.integration(), fresh.directions()]);
    }
  }
});

test('with goals at both ends, each cell leads to the nearer', () => {
  const field = new FlowField(new Grid(5, 1), { goals: [at(0, 0), at(4, 0)] });
  assert.deepEqual([...field.integration()], [0, 1, 2, 1, 0]);
  assert.deepEqual([field.nextClosestTile(1, 0), field.nextClosestTile(3, 0)], [at(0, 0), at(4, 0)]);
});

test('smooth directions point at a goal in the open, where plain ones cannot', () => {
  const grid = new Grid(81, 81);
  const [plain, smooth] = [false, true].map((smooth) => {
    const field = new FlowField(grid, { goals: [at(40, 40)], smooth });
    const errors = cellsOf(grid).map(({ x, y }) => {
      const [direction, distance] = [field.directionAt(x, y), Math.hypot(40 - x, 40 - y)];
      const cosine = (direction.x * (40 - x) + direction.y * (40 - y)) / distance;
      return distance < 10 ? 0 : (Math.acos(Math.min(cosine, 1)) * 180) / Math.PI;
    });
    return Math.max(...errors);
  });
  assert.ok(plain > 20 && smooth < 6, `${plain} and ${smooth} degrees`);
});

test('a field and its crowd go on working when what they use is freed', () => {
  const grid = new Grid(6, 1);
  const field = new FlowField(grid, { goals: [at(5, 0)] });
  const crowd = new Crowd(grid);
  grid.set(2, 0, 4);
  grid.free();
  new Grid(6, 1, new Array(6).fill(255));
  assert.deepEqual([...field.integration()], [8, 7, 6, 2, 1, 0]);
  assertRefused(() => new FlowField(grid), 'grid', 'freed');
  assertRefused(() => new Crowd(grid), 'grid', 'freed');
  field.setGoals([at(0, 0)]);
  crowd.spawn(field, 3);
  field.free();
  assertRefused(() => field.costAt(0, 0), 'This FlowField', 'freed');
  assertRefused(() => crowd.spawn(field, 1), 'field', 'freed');
  crowd.step(5);
  assert.deepEqual([crowd.count, crowd.arrived], [0, 3]);
});

test('freeing gives the memory back, in any order', () => {
  const cycle = (order) => {
    const grid = new Grid(200, 200);
    const [field, crowd] = [new FlowField(grid, { goals: [at(0, 0)] }), new Crowd(grid)];
    crowd.spawn(field, 5000);
    crowd.step(1 / 60);
    grid.findPath(at(0, 0), at(199, 150));
    for (let i = 0; i < 3; i++) [grid, field, crowd][(order + i) % 3].free();
  };
  for (let i = 0; i < 6; i++) cycle(i);
  const before = memorySize();
  for (let i = 0; i < 60; i++) cycle(i);
  assert.equal(memorySize(), before);
});

test('the largest grid has a field', () => {
  const grid = new Grid(4096, 4096);
  const field = new FlowField(grid, { goals: [at(0, 0)] });
  assert.ok(isClose(field.costAt(4095, 4000), 95 + 4000 * Math.SQRT2));
  assert.deepEqual(field.nextClosestTile(4095, 4095), at(4094, 4094));
  for (const owned of [grid, field]) owned.free();
});

test('bad arguments are named, and change nothing', () => {
  const grid = new Grid(3, 1);
  const field = new FlowField(grid, { goals: [at(0, 0)] });
  for (const bad of [Number.NaN, Infinity, -1, null, '1', {}]) {
    assertRefused(() => new FlowField(bad), 'grid');
    for (const name of ['goals', 'neighbors', 'smooth', 'unitSize']) {
      assertRefused(() => new FlowField(grid, { [name]: bad }), name);
    }
    assertRefused(() => field.setGoals([at(2, 0), at(0, bad)]), 'goals[1].y');
    for (const query of ['costAt', 'nextClosestTile', 'directionAt']) assertRefused(() => field[query](bad, 0), 'x');
    assertRefused(() => field.integration(bad), 'out');
  }
  assertRefused(() => new FlowField(field), 'grid');
  assertRefused(() => new FlowField(grid, { unitSize: 1e9 }), 'unitSize', 'limit');
  assertRefused(() => field.costAt(0, 1), 'y');
  assertRefused(() => field.integration(new Float64Array(2)), 'out');
  const out = new Float64Array(4).fill(-1);
  assert.equal(field.integration(out), out);
  assert.deepEqual([...out], [0, 1, 2, -1]);
});

test('congestion clears when the last follower goes, however it goes', () => {
  const leavings = [
    (crowd, ids) => crowd.remove(ids),
    (crowd, ids) => crowd.change(ids, { field: null }),
    (crowd, ids) => crowd.moveTo(ids, { x: 1, y: 1 }),
    (crowd) => crowd.step(100),
    (crowd) => crowd.free(),
  ];
  for (const leave of leavings) {
    const grid = new Grid(20, 6);
    const field = new FlowField(grid, { goals: [{ x: 19, y: 3 }], congestion: true });
    const clear = field.integration();
    const crowds = [1, 2].map((seed) => new Crowd(grid, { seed }));
    const ids = crowds.map((crowd) => crowd.spawn(field, 200));
    for (let step = 0; step < 40; step++) for (const crowd of crowds) crowd.step(1 / 30);
    const congested = field.integration();
    assert.notDeepEqual(congested, clear);
    crowds[0].remove(ids[0]);
    assert.deepEqual(field.integration(), congested);
    leave(crowds[1], ids[1]);
    assert.deepEqual(field.integration(), clear);
  }
});

test('spawn chooses the cells that lead to a goal now, before the wave of a gradual field has come', () => {
  const grid = new Grid(200, 100);
  const field = new FlowField(grid, { goals: [{ x: 0, y: 0 }], gradual: true });
  const sides = () => {
    const crowd = new Crowd(grid);
    crowd.spawn(field, 300);
    assert.equal(field.finished, false);
    return [
      ...new Set(
        crowd
          .positions()
          .filter((_, i) => i % 2 === 0)
          .map((x) => Math.sign(x - 100)),
      ),
    ].sort();
  };
  grid.fill({ x: 100, y: 0 }, { x: 100, y: 99 }, 255);
  assert.deepEqual(sides(), [-1]);
  field.setGoals([{ x: 199, y: 0 }]);
  assert.deepEqual(sides(), [1]);
  grid.set(100, 99, 1);
  assert.deepEqual(sides(), [-1, 1]);
});
