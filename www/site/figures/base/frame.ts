// Shows a figure in a page of its own. The build bundles this with one demo's figures and their wasm as a classic
// script, since a sandboxed frame may fetch modules only from a host that sends CORS headers.

import { type InlinedModule, start } from '../../../api/runtime/index.js';
import { showFailure } from '../watch.js';
import type { Figures } from './figure.js';
import { mount } from './mount.js';

export function showInFrame(module: InlinedModule, figures: Figures): void {
  start(module, module.bytes()).then(() => mount(figures, location.search), showFailure);
}
