// The cells of a goal's ring that count as the goal.

import type { Grid, Point } from '../../api/index.js';
import { WALL, withGrid } from './maps.js';

/**
 * The open cells of a disc that are joined to its centre within it, so that nobody arrives beyond a wall that cuts the
 * ring. A goal with no way in has none, or agents would start again on it and arrive in every step.
 */
export function cellsOfRing(grid: Grid, center: Point, radius: number): Point[] {
  // The searches run on a square patch of the map, which holds the disc and one more cell on every side.
  const [reach, side] = [radius + 1, 2 * radius + 3];
  const [{ width, height }, left, top] = [grid, center.x - reach, center.y - reach];
  const square = { width: side, height: side, costs: new Uint8Array(side * side).fill(WALL) };
  const disc = { ...square, costs: square.costs.slice() };
  for (let y = Math.max(top, 0); y < Math.min(top + side, height); y++) {
    for (let x = Math.max(left, 0); x < Math.min(left + side, width); x++) {
      const index = (y - top) * side + x - left;
      square.costs[index] = grid.get(x, y);
      if ((x - center.x) ** 2 + (y - center.y) ** 2 <= radius * (radius + 1)) disc.costs[index] = square.costs[index];
    }
  }
  const [inDisc, inSquare] = [disc, square].map((ground) =>
    withGrid(ground, (patch) => patch.reachable({ x: reach, y: reach }, Infinity, { neighbors: 4 })),
  );
  if (inSquare.length === inDisc.length) return [];
  return inDisc.map(({ x, y }) => ({ x: left + x, y: top + y })).sort((a, b) => a.y - b.y || a.x - b.x);
}
