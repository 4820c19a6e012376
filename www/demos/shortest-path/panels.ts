// Where the searches go: in the rows and columns that make their cells largest, each under its caption.

import type { Point } from '../../api/index.js';
import type { Box } from '../shared/viewport.js';

const GAP = 10;
/** The height of a line of a caption. */
export const LINE = 17;
/** A panel that is narrower than this has a caption of two lines. */
const ONE_LINE_WIDTH = 280;

export function placePanels(room: Point, cells: Point, count: number): { boxes: Box[]; lines: number } {
  const arrange = (lines: number): { boxes: Box[]; lines: number } => {
    const caption = lines * LINE + 2;
    const scaleWith = (columns: number): number =>
      Math.min(
        ((room.x - GAP) / columns - GAP) / cells.x,
        ((room.y - GAP) / (count / columns) - GAP / 2 - caption) / cells.y,
      );
    const columns = [1, 2, 4].filter((some) => some <= count).sort((a, b) => scaleWith(b) - scaleWith(a))[0];
    const scale = Math.max(0.001, scaleWith(columns));
    const [width, height] = [scale * cells.x, scale * cells.y];
    // A tall map leaves room beside it, which its caption may need.
    const across = Math.max(width + GAP, Math.min(160, (room.x - GAP) / columns));
    const down = height + caption + GAP / 2;
    const left = (room.x - columns * across + across - width) / 2;
    const top = (room.y - (count / columns) * down) / 2 + caption;
    const boxes = Array.from({ length: count }, (_, i) => ({
      x: Math.round(left + (i % columns) * across),
      y: Math.round(top + Math.floor(i / columns) * down),
      width,
      height,
    }));
    return { boxes, lines };
  };
  const roomy = arrange(1);
  return roomy.boxes[0].width >= ONE_LINE_WIDTH ? roomy : arrange(2);
}
