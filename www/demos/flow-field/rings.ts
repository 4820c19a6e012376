// The cells of a goal's ring that count as the goal.

import type { Grid, Point } from '../../api/index.js';
import { WALL } from './maps.js';

const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

/**
 * The open cells of a disc that are joined to its centre within it, so that nobody arrives beyond a wall that cuts the
 * ring. A goal with no way in has none, or agents would start again on it and arrive in every step.
 */
export function cellsOfRing(grid: Grid, center: Point, radius: number): Point[] {
  const { width, height } = grid;
  const [cells, seen] = [[{ x: center.x, y: center.y }], new Set([center.y * width + center.x])];
  let hasWayIn = false;
  for (const cell of cells) {
    for (const [dx, dy] of SIDES) {
      const [x, y] = [cell.x + dx, cell.y + dy];
      if (x < 0 || y < 0 || x >= width || y >= height || seen.has(y * width + x) || grid.get(x, y) === WALL) continue;
      seen.add(y * width + x);
      if ((x - center.x) ** 2 + (y - center.y) ** 2 <= radius * (radius + 1)) cells.push({ x, y });
      else hasWayIn = true;
    }
  }
  return hasWayIn ? cells.sort((a, b) => a.y - b.y || a.x - b.x) : [];
}
