// Which fields a crowd takes for a snapshot from an earlier launch, and the manual's ways to save and load.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Crowd, Grid } from '../../dist/package/esm/index.js';
import { at, toward } from './crowd-scenes.mjs';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

function level(options) {
  const grid = new Grid(20, 20);
  return { grid, mine: toward(grid, 19, 0, options), home: toward(grid, 0, 19, options), crowd: new Crowd(grid) };
}

/** A snapshot with a group for each of these goals. */
function saveOf(...goals) {
  const crowd = new Crowd(new Grid(20, 20));
  for (const [x, y] of goals) crowd.spawn(toward(crowd.grid, x, y), 1);
  return crowd.snapshot();
}

const places = (crowd, fields) => crowd.fields().map((field) => fields.indexOf(field));

function play(...crowds) {
  for (let step = 0; step < 20; step++) for (const crowd of crowds) crowd.step(1 / 30);
  return crowds.map((crowd) => crowd.snapshot());
}

test("a save goes into the level's field with its goals, whatever the crowd follows", () => {
  for (const followed of ['mine', 'home', null]) {
    const game = level();
    const { crowd, mine, home } = game;
    if (followed) crowd.spawn(game[followed], 3);
    crowd.restore(saveOf([19, 0]));
    assert.deepEqual([places(crowd, [mine, home]), home.costAt(0, 19)], [[0], 0]);
  }
});

test('a field keeps its goals if it might be another than the one that was saved', () => {
  for (const isOtherFreed of [false, true]) {
    const { crowd, mine, home } = level();
    const save = saveOf([5, 5]);
    crowd.spawn(home, 3);
    if (isOtherFreed) mine.free();
    crowd.restore(save);
    assert.deepEqual([crowd.groupOf(home), home.costAt(0, 19), crowd.snapshot()], [null, 0, save]);
  }
});

test('the only field of its kind takes the saved goals, unless another group or crowd could mean it', () => {
  for (const [save, isShared, expected] of [
    [saveOf([5, 5]), false, [0]],
    [saveOf([5, 5]), true, [-1]],
    [saveOf([5, 5], [6, 6]), false, [-1, -1]],
  ]) {
    const grid = new Grid(20, 20);
    const [field, crowd] = [toward(grid, 0, 0), new Crowd(grid)];
    if (isShared) new Crowd(grid).spawn(field, 1);
    crowd.restore(save);
    assert.deepEqual([places(crowd, [field]), crowd.snapshot()], [expected, save]);
    assert.equal(field.costAt(0, 0) === 0, expected[0] === -1);
  }
});

test('a copy keeps its field through saves with other goals, until another crowd follows it', () => {
  const copy = Crowd.fromSnapshot(saveOf([1, 1]));
  const [field] = copy.fields();
  copy.restore(saveOf([2, 2]));
  assert.deepEqual([places(copy, [field]), field.costAt(2, 2)], [[0], 0]);
  const other = new Crowd(copy.grid);
  other.restore(saveOf([3, 3]));
  other.restore(saveOf([2, 2]));
  copy.restore(saveOf([4, 4]));
  assert.deepEqual([places(copy, [field]), places(other, [field]), field.costAt(2, 2)], [[-1], [0], 0]);
});

test('two crowds share a field again after a load, and after it has been freed', () => {
  const { grid, mine, crowd } = level({ congestion: true });
  const crowds = [crowd, new Crowd(grid, { seed: 2 })];
  for (const each of crowds) each.spawn(mine, 100);
  mine.setGoals([at(10, 10)]);
  const [saved, later] = [play(...crowds), play(...crowds)];
  const load = (pair, order) => {
    for (const i of order) pair[i].restore(saved[i]);
    assert.ok(pair[0].fields()[0] === pair[1].fields()[0]);
    assert.deepEqual(play(...pair), later);
  };

  const copy = Crowd.fromSnapshot(saved[0]);
  load([copy, new Crowd(copy.grid)], [1]);
  for (const knowsGoals of [true, false]) {
    const next = level({ congestion: true });
    if (knowsGoals) next.mine.setGoals([at(10, 10)]);
    load([next.crowd, new Crowd(next.grid)], [1, 0]);
    assert.equal(next.crowd.groupOf(next.mine), knowsGoals ? 0 : null);
  }
  mine.free();
  for (const each of crowds) each.remove(each.ids());
  load(crowds, [0, 1]);
});

test('crowds that follow equal fields keep them apart', () => {
  const grid = new Grid(20, 20);
  const fields = [toward(grid, 1, 1), toward(grid, 1, 1)];
  for (const [i, field] of fields.entries()) {
    const crowd = new Crowd(grid);
    crowd.spawn(field, 2);
    crowd.restore(saveOf([1, 1]));
    assert.deepEqual(places(crowd, fields), [i]);
  }
});

test('the choice is the same whether or not forgotten fields have been collected', async () => {
  for (const collects of [false, true]) {
    const grids = [0, 1, 2, 3].map(() => new Grid(20, 20));
    const fields = grids.map((grid) => toward(grid, 1, 1));
    const forgotten = [toward(grids[0], 1, 1), toward(grids[1], 1, 1), toward(grids[2], 2, 2)];
    toward(grids[3], 1, 1).free();
    const watched = forgotten.map((field) => new WeakRef(field));
    if (collects) {
      forgotten.length = 0;
      for (let round = 0; round < 4; round++) await setTimeout(10).then(gc);
      assert.ok(watched.every((field) => !field.deref()));
    }
    const saves = [saveOf([1, 1]), saveOf([1, 1], [1, 1]), saveOf([5, 5]), saveOf([1, 1])];
    const chosen = grids.map((grid, i) => {
      const crowd = new Crowd(grid);
      crowd.restore(saves[i]);
      return places(crowd, [fields[i]]);
    });
    assert.deepEqual(chosen, [[-1], [0, -1], [-1], [0]], `${forgotten.length} left`);
  }
});

test('thousands of fields are each found, equal ones in the order of their making', () => {
  const goals = Array.from({ length: 2000 }, (_, i) => [i % 20, Math.floor(i / 20) % 20]);
  const crowd = new Crowd(new Grid(20, 20));
  const fields = goals.map(([x, y]) => toward(crowd.grid, x, y));
  crowd.restore(saveOf(...goals));
  assert.ok(crowd.fields().every((field, i) => field === fields[i]));
});

for (const options of [{}, { gradual: true }, { congestion: true }]) {
  test(`a crowd that is never stepped keeps an idle field in a rollback (${JSON.stringify(options)})`, () => {
    const grid = new Grid(200, 200);
    const field = toward(grid, 199, 0, options);
    const [crowd, keeper] = [new Crowd(grid), new Crowd(grid)];
    keeper.spawn(field, 1);
    const wave = (x) => {
      grid.fill(at(x, 0), at(x, 195), 255);
      const ids = crowd.spawn(field, [3, 3, 3.5, 3, 3, 3.5]);
      const result = [play(crowd), field.integration()];
      crowd.remove(ids);
      field.setGoals([at(0, x)]);
      return result;
    };
    for (const x of [191, 150]) {
      const saved = [crowd.snapshot(), keeper.snapshot()];
      const first = wave(x);
      crowd.restore(saved[0]);
      keeper.restore(saved[1]);
      assert.deepEqual(wave(x), first);
    }
  });
}
