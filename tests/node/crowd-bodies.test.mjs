// How bodies meet each other and walls.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd, FlowField, Grid } from '../../dist/package/esm/index.js';
import { at, clearance, closest, column, dice, runUntil, scatter, toward } from './crowd-scenes.mjs';

/** Runs until `arrivals` have arrived, and returns how close any two came. */
function closestUntil(crowd, arrivals, seconds) {
  let least = Infinity;
  const isDone = () => {
    least = Math.min(least, closest(crowd));
    return crowd.arrived === arrivals;
  };
  assert.ok(runUntil(crowd, seconds, isDone) < Infinity, `${crowd.arrived} of ${arrivals} arrived`);
  return least;
}

for (const solid of [false, true]) {
  test(`in the open, a pair passes head-on without overlap (solid: ${solid})`, () => {
    for (const offset of [0, 0.1, -0.3]) {
      const grid = new Grid(30, 11);
      const crowd = new Crowd(grid, { radius: 0.5, solid });
      crowd.spawn(toward(grid, 29, 5), [2.5, 5.5 + offset]);
      crowd.spawn(toward(grid, 0, 5), [27.5, 5.5]);
      assert.ok(closestUntil(crowd, 2, 10) >= 1);
    }
  });

  test(`a walker goes round those that stand shoulder to shoulder (solid: ${solid})`, () => {
    for (const count of [2, 4, 8]) {
      const grid = new Grid(30, 21);
      const [crowd, field] = [new Crowd(grid, { radius: 0.5, solid }), toward(grid, 29, 10)];
      crowd.spawn(field, Array.from({ length: count }, (_, i) => [15, 11 + i - count / 2]).flat(), { speed: 0 });
      crowd.spawn(field, [2.5, 10.5]);
      assert.ok(closestUntil(crowd, 1, 12) > 0.97);
    }
  });

  test(`touch does not pass through a wall (solid: ${solid})`, () => {
    const grid = new Grid(9, 60);
    grid.fill(at(4, 0), at(4, 56), 255);
    const [crowd, field] = [new Crowd(grid, { radius: 1, onArrive: 'gather', solid }), toward(grid, 5, 5)];
    const [near] = crowd.spawn(field, [5.3, 5.5, 3.7, 5.5]);
    crowd.step(2);
    assert.deepEqual([...crowd.takeArrivals()], [near]);
  });

  test(`an agent under a new building leaves on its own side of a wall (solid: ${solid})`, () => {
    for (const side of [3, 8, 16]) {
      const grid = new Grid(40, 40);
      grid.fill(at(20, 0), at(20, 39), 255);
      const crowd = new Crowd(grid, { solid });
      const [id] = crowd.spawn(toward(grid, 0, 0), [19.7, 20.5]);
      grid.fill(at(20 - side, 20 - side), at(20, 20 + side), 255);
      crowd.step(1 / 60);
      const { x, y } = crowd.get(id);
      assert.ok(x < 20 && grid.get(x, y) !== 255, `${x}, ${y}`);
    }
  });
}

test('only soft bodies get through a held line, or a slit half their width', () => {
  for (const solid of [false, true]) {
    const [hall, slit] = [new Grid(20, 6), new Grid(20, 7)];
    slit.fill(at(10, 0), at(10, 6), 255);
    slit.set(10, 3, 1);
    const [held, wide] = [new Crowd(hall, { radius: 0.5, solid }), new Crowd(slit, { radius: 1, solid })];
    const line = held.spawn(
      null,
      column(10, 6).flatMap(({ y }) => [10, y + 0.5]),
    );
    held.change(line, { hold: true });
    held.spawn(toward(hall, 19, 3), scatter(12, at(0.5, 0.5), at(8, 5.5), 1));
    wide.spawn(toward(slit, 19, 3), [2, 2, 2, 5, 6, 3.5]);
    for (const crowd of [held, wide]) crowd.step(120);
    assert.deepEqual([held.arrived, wide.arrived], solid ? [0, 0] : [12, 3]);
    assert.deepEqual(held.get(line[2]), { x: 10, y: 2.5, vx: 0, vy: 0 });
  }
});

test('a solid body passes a door of exactly its width', () => {
  for (const width of [1, 2, 3]) {
    const grid = new Grid(24, 12);
    grid.fill(at(12, 0), at(13, 11), 255);
    grid.fill(at(12, 5), at(13, 4 + width), 1);
    const crowd = new Crowd(grid, { radius: width / 2, solid: true });
    crowd.spawn(toward(grid, 20, 9, { radius: width / 2 }), [3, 2, 3, 9]);
    crowd.step(40);
    assert.equal(crowd.arrived, 2, `width ${width}`);
  }
});

test('opposing groups all arrive where there is room for two lanes', () => {
  for (const [width, options] of [
    [1, { radius: 0.25 }],
    [2, { radius: 0.45 }],
    [1, { radius: 0.2, speed: 1.34, timeGap: 1 }],
  ]) {
    const grid = new Grid(48, 21);
    grid.fill(at(20, 0), at(27, 20), 255);
    grid.fill(at(20, 10), at(27, 9 + width), 1);
    const crowd = new Crowd(grid, { ...options, solid: true });
    for (const [goal, left] of [
      [47, 8],
      [0, 29],
    ]) {
      crowd.spawn(new FlowField(grid, { goals: column(goal, 21) }), scatter(40, at(left, 1), at(left + 11, 20), 1));
    }
    assert.ok(closestUntil(crowd, 80, 200) >= 0.95);
  }
});

test('solid bodies keep from walls and from each other, whatever they are told', () => {
  for (let seed = 0; seed < 12; seed++) {
    const next = dice(seed);
    const pick = (...choices) => choices[Math.floor(next() * choices.length)];
    const grid = Grid.generate(24, 24, { kind: 'scatter', density: 0.12, size: 2, seed });
    const [costs, point] = [grid.costs(), () => at(24 * next(), 24 * next())];
    const crowd = new Crowd(grid, { solid: true, timeGap: pick(0, 1), onArrive: pick('gather', 'respawn'), seed });
    const options = () => ({
      nearest: true,
      smooth: pick(true, false),
      gradual: pick(true, false),
      congestion: pick(true, false),
    });
    const fields = [0, 1].map(() => new FlowField(grid, { goals: [point()], ...options() }));
    const ids = [0.8, 0.4, 0.2].flatMap((radius) => [
      ...crowd.spawn(pick(...fields), 8 / radius, { radius, speed: pick(2, 5) }),
    ]);
    for (let round = 0; round < 25; round++) {
      const [some, vector] = [
        ids.filter(() => next() < 0.2),
        (size) => at(size * (next() - 0.5), size * (next() - 0.5)),
      ];
      if (next() < 0.3) crowd.moveTo(some, point());
      else
        crowd.change(
          some,
          pick(
            { field: pick(null, ...fields) },
            { hold: pick(true, false) },
            { velocity: vector(12) },
            { impulse: vector(200) },
          ),
        );
      for (let step = 0; step < 8; step++) {
        crowd.step(pick(1 / 60, 1 / 30, 0.1));
        assert.ok(closest(crowd) >= 0.95, `seed ${seed}: ${closest(crowd)}`);
        const [positions, radii] = [crowd.positions(), crowd.radii()];
        radii.forEach((radius, i) => {
          assert.ok(
            clearance(grid, costs, at(positions[2 * i], positions[2 * i + 1]), 1) > radius - 1e-3,
            `seed ${seed}`,
          );
        });
      }
    }
  }
});

test('solid bodies that start in a heap or in a wall part from it', () => {
  const grid = new Grid(30, 30);
  const crowd = new Crowd(grid, { radius: 0.5, solid: true });
  crowd.spawn(null, new Array(100).fill([15, 15]).flat());
  const [inCorner] = crowd.spawn(null, [0, 0]);
  crowd.step(20);
  assert.ok(closest(crowd) >= 0.95 && clearance(grid, grid.costs(), crowd.get(inCorner), 1) > 0.499);
});

test('a field with a radius leads a body by its centre, through the door that fits', () => {
  for (const solid of [false, true]) {
    const grid = new Grid(30, 30);
    grid.fill(at(15, 0), at(15, 29), 255);
    grid.set(15, 5, 1);
    grid.fill(at(15, 22), at(15, 23), 1);
    const crowd = new Crowd(grid, { radius: 0.9, solid });
    const [id] = crowd.spawn(toward(grid, 26, 5, { radius: 0.9 }), [14, 5.5]);
    const isOut = () => {
      assert.ok(crowd.count === 0 || clearance(grid, grid.costs(), crowd.get(id), 1) > 0.899);
      return crowd.count === 0;
    };
    assert.ok(runUntil(crowd, 20, isOut) < Infinity);
  }
});

/** A wall at x = 15, with a door of `width` cells at y = 4 in which units hold, and a far one at y = 24. */
function heldDoor(width, count, radius = 0.35) {
  const grid = new Grid(32, 30);
  grid.fill(at(15, 0), at(16, 29), 255);
  for (const top of [4, 24]) grid.fill(at(15, top), at(16, top + width - 1), 1);
  const crowd = new Crowd(grid, { radius, solid: true });
  const guards = crowd.spawn(
    null,
    column(16, width).flatMap(({ x, y }) => [x, y + 4.5]),
    { radius: 0.4 },
  );
  crowd.change(guards, { hold: true });
  const walkers = crowd.spawn(null, scatter(count, at(2, 1), at(12, 11), 2 * radius + 0.1));
  return { grid, crowd, guards, walkers };
}

test('solid walkers that find a door held take another, however they were sent', () => {
  const ways = {
    point: ({ crowd, walkers }) => crowd.moveTo(walkers, at(27, 5)),
    field: ({ grid, crowd, walkers }, radius) =>
      crowd.change(walkers, { field: toward(grid, 27, 5, { smooth: true, radius }) }),
    // Each door leads to a goal of its own.
    exits({ grid, crowd, walkers }, radius) {
      grid.fill(at(17, 15), at(31, 15), 255);
      crowd.change(walkers, { field: new FlowField(grid, { goals: [at(19, 5), at(19, 25)], radius }) });
    },
  };
  for (const [name, send] of Object.entries(ways)) {
    for (const [width, count, radius] of [
      [1, 1, 0.35],
      [3, 60, 0.35],
      [2, 3, 0.8],
    ]) {
      const scene = heldDoor(width, count, radius);
      const places = () => Array.from(scene.guards, (id) => scene.crowd.get(id));
      const before = places();
      send(scene, radius);
      const seconds = runUntil(scene.crowd, 90, () => scene.crowd.arrived === count);
      assert.ok(seconds < Infinity, `${name}, width ${width}: ${scene.crowd.arrived} of ${count}`);
      assert.deepEqual(places(), before);
    }
  }
});

test('a walker that has no other way waits at a held door until it is let go', () => {
  for (const byField of [false, true]) {
    const { grid, crowd, guards, walkers } = heldDoor(1, 3);
    grid.set(15, 24, 255);
    if (byField) crowd.change(walkers, { field: toward(grid, 27, 5) });
    else crowd.moveTo(walkers, at(27, 5));
    crowd.step(20);
    assert.equal(crowd.arrived, 0);
    crowd.remove(guards);
    crowd.step(20);
    assert.equal(crowd.arrived, 3);
  }
});

test('held solid bodies work free of each other and of walls, and then stay', () => {
  const grid = new Grid(20, 20);
  const crowd = new Crowd(grid, { radius: 0.5, solid: true });
  const ids = crowd.spawn(null, [...new Array(12).fill([10, 10]).flat(), 0.1, 3, 0.1, 3.4]);
  crowd.change(ids, { hold: true });
  crowd.step(20);
  const places = () => Array.from(ids, (id) => crowd.get(id));
  const before = places();
  assert.ok(closest(crowd) >= 0.95, `${closest(crowd)}`);
  assert.ok(before.every((place) => clearance(grid, grid.costs(), place, 1) > 0.498));
  crowd.change(crowd.spawn(null, [18, 10, 10, 18]), { velocity: at(-6, -1) });
  crowd.step(5);
  assert.deepEqual(places(), before);
});

test('opposing groups do not lock into a zigzag in a long corridor that is a little wider than two lanes', () => {
  for (const seed of [1, 2]) {
    const grid = new Grid(53, 15);
    grid.fill(at(15, 0), at(37, 14), 255);
    grid.fill(at(15, 6), at(37, 7), 1);
    const crowd = new Crowd(grid, { radius: 0.37, solid: true });
    const west = scatter(25, at(1.5, 0.5), at(14.5, 14.5), 0.85, dice(seed));
    const east = west.map((value, i) => (i % 2 ? value : 53 - value));
    crowd.spawn(new FlowField(grid, { goals: column(52, 15) }), west);
    crowd.spawn(new FlowField(grid, { goals: column(0, 15) }), east);
    assert.ok(runUntil(crowd, 400, () => crowd.count === 0) < Infinity, `seed ${seed}`);
  }
});

for (const solid of [false, true]) {
  test(`a squad gets past a held formation whose gaps are narrower than a body (solid: ${solid})`, () => {
    const block = (count, columns, x, y, gap) =>
      Array.from({ length: count }, (_, i) => [x + gap * (i % columns), y + gap * Math.floor(i / columns)]).flat();
    const crowd = new Crowd(new Grid(60, 40), { radius: 0.4, solid });
    crowd.change(crowd.spawn(null, block(64, 8, 25, 15, 1.28)), { hold: true });
    crowd.moveTo(crowd.spawn(null, block(30, 5, 5, 16, 1)), solid ? at(52, 19) : block(30, 5, 50, 16, 1));
    assert.ok(runUntil(crowd, 60, () => crowd.arrived === 30) < Infinity);
  });
}
