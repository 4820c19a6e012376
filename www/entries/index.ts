// The default entry for CommonJS, for motionlab.js, and for its types. As an ES module it is split by engine, and is
// written by scripts/package/esm.ts.

import './inline-wasm.js';

export * from '../api/index.js';
export * from '../api/maps/index.js';
