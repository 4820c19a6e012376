// What the bands refuse, and what they do with memory.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ElasticBand, ElasticBand3d, memorySize } from '../../dist/package/esm/index.js';
import { assertRefused } from '../support/errors.mjs';
import { at } from './band/geometry.mjs';

const FLAT = { start: at(0, 0), target: at(10, 0), obstacles: [{ x: 5, y: 0, radius: 1 }] };
const SOLID = { start: at(0, 0, 0), target: at(10, 0, 0), obstacles: [{ x: 5, y: 0, z: 0, radius: 1 }] };
const BOTH = [
  [ElasticBand, FLAT],
  [ElasticBand3d, SOLID],
];
const NOT_NUMBERS = [null, '1', NaN, Infinity, -Infinity, {}, 1n];

test('bad options are refused by name', () => {
  for (const [Band, scene] of BOTH) {
    const refused = (options, name, code) => assertRefused(() => new Band({ ...scene, ...options }), name, code);
    for (const options of [undefined, null, 3, []]) assertRefused(() => new Band(options), 'options');
    for (const end of ['start', 'target']) {
      for (const value of [undefined, null, [0, 0]]) refused({ [end]: value }, end);
      for (const y of [...NOT_NUMBERS, 1e300]) refused({ [end]: { ...scene.start, y } }, `${end}.y`);
    }
    for (const name of ['numParticles', 'stiffness', 'damping', 'repulsionRadius', 'repulsionStrength', 'clearance']) {
      for (const value of [...NOT_NUMBERS, -1]) refused({ [name]: value }, name);
    }
    refused({ numParticles: 2.5 }, 'numParticles');
    refused({ numParticles: 1e15 }, 'numParticles', 'limit');
    refused({ bounds: null }, 'bounds');
    refused({ bounds: { width: 5, height: 5 } }, 'bounds.min');
    refused({ bounds: { min: scene.target, max: scene.start } }, 'bounds.max.x');
    refused({ obstacles: null }, 'obstacles');
    refused({ obstacles: new Array(3) }, 'obstacles[0]');
    refused({ obstacles: new Array(1e9) }, 'obstacles', 'limit');
  }
  assertRefused(() => new ElasticBand3d(FLAT), 'start.z');
});

test('a bad obstacle is refused by name, and changes nothing', () => {
  const [p, mesh] = [at(1, 1), { vertices: [0, 0, 5, 1, 0, 5, 0, 1, 5], triangles: [0, 1, 2] }];
  const flat = [
    [{}, ''],
    [7, ''],
    [{ x: 1, y: 1 }, '.radius'],
    [{ x: 1, y: 1, radius: -1 }, '.radius'],
    [{ x: NaN, y: 1, radius: 1 }, '.x'],
    [{ polygon: [p, p] }, '.polygon'],
    [{ polygon: [p, p, null] }, '.polygon[2]'],
    [{ polygon: [p, p, p], wall: [p, p] }, ''],
    [{ polygon: new Array(1e9) }, '.polygon', 'limit'],
    [{ wall: [] }, '.wall'],
    [{ wall: [p, at(1, Infinity)] }, '.wall[1].y'],
    [{ wall: [p, p], thickness: -2 }, '.thickness'],
  ];
  const solid = [
    [{ polygon: [p, p, p] }, ''],
    [{ x: 1, y: 1, radius: 1 }, '.z'],
    [{ min: at(1, 1, 1) }, '.max'],
    [{ min: at(1, 1, 1), max: at(2, 2, 0) }, '.max.z'],
    [{ ...mesh, vertices: [0, 0, 0, 1] }, '.vertices'],
    [{ ...mesh, vertices: mesh.vertices.with(4, NaN) }, '.vertices[4]'],
    [{ ...mesh, vertices: { length: 3e9 } }, '.vertices', 'limit'],
    [{ ...mesh, triangles: [] }, '.triangles'],
    ...[3, -1, 0.5, NaN, 2 ** 32, '1'].map((index) => [{ ...mesh, triangles: [0, 1, index] }, '.triangles[2]']),
  ];
  for (const [index, [Band, scene]] of BOTH.entries()) {
    const band = new Band(scene);
    const path = band.path();
    for (const [obstacle, field, code] of [flat, solid][index]) {
      assertRefused(() => band.addObstacle(obstacle), `obstacle${field}`, code);
      const change = { start: { ...scene.start, y: 3 }, obstacles: [...scene.obstacles, obstacle] };
      assertRefused(() => band.update(change), `obstacles[1]${field}`, code);
    }
    assert.deepEqual([band.path(), band.addObstacle(scene.obstacles[0])], [path, 1]);
  }
  const huge = new Array(10_000).fill({ polygon: new Array(100_000).fill(p) });
  assertRefused(() => new ElasticBand({ ...FLAT, obstacles: huge }), 'obstacles', 'limit');
});

test('a pose with only a rotation has no translation, and a misplaced one is refused', () => {
  for (const [Band, scene] of BOTH) {
    const rotation = Band === ElasticBand ? 1 : [0, 0, 0.6, 0.8];
    const [short, long] = [{ rotation }, { rotation, translation: { x: 0, y: 0, z: 0 } }].map((pose) => {
      const band = new Band(scene);
      for (const each of [{ translation: scene.start }, pose]) band.moveObstacle(0, each);
      assertRefused(() => band.moveObstacle(0, { ...scene.start, rotation }), 'pose.translation');
      assertRefused(() => band.moveObstacle(0, { position: scene.start, rotation }), 'pose.translation');
      return band.snapshot();
    });
    assert.deepEqual(short, long);
  }
});

test('bad calls are refused by name, and change nothing', () => {
  for (const [Band, scene] of BOTH) {
    const band = new Band({ ...scene, obstacles: [...scene.obstacles, ...scene.obstacles, ...scene.obstacles] });
    const translation = scene.start;
    band.moveObstacle(0, { translation });
    band.removeObstacle(1);
    const path = band.path();
    for (const id of [...NOT_NUMBERS, undefined, -1, 0.5, 1, 3, 2 ** 32]) {
      assertRefused(() => band.moveObstacle(id, { translation }), 'id');
      assertRefused(() => band.removeObstacle(id), 'id');
    }
    for (const pose of [undefined, null, {}, translation]) assertRefused(() => band.moveObstacle(0, pose), 'pose');
    for (const value of NOT_NUMBERS) {
      assertRefused(() => band.moveObstacle(0, { translation: { ...translation, x: value } }), 'pose.translation.x');
      assertRefused(() => band.moveObstacle(0, { translation, rotation: value }), 'pose.rotation');
      for (const query of ['pointAt', 'tangentAt']) assertRefused(() => band[query](value), 't ');
      assertRefused(() => band.cuts(path, value), 'clearance');
      assertRefused(() => band.configure({ stiffness: 0.5, clearance: value }), 'clearance');
    }
    for (const rotation of [[0, 0, 0, 0], [0, 0, 1], new Array(5).fill(1)]) {
      assertRefused(() => band.moveObstacle(0, { translation, rotation }), 'pose.rotation');
    }
    for (const count of [...NOT_NUMBERS, -1, 1.5]) {
      assertRefused(() => band.step(count), 'count');
      assertRefused(() => band.settle(count), 'maxSteps');
    }
    for (const out of [null, [], new Uint8Array(999), new Float64Array(3)]) {
      assertRefused(() => band.positions(out), 'out');
    }
    assertRefused(() => band.update(), 'change');
    assertRefused(() => band.cuts([translation, 5]), 'polyline[1]');
    assert.deepEqual(band.path(), path);
    assert.equal(band.step(1e15), 'settled');
    band.update({ obstacles: [] });
    assertRefused(() => band.moveObstacle(0, { translation }), 'id');
  }
});

test('a freed band refuses everything', () => {
  for (const [Band, scene] of BOTH) {
    const band = new Band(scene);
    const move = () => band.moveObstacle(0, { translation: scene.start });
    move();
    band[Symbol.dispose]();
    band.free();
    const names = ['step', 'settle', 'path', 'positions', 'forces', 'reset'];
    const calls = [move, () => band.status, () => band.length, () => band.update({}), () => band.pointAt(0)];
    for (const call of [...calls, ...names.map((name) => () => band[name]())])
      assertRefused(call, 'This band', 'freed');
  }
});

test('arrays and waiting moves outlast a growth of memory, and freed memory is used again', () => {
  const band = new ElasticBand(FLAT);
  const positions = band.positions();
  const copy = [...positions];
  for (const y of [1, 50]) band.moveObstacle(0, { translation: at(0, y) });
  const [before, ballast] = [memorySize(), []];
  while (memorySize() === before) ballast.push(new ElasticBand({ ...FLAT, numParticles: 5000 }));
  assert.deepEqual([...positions], copy);
  assert.ok(band.settle() === 'settled' && band.length < 10.001);
  band.moveObstacle(0, { translation: at(5, 0) });
  assert.equal(band.status, 'target-blocked');

  for (const other of ballast) other.free();
  const size = memorySize();
  for (let i = 0; i < 2000; i++) new ElasticBand(FLAT).free();
  assert.equal(memorySize(), size);
});
