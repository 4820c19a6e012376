// Importing this lets the widget load each engine's wasm when a demo first needs it.

import { withWasm } from '../api/runtime/index.js';
import { useLoader } from '../api/runtime/loading.js';

const modules = {
  grid: () => import('#wasm/grid'),
  flow: () => import('#wasm/flow'),
  maze: () => import('#wasm/maze'),
  elastic: () => import('#wasm/elastic'),
  spacepath: () => import('#wasm/spacepath'),
  spheres: () => import('#wasm/spheres'),
};

useLoader(async (engine) => withWasm(undefined, (await modules[engine]()).default));
