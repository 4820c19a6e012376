// Orders, holds, impulses, teams and queries.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd, Grid } from '../../dist/package/esm/index.js';
import { assertRefused } from '../support/errors.mjs';
import { at, closest, column, dice, distance, isStill, runUntil, scatter, toward } from './crowd-scenes.mjs';

const settle = (crowd, arrivals, seconds) =>
  assert.ok(
    runUntil(crowd, seconds, () => crowd.arrived === arrivals && isStill(crowd)) < Infinity,
    `${crowd.arrived} arrived`,
  );

test('a lone agent walks about the shortest way for its radius, and stops on its end', () => {
  for (let seed = 0; seed < 30; seed++) {
    const [next, radius] = [dice(seed), [0.05, 0.25, 0.45, 0.9][seed % 4]];
    const grid = Grid.generate(40, 40, { kind: 'scatter', density: 0.15, size: 3, seed });
    const [start, goal] = [grid.nearestFit(at(40 * next(), 40 * next()), { radius }), at(40 * next(), 40 * next())];
    const { path, length } = grid.findAnyAnglePath(start, goal, { radius, nearest: true });
    const crowd = new Crowd(grid, { radius, solid: seed % 3 === 0, onArrive: seed % 2 ? 'leave' : 'respawn' });
    const [id] = crowd.spawn(null, [start.x, start.y]);
    crowd.moveTo([id], goal);
    settle(crowd, 1, (1.1 * length) / 3 + 1.5);
    assert.ok(distance(crowd.get(id), path.at(-1)) < 1e-3, `seed ${seed}`);
    crowd.step(5);
    assert.deepEqual([[...crowd.takeArrivals()], isStill(crowd)], [[id], true]);
  }
});

test('a formation of 120 fills every place, with gaps narrower than a body', () => {
  for (const [solid, spacing] of [
    [false, 1.2],
    [true, 0.9],
  ]) {
    const grid = new Grid(40, 30);
    const crowd = new Crowd(grid, { radius: 0.4, solid });
    const ids = crowd.spawn(null, scatter(120, at(1, 1), at(16, 29), 0.8));
    const places = Array.from(ids, (_, i) => at(24 + (i % 12) * spacing, 10 + Math.floor(i / 12) * spacing));
    crowd.moveTo(
      ids,
      places.flatMap(({ x, y }) => [x, y]),
    );
    settle(crowd, 120, 90);
    assert.ok(ids.every((id, i) => distance(crowd.get(id), places[i]) < 1e-3));
    assert.deepEqual(crowd.takeArrivals().sort(), ids);
  }
});

test('few or many gather round one point, or as near to it as they can', () => {
  for (const [count, isSealed] of [
    [20, false],
    [150, false],
    [150, true],
  ]) {
    const grid = new Grid(50, 40);
    grid.fill(at(20, 10), at(20, 30), 255);
    if (isSealed) grid.fill(at(36, 0), at(36, 39), 255);
    const crowd = new Crowd(grid, { radius: 0.3, solid: true });
    const ids = crowd.spawn(null, scatter(count, at(1, 1), at(18, 39), 0.6));
    // The first order is replaced while it is under way.
    crowd.moveTo(ids, at(45, 2));
    crowd.step(1);
    crowd.moveTo(ids, at(40.2, 20.7));
    settle(crowd, count, 90);
    const [middle, reach] = isSealed ? [at(35.7, 20.7), 2.8] : [at(40.2, 20.7), 2];
    assert.equal(crowd.within(middle, reach * 0.3 * Math.sqrt(count)).length, count);
    assert.ok(closest(crowd) > 0.95);
  }
});

test('a crowd that is sent after a moving point in every step catches it', () => {
  const grid = Grid.generate(60, 60, { kind: 'scatter', density: 0.08, size: 2, seed: 3 });
  const crowd = new Crowd(grid);
  const ids = crowd.spawn(null, 100);
  const prey = (step) => at(10 + step / 30, 30);
  runUntil(crowd, 30, (step) => crowd.moveTo(ids, prey(step)));
  assert.ok(crowd.within(prey(900), 10).length >= 90);
});

test('a way is mended when a wall crosses it, a door opens, or the agent is thrown off it', () => {
  const grid = new Grid(30, 30);
  const crowd = new Crowd(grid);
  const [id] = crowd.spawn(null, [2.5, 15.5]);
  crowd.moveTo([id], at(27.5, 15.5));
  crowd.step(1);
  grid.fill(at(15, 2), at(15, 29), 255);
  settle(crowd, 1, 14);
  crowd.moveTo([id], at(2.5, 28.5));
  crowd.step(0.5);
  grid.fill(at(15, 20), at(15, 23), 1);
  settle(crowd, 2, 10.5);

  grid.fill(at(4, 10), at(14, 10), 255);
  crowd.change([id], { position: at(2.5, 5.5) });
  crowd.moveTo([id], at(2.5, 25.5));
  crowd.step(0.2);
  crowd.change([id], { impulse: at(45, 0) });
  settle(crowd, 3, 12);
  assert.ok(distance(crowd.get(id), at(2.5, 25.5)) < 1e-3);
});

test('one that stands steps aside in a corridor, and goes back', () => {
  const grid = new Grid(20, 2);
  const crowd = new Crowd(grid, { radius: 0.45, solid: true });
  const [stander] = crowd.spawn(null, [10, 1]);
  crowd.spawn(toward(grid, 19, 0), [1.5, 1]);
  settle(crowd, 1, 12);
  assert.deepEqual([crowd.get(stander), ...crowd.groups()], [{ x: 10, y: 1, vx: 0, vy: 0 }, 65_535]);
});

test('a hold pauses an order, a velocity lasts until the next one, and walls stop impulses', () => {
  const grid = new Grid(40, 5);
  grid.fill(at(30, 0), at(30, 4), 255);
  const [crowd, field] = [new Crowd(grid), toward(grid, 0, 2)];
  const ids = crowd.spawn(field, [20.5, 2.5]);
  crowd.change(ids, { hold: true, impulse: at(5, 0) });
  crowd.step(1);
  assert.deepEqual(crowd.get(0), { x: 20.5, y: 2.5, vx: 0, vy: 0 });
  crowd.change(ids, { hold: false });
  crowd.step(1);
  assert.ok(crowd.get(0).x < 18);

  crowd.change(ids, { velocity: at(5, 0) });
  crowd.step(1.5);
  assert.ok(Math.abs(crowd.get(0).vx - 5) < 1e-3 && crowd.groupOf(field) === null);
  crowd.step(5);
  assert.ok(crowd.get(0).x > 29.7 && crowd.get(0).x < 30);

  crowd.change(ids, { field: null, position: at(10, 2), impulse: at(20, 0) });
  assert.equal(crowd.get(0).vx, 20);
  crowd.step(3);
  assert.ok(Math.abs(crowd.get(0).x - 14) < 1 && isStill(crowd), `${crowd.get(0).x}`);
  crowd.change(ids, { impulse: at(10_000, 0) });
  crowd.step(1);
  assert.ok(crowd.get(0).x > 29 && crowd.get(0).x < 30);
  crowd.change(ids, { field, radius: 0.5 });
  assert.deepEqual([crowd.radii()[0], crowd.step(15), crowd.arrived], [0.5, 15, 1]);
});

test('within and nearest agree with a scan, by team, while agents move and are removed', () => {
  const [grid, next] = [new Grid(60, 60), dice(5)];
  const [crowd, field] = [new Crowd(grid), toward(grid, 30, 30)];
  const teams = new Map(
    [0, 1, 255].flatMap((team) => Array.from(crowd.spawn(field, 150, { team }), (id) => [id, team])),
  );
  for (const id of crowd.spawn(field, new Array(20).fill([7, 7]).flat())) teams.set(id, 0);
  for (let query = 0; query < 400; query++) {
    if (query % 100 === 99) crowd.step(0.5);
    if (query % 10 === 9) crowd.remove([Math.floor(next() * 470)]);
    const center = query % 7 ? at(80 * next() - 10, 80 * next() - 10) : at(7, 7);
    const [team, count, within] = [
      [undefined, 1, 255, 9][query % 4],
      [1, undefined, 5, 0, 1e9][query % 5],
      20 * next(),
    ];
    const [ids, positions] = [crowd.ids(), crowd.positions()];
    const all = Array.from(ids, (id, i) => ({
      id,
      away: distance(center, at(positions[2 * i], positions[2 * i + 1])),
    }));
    const near = all.filter(({ id, away }) => away <= within && (team ?? teams.get(id)) === teams.get(id));
    assert.deepEqual(
      [...crowd.within(center, within, { team })],
      near.map(({ id }) => id),
    );
    const sorted = near.sort((a, b) => a.away - b.away || a.id - b.id).map(({ id }) => id);
    assert.deepEqual([...crowd.nearest(center, { team, count, within })], sorted.slice(0, count ?? 1));
  }
  assert.deepEqual(
    [...crowd.teams()],
    Array.from(crowd.ids(), (id) => teams.get(id)),
  );
  assert.equal(crowd.nearest(at(1e6, 0)).length, 1);
});

test('a bad id, point or option is named, and changes nothing', () => {
  const grid = new Grid(8, 8);
  const [crowd, field] = [new Crowd(grid), toward(grid, 0, 0)];
  const ids = crowd.spawn(null, [2, 2, 5, 5]);
  for (const bad of [Number.NaN, Infinity, -1e9, null, '1', {}]) {
    for (const name of ['solid', 'timeGap']) {
      assertRefused(() => new Crowd(grid, { [name]: bad }), name);
      assertRefused(() => crowd.configure({ [name]: bad }), name);
    }
    for (const name of ['nearest', 'radius', 'gradual', 'congestion'])
      assertRefused(() => toward(grid, 0, 0, { [name]: bad }), name);
    for (const name of ['radius', 'team', 'hold']) assertRefused(() => crowd.change(ids, { field, [name]: bad }), name);
    for (const name of ['velocity', 'impulse'])
      assertRefused(() => crowd.change(ids, { team: 1, [name]: at(0, bad) }), `${name}.y`);
    assertRefused(() => crowd.spawn(null, 1, { team: bad }), 'team');
    assertRefused(() => crowd.moveTo([0, bad], at(1, 1)), 'ids[1]');
    assertRefused(() => crowd.moveTo(ids, bad), 'to');
    assertRefused(() => crowd.moveTo(ids, at(bad, 1)), 'to.x');
    assertRefused(() => crowd.moveTo(ids, [1, 1, 1, bad]), 'to[');
    assertRefused(() => crowd.within(at(0, 0), 1, { team: bad }), 'team');
    for (const name of bad === Infinity ? ['team'] : ['team', 'count', 'within'])
      assertRefused(() => crowd.nearest(at(0, 0), { [name]: bad }), name);
  }
  assertRefused(() => crowd.moveTo(ids, [1, 1]), 'to');
  assertRefused(() => crowd.change(ids, { field, velocity: at(1, 0) }), 'velocity');
  assertRefused(() => toward(grid, 0, 0, { radius: 1, unitSize: 2 }), 'radius');
  crowd.moveTo([77], at(1, 1));
  crowd.step(1);
  assert.deepEqual([...crowd.positions(), ...crowd.teams(), crowd.arrived], [2, 2, 5, 5, 0, 0, 0]);
});

test('a second order during the search for the first is the one that the party follows', () => {
  const grid = Grid.generate(256, 256, { density: 0.12 });
  const crowd = new Crowd(grid);
  const places = Array.from({ length: 100 }, (_, i) =>
    grid.nearestFit(at(123.5 + (i % 10), 123.5 + i / 10), { radius: 0.25 }),
  );
  const ids = crowd.spawn(
    null,
    places.flatMap(({ x, y }) => [x, y]),
  );
  crowd.moveTo(ids, at(250, 20));
  crowd.step(1 / 60);
  crowd.moveTo(ids, at(5, 128));
  for (let step = 0; step < 360; step++) crowd.step(1 / 60);
  const meanX = crowd.positions().reduce((sum, value, i) => sum + (i % 2 ? 0 : value / 100), 0);
  assert.ok(meanX < 122, String(meanX));
});

test('an order that is repeated in every frame, to a still target or a moving one, does not hold an agent up', () => {
  const grid = Grid.generate(256, 256, { density: 0.12 });
  const start = grid.nearestFit(at(128, 128), { radius: 0.25 });
  for (const drift of [0, 0.01]) {
    const crowd = new Crowd(grid);
    const ids = crowd.spawn(null, [start.x, start.y]);
    for (let step = 0; step < 180; step++) {
      crowd.moveTo(ids, at(250 - drift * step, 20));
      crowd.step(1 / 60);
    }
    assert.ok(distance(crowd.get(ids[0]), start) > 5, `with a drift of ${drift}`);
  }
});

test('in the open, an impulse carries an agent as far as it would in a fifth of a second', () => {
  const grid = new Grid(200, 60);
  const field = toward(grid, 199, 30);
  const tasks = [{ field: null }, { field }, { velocity: at(2, 0) }];
  for (const [task, body, dt] of tasks.flatMap((task) => [
    [task, {}, 1 / 60],
    [task, { speed: 0.5, radius: 2 }, 1],
  ])) {
    for (const size of [2, -3, -10, 40]) {
      const [calm, struck] = [0, size].map((x) => {
        const crowd = new Crowd(grid, { ...body, solid: true });
        crowd.change(crowd.spawn(null, [50, 30.5]), task);
        crowd.step(2);
        if (x) crowd.change([0], { impulse: at(x, 0) });
        for (let time = 0; time < 3; time += dt) crowd.step(dt);
        return crowd.get(0).x;
      });
      assert.ok(Math.abs((struck - calm) / (size / 5) - 1) < 0.06, `${size}, at ${dt}: ${struck - calm}`);
    }
  }
});

test('an order ends a hold even if it repeats the last one', () => {
  const crowd = new Crowd(new Grid(30, 10));
  const ids = crowd.spawn(null, [2, 5]);
  crowd.moveTo(ids, at(25, 5));
  crowd.step(1);
  crowd.change(ids, { hold: true });
  crowd.moveTo(ids, at(25, 5));
  crowd.step(20);
  assert.deepEqual(crowd.get(ids[0]), { x: 25, y: 5, vx: 0, vy: 0 });
});

test('queries between steps do not change where solid bodies respawn', () => {
  const [quiet, asked] = [0, 20].map((queries) => {
    const grid = new Grid(16, 16);
    const field = toward(grid, 0, 0);
    const crowd = new Crowd(grid, { solid: true, onArrive: 'respawn' });
    crowd.spawn(field, 200);
    for (let step = 0; step < 32; step++) {
      field.setGoals(column(step % 16, 16));
      grid.fill(at((step + 7) % 16, 0), at((step + 7) % 16, 15), 1);
      grid.fill(at((step + 8) % 16, 2), at((step + 8) % 16, 13), 255);
      for (let i = 0; i < queries; i++) crowd.nearest(at(i, i));
      crowd.step(1 / 60);
    }
    return crowd.positions();
  });
  assert.deepEqual(asked, quiet);
});
