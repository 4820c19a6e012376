// Piles of rough spheres, beside Rapier: a lattice is dropped into a box, settles, and is then stirred.

import { walls } from './baselines/sphere-rapier.mjs';
import { DT, measure, rng } from './baselines/sphere-scene.mjs';
import { figure, loadPeer, type Motionlab, memoryGrowth, table, time } from './harness.js';

type World = InstanceType<Motionlab['SphereWorld']>;
type Options = ConstructorParameters<Motionlab['SphereWorld']>[0] & { container: { cube: number } };
// biome-ignore lint/suspicious/noExplicitAny: Rapier is installed only for the benchmarks, so its types may be absent.
type Rapier = any;

const RADIUS = 0.25;
const [FRICTION, RESTITUTION, GRAVITY] = [0.5, 0.3, { x: 0, y: 0, z: -9.8 }];
/** The steps that are timed: the fall, the collapse, and the settling, during which neither engine sleeps. */
const STEPS = 180;
/** The steps after which a pile is taken to be at rest. */
const SETTLED = 900;

function lattice(count: number): Options {
  const [random, side, spacing] = [rng(1), Math.ceil(Math.cbrt(count)), 2.3 * RADIUS];
  const half = (side * spacing) / 2;
  const positions = Array.from({ length: 3 * count }, (_, at) => {
    const cell = Math.floor(Math.floor(at / 3) / side ** (at % 3)) % side;
    return (cell + 0.5) * spacing - half + 0.2 * RADIUS * (random() - 0.5);
  });
  const laws = { gravity: GRAVITY, friction: FRICTION, restitution: RESTITUTION, wallRestitution: RESTITUTION };
  return { container: { cube: half }, positions, radii: Array(count).fill(RADIUS), ...laws };
}

/** Rapier's own defaults, with the same materials. */
function inRapier(
  R: Rapier,
  { container, positions, radii }: Options,
): { step(): void; positions(): Float64Array; free(): void } {
  const world = new R.World(GRAVITY);
  world.timestep = DT;
  const rough = (shape: Rapier): Rapier => shape.setRestitution(RESTITUTION).setFriction(FRICTION);
  for (const { pos, ext } of walls(container.cube))
    world.createCollider(rough(R.ColliderDesc.cuboid(...ext).setTranslation(...pos)));
  const bodies = Array.from(radii, (radius, i) => {
    const place = R.RigidBodyDesc.dynamic().setTranslation(
      positions[3 * i],
      positions[3 * i + 1],
      positions[3 * i + 2],
    );
    const body = world.createRigidBody(place);
    world.createCollider(rough(R.ColliderDesc.ball(radius)), body);
    return body;
  });
  return {
    step: () => world.step(),
    positions: () => Float64Array.from(bodies.flatMap((body) => Object.values<number>(body.translation()))),
    free: () => world.free(),
  };
}

function overlap({ container, radii }: Options, positions: Float64Array): number {
  return measure({ n: radii.length, r: radii, m: radii, half: container.cube }, positions, positions).overlap;
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** The mean time of a step while an upright blade, half as wide as the box, turns at a radian a second. */
function stirring(world: World, half: number): number {
  const blade = world.addScenery({
    min: { x: -half / 2, y: -RADIUS, z: -half },
    max: { x: half / 2, y: RADIUS, z: half },
  });
  let angle = 0;
  const step = (): void => {
    angle += DT;
    world.moveScenery(blade, {
      translation: { x: 0, y: 0, z: 0 },
      rotation: [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)],
    });
    world.step(DT);
  };
  time(step, 90);
  return time(step, 90);
}

export async function run(motionlab: Motionlab, options: Record<string, string | undefined>): Promise<void> {
  const row = table('Piles');
  const R: Rapier = loadPeer('@dimforge/rapier3d-simd-compat');
  await R.init();
  for (const count of options.count ? [Number(options.count)] : [2000, 20_000]) {
    const scene = lattice(count);
    const [world, peer] = [new motionlab.SphereWorld(scene), inRapier(R, scene)];
    const [ours, theirs, deepest]: number[][] = [[], [], [0, 0]];
    for (let step = 0; step < STEPS; step++) {
      ours.push(time(() => world.step(DT)));
      theirs.push(time(peer.step));
      deepest[0] = Math.max(deepest[0], world.maxOverlap);
      if (step % 20 === 19) deepest[1] = Math.max(deepest[1], overlap(scene, peer.positions()));
    }
    peer.free();
    const moving = mean(ours);
    row({
      work: `A step of a collapsing pile of ${figure(count)}`,
      measured: `${figure(moving)} ms, at worst ${figure(Math.max(...ours))}; overlap ${figure(deepest[0])} radii`,
      target: 'Overlap under 0.01',
      met: deepest[0] < 0.01,
    });
    row({
      work: '… against Rapier SIMD',
      measured: `${figure(mean(theirs) / moving)}× faster than its ${figure(mean(theirs))} ms; it has overlap ${figure(deepest[1])} radii`,
      target: '2× faster',
      met: mean(theirs) >= 2 * moving,
    });
    time(() => world.step(DT), SETTLED - STEPS);
    const resting = time(() => world.step(DT), 120);
    row({
      work: '… at rest, after 15 s',
      measured: `${figure(resting)} ms, ${figure(resting / moving)}× the collapsing pile`,
      target: '0.1×',
      met: resting <= 0.1 * moving,
    });
    const stirred = stirring(world, scene.container.cube);
    row({
      work: '… stirred',
      measured: `${figure(stirred)} ms, ${figure(stirred / moving)}× the collapsing pile`,
      target: '2×',
      met: stirred <= 2 * moving,
    });
    world.free();
    const settle = ({ SphereWorld }: Motionlab, given: Options): void => {
      const pile = new SphereWorld(given);
      for (let step = 0; step < 150; step++) pile.step(1 / 60);
    };
    // In a small pile, the memory's fixed costs would hide those of the spheres.
    if (count < 10_000) continue;
    const bytes = memoryGrowth(settle, scene) / count;
    row({ work: '… peak memory', measured: `${figure(bytes)} bytes a sphere`, target: '600', met: bytes <= 600 });
  }
}
