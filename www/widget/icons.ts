// Icons are drawn, not typed: a character outside ASCII is garbled in a host page of another encoding.

import { html, svg, type TemplateResult } from 'lit-html';

const PATHS = {
  Play: 'M7 4.5v11l9-5.5z',
  Pause: 'M7 5v10M13 5v10',
  Step: 'M5.5 5.5v9l6.5-4.5zM15 5v10',
  Restart: 'M4.5 10a5.5 5.5 0 1 0 1.9-4.2M5.5 3v3.5H9',
  Undo: 'M7 4 3.5 7.5 7 11M4 7.5h7.5a4.2 4.2 0 0 1 0 8.5H8',
  Redo: 'm13 4 3.5 3.5L13 11M16 7.5H8.5a4.2 4.2 0 0 0 0 8.5H12',
  'Full screen': 'M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4',
  'Zoom in': 'M5 10h10M10 5v10',
  'Zoom out': 'M5 10h10',
  Download: 'M10 3v10M6 9l4 4 4-4M4 17h12',
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="glyph" viewBox="0 0 20 20" aria-hidden="true">${svg`<path d=${PATHS[name]} />`}</svg>`;
}
