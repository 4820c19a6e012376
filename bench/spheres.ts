// Hard spheres: radii 0.25 to 0.75, the cube 20% full, a tenth of a radius of travel in a step.

import { jsGrid } from './baselines/sphere-grid.mjs';
import { rapier } from './baselines/sphere-rapier.mjs';
import { DT, makeScene, measure } from './baselines/sphere-scene.mjs';
import { figure, loadPeer, type Motionlab, memoryGrowth, race, table } from './harness.js';

type Scene = ReturnType<typeof makeScene>;

export interface Engine {
  step(): void;
  read(positions: Float64Array, velocities: Float64Array): void;
}

export function ours({ SphereWorld }: Motionlab, { half, x, v, r }: Scene): Engine {
  const world = new SphereWorld({ container: { cube: half }, positions: x, velocities: v, radii: r });
  return {
    step: () => world.step(DT),
    read: (positions, velocities) => [world.positions(positions), world.velocities(velocities)],
  };
}

export function quality(scene: Scene, engine: Engine): string {
  const [positions, velocities] = [scene.x.slice(), scene.v.slice()];
  engine.read(positions, velocities);
  const { ke, overlap } = measure(scene, positions, velocities);
  return `overlap ${figure(overlap)} radii, energy change ${figure(ke / measure(scene, scene.x, scene.v).ke - 1)}`;
}

function bytesForEach({ half, x, v, r }: Scene): number {
  const options = { container: { cube: half }, positions: [...x], velocities: [...v], radii: [...r] };
  const run = ({ SphereWorld }: Motionlab, given: typeof options): void => {
    const world = new SphereWorld(given);
    for (let i = 0; i < 400; i++) world.step(1 / 60);
    world.positions();
  };
  return memoryGrowth(run, options) / r.length;
}

export async function run(motionlab: Motionlab): Promise<void> {
  const row = table('Hard spheres');
  const [scene, large] = [makeScene(10_000), makeScene(100_000)];
  const engines = {
    exact: ours(motionlab, scene),
    large: ours(motionlab, large),
    grid: jsGrid(scene),
    peer: await rapier(loadPeer('@dimforge/rapier3d-simd-compat'), scene),
  };
  const { exact, grid, peer } = engines;
  const rivals = { exact: exact.step, grid: grid.step, peer: peer.step, large: engines.large.step };
  const times = race({ ...rivals, largeGrid: jsGrid(large).step }, 9, 20);
  row({
    work: 'A step of 10,000',
    measured: `${figure(times.exact)} ms; ${quality(scene, exact)}`,
  });
  row({
    work: '… against the JavaScript grid',
    measured: `${figure(times.exact / times.grid)}× its ${figure(times.grid)} ms; it has ${quality(scene, grid)}`,
  });
  row({
    work: '… against Rapier SIMD',
    measured: `${figure(times.peer / times.exact)}× faster than its ${figure(times.peer)} ms; it has ${quality(scene, peer)}`,
  });
  const scaling = times.large / 10 / times.exact;
  row({
    work: 'A step of 100,000',
    measured: `${figure(times.large)} ms, ${figure(scaling)}× the time for each sphere; ${quality(large, engines.large)}`,
  });
  row({
    work: '… against the JavaScript grid',
    measured: `${figure(times.large / times.largeGrid)}× its ${figure(times.largeGrid)} ms`,
    target: '1×',
    met: times.large <= times.largeGrid,
  });
  const bytes = bytesForEach(large);
  row({
    work: 'Peak memory of 100,000',
    measured: `${figure(bytes)} bytes a sphere`,
  });
}
