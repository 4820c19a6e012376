import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd, FlowField, Grid } from '../../dist/package/esm/index.js';
import { assertRefused } from '../support/errors.mjs';
import { cellsOf, fits, isClose, price } from './grid-oracle.mjs';

const at = (x, y) => ({ x, y });
const mapOf = (grid) => ({ width: grid.width, height: grid.height, costs: grid.costs() });
const toward = (grid, x, y, options) => new FlowField(grid, { goals: [at(x, y)], ...options });
const cellOf = ({ x, y }) => at(Math.floor(x), Math.floor(y));

function agentsOf(crowd) {
  const [positions, velocities] = [crowd.positions(), crowd.velocities()];
  const read = (i) => ({ x: positions[i], y: positions[i + 1], vx: velocities[i], vy: velocities[i + 1] });
  return new Map(Array.from(crowd.ids(), (id, i) => [id, read(2 * i)]));
}

function run(crowd, seconds) {
  for (let i = 0; i < 60 * seconds; i++) crowd.step(1 / 60);
}

test('an agent walks straight at its speed to a goal straight ahead, and leaves', () => {
  const grid = new Grid(5, 3);
  const crowd = new Crowd(grid);
  const [id] = crowd.spawn(toward(grid, 4, 1), [0.5, 1.5]);
  run(crowd, 1);
  const { x, y, vx, vy } = crowd.get(id);
  assert.ok(x > 3.2 && x < 3.5 && isClose(vx, 3, 1e-3), `${x}, ${vx}`);
  assert.deepEqual([y, vy], [1.5, 0]);
  run(crowd, 0.5);
  assert.deepEqual([crowd.get(id), crowd.count, crowd.arrived, [...crowd.takeArrivals()]], [null, 0, 1, [id]]);
  assert.equal(crowd.takeArrivals().length, 0);
});

test('a moving crowd keeps apart and within its speed, and makes only legal moves', () => {
  const grid = Grid.generate(64, 64, { density: 0.1, seed: 2 });
  const map = mapOf(grid);
  const open = cellsOf(map).filter(({ x, y }) => fits(map, x, y));
  const crowd = new Crowd(grid);
  for (const goal of [open[0], open.at(-1)]) crowd.spawn(toward(grid, goal.x, goal.y, { smooth: true }), 750);
  let before = agentsOf(crowd);
  for (let step = 0; step < 180; step++) {
    crowd.step(1 / 60);
    const now = agentsOf(crowd);
    for (const [id, agent] of now) {
      const old = before.get(id);
      const [from, to] = [cellOf(old), cellOf(agent)];
      assert.ok((from.x === to.x && from.y === to.y) || price(map, from, to) < Infinity);
      assert.ok(Math.hypot(agent.x - old.x, agent.y - old.y) <= (1.5 * 3) / 60);
    }
    before = now;
  }
  const all = [...before.values()];
  const crowded = all.filter((a) => all.some((b) => a !== b && (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < 0.375 ** 2));
  assert.ok(all.length > 1000 && crowded.length < 0.05 * all.length, `${crowded.length} of ${all.length}`);
});

test('opposing groups all get through one narrow door', () => {
  const grid = new Grid(31, 15);
  grid.fill(at(15, 0), at(15, 14), 255);
  grid.set(15, 7, 1);
  const crowd = new Crowd(grid);
  const block = (left) => cellsOf({ width: 10, height: 15 }).flatMap(({ x, y }) => [left + x + 0.5, y + 0.5]);
  const ids = [...crowd.spawn(toward(grid, 30, 7), block(3)), ...crowd.spawn(toward(grid, 0, 7), block(18))];
  run(crowd, 200);
  assert.deepEqual([...crowd.takeArrivals().sort()], ids);
});

test('agents under a new wall move to the nearest open cell, and none is lost', () => {
  const grid = new Grid(20, 9);
  const crowd = new Crowd(grid);
  const field = toward(grid, 19, 4);
  const [first] = crowd.spawn(field, [5.2, 4.5, 9.5, 1.1]);
  crowd.spawn(field, Array.from({ length: 50 }, (_, i) => [5 + i / 10, 1 + ((7 * i) % 50) / 8]).flat());
  grid.fill(at(5, 1), at(10, 7), 255);
  crowd.step(1 / 60);
  assert.deepEqual([cellOf(crowd.get(first)), cellOf(crowd.get(first + 1))], [at(4, 4), at(9, 0)]);
  assert.ok([...agentsOf(crowd).values()].every(({ x, y }) => grid.get(x, y) !== 255));
  run(crowd, 30);
  assert.equal(crowd.arrived, 52);
});

test('nobody crosses a thin wall in a step of a second, at any speed', () => {
  for (const [speed, separation] of [
    [3, true],
    [300, true],
    [300, false],
  ]) {
    const grid = new Grid(9, 9);
    const crowd = new Crowd(grid, { speed, separation });
    crowd.spawn(toward(grid, 8, 4), new Array(100).fill([3.9, 4.5]).flat());
    crowd.step(1e-5);
    grid.fill(at(4, 0), at(4, 8), 255);
    for (let i = 0; i < 3; i++) assert.equal(crowd.step(1), 1);
    assert.ok(crowd.count === 100 && [...agentsOf(crowd).values()].every(({ x }) => x < 4));
  }
  const grid = new Grid(3, 40);
  grid.fill(at(1, 0), at(1, 38), 255);
  const crowd = new Crowd(grid, { speed: 20 });
  const [id] = crowd.spawn(toward(grid, 2, 0), [0.9, 0.5]);
  crowd.step(1);
  assert.ok(crowd.get(id).x < 1 && crowd.get(id).y > 19);
});

test('gathering keeps everyone, and respawning keeps the ids', () => {
  const grid = new Grid(12, 12);
  const field = toward(grid, 6, 6);
  const crowd = new Crowd(grid, { onArrive: 'gather' });
  const ids = crowd.spawn(field, 60);
  run(crowd, 10);
  assert.deepEqual([crowd.count, crowd.arrived, crowd.within(at(6.5, 6.5), 4).length], [60, 60, 60]);
  crowd.configure({ onArrive: 'respawn' });
  run(crowd, 20);
  assert.ok(crowd.arrived > 180);
  assert.deepEqual(crowd.ids().sort(), ids);
});

test('agents are found, changed and removed by ids that are never used again', () => {
  const grid = new Grid(80, 80);
  const [east, west] = [toward(grid, 79, 40), toward(grid, 0, 40)];
  const crowd = new Crowd(grid, { seed: 4 });
  const ids = crowd.spawn(east, 5000, { radius: 0.125 });
  run(crowd, 0.5);
  const agents = agentsOf(crowd);
  for (const [id, agent] of agents) assert.deepEqual(crowd.get(id), agent);
  const near = [...agents].filter(([, { x, y }]) => Math.hypot(x - 30, y - 30) <= 6).map(([id]) => id);
  assert.ok(near.length > 20);
  assert.deepEqual(crowd.within(at(30, 30), 6).sort(), Uint32Array.from(near).sort());

  const [turned, stopped, ...shot] = near;
  crowd.remove([...shot, ...shot, 4e9]);
  assert.deepEqual([crowd.count, crowd.get(shot[0]), crowd.groupOf(west)], [agents.size - shot.length, null, null]);
  crowd.change([turned, shot[0]], { field: west, position: at(10.5, 40.5) });
  crowd.change([stopped], { speed: 0 });
  assert.deepEqual([...crowd.spawn(east, 1)], [ids.length]);
  run(crowd, 1);
  assert.ok(crowd.get(turned).x < 9.5);
  assert.deepEqual(crowd.get(stopped), { ...agents.get(stopped), vx: 0, vy: 0 });
  const [groups, radii] = [crowd.groups(), crowd.radii()];
  crowd.ids().forEach((id, i) => {
    assert.equal(groups[i], crowd.groupOf(id === turned ? west : east));
    assert.equal(radii[i], id === ids.length ? 0.25 : 0.125);
  });
});

test('a seed fixes the run', () => {
  const grid = new Grid(30, 30);
  const [a, b, c] = [1, 1, 2].map((seed) => {
    const crowd = new Crowd(grid, { seed, onArrive: 'respawn' });
    crowd.spawn(toward(grid, 3, 3), 300);
    run(crowd, 2);
    return crowd.positions();
  });
  assert.deepEqual(a, b);
  assert.notDeepEqual(a, c);
});

test('a crowd holds two million agents, and no more', () => {
  const grid = new Grid(1500, 1500);
  const [crowd, field] = [new Crowd(grid), toward(grid, 0, 0)];
  const ids = crowd.spawn(field, 2_000_000);
  assertRefused(() => crowd.spawn(field, 1), 'agents', 'limit');
  crowd.step(1 / 60);
  assert.equal(crowd.count + crowd.arrived, 2_000_000);
  const [{ x, y }, slot] = [crowd.get(ids.at(-1)), crowd.ids().indexOf(ids.at(-1))];
  assert.deepEqual([...crowd.positions().subarray(2 * slot, 2 * slot + 2)], [x, y]);
  for (const owned of [crowd, field, grid]) owned.free();
});

test('bad arguments are named, and change nothing', () => {
  const grid = Grid.parse('...#\n....');
  const [crowd, field] = [new Crowd(grid), toward(grid, 0, 0)];
  const ids = crowd.spawn(field, 3);
  const before = agentsOf(crowd);
  for (const bad of [Number.NaN, Infinity, -1.5, null, '1', {}]) {
    for (const name of ['radius', 'speed', 'separation', 'onArrive', 'seed']) {
      assertRefused(() => new Crowd(grid, { [name]: bad }), name);
    }
    if (bad !== null) assertRefused(() => crowd.spawn(bad, 1), 'field');
    assertRefused(() => crowd.spawn(field, bad), 'agents');
    assertRefused(() => crowd.spawn(field, [1, 1, 1, bad]), 'agents[');
    assertRefused(() => crowd.spawn(field, 1, { radius: bad }), 'radius');
    assertRefused(() => crowd.remove([ids[0], bad]), 'ids[1]');
    assertRefused(() => crowd.remove(bad), 'ids');
    assertRefused(() => crowd.change(ids, { position: at(1, 1), speed: bad }), 'speed');
    assertRefused(() => crowd.change(ids, { speed: 0, position: at(bad, 1) }), 'position.x');
    if (bad !== null) assertRefused(() => crowd.change(ids, { field: bad }), 'field');
    assertRefused(() => crowd.configure({ separation: false, onArrive: bad }), 'onArrive');
    assertRefused(() => crowd.step(bad), 'dt');
    assertRefused(() => crowd.within(at(0, 0), bad), 'radius');
    assertRefused(() => crowd.get(bad), 'id');
    assertRefused(() => crowd.positions(bad), 'out');
  }
  assertRefused(() => crowd.spawn(field, [1, 1, 1]), 'agents');
  assertRefused(() => crowd.spawn(field, [1, 1, 3.5, 0.5]), 'agents[1]');
  assertRefused(() => crowd.spawn(toward(new Grid(4, 2), 0, 0), 1), 'field');
  assertRefused(() => crowd.spawn(field, 1e15), 'agents', 'limit');
  assertRefused(() => crowd.ids(new Uint32Array(2)), 'out');
  assert.deepEqual(agentsOf(crowd), before);
  assert.equal(crowd.step(1e300), 1e300);
  crowd.free();
  for (const call of [() => crowd.count, () => crowd.step(1), () => crowd.positions()]) {
    assertRefused(call, 'This Crowd', 'freed');
  }
});
