// A whole step of equal charges scattered in a cube, against the baseline's force sum alone.

import type { SpherePhysics, SphereWorld } from '../www/entries/index.js';
import { coulomb } from './baselines/coulomb.mjs';
import { rng } from './baselines/sphere-scene.mjs';
import { figure, type Motionlab, race, table } from './harness.js';

const CASES = [
  { count: 4000, forces: 'exact', name: 'all pairs in f64', rounds: 15 },
  { count: 4000, forces: 'fast', name: 'all pairs in f32', rounds: 15 },
  { count: 40_000, forces: 'tree', name: 'the tree', rounds: 3 },
] as const;

export function charges(motionlab: Motionlab, count: number, forces: SpherePhysics['forces']): SphereWorld {
  const random = rng(1);
  return new motionlab.SphereWorld({
    container: { cube: 21 },
    positions: Array.from({ length: 3 * count }, () => 40 * random() - 20),
    radii: new Float64Array(count).fill(0.05),
    masses: new Float64Array(count).fill(1),
    coupling: [[0.1]],
    forces,
  });
}

/** As the baseline takes them: a position, then room for a force. */
export function pack(world: SphereWorld): Float64Array {
  const positions = world.positions();
  return Float64Array.from({ length: 6 * world.count }, (_, i) => positions[3 * Math.floor(i / 6) + (i % 3)]);
}

/** The rms error of the forces in a world at rest, where a tiny step leaves each velocity as the force times that step. */
export function forceError(world: SphereWorld): number {
  const packed = pack(world);
  world.step(1e-9);
  coulomb(world.count, packed);
  let [error, size] = [0, 0];
  world.velocities().forEach((velocity, i) => {
    const expected = packed[6 * Math.floor(i / 3) + 3 + (i % 3)];
    error += (velocity / 1e-10 - expected) ** 2;
    size += expected ** 2;
  });
  return Math.sqrt(error / size);
}

export function run(motionlab: Motionlab): void {
  const row = table('Forces between spheres');
  for (const { count, forces, name, rounds } of CASES) {
    const world = charges(motionlab, count, forces);
    const [packed, error] = [pack(world), forceError(world)];
    const { ours, baseline } = race({ ours: () => world.step(1 / 60), baseline: () => coulomb(count, packed) }, rounds);
    row({
      work: `${figure(count)} charges, ${name}`,
      measured: `${figure(ours)} ms, ${figure(baseline / ours)}× faster than ${figure(baseline)} ms; rms error ${figure(error)}`,
    });
    world.free();
  }
}
