// The wasm modules that are shipped.

import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import type { Engine } from '../www/api/runtime/index.js';

/** The engines that have parallel loops are built a second time, with a memory that threads can share. */
export type ModuleName = Engine | 'core' | 'flow-threads' | 'spheres-threads';

/** The engines in each module, which are also its cargo features. A field and a crowd share their grid's memory. */
export const MODULES: Record<ModuleName, Engine[]> = {
  core: ['grid', 'flow', 'maze', 'elastic', 'spacepath', 'spheres'],
  flow: ['grid', 'flow'],
  elastic: ['elastic'],
  spheres: ['spheres'],
  maze: ['maze'],
  spacepath: ['spacepath'],
  grid: ['grid'],
  'flow-threads': ['grid', 'flow'],
  'spheres-threads': ['spheres'],
};

export const MODULE_NAMES = Object.keys(MODULES) as ModuleName[];

export function isThreaded(name: ModuleName): boolean {
  return name.endsWith('-threads');
}

/** The threaded module of an engine that has one, and else its plain one. */
export function withThreads(engine: Engine): ModuleName {
  return MODULE_NAMES.find((name) => isThreaded(name) && MODULES[name].includes(engine)) ?? engine;
}

/** It holds a module's `module.wasm`, `module.deflated`, `bindings_bg.js` and `bindings.d.ts`. */
export function folderOf(name: ModuleName): string {
  return `build/bindings/${name}`;
}

/** A hash of the glue in a module's folder. It changes whenever a binding does. */
export function versionOf(folder: string): string {
  return createHash('sha256')
    .update(readFileSync(`${folder}/bindings_bg.js`))
    .digest('hex')
    .slice(0, 12);
}

/** A quick build leaves modules out, and then the plain module stands in for a threaded one, or core.wasm does. */
export function builtAs(name: ModuleName): ModuleName {
  if (existsSync(folderOf(name))) return name;
  return isThreaded(name) ? builtAs(name.replace('-threads', '') as Engine) : 'core';
}
