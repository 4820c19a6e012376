import type { Figures } from './base/figure.js';

/** The figures of each demo's article. They run on the demo's own engine. */
export const figuresOf: Record<string, (() => Promise<Figures>) | undefined> = {
  'elastic-path': () => import('./elastic-path.js'),
  'camera-rail': () => import('./camera-rail.js'),
  spacepath: () => import('./spacepath.js'),
  'shortest-path': () => import('./shortest-path.js'),
  'flow-field': () => import('./flow-field.js'),
  'maze-bot': () => import('./maze-bot.js'),
  collisions: () => import('./collisions.js'),
  attraction: () => import('./attraction.js'),
  repulsion: () => import('./repulsion.js'),
};
