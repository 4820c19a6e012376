// `motionlab/threads` against the plain entry, in turns. `--threads=N` is how many to use, by default all the cores.

import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Threads from '../www/entries/threads.js';
import { charges } from './forces.js';
import { figure, type Motionlab, median, table, time } from './harness.js';

interface Case {
  work: string;
  /** Returns what is timed. */
  make(motionlab: Motionlab): () => unknown;
  /** How many calls a round has, so that work which is done every few steps is counted. */
  calls: number;
  hasTarget: boolean;
}

const ROUNDS = 7;

function crowd({ Crowd, FlowField, Grid }: Motionlab): () => void {
  const grid = Grid.generate(1619, 1619, { kind: 'scatter', density: 0.1 });
  const goal = { x: 809, y: 809 };
  while (grid.get(goal.x, goal.y) === 255) goal.x++;
  const crowd = new Crowd(grid, { onArrive: 'respawn' });
  crowd.spawn(new FlowField(grid, { goals: [goal] }), 1_000_000);
  // The overlaps of a random start clear.
  for (let i = 0; i < 30; i++) crowd.step(1 / 60);
  return () => crowd.step(1 / 60);
}

function forces(count: number, method: 'exact' | 'fast' | 'tree', name: string): Case {
  const make = (motionlab: Motionlab) => {
    const world = charges(motionlab, count, method);
    return () => world.step(1 / 60);
  };
  return { work: `${figure(count)} charges, ${name}`, make, calls: 4, hasTarget: true };
}

const CASES: Case[] = [
  { work: 'A million agents', make: crowd, calls: 12, hasTarget: true },
  forces(4000, 'exact', 'all pairs in f64'),
  forces(8000, 'fast', 'all pairs in f32'),
  forces(40_000, 'tree', 'the tree'),
  {
    work: 'Thomson search, 200 charges and 32 starts',
    make: (motionlab) => () => motionlab.solveThomson(200, { starts: 32 }),
    calls: 1,
    hasTarget: false,
  },
];

/** Starts the threads. `inParts` then sums the milliseconds that the caller spends in parts of shared jobs. */
async function startTimed(count: number | undefined) {
  const motionlab: typeof Threads = await import(pathToFileURL(resolve('dist/package/esm/threads/index.js')).href);
  const clock = { inParts: 0 };
  const { instantiate } = WebAssembly;
  // Every part passes through this import. See crates/wasm/src/threads/traps.rs.
  const timed = (module: WebAssembly.Module, imports: { threads?: { attempt(part: number): number } }) => {
    if (!imports.threads) return instantiate(module, imports);
    const untimed = imports.threads.attempt;
    const attempt = (part: number): number => {
      // A part may hold a job of its own, which must not be counted twice.
      const [before, start] = [clock.inParts, performance.now()];
      const ending = untimed(part);
      clock.inParts = before + performance.now() - start;
      return ending;
    };
    return instantiate(module, { ...imports, threads: { attempt } });
  };
  Object.assign(WebAssembly, { instantiate: timed });
  const threads = await motionlab.startThreads(count);
  Object.assign(WebAssembly, { instantiate });
  return { motionlab, threads, clock };
}

export async function run(plain: Motionlab, options: Record<string, string | undefined>): Promise<void> {
  const { motionlab, threads, clock } = await startTimed(options.threads ? Number(options.threads) : undefined);
  if (threads === 1) return console.error('There is only one thread here, and so nothing to compare.');
  const row = table(`One thread against ${threads}`);
  for (const { work, make, calls, hasTarget } of CASES) {
    const [alone, together] = [make(plain), make(motionlab)];
    const rounds = Array.from({ length: ROUNDS + 1 }, () => {
      clock.inParts = 0;
      const [one, all] = [time(alone, calls), time(together, calls)];
      // The caller's time outside parts: what is never shared, and its waits for the last part of each job.
      return { one, all, serial: (all - clock.inParts / calls) / one };
    }).slice(1);
    const [one, all, serial] = (['one', 'all', 'serial'] as const).map((key) =>
      median(rounds.map((each) => each[key])),
    );
    row({
      work,
      measured: `${figure(all)} ms, ${figure(one / all)}× faster than ${figure(one)} ms; ${figure(100 * serial)}% serial`,
      ...(hasTarget && { target: '1.7× on two cores, under 10% serial', met: one / all >= 1.7 && serial < 0.1 }),
    });
  }
}
