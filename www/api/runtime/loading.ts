// Starts engines ahead of their first use, without blocking the thread.

import { MotionlabError, messageOf } from '../error.js';
import { cannotStart } from './failure.js';
import { ENGINES, type Engine, type InlinedModule, isRunning, offers, start, type WasmModule } from './index.js';

/** Fetches the module of one engine. */
type Loader = (engine: Engine) => Promise<void>;

let loader: Loader | undefined;
let hasOwnWasm = false;
/** The load of core.wasm that is under way. */
let loadingCore: Promise<void> | undefined;
const starting = new Map<InlinedModule, Promise<void>>();
let lastFailure: MotionlabError | undefined;

/** @internal Returns `value`, and notes that the entry brings its own wasm, so that `init` needs no source. */
export function withOwnWasm<T>(value: T): T {
  hasOwnWasm = true;
  return value;
}

/** @internal The widget's entries fetch an engine's module when a demo first needs it. */
export function useLoader(load: Loader): void {
  loader = withOwnWasm(load);
}

function download(address: string | URL): Promise<Response> {
  return fetch(address).catch((cause: unknown) => {
    const advice = /^https?:/i.test(String(address)) ? '' : '; for a local file in Node, give its bytes';
    throw new Error(`${String(address).slice(0, 200)} could not be fetched: ${messageOf(cause)}${advice}`, { cause });
  });
}

/** @internal Reads bytes, where streaming would refuse a server that sends the wrong MIME type. */
export async function startFrom(module: WasmModule, given: unknown): Promise<void> {
  let source = await given;
  if (typeof source === 'string' || source instanceof URL) source = await download(source);
  if (typeof Response === 'function' && source instanceof Response) {
    if (!source.ok) throw new Error(`${source.url} answered ${source.status}`);
    source = await source.arrayBuffer();
  }
  await start(module, source as BufferSource);
}

/** @internal Calls that overlap share one load. */
export function loadCore(core: WasmModule, source: unknown): Promise<void> {
  if (core.engines.every(isRunning)) return Promise.resolve();
  loadingCore ??= startFrom(core, source)
    .catch((cause: unknown) => {
      lastFailure = cannotStart(cause, 'source could not be loaded as core.wasm');
      throw lastFailure;
    })
    .finally(() => {
      loadingCore = undefined;
    });
  return loadingCore;
}

/** Calls that overlap share one start. */
function startInlined(module: InlinedModule): Promise<void> {
  const pending = starting.get(module) ?? start(module, module.bytes()).finally(() => starting.delete(module));
  starting.set(module, pending);
  return pending;
}

/** @internal Starts one engine, or every one that the program has imported. */
export async function prepare(engine?: Engine): Promise<void> {
  if (engine && isRunning(engine)) return;
  if (loadingCore) return loadingCore;
  const wanted = engine ? [engine] : ENGINES;
  try {
    const missing = wanted.filter((each) => !isRunning(each) && offers([each]).length === 0);
    await Promise.all(missing.map((each) => loader?.(each)));
    await Promise.all(offers(wanted).map(startInlined));
  } catch (cause) {
    throw cannotStart(cause, 'its wasm could not be loaded');
  }
  // A bundle may hold `init` and none of the engines yet. They start on first use.
  if (wanted.some(isRunning) || (hasOwnWasm && !engine)) return;
  throw (
    lastFailure ??
    new MotionlabError(
      'invalid-argument',
      'source is needed by motionlab/slim: call init with the URL or the bytes of core.wasm',
    )
  );
}
