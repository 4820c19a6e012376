// The site fetches each engine's wasm as a file, when a demo first needs it.

import type { Engine } from '../api/runtime/index.js';
import { startFrom, useLoader } from '../api/runtime/loading.js';

const modules = {
  grid: () => import('#url/grid'),
  flow: () => import('#url/flow'),
  maze: () => import('#url/maze'),
  elastic: () => import('#url/elastic'),
  spacepath: () => import('#url/spacepath'),
  spheres: () => import('#url/spheres'),
};

/** The widgets of a page share one request for each module. */
const loads = new Map<Engine, Promise<void>>();

async function load(engine: Engine): Promise<void> {
  try {
    const { default: module } = await modules[engine]();
    await startFrom(module, new URL(module.url, import.meta.url));
  } finally {
    loads.delete(engine);
  }
}

useLoader((engine) => {
  const loading = loads.get(engine) ?? load(engine);
  loads.set(engine, loading);
  return loading;
});
