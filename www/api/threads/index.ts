// What `motionlab/threads` adds to the API.

import * as check from '../arguments.js';
import { type InlinedModule, withWasm } from '../runtime/index.js';
import { prepare } from '../runtime/loading.js';
import { foresee, type Outcome } from './pool.js';

/** The modules with parallel loops that the program has imported. Each has a pool of its own. */
const modules = new Set<InlinedModule>();
let request: { count: number | undefined; answer: Promise<number> } | undefined;
let lastWarning: string | undefined;

/** Says why there are fewer threads than were asked for. Two modules with the same problem give one warning. */
function warnOf({ count, problem }: Outcome): void {
  if (!problem || request?.count === 1) return;
  const warning = `motionlab runs on ${count === 1 ? 'one thread' : `${count} threads`}: ${problem}`;
  if (warning !== lastWarning) console.warn(warning);
  lastWarning = warning;
}

async function startModule({ engines, threads }: InlinedModule, count: number | undefined): Promise<Outcome> {
  await prepare(engines[0]);
  return threads?.start(count) ?? { count: 1, problem: 'this copy was built without its threaded wasm' };
}

async function startAll(count: number | undefined): Promise<number> {
  const outcomes = await Promise.all([...modules].map((module) => startModule(module, count)));
  const fewest = outcomes.sort((a, b) => a.count - b.count)[0] ?? (await foresee(count));
  warnOf(fewest);
  return fewest.count;
}

/** @internal As `withWasm`, for a module that has parallel loops. */
export function withThreads<T>(value: T, module: InlinedModule): T {
  withWasm(value, module);
  // A bundle may load an engine after `startThreads`. If the module cannot start, its first use will say why.
  if (request && !modules.has(module)) startModule(module, request.count).then(warnOf, () => {});
  modules.add(module);
  return value;
}

/**
 * Only in `motionlab/threads`. Starts the threads that share crowd steps, force sums and Thomson searches. `count`
 * includes the calling thread, and defaults to the machine's cores. Resolves to the number in use, which is at most 64.
 * That is 1 where memory cannot be shared, and then everything still works. Later calls give the first one's answer.
 */
export async function startThreads(count?: number): Promise<number> {
  if (count !== undefined && !(Number.isInteger(check.number('count', count)) && count >= 1)) {
    throw check.invalid('count', `must be a whole number, 1 or more, not ${count}`);
  }
  request ??= {
    count,
    answer: startAll(count).catch((error: unknown) => {
      request = undefined;
      throw error;
    }),
  };
  return request.answer;
}
