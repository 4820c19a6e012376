// What the first release accepted and generated for fields and crowds. The values were taken from that build.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd, FlowField, Grid } from '../../../dist/package/esm/index.js';

const at = (x, y) => ({ x, y });
const rounded = (values) => Array.from(values, (value) => +value.toFixed(4));

test('a seed puts new agents where it did', () => {
  const grid = Grid.parse('....#...\n.##.#.#.\n......#.\n.#.##...');
  for (const [seed, places] of [
    [undefined, [3.5365, 0.1802, 3.6902, 0.4836, 1.7735, 0.4591]],
    [0, [2.1218, 2.4688, 3.184, 0.4701, 3.6937, 1.7935]],
    [-7, [0.2061, 2.1332, 0.2971, 1.4528, 0.6806, 0.6807]],
    [2 ** 40, [5.2883, 3.2907, 4.14, 2.7681, 4.4331, 2.1501]],
  ]) {
    const [crowd, field] = [new Crowd(grid, { seed }), new FlowField(grid, { goals: [at(7, 0)] })];
    crowd.spawn(field, 2);
    crowd.spawn(field, 1);
    assert.deepEqual(rounded(crowd.positions()), places);
  }
});

test('so it does where few cells lead to the goal', () => {
  const grid = new Grid(300, 300);
  grid.fill(at(2, 0), at(2, 2), 255);
  grid.fill(at(0, 2), at(2, 2), 255);
  const crowd = new Crowd(grid);
  crowd.spawn(new FlowField(grid, { goals: [at(0, 0)] }), 3);
  assert.deepEqual(rounded(crowd.positions()), [1.5334, 0.553, 0.8764, 1.6902, 1.4556, 0.6082]);
});

test('a smooth field points where it did', () => {
  const [diagonal] = rounded([Math.SQRT1_2]);
  const field = new FlowField(Grid.parse('1 1 1 1\n1 4 1 1\n1 1 1 0'), { smooth: true });
  assert.deepEqual(rounded(field.directions()), [
    ...[1, 0, diagonal, diagonal, 0.4243, 0.9055, 0, 1],
    ...[diagonal, diagonal, 0.9955, 0.0943, diagonal, diagonal, 0, 1],
    ...[1, 0, 1, 0, 1, 0, 0, 0],
  ]);
});

test('odd arguments are still accepted', () => {
  const grid = Grid.parse('....#\n.....');
  const field = new FlowField(grid, { goals: [{ x: 0.9, y: 1.5, z: 7 }, at(0, 1), at(4, 0)], smooth: undefined });
  assert.deepEqual([field.costAt(3.99, 1.2), field.nextClosestTile(1.5, 1.5)], [3, at(0, 1)]);
  const crowd = new Crowd(grid, Object.create({ radius: 64, speed: -0 }));
  assert.deepEqual([crowd.spawn(field, 0).length, crowd.spawn(field, []).length], [0, 0]);
  const nowhere = new FlowField(grid, { goals: [] });
  assert.deepEqual([...crowd.spawn(nowhere, { length: 2, 0: 0, 1: 0 })], [0]);
  assert.deepEqual([...crowd.spawn(field, Int8Array.of(2, 0), { radius: 0.001 })], [1]);
  crowd.change([0, 0, 99], {});
  crowd.change([1], { field: undefined, position: { x: 3, y: 1, vx: 9 } });
  crowd.configure({});
  crowd.remove([]);
  assert.deepEqual([...crowd.radii(), ...crowd.groups()], [64, Math.fround(0.001), 0, 1]);
  assert.deepEqual([crowd.step(0), crowd.get(1)], [0, { x: 3, y: 1, vx: 0, vy: 0 }]);
  assert.deepEqual([[...crowd.within(at(-5, 0), 5)], [...crowd.within(at(0, 0), 1e30)]], [[0], [0, 1]]);
});
