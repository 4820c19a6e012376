// A file of its own, so that only a program that calls `init` carries the JavaScript for core.wasm.

import core from '#glue/core';
import { loadCore, prepare } from './loading.js';

/**
 * A URL or its text, a `Response`, the bytes, a compiled `WebAssembly.Module`, or a promise of one of those.
 * They are not named here, so that these types need no DOM library.
 */
export type WasmSource = string | object;

/**
 * Loads the wasm. Optional in the default entry, which instantiates on first use where the runtime allows that.
 * Required in `motionlab/slim`, where `source` is core.wasm. Safe to call twice, and to call again after a failure.
 */
export function init(source?: WasmSource): Promise<void> {
  return source === undefined ? prepare() : loadCore(core, source);
}
