// Where the views go: for each bot its maze and two heat maps, arranged so that the cells are as large as may be.

import type { Point } from '../../api/index.js';
import { type Box, clamp } from '../shared/viewport.js';

export interface Room {
  width: number;
  height: number;
  /** Device pixels in a CSS pixel. */
  ratio: number;
  /** The height of the caption above each view. */
  caption: number;
}

interface Plan {
  count: number;
  heat: 'none' | 'right' | 'below';
  inRow: boolean;
  /** The side of a cell when the whole maze is shown, in CSS pixels. */
  scale: number;
  /** How many times as wide and as tall as the whole maze its view is. */
  stretch: Point;
}

const GAP = 8;

/** Whole device pixels keep thin walls even, where that wastes little room. */
function snap(scale: number, ratio: number): number {
  const whole = Math.floor(scale * ratio) / ratio;
  return whole > 0.96 * scale ? whole : scale;
}

function arrange(
  { count, heat, inRow, scale, stretch }: Plan,
  cells: Point,
  caption: number,
): { size: Point; boxes: Box[] } {
  const viewAt = (x: number, y: number, side: number): Box => ({
    x,
    y,
    width: side * cells.x * stretch.x,
    height: side * cells.y * stretch.y,
  });
  const main = viewAt(0, caption, scale);
  const group = [main];
  if (heat === 'right') {
    const small = viewAt(main.width + GAP, caption, (scale * cells.y - caption - GAP / 2) / 2 / cells.y);
    group.push(small, { ...small, y: caption + main.height - small.height });
  } else if (heat === 'below') {
    const small = viewAt(0, 2 * caption + main.height + GAP / 2, (scale * cells.x - GAP) / 2 / cells.x);
    group.push(small, { ...small, x: main.width - small.width });
  }
  const last = group[group.length - 1];
  const one = { x: last.x + last.width, y: last.y + last.height };
  const pitch = inRow ? { x: one.x + 2 * GAP, y: 0 } : { x: 0, y: one.y + GAP };
  return {
    size: { x: one.x + (count - 1) * pitch.x, y: one.y + (count - 1) * pitch.y },
    boxes: Array.from({ length: count }, (_, i) =>
      group.map((box) => ({ ...box, x: box.x + i * pitch.x, y: box.y + i * pitch.y })),
    ).flat(),
  };
}

/** Each bot's maze, followed by its heat maps. Magnified views are stretched into the room that their shape leaves. */
export function placePanels(room: Room, cells: Point, count: number, heatMaps: boolean, magnification: number): Box[] {
  const free = { x: room.width - 2 * GAP, y: room.height - GAP };
  /** The size is linear in the scale and in the stretch, so two samples give the amount that just fits each way. */
  const fitting = (planFor: (amount: number) => Plan): Point => {
    const [a, b] = [0, 1].map((amount) => arrange(planFor(amount), cells, room.caption).size);
    return { x: (free.x - a.x) / (b.x - a.x), y: (free.y - a.y) / (b.y - a.y) };
  };
  const options = (heatMaps ? (['right', 'below'] as const) : (['none'] as const)).flatMap((heat) =>
    [true, false].map((inRow) => {
      const planAt = (scale: number): Plan => ({ count, heat, inRow, scale, stretch: { x: 1, y: 1 } });
      const { x, y } = fitting(planAt);
      return { planAt, scale: Math.min(x, y), roomier: y > x ? ('y' as const) : ('x' as const) };
    }),
  );
  const { planAt, scale, roomier } = options.reduce((best, option) => (option.scale > best.scale ? option : best));
  const plan = planAt(snap(Math.max(0.01, scale), room.ratio));
  const stretched = (times: number): Plan => ({ ...plan, stretch: { ...plan.stretch, [roomier]: times } });
  const { size, boxes } = arrange(stretched(clamp(fitting(stretched)[roomier], 1, magnification)), cells, room.caption);
  const align = (value: number): number => Math.round(value * room.ratio) / room.ratio;
  const corner = { x: GAP + (free.x - size.x) / 2, y: GAP / 4 + (free.y - size.y) / 2 };
  return boxes.map(({ x, y, width, height }) => ({
    x: align(corner.x + x),
    y: align(corner.y + y),
    width: Math.max(0, width),
    height: Math.max(0, height),
  }));
}
