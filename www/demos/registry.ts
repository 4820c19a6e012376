import type { Engine } from '../api/runtime/index.js';
import type { Registry } from '../widget/demo.js';

/** A demo's engine is named here, so that its wasm and its script are fetched side by side. */
function on<T>(engine: Engine, load: () => Promise<T>): (() => Promise<T>) & { engine: Engine } {
  return Object.assign(load, { engine });
}

/** Every demo, in the order of the gallery. Each is loaded when it is first shown. */
export const demos = {
  'elastic-path': on('elastic', () => import('./elastic-path/index.js')),
  'camera-rail': on('elastic', () => import('./camera-rail/index.js')),
  spacepath: on('spacepath', () => import('./spacepath/index.js')),
  'shortest-path': on('grid', () => import('./shortest-path/index.js')),
  'flow-field': on('flow', () => import('./flow-field/index.js')),
  'maze-bot': on('maze', () => import('./maze-bot/index.js')),
  collisions: on('spheres', () => import('./collisions/index.js')),
  attraction: on('spheres', () => import('./attraction/index.js')),
  repulsion: on('spheres', () => import('./repulsion/index.js')),
} satisfies Registry;
