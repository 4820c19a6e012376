// Snapshots of every class. $ROUNDS sets how many objects of each class are tried, and $SEED the first seed.
// UPDATE=1 writes the checksums of the stored samples' next steps again, after a change to an engine's bits.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';
import { dice } from '../support/dice.mjs';
import { readSample, SAMPLES, sampleFile, stepOn, VERSIONS } from '../support/snapshot-samples.mjs';
import { api } from '../support/subjects/common.mjs';
import { CLASSES, create, invoke, members, REWINDABLE } from '../support/subjects.mjs';

const { ROUNDS = 40, SEED = 1, UPDATE } = process.env;
const SEEDS = Array.from({ length: Number(ROUNDS) }, (_, i) => Number(SEED) + i);

function outcome(call) {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof api.MotionlabError) || error.code === 'internal') throw error;
    return error.message;
  }
}

/** What every getter and query gives. Objects that belong to it, such as a crowd's grid, are in its snapshot. */
function observe(name, object) {
  const getters = Object.entries(members(name)).flatMap(([key, { get }]) => (get && key !== 'grid' ? [key] : []));
  const reads = CLASSES[name].reads.filter((key) => key !== 'fields');
  return Object.fromEntries([...getters.map((key) => [key, object[key]]), ...reads.map((key) => [key, object[key]()])]);
}

/** Makes random calls, half of them steps, and lists all that could be seen. */
function play(name, object, shared, seed, count) {
  const { calls, meanwhile } = CLASSES[name];
  const [r, names] = [dice(seed), Object.keys(calls).filter((member) => member !== 'restore')];
  return Array.from({ length: count }, () => {
    const member = r.flag() ? r.pick(...names) : 'step' in calls ? 'step' : 'runRound';
    const result = outcome(() => invoke(object, member, calls[member](r, shared)));
    if (r.whole(0, 3) === 0) outcome(() => meanwhile?.(r, shared));
    return { member, result, seen: observe(name, object) };
  });
}

test('the six classes have snapshots', () => {
  const names = ['Bot', 'Crowd', 'ElasticBand', 'ElasticBand3d', 'SphereWorld', 'Traveller'];
  assert.deepEqual([[...REWINDABLE].sort(), [...SAMPLES].sort()], [names, names]);
});

for (const name of REWINDABLE) {
  test(`${name}: a copy and the rewound original follow random calls as the original did`, () => {
    for (const seed of SEEDS) {
      const [r, shared] = [dice(seed), {}];
      const object = outcome(() => create(name, 'new', CLASSES[name].make.new(r, shared)));
      if (typeof object === 'string') continue;
      play(name, object, shared, -seed, r.whole(0, 30));
      const snapshot = object.snapshot();
      // Each run makes its own new fields, so that it needs nothing from outside the snapshot.
      const goOn = (each) => play(name, each, { grid: each.grid, band: each.band }, seed, 15);
      const first = goOn(object);
      const copy = api[name].fromSnapshot(snapshot);
      assert.deepEqual(copy.snapshot(), snapshot, `seed ${seed}`);
      assert.deepEqual(goOn(copy), first, `the copy of seed ${seed}`);
      object.restore(snapshot);
      assert.deepEqual(object.snapshot(), snapshot, `seed ${seed}`);
      assert.deepEqual(goOn(object), first, `the original of seed ${seed}`);
      assert.deepEqual(copy.snapshot(), object.snapshot(), `seed ${seed}`);
    }
  });

  test(`${name}: a bad snapshot is refused with its cause, and changes nothing`, () => {
    const good = readSample(name);
    const object = api[name].fromSnapshot(good);
    stepOn(object, 3);
    const before = object.snapshot();
    const r = dice(1);
    const flipped = () =>
      good.map(
        (
          (at) => (byte, i) =>
            byte ^ (i === at ? 16 : 0)
        )(r.whole(8, good.length - 1)),
      );
    const refusals = [
      ...[0, 3, 17, good.length >> 1, good.length - 1].map((length) => [good.slice(0, length), /cut short/]),
      ...SEEDS.map(() => [flipped(), /damaged/]),
      [new TextEncoder().encode('{"version":1}'), /damaged/],
      ...SAMPLES.filter((other) => other !== name).map((other) => [readSample(other), /another class/]),
      [readSample('newer'), /newer release/],
    ];
    for (const [bytes, message] of refusals) {
      assert.throws(() => object.restore(bytes), { name: 'MotionlabError', code: 'parse', message });
      assert.throws(() => api[name].fromSnapshot(bytes), { name: 'MotionlabError', code: 'parse', message });
    }
    assert.throws(() => object.restore('MLSN'), { code: 'invalid-argument', message: /^snapshot/ });
    assert.deepEqual(object.snapshot(), before);
  });

  for (const version of VERSIONS) {
    test(`${name}: the sample of version ${version} opens with the state that it was saved in`, () => {
      const saved = JSON.parse(readFileSync(sampleFile(`${name}.json`, version), 'utf8'));
      const seen = observe(name, api[name].fromSnapshot(readSample(name, version)));
      const plain = (_, value) => (ArrayBuffer.isView(value) ? [...value] : value);
      for (const [key, value] of Object.entries(saved)) {
        assert.deepEqual(JSON.parse(JSON.stringify(seen[key], plain)), value, key);
      }
    });
  }
}

test('the samples go on with the same bits here, in a Worker and natively', async () => {
  const samples = Object.fromEntries(SAMPLES.map((name) => [name, readSample(name)]));
  const here = SAMPLES.map((name) => `${name} ${stepOn(api[name].fromSnapshot(samples[name]), 60)}\n`).join('');
  // The Rust tests and the browsers' read this file too.
  if (UPDATE) writeFileSync(sampleFile('after-60-steps.txt'), here);
  assert.equal(here, readFileSync(sampleFile('after-60-steps.txt'), 'utf8'));

  const program = `const { parentPort, workerData } = require('node:worker_threads');
    import(workerData.entry).then((api) => parentPort.postMessage(Object.entries(workerData.samples)
      .map(([name, bytes]) => name + ' ' + (${stepOn})(api[name].fromSnapshot(bytes), 60) + '\\n').join('')));`;
  const entry = new URL('../../dist/package/esm/index.js', import.meta.url).href;
  const [there] = await once(new Worker(program, { eval: true, workerData: { entry, samples } }), 'message');
  assert.equal(there, here);
});
