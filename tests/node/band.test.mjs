// ElasticBand against recorded shortest lengths and plain geometry.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ElasticBand } from '../../dist/package/esm/index.js';
import { at, distance, lengthOf, posed, random, room } from './band/geometry.mjs';

const scenes = JSON.parse(readFileSync(new URL('../../data/elastic-scenes.json', import.meta.url)));
const across = (obstacles, options) => new ElasticBand({ start: at(0, 0), target: at(800, 0), obstacles, ...options });
const circle = (x, y, radius) => ({ x, y, radius });
const TAUT = { repulsionStrength: 0 };

function assertNearlyShortest(band, shortest) {
  assert.equal(band.settle(), 'settled');
  const ratio = lengthOf(band.path()) / shortest;
  assert.ok(ratio >= 1 - 1e-9 && ratio <= 1.01, `${ratio} times the shortest`);
}

test('each recorded scene gets the right verdict and a short, clear path that lies still', () => {
  const [ratios, rooms] = [[], []];
  for (const { start, target, obstacles, shortest } of scenes) {
    for (const options of [TAUT, {}]) {
      const band = new ElasticBand({ start, target, obstacles, ...options });
      if (shortest === null) {
        assert.deepEqual([band.settle(), band.path(), band.length, band.pointAt(0)], ['no-path', [], 0, null]);
        continue;
      }
      for (const count of [0, 1, 9, 590]) {
        band.step(count);
        assert.ok(room(band.path(), obstacles) > 0);
      }
      const path = band.path();
      assert.deepEqual([band.status, path[0], path.at(-1)], ['settled', start, target]);
      band.update({ start, target, obstacles });
      assert.deepEqual([band.step(50), band.path()], ['settled', path]);
      if (options === TAUT) assertNearlyShortest(band, shortest);
      else {
        ratios.push(lengthOf(path) / shortest);
        rooms.push(room(path, obstacles));
      }
      band.free();
    }
  }
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
  assert.ok(median(ratios) <= 1.08 && median(rooms) > 10, `${median(ratios)}, ${median(rooms)}`);
});

test('metres work as well as pixels', () => {
  const [pixels, metres] = [1, 0.01].map((unit) => {
    const band = across([circle(400 * unit, 20 * unit, 90 * unit)], { target: at(800 * unit, 0) });
    band.settle();
    return band.length / unit;
  });
  assert.ok(Math.abs(metres / pixels - 1) < 1e-3);
});

test('a circle that jiggles on the straight line is passed on one side', () => {
  const band = across([circle(400, 0, 60)]);
  const sides = new Set();
  for (let frame = 0; frame < 600; frame++) {
    band.moveObstacle(0, { translation: at(0, frame % 2 ? 1 : -1) });
    band.step();
    sides.add(Math.sign(band.pointAt(0.5).y));
  }
  assert.equal(sides.size, 1);
});

test('a wall without thickness is never crossed, even when it jumps over the band', () => {
  const wall = { wall: [at(0, -150), at(0, 150)] };
  const band = across([], { ...TAUT, numParticles: 2 });
  const id = band.addObstacle(wall);
  for (const translation of [at(400, 0), at(401, 400), at(130, -20), at(700, -149), at(400, 0)]) {
    band.moveObstacle(id, { translation });
    for (let i = 0; i < 20; i++, band.step()) assert.ok(room(band.path(), [posed(wall, { translation })]) > 0);
  }
  assertNearlyShortest(band, 2 * Math.hypot(400, 150));
});

test('a circle dragged twice round an end does not wind the band up', () => {
  const band = across([circle(0, 0, 30)], TAUT);
  for (let frame = 0; frame <= 480; frame++) {
    const angle = Math.PI / 2 + (frame * Math.PI) / 120;
    band.moveObstacle(0, { translation: at(80 * Math.cos(angle), 80 * Math.sin(angle)) });
    band.step();
    assert.ok(band.length > 0 && band.length < 1.3 * 800);
  }
  assertNearlyShortest(band, 800);
});

test('100 small circles, and 10,000, are crossed nearly straight', () => {
  for (const count of [100, 10_000]) {
    const next = random(count);
    const circles = Array.from({ length: count }, () => circle(next(20, 780), next(-300, 300), 120 / count ** 0.5));
    const band = across(circles, TAUT);
    assert.equal(band.settle(), 'settled');
    assert.ok(band.length < 1.03 * 800 && room(band.path(), circles) > 0);
  }
});

test('a blocked end and an enclosed target are reported at once, and the band recovers', () => {
  const band = across([circle(49.999, 0, 50)]);
  assert.deepEqual([band.status, band.step(), band.positions().length], ['start-blocked', 'start-blocked', 0]);
  band.update({ start: at(-0.002, 0) });
  assert.equal(band.settle(), 'settled');
  const square = [at(700, -90), at(900, -90), at(900, 90), at(700, 90)];
  const solid = band.addObstacle({ polygon: square });
  assert.deepEqual([band.status, band.tangentAt(0.5)], ['target-blocked', null]);
  band.removeObstacle(solid);
  const fence = band.addObstacle({ wall: [...square, square[0]] });
  assert.deepEqual([band.status, solid, fence], ['no-path', 1, 2]);
  assert.equal(band.gaveUp, false);
  band.moveObstacle(fence, { translation: at(0, 200) });
  assert.equal(band.settle(), 'settled');
});

test('it leaves a concave polygon by the shortest way', () => {
  const corners = [-100, -100, 100, -100, 100, 100, -100, 100, -100, 80, 80, 80, 80, -80, -100, -80];
  const polygon = Array.from({ length: 8 }, (_, i) => at(corners[2 * i], corners[2 * i + 1]));
  assertNearlyShortest(across([{ polygon }], TAUT), Math.hypot(100, 80) + 20 + 200 + Math.hypot(700, 100));
});

test('a gap is open exactly when the traveller fits, and the bounds hold it in', () => {
  const walls = [{ wall: [at(400, -150), at(400, 60)] }, { wall: [at(400, 100), at(400, 150)], thickness: 10 }];
  const band = across(walls, { clearance: 17.4, bounds: { min: at(-50, -150), max: at(850, 150) } });
  assert.equal(band.settle(), 'settled');
  assert.ok(room(band.path(), walls) > 17.4);
  band.configure({ clearance: 17.6 });
  assert.equal(band.status, 'no-path');
  band.configure({ bounds: undefined });
  assert.equal(band.settle(), 'settled');
  assert.ok(room(band.path(), walls) > 17.6);
});

test('no segment comes within the clearance, however things move, jump, come and go', () => {
  for (let seed = 1; seed <= 12; seed++) {
    const next = random(seed);
    const near = () => at(next(-70, 70), next(-70, 70));
    const anywhere = () => at(next(0, 800), next(-250, 250));
    const shapes = [
      () => circle(0, 0, next(5, 60)),
      () => ({ polygon: [near(), near(), near(), near(), near()] }),
      () => ({ wall: [near(), near(), near()], thickness: seed % 3 }),
    ];
    const clearance = seed % 2 ? 0 : 6;
    const band = across([], { clearance });
    const [things, ends] = [new Map(), { start: at(0, 0), target: at(800, 0) }];
    let withPath = 0;
    for (let frame = 0; frame < 150; frame++) {
      while (things.size < 9) {
        const shape = shapes[Math.floor(next(0, 3))]();
        things.set(band.addObstacle(shape), { shape, pose: { translation: anywhere() } });
      }
      for (const [id, { pose }] of things) {
        const { x, y } = pose.translation;
        pose.translation = next() < 0.02 ? anywhere() : at(x + next(-6, 6), y + next(-6, 6));
        if (id % 2) pose.rotation = frame / 20;
        band.moveObstacle(id, pose);
        if (next() < 0.005 && things.delete(id)) band.removeObstacle(id);
      }
      if (next() < 0.1) band.update(Object.assign(ends, { [next() < 0.5 ? 'start' : 'target']: anywhere() }));
      const obstacles = [...things.values()].map(({ shape, pose }) => posed(shape, pose));
      const blocked = ['start', 'target'].find((end) => room([ends[end], ends[end]], obstacles) <= clearance);
      for (const count of [0, 1]) {
        const status = band.step(count);
        assert.equal(status.endsWith('blocked') && status, blocked ? `${blocked}-blocked` : false);
        assert.ok(room(band.path(), obstacles) > clearance, `seed ${seed}, frame ${frame}`);
      }
      withPath += band.count > 0;
    }
    assert.ok(withPath > 50);
  }
});

test('many moves between two steps come to the same as a new list', () => {
  const next = random(4);
  const circles = Array.from({ length: 300 }, () => circle(next(50, 750), next(-200, 200), 5));
  const [moved, listed] = [across(circles), across(circles)];
  for (let frame = 1; frame <= 30; frame++) {
    const poses = circles.map((_, id) => ({ translation: at(0, frame * ((id % 3) - 1)) }));
    for (const [id, pose] of poses.entries()) moved.moveObstacle(id, pose);
    listed.update({ obstacles: circles.map((shape, id) => posed(shape, poses[id])) });
    assert.deepEqual([moved.step(), moved.path()], [listed.step(), listed.path()]);
  }
});

test('the queries agree with the path', () => {
  const band = across([circle(300, 10, 80)], { numParticles: 64 });
  assert.equal(band.settle(3), 'settling');
  band.settle();
  const path = band.path();
  const flat = path.flatMap(({ x, y }) => [x, y]);
  assert.ok(path.length >= 64 && band.count === path.length && Math.abs(band.length - lengthOf(path)) < 1e-9);
  assert.deepEqual(band.positions(), Float64Array.from(flat));
  const out = new Float32Array(flat.length + 2).fill(7);
  assert.equal(band.positions(out), out);
  assert.deepEqual(out, Float32Array.from([...flat, 7, 7]));

  const t = lengthOf(path.slice(0, 21)) / band.length;
  assert.ok(distance(band.pointAt(t), path[20]) < 1e-9);
  assert.deepEqual([band.pointAt(-1), band.pointAt(2)], [at(0, 0), at(800, 0)]);
  const [tangent, chord] = [band.tangentAt(t), distance(path[19], path[21])];
  assert.ok(distance(at(path[19].x + chord * tangent.x, path[19].y + chord * tangent.y), path[21]) < 0.02 * chord);

  const forces = band.forces();
  const size = (vector) => distance(vector, at(0, 0));
  const most = Math.max(...forces.map(({ repulsion }) => size(repulsion)));
  assert.ok(forces.length === path.length && most > 0.01);
  for (const { spring, repulsion } of forces) assert.ok(distance(spring, at(-repulsion.x, -repulsion.y)) < 0.05 * most);

  const [cut, ...others] = band.cuts([at(0, 0), at(100, 10), at(800, 10)], 5);
  assert.deepEqual([cut.segment, others, band.cuts(path)], [1, [], []]);
  assert.ok(distance(cut.from, at(215, 10)) < 1e-6 && distance(cut.to, at(385, 10)) < 1e-6);
});

test('obstacles are found near a point and on a ray, whatever the clearance', () => {
  const square = { polygon: [at(300, -50), at(400, -50), at(400, 50), at(300, 50)] };
  const band = across([square, circle(500, 0, 20), { wall: [at(600, -50), at(600, 50)] }], { clearance: 7 });
  const rounded = (hit) => hit && [hit.id, Math.round(1e4 * hit.distance) / 1e4];
  assert.deepEqual(band.obstaclesNear(at(460, 0), 100).map(rounded), [
    [1, 20],
    [0, 60],
  ]);
  assert.deepEqual([band.obstaclesNear(at(350, 0)).map(rounded), band.obstaclesNear(at(403, 0))], [[[0, 0]], []]);
  const rays = [at(0, 0), at(350, 0), at(450, 0), at(450, 25), at(450, 55)].map((from) => band.raycast(from, at(9, 0)));
  assert.deepEqual(rays.map(rounded), [[0, 300], [0, 0], [1, 30], [2, 150], null]);
});

test('every small maze of walls that end on the bounds is solved, without clearance too', () => {
  const next = random(3);
  for (let round = 0; round < 600; round++) {
    // Kruskal's method: a wall stays only where the cells beside it are joined already.
    const sets = Array.from({ length: 25 }, (_, cell) => cell);
    const root = (cell) => (sets[cell] === cell ? cell : root(sets[cell]));
    const pairs = sets.flatMap((cell) =>
      [cell % 5 < 4 ? [[cell, cell + 1]] : [], cell < 20 ? [[cell, cell + 5]] : []].flat(),
    );
    const obstacles = [];
    for (const [, a, b] of pairs.map((pair) => [next(), ...pair]).sort((p, q) => p[0] - q[0])) {
      const [x, y] = [(a % 5) + 1, Math.floor(a / 5) + 1];
      if (root(a) !== root(b)) sets[root(a)] = root(b);
      else obstacles.push({ wall: [b === a + 1 ? at(x, y - 1) : at(x - 1, y), at(x, y)] });
    }
    const bounds = { min: at(0, 0), max: at(5, 5) };
    const band = new ElasticBand({ start: at(0.5, 0.5), target: at(4.5, 4.5), obstacles, bounds });
    assert.equal(band.status, 'settling', `maze ${round}`);
    band.addObstacle({ wall: [at(2.5, 0), at(2.5, 5)] });
    assert.deepEqual([band.status, band.gaveUp], ['no-path', false], `maze ${round}`);
    band.free();
  }
});
