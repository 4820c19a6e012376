// Making, using and freeing objects over and over leaves the wasm memory as it was.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Grid, MotionlabError, memorySize } from '../../dist/package/esm/index.js';
import { dice, spoil } from '../support/dice.mjs';
import { CLASSES, create, invoke } from '../support/subjects.mjs';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

function unlessRefused(call) {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof MotionlabError)) throw error;
  }
}

/** One object's life, with every method called once, and once more with an argument of the wrong type. */
function live(name, seed) {
  const { make, calls } = CLASSES[name];
  const [r, shared] = [dice(seed), {}];
  const object = unlessRefused(() => create(name, 'new', make.new(r, shared)));
  for (const [member, given] of Object.entries(object ? calls : {})) {
    unlessRefused(() => invoke(object, member, given(r, shared)));
    const spoilt = given(r, shared);
    spoil({ ...r, whole: () => 0 }, spoilt);
    unlessRefused(() => invoke(object, member, spoilt));
  }
  for (const each of [object, shared.grid, shared.band, ...(shared.fields ?? [])]) each?.free();
}

/** Grids that fill all the free space, so that the memory must grow to hold a leak. */
function fillFreeSpace() {
  const fillers = [];
  for (const size = memorySize(); memorySize() === size; ) fillers.push(new Grid(64, 64));
  return fillers;
}

for (const name of Object.keys(CLASSES)) {
  test(`${name} leaves no memory behind`, () => {
    const lives = (count) => {
      for (let i = 0; i < count; i++) live(name, i % 10);
    };
    new Grid(1, 1).free();
    const fillers = fillFreeSpace();
    lives(100);
    const settled = memorySize();
    lives(name.startsWith('Ship') || ['ElasticBand3d', 'Traveller'].includes(name) ? 500 : 3000);
    assert.equal(memorySize(), settled);
    for (const filler of fillers) filler.free();
  });
}

test('objects that are forgotten are collected', async () => {
  const before = memorySize();
  for (let i = 0; i < 100; i++) {
    new Grid(2048, 2048);
    collect();
    await setTimeout();
  }
  assert.ok(memorySize() - before < 10 * 2048 ** 2);
});
