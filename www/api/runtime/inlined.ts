// The wasm is inlined because a separate file found through `import.meta.url` fails in several bundlers, and in Node.

import { inflateSync } from 'fflate';
import { fromBase64 } from '../base64.js';
import type { InlinedModule, WasmModule } from './index.js';

/** @internal The bytes are deflated before they become base64, which gzip would otherwise shrink a quarter less. */
export function inlined(module: WasmModule, base64: string): InlinedModule {
  return { ...module, bytes: () => inflateSync(fromBase64(base64)) as Uint8Array<ArrayBuffer> };
}
