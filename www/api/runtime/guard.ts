// Turns a trap into a MotionlabError, and leaves the instance fit for the next call. See crates/wasm/src/guard.rs.

import { MotionlabError, messageOf } from '../error.js';

type Call = (...values: unknown[]) => unknown;

/** @internal The exports of an instance, with each function wrapped. `recover` returns the latest panic's message. */
export function guard(exports: WebAssembly.Exports, recover: () => string | undefined): WebAssembly.Exports {
  const stacks = Object.keys(exports)
    .filter((name) => name.startsWith('__stack_pointer'))
    .map((name) => exports[name] as WebAssembly.Global)
    .map((pointer) => ({ pointer, empty: pointer.value as number }));
  const wrap =
    (call: Call): Call =>
    (...values) => {
      try {
        return call(...values);
      } catch (cause) {
        for (const { pointer, empty } of stacks) pointer.value = empty;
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
  // Rust aborts with no panic only when an allocation fails.
  if (panic === undefined && cause instanceof WebAssembly.RuntimeError && /unreachable/i.test(cause.message)) {
    return new MotionlabError('limit', 'The call needs more memory than is left; free something first', cause);
  }
  return new MotionlabError('internal', `motionlab failed inside its wasm: ${panic ?? messageOf(cause)}`, cause);
}
