// A demo's legend as a strip under a saved picture, which has no page round it to explain its colours.

import { circle, fill } from './flat.js';
import type { Palette } from './palette.js';

export interface LegendEntry {
  label: string;
  color: string;
}

/** In CSS pixels, like the legend in the widget. */
const FONT = '12px system-ui, sans-serif';
const [MARGIN, LINE, SWATCH, GAP] = [10, 18, 14, 12];

/** Where each entry begins, when they flow into lines of this width. */
function flow(context: CanvasRenderingContext2D, entries: LegendEntry[], width: number): { x: number; line: number }[] {
  context.font = FONT;
  let [end, line] = [MARGIN, 0];
  return entries.map(({ label }) => {
    const length = SWATCH + context.measureText(label).width;
    if (end > MARGIN && end + length > width - MARGIN) [end, line] = [MARGIN, line + 1];
    const x = end;
    end += length + GAP;
    return { x, line };
  });
}

export function legendHeight(context: CanvasRenderingContext2D, entries: LegendEntry[], width: number): number {
  const last = flow(context, entries, width).at(-1);
  return last ? (last.line + 1) * LINE + MARGIN : 0;
}

/** A legend that has outgrown its strip during a film is made smaller. */
export function drawLegend(
  context: CanvasRenderingContext2D,
  entries: LegendEntry[],
  strip: { top: number; width: number; height: number },
  palette: Palette,
): void {
  context.save();
  context.translate(0, strip.top);
  context.fillStyle = palette.background;
  context.fillRect(0, 0, strip.width, strip.height);
  let scale = 1;
  while (scale > 0.3 && scale * legendHeight(context, entries, strip.width / scale) > strip.height) scale -= 0.05;
  context.scale(scale, scale);
  Object.assign(context, { textAlign: 'left', textBaseline: 'middle' });
  for (const [index, { x, line }] of flow(context, entries, strip.width / scale).entries()) {
    const y = MARGIN / 2 + (line + 0.5) * LINE;
    circle(context, { x: x + 4.5, y }, 4.5);
    fill(context, entries[index].color);
    context.fillStyle = palette.muted;
    context.fillText(entries[index].label, x + SWATCH, y);
  }
  context.restore();
}
