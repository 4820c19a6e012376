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

/** The same engines with a shared memory, for the pages of the demos that have work to share. */
const threadedModules: Partial<typeof modules> = {
  flow: () => import('#url/flow-threads'),
  spheres: () => import('#url/spheres-threads'),
};
const HEAVY_DEMOS = ['flow-field', 'attraction', 'repulsion'];

function wantsThreads(): boolean {
  const demo = document.querySelector('main > motion-lab')?.getAttribute('demo') ?? '';
  return globalThis.crossOriginIsolated && navigator.hardwareConcurrency > 1 && HEAVY_DEMOS.includes(demo);
}

async function start(fetchModule: (typeof modules)[Engine]): Promise<void> {
  const { default: module } = await fetchModule();
  await startFrom(module, new URL(module.url, import.meta.url));
  // The demo does not wait for the workers, whose arrival changes nothing but its speed.
  module.threads?.start();
}

/** The widgets of a page share one request for each module. */
const loads = new Map<Engine, Promise<void>>();

async function load(engine: Engine): Promise<void> {
  const threaded = wantsThreads() && threadedModules[engine];
  try {
    // A device that cannot spare a shared memory may still have room for a plain one.
    await (threaded ? start(threaded).catch(() => start(modules[engine])) : start(modules[engine]));
  } finally {
    loads.delete(engine);
  }
}

useLoader((engine) => {
  const loading = loads.get(engine) ?? load(engine);
  loads.set(engine, loading);
  return loading;
});
