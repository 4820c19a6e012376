// What the first release accepted and generated for grids. The values were taken from that build.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Grid } from '../../../dist/package/esm/index.js';

const at = (x, y) => ({ x, y });
const fold = (grid) => grid.costs().reduce((hash, cost) => (Math.imul(hash, 31) + cost) >>> 0, 0);

test('a seed gives the map that it did', () => {
  for (const [options, hash] of [
    [undefined, 2218738765],
    [{ seed: 0 }, 3096756129],
    [{ seed: -7 }, 3312285601],
    [{ seed: 1099511627776 }, 205681049],
    [{ kind: 'scatter', size: 1, density: 0.45, seed: 3 }, 2012550031],
    [{ kind: 'rooms' }, 3417515051],
    [{ kind: 'rooms', size: 3, door: 1, seed: 2 }, 3003011455],
    [{ kind: 'caves' }, 926373905],
    [{ kind: 'caves', size: 3, seed: 5 }, 1016145375],
    [{ kind: 'maze' }, 1042711585],
    [{ kind: 'maze', corridor: 3, loops: 0.3, seed: 4 }, 1970039479],
    [{ kind: 'rough' }, 4225167520],
    [{ kind: 'rough', size: 5, maxCost: 254, seed: 6 }, 29234449],
  ]) {
    assert.equal(fold(Grid.generate(61, 43, options)), hash, JSON.stringify(options));
  }
});

test('odd arguments are taken as they were', (t) => {
  t.mock.method(console, 'warn', () => {});
  const grid = new Grid(4, 3, { length: 12, ...[1, 1, 9, 0, 1, 255, 9, 1, 1, 1, 2, 1] });
  assert.deepEqual(
    grid.findPath(at(0.9, 0.9), { x: 3.5, y: 0, z: 1 }, { neighbors: undefined, sped: 1 }).cost,
    7.82842712474619,
  );
  assert.deepEqual(grid.findPath(at(-0, 0), at(3, 2), Object.create({ neighbors: 4 })).path, [
    { x: 0, y: 0 },
    { x: 0, y: 1 },
    { x: 0, y: 2 },
    { x: 1, y: 2 },
    { x: 2, y: 2 },
    { x: 3, y: 2 },
  ]);
  assert.deepEqual(grid.findPath(at(0, 0), at(3, 2), { unitSize: 9 }).status, 'start-blocked');
  assert.deepEqual(grid.findPath(at(2, 2), at(2, 2)), { status: 'found', path: [{ x: 2, y: 2 }], cost: 0 });
  assert.deepEqual(grid.get(2.7, 1.2), 9);
  assert.deepEqual(grid.wouldBlock([], [], []), false);
  assert.deepEqual(grid.wouldBlock([], [at(0, 0)], []), true);
  assert.deepEqual(grid.lineOfSight(at(0.2, 0.9), at(3.9, 0)), true);
  assert.deepEqual(fold(Grid.generate(9, 9, { kind: 'caves', door: 'wide', density: 7 })), 1941429567);
  assert.deepEqual(fold(Grid.generate(9, 9, { kind: undefined, size: undefined })), 829814213);
  assert.deepEqual(fold(Grid.generate(1, 1, { density: 0.9 })), 1);
  assert.deepEqual(grid.costs(new Uint8Array(14)).length, 14);
  assert.deepEqual(grid.fill(at(1e9, 1), at(3, -1e9), 4) ?? grid.revision, 2);
});
