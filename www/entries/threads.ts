// `motionlab/threads` for CommonJS, and for its types. As an ES module it is written by scripts/package/esm.ts.

import elastic from '#wasm/elastic';
import flow from '#wasm/flow-threads';
import maze from '#wasm/maze';
import spacepath from '#wasm/spacepath';
import spheres from '#wasm/spheres-threads';
import { withWasm } from '../api/runtime/index.js';
import { withOwnWasm } from '../api/runtime/loading.js';
import { withThreads } from '../api/threads/index.js';

export { startThreads } from '../api/threads/index.js';
export * from './slim.js';

for (const module of [elastic, maze, spacepath]) withOwnWasm(withWasm(null, module));
for (const module of [flow, spheres]) withThreads(null, module);
