// A threaded module: its shared memory, and the workers that it starts.

import { messageOf } from '../error.js';
import type { WasmModule } from '../runtime/index.js';
import { linkThread, type ThreadedGlue } from './link.js';
import { findPlatform, type Helper, type Platform } from './platform.js';
import type { Shared } from './worker.js';

/** @internal */
export interface Outcome {
  /** The threads in use, the caller's included. */
  count: number;
  /** Why they are fewer than were asked for. */
  problem?: string;
}

const MOST_THREADS = 64;
/** The time that a worker has to start. It is counted in ticks, so that it stands still while the caller is busy. */
const PATIENCE = { ticks: 100, milliseconds: 100 };
/** In pages: 256 MB. */
const SMALLEST_MAXIMUM = 4096;

/** Firefox may collect a worker that nothing refers to, even while it runs. */
const kept: Helper[] = [];

/** A shared memory reserves all its addresses at once, which a phone may refuse. */
function createMemory({ initial, maximum }: ThreadedGlue['memory']): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial, maximum, shared: true });
  } catch (cause) {
    if (maximum <= SMALLEST_MAXIMUM) throw cause;
    return createMemory({ initial, maximum: maximum / 2 });
  }
}

/**
 * Resolves to a worker that is ready to join, or to the reason why there is none. One that is given up is asked to
 * end, and never terminated, since it may hold the allocator's lock.
 */
async function startWorker(platform: Platform, source: string, shared: Shared): Promise<Helper | string> {
  let helper: Helper | undefined;
  let timer: ReturnType<typeof setInterval> | undefined;
  const problem = await new Promise<string | null>((report) => {
    let ticks = 0;
    timer = setInterval(() => ++ticks >= PATIENCE.ticks && report('it did not answer'), PATIENCE.milliseconds);
    helper = platform.spawn(source, report);
    helper.send(shared);
  }).catch(messageOf);
  clearInterval(timer);
  helper?.detach();
  if (helper && problem === null) return helper;
  helper?.send('end');
  return `a worker could not start (${problem})`;
}

function wantedOn(platform: Platform, count?: number): number {
  return Math.min(count ?? platform.cores, MOST_THREADS);
}

function onOneThread(cause: unknown): Outcome {
  return { count: 1, problem: messageOf(cause) };
}

/** @internal What a pool will be given, for a program that has not yet loaded an engine with one. */
export function foresee(count?: number): Promise<Outcome> {
  return findPlatform().then((platform) => ({ count: wantedOn(platform, count) }), onOneThread);
}

async function startPool(glue: ThreadedGlue, source: string, shared: Shared, count?: number): Promise<Outcome> {
  const platform = await findPlatform();
  const length = wantedOn(platform, count) - 1;
  const started = await Promise.all(Array.from({ length }, () => startWorker(platform, source, shared)));
  const helpers = started.filter((each) => typeof each !== 'string');
  try {
    if (helpers.length > 0) glue.startPool(helpers.length + 1);
  } finally {
    for (const helper of helpers) helper.send(glue.threadCount() > 1 ? 'join' : 'end');
  }
  kept.push(...helpers);
  return { count: glue.threadCount(), problem: started.find((each) => typeof each === 'string') };
}

/** @internal The build wraps each threaded module in this. `source` is the text of ./worker.ts, with its glue. */
export function threaded(module: WasmModule, source: string): WasmModule {
  const glue = module.glue as ThreadedGlue;
  let shared: Shared | undefined;
  let outcome: Promise<Outcome> | undefined;
  return {
    ...module,
    threads: {
      link(compiled) {
        const memory = createMemory(glue.memory);
        const { imports, started } = linkThread(glue, memory);
        return {
          imports,
          started(exports) {
            started(exports);
            shared = { compiled, memory };
          },
        };
      },
      async start(count) {
        if (!shared) return { count: 1, problem: 'init was given a wasm that has no threads' };
        outcome ??= startPool(glue, source, shared, count).catch(onOneThread);
        return outcome;
      },
    },
  };
}
