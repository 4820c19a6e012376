// What a crowd's snapshot does to the grid and the fields that go with it. The bits themselves are tested in Rust too.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd, FlowField, Grid, memorySize } from '../../dist/package/esm/index.js';
import { at, toward } from './crowd-scenes.mjs';

function run(crowd, steps = 30) {
  for (let step = 0; step < steps; step++) crowd.step(1 / 30);
  return crowd.snapshot();
}

function scene(fieldOptions) {
  const grid = new Grid(30, 20);
  const [crowd, field] = [new Crowd(grid, { onArrive: 'gather' }), toward(grid, 28, 10, fieldOptions)];
  return { grid, crowd, field, ids: crowd.spawn(field, 150) };
}

for (const options of [{}, { gradual: true, congestion: true, smooth: true }]) {
  test(`a restore rewinds the same grid and field, and the run repeats (${JSON.stringify(options)})`, () => {
    const { grid, crowd, field, ids } = scene(options);
    crowd.moveTo(ids.subarray(0, 70), at(3, 3));
    const saved = run(crowd, 5);
    const [costs, answers] = [grid.costs(), field.integration()];
    const goOn = (each) => {
      each.grid.fill(at(15, 0), at(15, 15), 255);
      each.fields()[0].setGoals([at(20, 1)]);
      return run(each);
    };
    const later = goOn(crowd);
    crowd.restore(saved);
    assert.ok(crowd.grid === grid && crowd.fields()[0] === field);
    assert.deepEqual([grid.costs(), field.integration(), crowd.snapshot()], [costs, answers, saved]);
    assert.deepEqual(goOn(crowd), later);
    assert.deepEqual(goOn(Crowd.fromSnapshot(saved)), later);
  });
}

test('a field that was given up comes back, and the one that took its number is left alone', () => {
  const { grid, crowd, field, ids } = scene();
  const saved = crowd.snapshot();
  crowd.remove(ids);
  const other = toward(grid, 0, 0);
  crowd.spawn(other, 5);
  field.setGoals([at(1, 1)]);
  const later = crowd.snapshot();
  crowd.restore(saved);
  assert.deepEqual(
    [crowd.groupOf(field), crowd.groupOf(other), field.costAt(28, 10), other.costAt(0, 0)],
    [0, null, 0, 0],
  );
  crowd.restore(later);
  assert.ok(crowd.fields()[0] === other);
});

test('a freed field or grid gets a new object, which later restores keep to', () => {
  const { grid, crowd, field, ids } = scene();
  const [first, second] = [run(crowd, 1), run(crowd, 1)];
  crowd.remove(ids);
  field.free();
  grid.free();
  crowd.restore(first);
  const [again] = crowd.fields();
  assert.deepEqual([again === field, again.costAt(28, 10), crowd.grid.width], [false, 0, 30]);
  crowd.restore(second);
  assert.ok(crowd.fields()[0] === again);
});

test("another crowd's snapshot goes into the fields that are like its own, and brings the rest", () => {
  const source = scene();
  source.crowd.spawn(toward(source.grid, 1, 1, { smooth: true }), 5);
  source.crowd.spawn(toward(source.grid, 2, 2), 5);
  source.crowd.remove(source.ids.subarray(1));
  const { grid, crowd, field } = scene();
  const [moved, unlike] = [toward(grid, 9, 9, { smooth: true }), toward(grid, 2, 2, { neighbors: 4 })];
  for (const each of [moved, unlike]) crowd.spawn(each, 1);
  crowd.restore(source.crowd.snapshot());
  assert.deepEqual(
    crowd.fields().map((each) => [field, moved, unlike].indexOf(each)),
    [0, 1, -1],
  );
  assert.deepEqual(run(crowd), run(source.crowd));
});

test('fields() has null for a number that is not in use', () => {
  const { grid, crowd, ids } = scene();
  const other = toward(grid, 0, 0);
  crowd.spawn(other, 1);
  crowd.remove(ids);
  for (const each of [crowd, Crowd.fromSnapshot(crowd.snapshot())]) {
    assert.deepEqual(
      each.fields().map((field) => field instanceof FlowField),
      [false, true],
    );
  }
});

test('what shares the grid or a field takes a restore as an edit', () => {
  const { grid, crowd, field } = scene();
  const saved = crowd.snapshot();
  const [other, bystander] = [new Crowd(grid, { onArrive: 'gather' }), toward(grid, 0, 0)];
  field.setGoals([at(2, 2)]);
  grid.fill(at(10, 0), at(10, 19), 255);
  const [id] = other.spawn(field, [4.5, 4.5]);
  other.step(5);
  const revisions = [grid.revision, field.revision];
  assert.deepEqual([other.arrived, bystander.costAt(20, 0)], [1, Infinity]);
  crowd.restore(saved);
  other.step(20);
  assert.ok(grid.revision > revisions[0] && field.revision !== revisions[1]);
  assert.deepEqual([other.arrived, Math.floor(other.get(id).x), bystander.costAt(20, 0)], [2, 28, 20]);
});

test('two crowds on one field can each be rewound, in either order', () => {
  const { grid, crowd, field } = scene({ congestion: true, gradual: true });
  const crowds = [crowd, new Crowd(grid, { solid: true, seed: 2 })];
  crowds[1].spawn(field, 100);
  const play = () => {
    for (let step = 0; step < 40; step++) for (const each of crowds) each.step(1 / 30);
    return crowds.map((each) => each.snapshot());
  };
  const goOn = () => {
    field.setGoals([at(3, 3)]);
    return play();
  };
  const [saved, later] = [play(), goOn()];
  for (const order of [
    [0, 1],
    [1, 0],
  ]) {
    for (const i of order) crowds[i].restore(saved[i]);
    assert.deepEqual(goOn(), later);
  }
});

test('a snapshot with a grid of another size is refused, and changes nothing', () => {
  const { crowd } = scene();
  const saved = crowd.snapshot();
  assert.throws(() => crowd.restore(new Crowd(new Grid(4, 5)).snapshot()), /snapshot has a grid of 4 × 5.* 30 × 20/);
  assert.deepEqual(crowd.snapshot(), saved);
});

test('a crowd frees the grid and the fields that it made, and no others', () => {
  const { grid, crowd, field } = scene({ gradual: true });
  const saved = crowd.snapshot();
  crowd.fields();
  crowd.free();
  assert.deepEqual([grid.width, field.costAt(28, 10)], [30, 0]);
  const once = () => {
    const copy = Crowd.fromSnapshot(saved);
    const made = [copy.grid, ...copy.fields()];
    copy.free();
    return made;
  };
  for (const made of once()) assert.throws(() => made.revision, { code: 'freed' });
  const before = memorySize();
  for (let i = 0; i < 300; i++) once();
  assert.equal(memorySize(), before);
});
