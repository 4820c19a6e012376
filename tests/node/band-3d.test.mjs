// ElasticBand3d against lengths and distances that are known from geometry.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ElasticBand3d } from '../../dist/package/esm/index.js';
import { at, boxMesh, distance, lengthOf, random, room } from './band/geometry.mjs';

const across = (obstacles, options) =>
  new ElasticBand3d({ start: at(-5, 0, 0), target: at(5, 0, 0), obstacles, ...options });
const box = (x, y, z) => ({ min: at(-x, -y, -z), max: at(x, y, z) });

test('a taut band takes a great circle round a sphere', () => {
  const band = across([{ ...at(0, 0, 0), radius: 1.5 }], { clearance: 0.5, repulsionStrength: 0 });
  assert.equal(band.settle(), 'settled');
  const ratio = lengthOf(band.path()) / (2 * Math.sqrt(21) + 4 * Math.asin(2 / 5));
  assert.ok(ratio >= 1 && ratio <= 1.01, `${ratio}`);
  assert.deepEqual(
    [...band.positions()],
    band.path().flatMap(({ x, y, z }) => [x, y, z]),
  );
});

test('a box and its mesh are both passed over the nearest edge', () => {
  const slab = box(1, 4, 1);
  const { vertices, triangles } = boxMesh(slab);
  const typed = { vertices: Float32Array.from(vertices), triangles: Uint16Array.from(triangles) };
  for (const obstacle of [slab, { vertices, triangles }, typed]) {
    const band = across([obstacle], { repulsionStrength: 0 });
    assert.equal(band.settle(), 'settled');
    assert.ok(room(band.path(), [slab]) > 0 && band.length <= 1.01 * (2 + 2 * Math.hypot(4, 1)));
  }
});

test('a closed mesh is solid, and a sheet across the room leaves no path', () => {
  const band = across([boxMesh({ min: at(4, -1, -1), max: at(6, 1, 1) })], { bounds: box(7, 2, 2) });
  assert.equal(band.status, 'target-blocked');
  const sheet = { vertices: [0, -9, -3, 0, 9, -3, 0, 0, 9], triangles: [0, 1, 2] };
  band.update({ obstacles: [sheet] });
  assert.deepEqual([band.status, band.pointAt(0.5)], ['no-path', null]);
  band.moveObstacle(0, { translation: at(0, 0, 2.5) });
  assert.equal(band.settle(), 'settled');
  assert.ok(band.pointAt(0.5).z < -0.5 && band.path().every(({ z }) => z >= -2));
});

test('the clearance holds among moving spheres, a turning box and a turning mesh', () => {
  const [next, bar, clearance] = [random(2), box(0.3, 2.5, 0.4), 0.2];
  const spheres = Array.from({ length: 6 }, () => ({ ...at(next(-3, 3), next(-1, 1), next(-1, 1)), radius: 0.6 }));
  const band = across([bar, boxMesh(bar), ...spheres], { clearance });
  for (let frame = 0; frame < 100; frame++) {
    const [angle, shift] = [frame / 15, at(0, Math.sin(frame / 9), frame % 40 < 20 ? 0 : 0.7)];
    const rotation = [Math.sin(angle / 2), 0, 0, Math.cos(angle / 2)];
    const places = [-2, 2];
    for (const [id, x] of places.entries()) band.moveObstacle(id, { translation: at(x, 0.5, 0), rotation });
    for (const id of spheres.keys()) band.moveObstacle(id + 2, { translation: shift });
    assert.equal(band.step(frame % 2), 'settling');

    const [path, cos, sin] = [band.path(), Math.cos(angle), Math.sin(angle)];
    for (const place of places) {
      const seen = path.map(({ x, y, z }) => at(x - place, cos * (y - 0.5) + sin * z, cos * z - sin * (y - 0.5)));
      assert.ok(room(seen, [bar]) > clearance, `frame ${frame}`);
    }
    const shifted = path.map(({ x, y, z }) => at(x, y - shift.y, z - shift.z));
    assert.ok(room(shifted, spheres) > clearance, `frame ${frame}`);
  }
  assert.equal(band.settle(), 'settled');
});

test('it takes 10,000 obstacles', () => {
  const next = random(9);
  const spheres = Array.from({ length: 10_000 }, () => ({
    ...at(next(-4, 4), next(-4, 4), next(-4, 4)),
    radius: 0.06,
  }));
  const band = across(spheres);
  band.step(20);
  assert.ok(band.length >= 10 && band.length < 11 && room(band.path(), spheres) > 0);
});

test('the tangent turns smoothly enough for a camera, and keeps to the path', () => {
  const obstacles = [box(0.3, 1, 1), { ...at(2.5, 0.9, 0.9), radius: 1 }, { ...at(-2.5, 0.5, -0.5), radius: 0.8 }];
  for (const repulsionStrength of [0, 4000]) {
    const band = across(obstacles, { clearance: 0.3, repulsionStrength });
    band.settle();
    for (let i = 1; i <= 1000; i++) {
      const [before, now] = [i - 1, i].map((step) => band.tangentAt(step / 1000));
      assert.ok(distance(before, now) < Math.PI / 180, `a jump at ${i}`);
      const [from, to] = [i - 1, i].map((step) => band.pointAt(step / 1000));
      const along = (to.x - from.x) * now.x + (to.y - from.y) * now.y + (to.z - from.z) * now.z;
      assert.ok(along > 0.97 * distance(from, to));
    }
  }
});
