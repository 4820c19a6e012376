// The traveller through the package. crates/elastic/tests/band/traveller.rs has the 1,000 seeded trips.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ElasticBand, ElasticBand3d, Traveller } from '../../dist/package/esm/index.js';
import { assertRefused } from '../support/errors.mjs';
import { at, distance } from './band/geometry.mjs';

test('it lets a cart pass that would have hit it, in the plane and in space', () => {
  for (const [Band, z] of [[ElasticBand], [ElasticBand3d, 0]]) {
    const obstacles = [{ ...at(5, -4, z), radius: 1 }];
    const band = new Band({
      start: at(0, 0, z),
      target: at(10, 0, z),
      obstacles,
      clearance: 0.3,
      repulsionStrength: 0,
    });
    const [rover, seen] = [new Traveller(band, { speed: 0.1 }), new Set()];
    assert.deepEqual([rover.position, rover.heading, rover.band], [at(0, 0, z), at(1, 0, z), band]);
    for (let frame = 1; frame <= 250; frame++) {
      const [from, cart] = [rover.position, at(5, 0.08 * frame - 4, z)];
      band.moveObstacle(0, { translation: at(0, 0.08 * frame, z) });
      seen.add(rover.step());
      assert.ok(Math.min(distance(from, cart), distance(rover.position, cart)) > 1.3);
      assert.ok(Math.abs(distance(from, rover.position) - distance(rover.velocity, at(0, 0))) < 1e-12);
      assert.deepEqual(band.path()[0], rover.position);
    }
    assert.deepEqual([rover.status, rover.position, seen.has('touched')], ['arrived', band.target, false]);
  }
});

test('its options can be changed, and bad ones are refused by name', () => {
  const band = new ElasticBand({ start: at(0, 0), target: at(10, 0) });
  const rover = new Traveller(band, { speed: 1, topSpeed: 2 });
  assertRefused(() => rover.configure({ speed: 3 }), 'topSpeed');
  rover.configure({ speed: 3, topSpeed: undefined });
  assert.equal(rover.step(), 'moving');
  assert.ok(distance(rover.position, at(3, 0)) < 1e-9);
  assertRefused(() => new Traveller(band, {}), 'speed');
  assertRefused(() => new Traveller(band, { speed: 1, turnRate: -1 }), 'turnRate');
  assertRefused(() => new Traveller({}, { speed: 1 }), 'band');
  band.free();
  assertRefused(() => rover.step(), 'This band', 'freed');
});

test('no step cuts the tip of a wall, and it does not turn back there', () => {
  for (const [clearance, speed] of [
    [0, 0.1],
    [0.05, 0.5],
  ]) {
    for (let k = 0; k < 10; k++) {
      const tip = 3 + 0.137 * k;
      const obstacles = [{ wall: [at(1, -20), at(1, tip)] }];
      const band = new ElasticBand({
        start: at(0, 0),
        target: at(2, 0),
        obstacles,
        clearance,
        repulsionStrength: 4000 * (k % 2),
      });
      const rover = new Traveller(band, { speed });
      for (let steps = 0; rover.status !== 'arrived'; steps++) {
        const from = rover.position;
        rover.step();
        assert.deepEqual(band.cuts([from, rover.position], clearance), []);
        assert.ok(steps < (2.2 * Math.hypot(1, tip)) / speed + 10, `wall ${k}`);
      }
    }
  }
});

test('it reads velocities from a list whose length keeps changing', () => {
  for (let lead = 3; lead < 5; lead += 0.2) {
    const list = (frame) => [
      { ...at(5, 0.08 * frame - lead), radius: 1 },
      ...(frame % 2 ? [{ ...at(50, 50), radius: 1 }] : []),
    ];
    const band = new ElasticBand({ start: at(0, 0), target: at(10, 0), obstacles: list(0), clearance: 0.3 });
    const rover = new Traveller(band, { speed: 0.1, topSpeed: 0.15 });
    for (let frame = 1; frame <= 200; frame++) {
      band.update({ obstacles: list(frame) });
      assert.notEqual(rover.step(), 'touched');
    }
    assert.equal(rover.status, 'arrived');
  }
});
