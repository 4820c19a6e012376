// Loads the figures of a demo's page. The page fetches this only when the first of them is about to be seen.

import type { Engine } from '../../api/runtime/index.js';
import { prepare } from '../../api/runtime/loading.js';
import { mount, showFailure } from './base/mount.js';
import { figuresOf } from './registry.js';

export function showFigures(demo: string, engine: Engine): void {
  Promise.all([figuresOf[demo]?.(), prepare(engine)]).then(([figures = {}]) => mount(figures), showFailure);
}
