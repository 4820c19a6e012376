// Which wasm module serves each engine. An entry offers modules, and each is started when it is first needed.

import type * as Core from '#bindings';
import { type ErrorCode, MotionlabError } from '../error.js';
import type { ThreadedGlue } from '../threads/link.js';
import type { Outcome } from '../threads/pool.js';
import { cannotStart } from './failure.js';
import { guard } from './guard.js';

/** @internal */
export const ENGINES = ['grid', 'flow', 'maze', 'elastic', 'spacepath', 'spheres'] as const;

/** @internal */
export type Engine = (typeof ENGINES)[number];

/** @internal The bindings of every engine. A module has only those of its own. */
export type Bindings = typeof Core;

/** @internal A wasm module, as the build describes it. */
export interface WasmModule {
  engines: readonly Engine[];
  /** The text of the module's custom section `motionlab`. */
  version: string;
  /** The JavaScript that wasm-bindgen wrote for it. */
  glue: Bindings & { __wbg_set_wasm(exports: WebAssembly.Exports): void };
  /** Only a module with a shared memory has this. */
  threads?: {
    link(compiled: WebAssembly.Module): Link;
    /** Starts workers for the running instance, once. `count` includes the caller. It never rejects. */
    start(count?: number): Promise<Outcome>;
  };
}

/** @internal What one instance imports, and what must follow its start. */
export interface Link {
  imports: WebAssembly.Imports;
  started(exports: WebAssembly.Exports): void;
}

/** @internal A module that carries its own bytes. */
export interface InlinedModule extends WasmModule {
  bytes(): Uint8Array<ArrayBuffer>;
}

const running: Partial<Record<Engine, Bindings>> = {};
const offered: Partial<Record<Engine, InlinedModule>> = {};
const memories: WebAssembly.Memory[] = [];
let waiting: [Engine, () => void][] = [];

/** @internal The bindings of an engine, instantiated on first use where that is possible. */
export function wasm(engine: Engine): Bindings {
  return running[engine] ?? startNow(engine);
}

function startNow(engine: Engine): Bindings {
  const module = offered[engine];
  if (!module) {
    throw new MotionlabError('not-initialized', 'motionlab/slim needs `await init(source)` before first use');
  }
  try {
    const compiled = new WebAssembly.Module(module.bytes());
    const link = linkOf(module, compiled);
    adopt(module, link, new WebAssembly.Instance(compiled, link.imports));
  } catch (cause) {
    throw cannotStart(cause, 'try `await init()` first');
  }
  return module.glue;
}

/**
 * @internal Returns `value`, and offers the module that it needs. A bundler that finds the result unused drops the
 * call, and the module with it. Of two modules for one engine, the one with more engines serves.
 */
export function withWasm<T>(value: T, module: InlinedModule): T {
  for (const engine of module.engines) {
    if (module.engines.length > (offered[engine]?.engines.length ?? 0)) offered[engine] = module;
  }
  return value;
}

/** @internal The modules that have been offered, for engines that are not running yet. */
export function offers(engines: readonly Engine[]): InlinedModule[] {
  return [...new Set(engines.flatMap((engine) => (running[engine] ? [] : (offered[engine] ?? []))))];
}

/** @internal */
export function isRunning(engine: Engine): boolean {
  return engine in running;
}

/** @internal How many threads share an engine's large jobs. */
export function threadsOf(engine: Engine): number {
  return (running[engine] as Partial<ThreadedGlue> | undefined)?.threadCount?.() ?? 1;
}

/** @internal Resolves when the engine runs, however many attempts that takes. */
export function whenRunning(engine: Engine): Promise<void> {
  return new Promise((resolve) => (isRunning(engine) ? resolve() : waiting.push([engine, resolve])));
}

/** @internal Compiles and instantiates a module without blocking the thread. */
export async function start(module: WasmModule, source: BufferSource | WebAssembly.Module): Promise<void> {
  const compiled = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
  // A module that a tool has stripped of its custom sections is taken on trust.
  const [mark] = WebAssembly.Module.customSections(compiled, 'motionlab');
  if (mark && new TextDecoder().decode(mark) !== module.version) {
    throw new Error('it is of another version of motionlab; copy it from this package again');
  }
  const link = linkOf(module, compiled);
  adopt(module, link, await WebAssembly.instantiate(compiled, link.imports));
}

function linkOf({ glue, threads }: WasmModule, compiled: WebAssembly.Module): Link {
  const imports = { './bindings_bg.js': glue as unknown as WebAssembly.ModuleImports };
  return threads?.link(compiled) ?? { imports, started() {} };
}

/** An engine that is running keeps its instance, since its objects live there. */
function adopt({ engines, glue }: WasmModule, link: Link, { exports }: WebAssembly.Instance): void {
  // A first use may have started the module while it was being compiled.
  if (engines.every(isRunning)) return;
  glue.__wbg_set_wasm(exports);
  (exports.__wbindgen_start as () => void)();
  // The guard notes the globals, which the start of a threaded module changes.
  glue.__wbg_set_wasm(guard(exports, glue.recover));
  link.started(exports);
  glue.setUp((code: ErrorCode, message: string) => new MotionlabError(code, message));
  memories.push(exports.memory as WebAssembly.Memory);
  for (const engine of engines) running[engine] ??= glue;
  for (const [engine, resolve] of waiting) if (isRunning(engine)) resolve();
  waiting = waiting.filter(([engine]) => !isRunning(engine));
}

/** The size in bytes of the wasm memory of all engines. Freed space is used again, but never given back. */
export function memorySize(): number {
  return memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
}
