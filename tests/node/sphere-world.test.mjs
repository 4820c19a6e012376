// The physics is tested in the Rust crate. These test what crosses into and out of the wasm.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memorySize, SphereWorld } from '../../dist/package/esm/index.js';
import { assertRefused } from '../support/errors.mjs';

const DT = 1 / 60;
const PAIR = {
  container: { cube: 5 },
  positions: [-3, 0, 0, 3, 0, 0],
  velocities: [120, 0, 0, -120, 0, 0],
  radii: [0.5, 0.5],
};
const point = (x, y = 0, z = 0) => ({ x, y, z });

function run(world, steps) {
  for (let i = 0; i < steps; i++) assert.equal(world.step(DT), DT);
  return world;
}

test('a fast pair bounces, and reports its contacts', () => {
  const world = run(new SphereWorld({ ...PAIR, recordContacts: true }), 2);
  assert.deepEqual([...world.velocities()], [-120, 0, 0, 120, 0, 0]);
  assert.deepEqual(world.takeContacts(), [{ a: 0, b: 1, impulse: 30 }]);
  assert.deepEqual(
    run(world, 2)
      .takeContacts()
      .map(({ a, b }) => [a, b])
      .sort(),
    [
      [0, null],
      [1, null],
    ],
  );
  world.configure({ recordContacts: false });
  assert.deepEqual(run(world, 20).takeContacts(), []);
});

test('the collision preset keeps its energy over 10,000 frames', () => {
  const world = SphereWorld.collisions();
  const start = world.kineticEnergy;
  assert.ok(Math.abs(run(world, 10_000).kineticEnergy / start - 1) < 1e-12);
  assert.deepEqual([world.count, world.container], [28, { cube: 5 }]);
  assert.ok(world.collisionCount > 500 && world.maxOverlap < 1e-9);
});

test('kinds, masses and gravity give the accelerations and energy of the formulas', () => {
  const world = new SphereWorld({
    container: { box: point(9, 8, 7) },
    positions: [0, 0, 1, 2, 0, 1],
    radii: [0.1, 0.1],
    masses: [2, 4],
    kinds: new Uint8Array([1, 0]),
    coupling: [
      [99, -8],
      [-8, 99],
    ],
    gravity: point(0, 0, -10),
  });
  assert.equal(world.potentialEnergy, -8 / 2 + 60);
  world.step(1e-9);
  const accelerations = [...world.velocities()].map((speed) => Math.round(speed * 1e15) / 1e6 + 0);
  assert.deepEqual(accelerations, [1, 0, -10, -0.5, 0, -10]);
  assert.ok(Math.abs(world.momentum.z + 6e-8) < 1e-20);
});

test('configure changes only what it is given', () => {
  const world = SphereWorld.repulsion();
  const before = world.physics;
  world.configure({ forces: 'tree', drag: undefined });
  assert.deepEqual(world.physics, { ...before, forces: 'tree' });
});

test('ids are stable, and never used again', () => {
  const world = new SphereWorld(PAIR);
  world.remove(1);
  const id = world.add({ position: point(0, 3), radius: 1, mass: 4, velocity: point(1) });
  world.change(id, { impulse: point(0, 8) });
  assert.deepEqual([...world.ids()], [0, 2]);
  assert.deepEqual(world.get(2), { position: point(0, 3), velocity: point(1, 2), radius: 1, mass: 4, kind: 0 });
  assert.equal(world.get(1), null);
  assertRefused(() => world.remove(1), 'id 1');
});

test('an array stays valid when the memory grows, and `out` is filled only as far as needed', () => {
  const world = new SphereWorld(PAIR);
  const [held, size] = [world.positions(), memorySize()];
  const large = SphereWorld.collisions({ count: 30_000 });
  assert.ok(memorySize() > size);
  assert.deepEqual([...held], PAIR.positions);
  const out = new Float32Array(8).fill(7);
  assert.equal(world.positions(out), out);
  assert.deepEqual([...out], [...PAIR.positions, 7, 7]);
  assert.deepEqual([...large.positions().subarray(-3)], Object.values(large.get(29_999).position));
  large.free();
});

test('making and freeing worlds does not grow the memory', () => {
  const cycle = () => run(SphereWorld.attraction({ count: 2000 }), 1).free();
  cycle();
  const size = memorySize();
  for (let i = 0; i < 60; i++) cycle();
  assert.equal(memorySize(), size);
});

test('the layouts of the repulsion preset have their known energies', () => {
  const energy = (options) => {
    const world = SphereWorld.repulsion(options);
    return (world.potentialEnergy * 7.5) / world.physics.coupling[0][0];
  };
  assert.ok(Math.abs(energy({ count: 8, layout: 'platonic' }) - 19.740774) < 1e-6);
  assert.ok(Math.abs(energy({ count: 8, layout: 'best' }) - 19.675288) < 1e-6);
  assert.ok(Math.abs(energy({ count: 100, layout: 'fibonacci' }) / 4448.350634 - 1) < 0.002);
});

test('a bad option is named', () => {
  const huge = { length: 3e9 };
  for (const [change, name, code] of [
    [{ container: undefined }, 'container'],
    [{ container: { cube: 5, sphere: 5 } }, 'container'],
    [{ container: { cube: -5 } }, 'container'],
    [{ container: { box: { x: 5, y: 5 } } }, 'container.box.z'],
    [{ positions: [0, 0, 0] }, 'positions'],
    [{ positions: [0, 0, 0, 9, 0, 0] }, 'positions[1]'],
    [{ positions: huge }, 'positions', 'limit'],
    [{ radii: huge }, 'radii', 'limit'],
    [{ radii: [0.5, '1'] }, 'radii[1]'],
    [{ radii: 0.5 }, 'radii'],
    [{ velocities: [0, 0, 0, 0, Number.NaN, 0] }, 'velocities[1].y'],
    [{ masses: [1, 0] }, 'masses[1]'],
    [{ kinds: [0, 0.5] }, 'kinds[1]'],
    [{ kinds: [0, 1], coupling: [[1]] }, 'kinds[1]'],
    [{ coupling: [1] }, 'coupling[0]'],
    [{ wallRestitution: 2 }, 'wallRestitution'],
    [{ gravity: [0, 0, -10] }, 'gravity'],
    [{ forces: 'quick' }, 'forces'],
  ]) {
    assertRefused(() => new SphereWorld({ ...PAIR, ...change }), name, code);
  }
  assertRefused(() => new SphereWorld(), 'options');
  assertRefused(() => SphereWorld.collisions({ count: 2.5 }), 'count');
  assertRefused(() => SphereWorld.attraction({ count: 1e15 }), 'count', 'limit');
  assertRefused(() => SphereWorld.repulsion({ seed: Number.NaN }), 'seed');
  assertRefused(() => SphereWorld.repulsion({ count: 7, layout: 'platonic' }), 'count');
});

test('a refused call leaves the world as it was', () => {
  const [world, twin] = [SphereWorld.attraction(), SphereWorld.attraction()];
  for (const dt of [-1, Number.NaN, Number.POSITIVE_INFINITY, '1', undefined])
    assertRefused(() => world.step(dt), 'dt');
  assertRefused(() => world.configure({ drag: 1, restitution: -1 }), 'restitution');
  assertRefused(() => world.configure({ coupling: [[1]] }), 'coupling');
  assertRefused(() => world.add({ position: point(0), radius: 0 }), 'radius');
  assertRefused(() => world.change(1, { velocity: point(1), position: point(99) }), 'position');
  assertRefused(() => world.change(-1, {}), 'id');
  assertRefused(() => world.positions(new Float64Array(3)), 'out');
  assertRefused(() => world.positions([]), 'out');
  assert.deepEqual(run(world, 50).positions(), run(twin, 50).positions());
  world.free();
  assertRefused(() => world.step(DT), 'This SphereWorld', 'freed');
  assertRefused(() => world.count, 'This SphereWorld', 'freed');
});

test('a sliding ball ends rolling, and its spin and orientation can be read', () => {
  const world = new SphereWorld({
    container: { cube: 50 },
    positions: [0, 0, -49],
    velocities: [7, 0, 0],
    radii: [1],
    gravity: point(0, 0, -9.8),
  });
  assert.deepEqual([world.physics.friction, ...world.spins(), ...world.orientations()], [0, 0, 0, 0, 0, 0, 0, 1]);
  world.configure({ friction: 0.5 });
  assertRefused(() => world.configure({ drag: 1, friction: -1 }), 'friction');
  run(world, 60);
  assert.ok(Math.abs(world.velocities()[0] - 5) < 1e-9 && Math.abs(world.spins(new Float32Array(3))[1] - 5) < 1e-6);

  world.configure({ gravity: point(0) });
  assertRefused(() => world.add({ position: point(0), radius: 1, spin: point(Number.NaN) }), 'spin.x');
  assert.equal(world.add({ position: point(0), radius: 1, spin: point(0, 0, Math.PI) }), 1);
  const turned = run(world, 60).orientations().subarray(4);
  assert.ok(Math.abs(turned[2] - 1) < 1e-12, `half a turn about z, not ${turned}`);
});

test('each shape of scenery is hit by balls and rays, and named in their contacts', () => {
  for (const shape of [
    { min: point(-1, -9, -9), max: point(0, 9, 9) },
    { from: point(-1, -9), to: point(-1, 9), radius: 1 },
    { vertices: [0, -9, -9, 0, 9, -9, 0, 0, 9] },
    { vertices: new Float32Array([0, -9, -9, 0, 9, -9, 0, 0, 9]), triangles: new Uint16Array([2, 1, 0]) },
  ]) {
    const world = new SphereWorld({ container: { cube: 5 }, positions: [1, 0, 0], radii: [0.5], recordContacts: true });
    world.removeScenery(world.addScenery(shape));
    const id = world.addScenery(shape);
    assert.deepEqual(world.raycast(point(4), point(-7)), { hit: 'sphere', id: 0, distance: 2.5, normal: point(1) });
    assert.deepEqual(world.raycast(point(1), point(-7)), { hit: 'scenery', id: 1, distance: 1, normal: point(1) });
    assert.equal(world.raycast(point(4), point(1)), null);
    world.moveScenery(id, { translation: point(1), rotation: { x: 0, y: 0, z: 0, w: 2 } });
    world.step(0.25);
    assert.deepEqual([...world.velocities()], [8, 0, 0]);
    assert.deepEqual(world.takeContacts(), [{ a: 0, b: null, impulse: 1, scenery: 1 }]);
  }
});

test('a bad shape, pose or ray is named, and changes nothing', () => {
  const world = new SphereWorld(PAIR);
  const triangle = [0, 0, 0, 1, 0, 0, 0, 1, 0];
  for (const [shape, name] of [
    [null, 'shape'],
    [{ center: point(0), radius: 1 }, 'shape'],
    [{ min: point(0) }, 'shape.max'],
    [{ min: point(1), max: point(0) }, 'shape.max.x'],
    [{ from: point(0), to: point(1) }, 'shape.radius'],
    [{ vertices: triangle.slice(1) }, 'shape.vertices'],
    [{ vertices: [...triangle, 0], triangles: [0, 1, 2] }, 'shape.vertices'],
    [{ vertices: triangle, triangles: [0, 1] }, 'shape.triangles'],
    [{ vertices: triangle, triangles: [0, 1, -1] }, 'shape.triangles[2]'],
    [{ vertices: triangle, triangles: [0, 1, 3] }, 'shape.triangles[2]'],
  ]) {
    assertRefused(() => world.addScenery(shape), name);
  }
  assert.equal(world.addScenery({ vertices: triangle }), 0);
  assertRefused(() => world.moveScenery(0, {}), 'pose.translation');
  assertRefused(() => world.moveScenery(0, { translation: point(0), rotation: [0, 0, 0, 0] }), 'pose.rotation');
  assertRefused(() => world.moveScenery(1, { translation: point(0) }), 'id');
  assertRefused(() => world.removeScenery(0.5), 'id');
  assertRefused(() => world.raycast(point(0), point(0)), 'direction');
  assertRefused(() => world.raycast(point(Number.NaN), point(1)), 'origin.x');
});

test('scenery of each kind can be added in a pose, and a bad pose adds none', () => {
  const pose = { translation: point(4), rotation: [0, 0, 1, 1] };
  for (const shape of [
    { min: point(-1, -1, -1), max: point(1, 1, 1) },
    { from: point(-1), to: point(1), radius: 1 },
    { vertices: [-1, 1, -1, 1, 1, -1, 0, 1, 1] },
  ]) {
    const world = new SphereWorld({ container: { cube: 5 }, positions: [], radii: [] });
    assertRefused(() => world.addScenery(shape, { ...pose, rotation: [0, 0, 0, 0] }), 'pose.rotation');
    assert.equal(world.addScenery(shape, pose), 0);
    assert.ok(Math.abs(world.raycast(point(0), point(1)).distance - 3) < 1e-9);
  }
});

test('a snapshot holds scenery on its way, spins, and contacts not yet taken', () => {
  const world = new SphereWorld({ ...PAIR, friction: 0.3, gravity: point(0, 0, -9.8), recordContacts: true });
  const bat = world.addScenery({ from: point(0, -9, -4), to: point(0, 9, -4), radius: 0.5 });
  world.change(0, { spin: point(1, 2, 3) });
  run(world, 30).moveScenery(bat, { translation: point(1) });
  const saved = world.snapshot();
  const goOn = (each) => [run(each, 30).takeContacts(), each.orientations(), each.positions(), each.snapshot()];
  const [copy, first] = [SphereWorld.fromSnapshot(saved), goOn(world)];
  assert.ok(first[0].length > 10);
  assertRefused(() => copy.restore(saved.slice(0, -1)), 'snapshot is cut short', 'parse');
  assert.deepEqual(goOn(copy), first);
  world.restore(saved);
  assert.deepEqual(goOn(world), first);
});

test('a pose with only a rotation has no translation', () => {
  const [short, long] = [{}, { translation: point(0) }].map((rest) => {
    const world = new SphereWorld({ container: { cube: 9 }, positions: [1.5, 0.35, 0], radii: [0.25] });
    const id = world.addScenery({ from: point(0), to: point(2), radius: 0.1 }, { ...rest, rotation: [0, 0, 0, 1] });
    world.moveScenery(id, { ...rest, rotation: [0, 0, Math.sin(0.1), Math.cos(0.1)] });
    assertRefused(() => world.moveScenery(id, point(1)), 'pose.translation');
    assert.ok(run(world, 1).velocities()[1] > 1);
    return world.snapshot();
  });
  assert.deepEqual(short, long);
});
