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

test('a rewound traveller and a copy repeat the trip, with the band and all options', () => {
  for (const [Band, z] of [[ElasticBand], [ElasticBand3d, 0]]) {
    const obstacles = [2, 5, 7].map((x) => ({ ...at(x, -2, z), radius: 0.5 }));
    const bounds = { min: at(-1, -5, z && -5), max: at(11, 5, z && 5) };
    const band = new Band({ start: at(0, 0, z), target: at(10, 0, z), obstacles, clearance: 0.3, bounds });
    const rover = new Traveller(band, { speed: 0.1, topSpeed: 0.15 });
    band.removeObstacle(1);
    for (let frame = 0; frame < 9; frame++) rover.step();
    // This move is still waiting in JavaScript when the snapshots are taken.
    for (const y of [0.01, 0.02]) band.moveObstacle(0, { translation: at(0, y, z) });
    const [saved, savedBand] = [rover.snapshot(), band.snapshot()];
    const trip = (traveller) => {
      traveller.configure({ turnRate: 0.2 });
      traveller.band.configure({ stiffness: 0.3 });
      assert.throws(() => traveller.band.moveObstacle(1, { translation: at(0, 0, z) }), /must name an obstacle/);
      assert.equal(traveller.band.addObstacle(obstacles[1]), 3);
      for (let frame = 1; frame < 60; frame++) {
        for (const id of [0, 2]) traveller.band.moveObstacle(id, { translation: at(0, 0.05 * frame, z) });
        traveller.step();
      }
      return [traveller.position, traveller.heading, traveller.band.path(), traveller.snapshot()];
    };
    const first = trip(rover);
    rover.configure({ topSpeed: 1 });
    band.configure({ clearance: 0, bounds: undefined });
    rover.restore(saved);
    assert.deepEqual(
      [rover.band, band.snapshot(), Band.fromSnapshot(savedBand).snapshot()],
      [band, savedBand, savedBand],
    );
    const copy = Traveller.fromSnapshot(saved);
    assert.ok(copy.band instanceof Band && copy.band !== band);
    assert.deepEqual([trip(rover), trip(copy)], [first, first]);
    assert.throws(() => rover.restore(savedBand), /another class/);
    assert.throws(() => band.restore(saved), /another class/);
    assert.deepEqual(rover.snapshot(), first[3]);
    for (const owner of [copy, copy.band, rover, band]) owner.free();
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
