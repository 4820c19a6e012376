// The wasm modules that are shipped.

import { existsSync } from 'node:fs';
import type { Engine } from '../www/api/runtime/index.js';

export type ModuleName = Engine | 'core';

/** The engines in each module, which are also its cargo features. A field and a crowd share their grid's memory. */
export const MODULES: Record<ModuleName, Engine[]> = {
  core: ['grid', 'flow', 'maze', 'elastic', 'spacepath', 'spheres'],
  flow: ['grid', 'flow'],
  elastic: ['elastic'],
  spheres: ['spheres'],
  maze: ['maze'],
  spacepath: ['spacepath'],
  grid: ['grid'],
};

export const MODULE_NAMES = Object.keys(MODULES) as ModuleName[];

/** It holds a module's `module.wasm`, `bindings_bg.js` and `bindings.d.ts`. */
export function folderOf(name: ModuleName): string {
  return `build/bindings/${name}`;
}

/** A quick build leaves modules out, and core.wasm stands in for them. */
export function builtAs(name: ModuleName): ModuleName {
  return existsSync(folderOf(name)) ? name : 'core';
}
