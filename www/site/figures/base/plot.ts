import type { Pen } from './pen.js';

export interface Axis {
  label: string;
  range: [low: number, high: number];
  /** The values to mark, each alone or with its text. */
  marks?: (number | [number, string])[];
}

function marksOf({ marks = [] }: Axis): [number, string][] {
  return marks.map((mark) => (typeof mark === 'number' ? [mark, String(mark).replace('-', '−')] : mark));
}

/** Draws a pair of axes on the whole panel. The pen then draws in their units, with y growing upward. */
export function plot(pen: Pen, x: Axis, y: Axis): void {
  const [[left, right], [bottom, top]] = [x.range, y.range];
  const margin = 18 + 7 * Math.max(0, ...marksOf(y).map(([, text]) => text.length));
  const below = x.marks ? 42 : 26;
  pen.showsView = false;
  pen.map([left, top, right - left, bottom - top], [margin, 32, pen.width - margin - 18, pen.height - 32 - below]);
  const segment = (x0: number, y0: number, x1: number, y1: number) => [
    { x: x0, y: y0 },
    { x: x1, y: y1 },
  ];
  for (const [value, text] of marksOf(y)) {
    pen.line(segment(left, value, right, value), 'grid', { width: 1 });
    pen.text({ x: left, y: value }, text, 'muted', { size: 12, align: 'right', by: [-7, 0] });
  }
  for (const [value, text] of marksOf(x)) pen.text({ x: value, y: bottom }, text, 'muted', { size: 12, by: [0, 13] });
  pen.line(segment(left, bottom, right, bottom), 'muted', { width: 1, alpha: 0.6 });
  pen.text(pen.fromPixels(12, 15), y.label, 'muted', { size: 12, align: 'left' });
  pen.text({ x: right, y: bottom }, x.label, 'muted', { size: 12, align: 'right', by: [0, below - 13] });
}
