// What version 0.1.0 generated and accepted. Saved scenes and released programs depend on it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hullEdges, SphereWorld, solveThomson } from '../../../dist/package/esm/index.js';

/** Changes when any number of the list does, or when two change places. */
const digest = (numbers) => numbers.reduce((sum, value, i) => sum + value * Math.sin(i + 1), 0);

/** A preset, its options, and the digests of its positions, velocities and radii. */
const STARTS = [
  ['collisions', {}, [-14.02143504, -18.58229013, 1.019592847]],
  ['collisions', { count: 400, seed: 7 }, [-123.1572961, 60.70025121, -0.1741863891]],
  ['collisions', { count: 4000, seed: 2 }, [171.9096085, -26.84919887, 2.897459728]],
  ['attraction', {}, [-10.85522256, 3.738961785, 0.9106383971]],
  ['attraction', { count: 900, seed: 3 }, [-9.02645697, 42.54190524, 0.945321018]],
  ['orbits', {}, [0.2593275193, -0.3487486195, 0.8663712533]],
  ['orbits', { count: 300, seed: 5 }, [-1.723652768, 0.08226541621, 0.7976358099]],
  ['repulsion', {}, [-12.20168283, 0.7761273287, -0.05162692424]],
  ['repulsion', { count: 500, seed: 4 }, [-17.33290389, -2.597606415, 0.3650463736]],
  ['repulsion', { count: 40, layout: 'fibonacci' }, [0.4548225937, 0, 0.9491057038]],
  ['repulsion', { count: 20, layout: 'platonic' }, [-14.68979569, 0, 0.4991109422]],
  ['repulsion', { count: 8, layout: 'best' }, [-3.555323976, 0, 0.7715454984]],
  ['repulsion', { count: 32, seed: 2, layout: 'best' }, [-11.82698797, 0, 0.2137196961]],
  ['repulsion', { count: 47, seed: 3, layout: 'best' }, [-20.41453856, 0, 0.9426296841]],
];

test('a seed gives the starting layout that it always gave', () => {
  for (const [preset, options, expected] of STARTS) {
    const world = SphereWorld[preset](options);
    [world.positions(), world.velocities(), world.radii()].map(digest).forEach((found, i) => {
      assert.ok(
        Math.abs(found - expected[i]) < 1e-6,
        `${preset} ${JSON.stringify(options)}: ${found}, not ${expected[i]}`,
      );
    });
    world.free();
  }
});

test('odd arguments that were accepted still are', () => {
  const world = new SphereWorld({
    container: { cube: 5, box: undefined },
    positions: { length: 6, 0: 0, 1: 0, 2: 0, 3: 5, 4: 0, 5: 0 },
    radii: new Int8Array([1, 1]),
    velocities: new Float32Array([1, 0, 0, 7, 0, 0]),
    masses: [2, Number.POSITIVE_INFINITY],
    kinds: [63, -0],
    gravity: Object.create({ x: 0, y: 0, z: 0 }),
    coupling: [],
    drag: undefined,
  });
  assert.deepEqual([...world.velocities()], [1, 0, 0, 0, 0, 0]);
  assert.equal(world.step(0), 0);
  world.change(0, {});
  world.configure(world.physics);
  world.configure({ coupling: Array.from({ length: 64 }, () => new Float32Array(64)) });
  assert.deepEqual(world.physics.coupling[63], Array(64).fill(0));
  assert.equal(world.add({ ...world.get(0), position: { x: -3, y: 0, z: 0 } }), 2);
  assert.equal(new SphereWorld({ container: { sphere: 1 }, positions: [], radii: [] }).step(1), 1);
  assert.deepEqual(Object.keys(solveThomson(2, { seed: 0, starts: undefined })), ['positions', 'energy']);
  assert.deepEqual(hullEdges([]), new Uint32Array());
});
