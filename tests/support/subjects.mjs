// How to make and call everything that the package exports, with small random arguments that are mostly valid.
// `make` holds the constructor as `new`, and the static methods. `calls` holds the methods and setters.
// `reads` names the methods that need no argument and change nothing.

import { api } from './subjects/common.mjs';
import * as elastic from './subjects/elastic.mjs';
import * as flow from './subjects/flow.mjs';
import * as grid from './subjects/grid.mjs';
import * as maps from './subjects/maps.mjs';
import * as maze from './subjects/maze.mjs';
import * as spacepath from './subjects/spacepath.mjs';
import * as spheres from './subjects/spheres.mjs';

const ENGINES = [elastic, flow, grid, maps, maze, spacepath, spheres];
export const CLASSES = Object.assign({}, ...ENGINES.map((engine) => engine.CLASSES));
export const FUNCTIONS = Object.assign({}, ...ENGINES.map((engine) => engine.FUNCTIONS));

/** The classes that have snapshots. */
export const REWINDABLE = Object.keys(CLASSES).filter((name) => 'fromSnapshot' in api[name]);

/** The snapshot of a new, random object. */
function snapshotOfAnother(name, r) {
  const shared = {};
  const other = create(name, 'new', CLASSES[name].make.new(r, shared));
  const snapshot = other.snapshot();
  for (const each of [other, shared.grid, shared.band]) each?.free();
  return snapshot;
}

for (const name of REWINDABLE) {
  const subject = CLASSES[name];
  subject.reads = [...(subject.reads ?? []), 'snapshot'];
  subject.calls = { ...subject.calls, restore: (r) => [snapshotOfAnother(name, r)] };
}

export function create(name, way, given) {
  return way === 'new' ? new api[name](...given) : api[name][way](...given);
}

/** Every property of a class's instances, inherited ones included. */
export function members(name) {
  const all = {};
  for (let at = api[name].prototype; at !== Object.prototype; at = Object.getPrototypeOf(at)) {
    Object.assign(all, Object.getOwnPropertyDescriptors(at));
  }
  return all;
}

/** Calls a method, or assigns to a setter. */
export function invoke(object, member, given) {
  if (typeof object[member] === 'function') return object[member](...given);
  object[member] = given[0];
}
