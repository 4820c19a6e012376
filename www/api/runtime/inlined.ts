// The wasm is inlined because a separate file found through `import.meta.url` fails in several bundlers, and in Node.

import { inflateSync } from 'fflate';
import type { InlinedModule, WasmModule } from './index.js';

/** @internal The bytes are deflated before they become base64, which gzip would otherwise shrink a quarter less. */
export function inlined(module: WasmModule, base64: string): InlinedModule {
  return {
    ...module,
    bytes() {
      const text = atob(base64);
      const deflated = new Uint8Array(text.length);
      for (let i = 0; i < text.length; i++) deflated[i] = text.charCodeAt(i);
      return inflateSync(deflated) as Uint8Array<ArrayBuffer>;
    },
  };
}
