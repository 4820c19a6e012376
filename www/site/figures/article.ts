// Loads the figures of a demo's page. The page fetches this only when the first of them is about to be seen.

import { prepare } from '../../api/runtime/loading.js';
import { demos } from '../../demos/registry.js';
import { mount } from './base/mount.js';
import { figuresOf } from './registry.js';
import { showFailure } from './watch.js';

export function showFigures(demo: string): void {
  const { engine } = demos[demo as keyof typeof demos];
  Promise.all([figuresOf[demo]?.(), prepare(engine)]).then(([figures = {}]) => mount(figures), showFailure);
}
