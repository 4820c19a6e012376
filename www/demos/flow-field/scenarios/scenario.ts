// What each of the demo's small, fixed scenes provides.

import type { Crowd, Grid, Point } from '../../../api/index.js';
import type { Palette } from '../../../render/palette.js';
import type { Archive } from '../../../widget/archive.js';
import type { Action } from '../../../widget/demo.js';

export interface Scenario {
  readonly grid: Grid;
  readonly crowd: Crowd;
  /** The radius of every agent, in cells. */
  readonly radius: number;
  /** A point that the pointer and the arrow keys move. */
  readonly lure?: Point;
  /** The side in cells of the squares of the density map, if there is one. */
  readonly densityTile?: number;
  step(): void;
  keep(archive: Archive): void;
  moveLure?(to: Point): void;
  /** The colours of the agents, and each agent's place among them. */
  colors(palette: Palette): string[];
  kinds(out: Uint16Array): Uint16Array;
  legend(palette: Palette): { label: string; color: string }[];
  stats(): Record<string, number | string>;
  status?(): string | undefined;
  actions?(): Action[];
  free(): void;
}

/** The scenes with people have two cells to a metre. */
export const METRE = 2;
export const PEOPLE = { radius: 0.2 * METRE, speed: 1.34 * METRE, solid: true, timeGap: 1 };

/** The cells of one column, from row `top` up to but not including row `end`. */
export function column(x: number, top: number, end: number): Point[] {
  return Array.from({ length: end - top }, (_, i) => ({ x, y: top + i }));
}
