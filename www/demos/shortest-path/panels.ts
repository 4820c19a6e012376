// Where the searches go: in the rows and columns that make their cells largest, each under its caption.

import type { Point } from '../../api/index.js';
import type { Box } from '../shared/viewport.js';

const GAP = 10;
/** The height of a line of a caption. */
export const LINE = 17;
/** A panel that is narrower than this has a caption of two lines. */
const ONE_LINE_WIDTH = 280;

interface Room extends Point {
  /** The lines in each caption. */
  lines: number;
}

/** A magnified map takes as much of its share of the room as it can fill. */
export function placePanels(room: Room, cells: Point, count: number, magnification: number): Box[] {
  const caption = room.lines * LINE + 2;
  const shareWith = (columns: number): Point => ({
    x: (room.x - GAP) / columns - GAP,
    y: (room.y - GAP) / (count / columns) - GAP / 2 - caption,
  });
  const scaleWith = (columns: number): number =>
    Math.min(shareWith(columns).x / cells.x, shareWith(columns).y / cells.y);
  const columns = [1, 2, 4].filter((some) => some <= count).sort((a, b) => scaleWith(b) - scaleWith(a))[0];
  const [scale, share] = [scaleWith(columns) * magnification, shareWith(columns)];
  const [width, height] = (['x', 'y'] as const).map((axis) =>
    Math.max(0.001 * cells[axis], Math.min(scale * cells[axis], share[axis])),
  );
  // A tall map leaves room beside it, which its caption may need.
  const across = Math.max(width + GAP, Math.min(160, (room.x - GAP) / columns));
  const down = height + caption + GAP / 2;
  const left = (room.x - columns * across + across - width) / 2;
  const top = (room.y - (count / columns) * down) / 2 + caption;
  return Array.from({ length: count }, (_, i) => ({
    x: Math.round(left + (i % columns) * across),
    y: Math.round(top + Math.floor(i / columns) * down),
    width,
    height,
  }));
}

export function roomFor(size: Point, cells: Point, count: number): Room {
  const [{ width }] = placePanels({ ...size, lines: 1 }, cells, count, 1);
  return { ...size, lines: width >= ONE_LINE_WIDTH ? 1 : 2 };
}
