// What version 0.1.0 of the chain and the bands accepted and gave. The numbers were recorded from that build.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ElasticBand, ElasticBand3d, ElasticPathfinder } from '../../../dist/package/esm/index.js';

const at = (x, y, z) => (z === undefined ? { x, y } : { x, y, z });
const FLAT = { start: at(0, 0), target: at(10, 0) };
const SOLID = { start: at(0, 0, 0), target: at(10, 0, 0) };

function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

test('a chain starts evenly spread, and moves as it did', () => {
  const chain = new ElasticPathfinder({ numParticles: 4, forceFrom: 'surface' });
  chain.init(at(0, 0), at(300, 30), [at(140, 0), { x: 200, y: 60, radius: 20 }]);
  assert.deepEqual(chain.getPath(), [at(0, 0), at(100, 10), at(200, 20), at(300, 30)]);
  for (let i = 0; i < 20; i++) chain.step();
  const [, first, second] = chain.getPath();
  const recorded = [94.57869230926804, 3.984638325375412, 199.05733141306993, 9.05397838791628];
  for (const [i, value] of [first.x, first.y, second.x, second.y].entries()) assertNear(value, recorded[i], 1e-9);
});

test('bands start on the same routes, and come to rest at the same lengths', () => {
  const circles = [
    { x: 3, y: 0.25, radius: 1 },
    { x: 6, y: -0.5, radius: 1.5 },
  ];
  for (const [obstacles, route, settled] of [
    [circles, 10.553334, 10.836478],
    [[{ polygon: [at(4, -2), at(6, -1), at(5, 3)] }], 10.962076, 11.215104],
    [[{ wall: [at(5, -4), at(5, 1), at(7, 1)], thickness: 0.5 }], 10.548682, 10.812451],
  ]) {
    const band = new ElasticBand({ ...FLAT, obstacles, clearance: 0.2 });
    assertNear(band.length, route, 1e-5);
    assert.deepEqual([band.settle(), band.repulsionRadius], ['settled', 0.6]);
    assertNear(band.length, settled, 1e-3);
  }
  const rail = new ElasticBand3d({ ...SOLID, obstacles: [{ min: at(4, -1, -2), max: at(5, 2, 1.5) }] });
  rail.settle();
  assertNear(rail.length, 10.704635, 1e-3);
});

test('odd but accepted arguments still are', () => {
  // Points and obstacles may be a game's own objects, with other fields and with getters.
  class Rock {
    name = 'rock';
    get x() {
      return 5;
    }
    get y() {
      return 0;
    }
    radius = 1;
  }
  const band = new ElasticBand({ start: at(0, 0, 7), target: at(10, 0, 7), obstacles: [new Rock()], numParticles: 2 });
  assert.ok(band.length > 10.2 && band.count >= 16);
  band.configure({ stiffness: 0, damping: 1, repulsionRadius: 0, bounds: undefined });
  band.configure({ stiffness: undefined, damping: undefined, repulsionRadius: undefined });
  assert.deepEqual([band.step(0), band.step(1e15), band.repulsionRadius], ['settling', 'settled', 0.6]);
  band.update({});
  band.update({ start: undefined, obstacles: undefined });
  assert.deepEqual([band.status, band.pointAt(-1e300), band.cuts([])], ['settled', at(0, 0), []]);
  band.update({ obstacles: [{ polygon: [at(5, 5), at(5, 5), at(5, 5)] }, { wall: [at(5, 6), at(5, 6)] }] });
  band.moveObstacle(-0, { translation: at(0, 1, 'ignored'), rotation: undefined });
  assert.equal(band.settle(), 'settled');

  const sheet = { vertices: { ...[5, -1, -1, 5, 1, -1, 5, 0, 1], length: 9 }, triangles: Uint8Array.of(0, 1, 2) };
  const rail = new ElasticBand3d({ ...SOLID, obstacles: [sheet] });
  assert.ok(rail.length > 10.01);
  rail.moveObstacle(0, { translation: at(0, 0, 0), rotation: Float32Array.of(0, 0, 3, 3) });
  rail.reset();
  assertNear(rail.length, 10, 1e-9);
});
