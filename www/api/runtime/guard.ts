// Turns a trap into a MotionlabError, and leaves the instance fit for the next call. See crates/wasm/src/guard.rs.

import { MotionlabError, messageOf } from '../error.js';

type Call = (...values: unknown[]) => unknown;

/** @internal Returns a function that notes where the stacks are, and returns another that puts them back there. */
export function markStacks(exports: WebAssembly.Exports): () => () => void {
  const pointers = Object.keys(exports)
    .filter((name) => name.startsWith('__stack_pointer'))
    .map((name) => exports[name] as WebAssembly.Global);
  return () => {
    const marks = pointers.map((pointer) => pointer.value as number);
    return () => {
      for (const [i, pointer] of pointers.entries()) pointer.value = marks[i];
    };
  };
}

/** @internal Whether Rust aborted, which it does after a panic and when an allocation fails. */
export function isAbort(cause: unknown): boolean {
  return cause instanceof WebAssembly.RuntimeError && /unreachable/i.test(cause.message);
}

/** @internal The exports of an instance, with each function wrapped. `recover` returns the latest panic's message. */
export function guard(exports: WebAssembly.Exports, recover: () => string | undefined): WebAssembly.Exports {
  const rewind = markStacks(exports)();
  const wrap =
    (call: Call): Call =>
    (...values) => {
      try {
        return call(...values);
      } catch (cause) {
        rewind();
        throw explain(cause, recover());
      }
    };
  return Object.fromEntries(
    Object.entries(exports).map(([name, value]) => [
      name,
      typeof value === 'function' && name !== 'recover' ? wrap(value as Call) : value,
    ]),
  );
}

function explain(cause: unknown, panic: string | undefined): MotionlabError {
  if (cause instanceof MotionlabError) return cause;
  if (panic === undefined && isAbort(cause)) {
    return new MotionlabError('limit', 'The call needs more memory than is left; free something first', cause);
  }
  return new MotionlabError('internal', `motionlab failed inside its wasm: ${panic ?? messageOf(cause)}`, cause);
}
