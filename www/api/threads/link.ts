// What an instance of a threaded module imports, on the calling thread and in a worker alike.

import { isAbort, markStacks } from '../runtime/guard.js';
import type { Link, WasmModule } from '../runtime/index.js';

/** @internal The bindings of crates/wasm/src/threads, which core.wasm lacks. */
export type ThreadedGlue = WasmModule['glue'] & {
  /** The sizes that the module asks of its memory, in pages. */
  memory: { initial: number; maximum: number };
  setUpThread(): void;
  startPool(count: number): void;
  runWorker(): void;
  threadCount(): number;
};

/** How a part of a job ended. crates/wasm/src/threads/traps.rs reads these, and says why parts pass through here. */
const [FINISHED, ABORTED, TRAPPED] = [0, 1, 2];

/** @internal */
export function linkThread(glue: ThreadedGlue, memory: WebAssembly.Memory): Link {
  let attempt: (part: number) => number;
  return {
    imports: {
      './bindings_bg.js': { ...glue, memory } as unknown as WebAssembly.ModuleImports,
      threads: { attempt: (part: number) => attempt(part) },
    },
    started(exports) {
      const [runPart, mark] = [exports.run_part as (part: number) => void, markStacks(exports)];
      attempt = (part) => {
        const rewind = mark();
        try {
          runPart(part);
          return FINISHED;
        } catch (cause) {
          rewind();
          if (isAbort(cause)) return ABORTED;
          console.error(cause);
          return TRAPPED;
        }
      };
      glue.setUpThread();
    },
  };
}
