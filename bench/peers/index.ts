// Each engine beside a plain-JavaScript baseline and the packages that a user would pick instead, at two sizes.
// `--only=paths,crowds` picks contests. The table that it prints is the one in docs/benchmarks.md.

import { spawnSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { figure, type Motionlab, race } from '../harness.js';
import { anyAnglePaths } from './any-angle.js';
import type { Contest, Rival } from './contest.js';
import { crowds } from './crowds.js';
import { fields, paths, straightPaths } from './grids.js';
import { bands, mazes, ships } from './planners.js';
import { forces, spheres } from './spheres.js';

const CONTESTS: Record<string, Contest> = {
  paths,
  straightPaths,
  anyAnglePaths,
  fields,
  crowds,
  spheres,
  forces,
  bands,
  mazes,
  ships,
};

/** The seconds that a rival has for its set-up and one round. */
const PATIENCE = 90;

/** The JavaScript heap, typed arrays and every wasm memory. */
function memoryInUse(): number {
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** In a process of its own: prints the megabytes that a rival and its library hold after one round. */
async function weighHere(motionlab: Motionlab, [contest, size, name]: [string, number, string]): Promise<void> {
  const make = CONTESTS[contest].prepare(motionlab, size)[name];
  // What making the input left free in our wasm is filled, so that it hides nothing.
  const fillers = [new motionlab.Grid(1, 1)];
  for (const full = motionlab.memorySize(); motionlab.memorySize() === full; ) fillers.push(new motionlab.Grid(64, 64));
  const collected = async (): Promise<number> => {
    for (let i = 0; i < 3; i++) await setTimeout(10, globalThis.gc?.());
    return memoryInUse();
  };
  const before = await collected();
  const rival = await make();
  for (let i = 0; i < (CONTESTS[contest].calls ?? 1); i++) rival.work();
  console.log(String(((await collected()) - before) / 1e6));
  kept.push(rival, fillers, make);
}

const kept: unknown[] = [];

/** The megabytes, or why the rival cannot do the job. */
function weigh(...entry: [string, number, string]): number | string {
  const words = ['--expose-gc', process.argv[1], 'peers', `--weigh=${JSON.stringify(entry)}`];
  const { status, stdout, stderr, error } = spawnSync(process.execPath, words, { timeout: 1000 * PATIENCE });
  if (status === 0) return Math.max(0, Number(stdout));
  return error ? `Not done after ${PATIENCE} s` : `Fails: ${/^\w*Error.{0,60}/m.exec(String(stderr))?.[0]}`;
}

async function hold(motionlab: Motionlab, key: string): Promise<void> {
  const { title, sizes, rounds, calls = 1, batch = 1, prepare } = CONTESTS[key];
  for (const [i, [label, size]] of Object.entries(sizes).entries()) {
    const entrants: { name: string; megabytes: number | string; rival?: Rival }[] = [];
    for (const [name, make] of Object.entries(prepare(motionlab, size))) {
      const megabytes = weigh(key, size, name);
      entrants.push({ name, megabytes, rival: typeof megabytes === 'string' ? undefined : await make() });
    }
    const works = entrants.flatMap(({ name, rival }) => (rival ? [[name, rival.work] as const] : []));
    const times = race(Object.fromEntries(works), rounds[i], calls);
    for (const [rank, { name, megabytes, rival }] of entrants.entries()) {
      const figures = rival
        ? [
            figure(times[name] / batch),
            figure(times[name] / times[entrants[0].name]),
            Number(megabytes).toFixed(1),
            rival.verdict(),
          ]
        : ['', '', '', megabytes];
      console.log(`| ${[rank === 0 ? `${title}: ${label}` : '', name, ...figures].join(' | ')} |`);
      rival?.free?.();
    }
  }
}

export async function run(motionlab: Motionlab, options: Record<string, string | undefined>): Promise<void> {
  if (options.weigh) return weighHere(motionlab, JSON.parse(options.weigh));
  const chosen = options.only?.split(',') ?? Object.keys(CONTESTS);
  const stranger = chosen.find((key) => !Object.hasOwn(CONTESTS, key));
  if (stranger) throw new Error(`There is no contest '${stranger}'. There are: ${Object.keys(CONTESTS).join(', ')}`);
  console.log(
    '\n## Beside other libraries\n\n| Work | Engine | ms | ÷ ours | MB | Result |\n|---|---|--:|--:|--:|---|',
  );
  for (const key of chosen) await hold(motionlab, key);
}
