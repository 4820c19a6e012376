// The stored snapshots in tests/samples, which every release must open. Each has a JSON file of what it held.

import { readFileSync } from 'node:fs';

export const SAMPLES = ['Bot', 'Crowd', 'ElasticBand', 'ElasticBand3d', 'SphereWorld', 'Traveller'];
export const VERSIONS = [1];

export const sampleFile = (name, version = VERSIONS.at(-1)) =>
  new URL(`../samples/snapshots-${version}/${name}`, import.meta.url);

export const readSample = (name, version) => new Uint8Array(readFileSync(sampleFile(`${name}.bin`, version)));

/** Takes steps, and returns the checksum of the state. It is sent to browsers as text, so it uses nothing outside it. */
export function stepOn(object, count) {
  const nothingNew = { width: 21, height: 21, surroundings: [], blocks: [] };
  for (let i = 0; i < count; i++) {
    if ('runRound' in object) object.runRound(nothingNew);
    else if ('heading' in object || 'settle' in object) object.step();
    else object.step(1 / 60);
  }
  return new DataView(object.snapshot().buffer).getBigUint64(8, true).toString(16).padStart(16, '0');
}

/** A program for a page that has `motionlab`, and the text that it must give. */
export function samplesInPage() {
  const samples = JSON.stringify(SAMPLES.map((name) => [name, [...readSample(name)]]));
  const line = `name + ' ' + (${stepOn})(motionlab[name].fromSnapshot(Uint8Array.from(bytes)), 60) + '\\n'`;
  return {
    program: `${samples}.map(([name, bytes]) => ${line}).join('')`,
    expected: readFileSync(sampleFile('after-60-steps.txt'), 'utf8'),
  };
}
