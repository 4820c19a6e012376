// Deflates a wasm module for inlining: `deflate.mjs MODULE OUTPUT`. Zopfli's stream is about 5% shorter than zlib's best.
// It is a program of its own, because it takes seconds, and the library installs handlers on its process.

import { readFileSync, writeFileSync } from 'node:fs';
import { deflateAsync } from '@gfx/zopfli';

const [module, output] = process.argv.slice(2);
writeFileSync(output, await deflateAsync(readFileSync(module), { numiterations: 2, blocksplittingmax: 0 }));
