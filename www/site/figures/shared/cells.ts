// What the figures on grids share.

import { Grid, type Point } from '../../../api/index.js';
import { at, type Box, type Pen, plus, type Tone, times } from '../base/index.js';

export const WALL = 255;

export const middleOf = ({ x, y }: Point): Point => at(Math.floor(x) + 0.5, Math.floor(y) + 0.5);
export const cellOf = ({ x, y }: Point): Point => at(Math.floor(x), Math.floor(y));

/** Row by row, as the engine's arrays are. */
export function cellsOf({ width, height }: { width: number; height: number }): Point[] {
  return times(width * height, (index) => at(index % width, Math.floor(index / width)));
}

export function paint(grid: Grid, [left, top, width, height]: Box, cost = WALL): void {
  grid.fill(at(left, top), at(left + width - 1, top + height - 1), cost);
}

export function gridWith(width: number, height: number, walls: Box[]): Grid {
  const grid = new Grid(width, height);
  for (const wall of walls) paint(grid, wall);
  return grid;
}

/** The middle of the open cell nearest to a handle, which may have been left on a wall. */
export function openNear(grid: Grid, point: Point): Point {
  return middleOf(grid.nearestOpen(point) ?? point);
}

export function shade(pen: Pen, { x, y }: Point, tone: Tone, alpha = 1, inset = 0): void {
  pen.box([Math.floor(x), Math.floor(y), 1, 1], tone, alpha, inset);
}

export function drawLattice(pen: Pen, { width, height }: { width: number; height: number }): void {
  const columns = times(width + 1, (x) => [at(x, 0), at(x, height)]);
  pen.lines([...columns, ...times(height + 1, (y) => [at(0, y), at(width, y)])], 'grid', { width: 1 });
}

/** The lattice, the walls, and dear ground in yellow. */
export function drawGrid(pen: Pen, grid: Grid, showsCosts = true): void {
  const costs = grid.costs();
  drawLattice(pen, grid);
  for (const [index, cell] of cellsOf(grid).entries()) {
    if (costs[index] === WALL) shade(pen, cell, 'wall');
    else if (showsCosts && costs[index] > 1) shade(pen, cell, 'yellow', 0.1 + 0.05 * costs[index]);
  }
}

export function drawArrow(pen: Pen, cell: Point, direction: Point, tone: Tone, alpha = 1): void {
  const [middle, width] = [middleOf(cell), pen.scale > 20 ? 1.5 : 1];
  pen.arrow(plus(middle, direction, -0.32), plus(middle, direction, 0.36), tone, { width, alpha });
}
