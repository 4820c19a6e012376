// Where the views go: for each bot its maze and two heat maps, arranged so that the cells are as large as may be.

import type { Point } from '../../api/index.js';

/** A view's top left corner and the side of one cell, in CSS pixels. Its caption is above it. */
export interface Panel extends Point {
  scale: number;
}

/** The maze first, then the heat maps. */
export type Group = Panel[];

export interface Room {
  width: number;
  height: number;
  /** Device pixels in a CSS pixel. */
  ratio: number;
  /** The height of a caption. */
  caption: number;
}

const GAP = 8;

interface Arrangement {
  size: Point;
  groups: Group[];
}

/** Whole device pixels keep thin walls even, where that wastes little room. */
function snap(scale: number, ratio: number): number {
  const whole = Math.floor(scale * ratio) / ratio;
  return whole > 0.96 * scale ? whole : scale;
}

type HeatPlace = 'none' | 'right' | 'below';

function arrange(scale: number, cells: Point, count: number, heat: HeatPlace, inRow: boolean, room: Room): Arrangement {
  const { caption } = room;
  const [width, height] = [scale * cells.x, scale * cells.y];
  const group: Group = [{ x: 0, y: caption, scale }];
  if (heat === 'right') {
    const small = (height - caption - GAP / 2) / 2;
    for (const y of [caption, caption + height - small]) group.push({ x: width + GAP, y, scale: small / cells.y });
  } else if (heat === 'below') {
    const small = (width - GAP) / 2;
    for (const x of [0, width - small]) group.push({ x, y: 2 * caption + height + GAP / 2, scale: small / cells.x });
  }
  const last = group[group.length - 1];
  const one = { x: last.x + last.scale * cells.x, y: last.y + last.scale * cells.y };
  const pitch = inRow ? { x: one.x + 2 * GAP, y: 0 } : { x: 0, y: one.y + GAP };
  return {
    size: { x: one.x + (count - 1) * pitch.x, y: one.y + (count - 1) * pitch.y },
    groups: Array.from({ length: count }, (_, i) =>
      group.map(({ x, y, scale }) => ({ x: x + i * pitch.x, y: y + i * pitch.y, scale: Math.max(0, scale) })),
    ),
  };
}

export function placePanels(room: Room, cells: Point, count: number, heatMaps: boolean): Group[] {
  const free = { x: room.width - 2 * GAP, y: room.height - GAP };
  const places: HeatPlace[] = heatMaps ? ['right', 'below'] : ['none'];
  const options = places.flatMap((heat) =>
    [true, false].map((inRow) => {
      const at = (scale: number): Arrangement => arrange(scale, cells, count, heat, inRow, room);
      // The size is linear in the scale, so two samples give the scale that just fits.
      const [a, b] = [at(0).size, at(1).size];
      return { at, scale: Math.min((free.x - a.x) / (b.x - a.x), (free.y - a.y) / (b.y - a.y)) };
    }),
  );
  const best = options.reduce((best, option) => (option.scale > best.scale ? option : best));
  const { size, groups } = best.at(snap(Math.max(0.01, best.scale), room.ratio));
  const align = (value: number): number => Math.round(value * room.ratio) / room.ratio;
  const corner = { x: GAP + (free.x - size.x) / 2, y: GAP / 4 + (free.y - size.y) / 2 };
  return groups.map((group) =>
    group.map(({ x, y, scale }) => ({ x: align(corner.x + x), y: align(corner.y + y), scale })),
  );
}
