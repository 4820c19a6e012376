// Runs the suites named on the command line, or all of them.

import { cpus } from 'node:os';
import { loadPackage, type Suite } from './harness.js';

const suites: Record<string, () => Promise<Suite>> = {
  peers: () => import('./peers/index.js'),
  spacepath: () => import('./spacepath.js'),
  grids: () => import('./grids.js'),
  paths: () => import('./paths.js'),
  crowds: () => import('./crowds.js'),
  maze: () => import('./maze.js'),
  bands: () => import('./bands.js'),
  routes: () => import('./band-routes.js'),
  spheres: () => import('./spheres.js'),
  piles: () => import('./piles.js'),
  forces: () => import('./forces.js'),
  snapshots: () => import('./snapshots.js'),
  thomson: () => import('./thomson.js'),
  threads: () => import('./threads.js'),
};

const words = process.argv.slice(2);
const names = words.filter((word) => !word.startsWith('--'));
const options = Object.fromEntries(
  words.flatMap((word) => (word.startsWith('--') ? [word.slice(2).split(/=(.*)/)] : [])),
);
const stranger = names.find((name) => !Object.hasOwn(suites, name));
if (stranger) {
  console.error(`There is no benchmark '${stranger}'. There are: ${Object.keys(suites).join(', ')}`);
  process.exit(1);
}

console.error(`Node ${process.versions.node} on ${cpus()[0]?.model}`);
const motionlab = await loadPackage();
for (const name of names.length > 0 ? names : Object.keys(suites)) await (await suites[name]()).run(motionlab, options);
