// Helpers for the tests of crowds. All geometry here is worked out by brute force.

import { FlowField } from '../../dist/package/esm/index.js';

export const at = (x, y) => ({ x, y });
export const toward = (grid, x, y, options) => new FlowField(grid, { goals: [at(x, y)], ...options });
export const column = (x, height) => Array.from({ length: height }, (_, y) => at(x, y));
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Numbers from 0 to 1. */
export function dice(seed) {
  let state = 12_345 + 7919 * seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** The x, y pairs of `count` random points in a box, at least `gap` apart. */
export function scatter(count, from, to, gap, next = dice(1)) {
  const points = [];
  while (points.length < count) {
    const point = at(from.x + next() * (to.x - from.x), from.y + next() * (to.y - from.y));
    if (points.every(({ x, y }) => (x - point.x) ** 2 + (y - point.y) ** 2 >= gap * gap)) points.push(point);
  }
  return points.flatMap(({ x, y }) => [x, y]);
}

/** Steps until `isDone`, for at most `seconds`. Returns the time taken, or Infinity. */
export function runUntil(crowd, seconds, isDone, dt = 1 / 30) {
  for (let step = 1; step * dt <= seconds; step++) {
    crowd.step(dt);
    if (isDone(step)) return step * dt;
  }
  return Infinity;
}

export const isStill = (crowd) => crowd.velocities().every((part) => part === 0);

/** The least distance between two agents, as a share of the sum of their radii. */
export function closest(crowd) {
  const [positions, radii] = [crowd.positions(), crowd.radii()];
  let least = Infinity;
  for (let a = 0; a < radii.length; a++) {
    for (let b = 0; b < a; b++) {
      const squared = (positions[2 * a] - positions[2 * b]) ** 2 + (positions[2 * a + 1] - positions[2 * b + 1]) ** 2;
      least = Math.min(least, squared / (radii[a] + radii[b]) ** 2);
    }
  }
  return Math.sqrt(least);
}

/** The distance from a point to the nearest wall or the rim, if that is less than `range`. */
export function clearance({ width, height }, costs, { x, y }, range) {
  let least = Math.min(x, y, width - x, height - y, range);
  for (let row = Math.max(0, Math.floor(y - range)); row < Math.min(height, y + range); row++) {
    for (let cell = Math.max(0, Math.floor(x - range)); cell < Math.min(width, x + range); cell++) {
      if (costs[row * width + cell] !== 255) continue;
      least = Math.min(least, Math.hypot(Math.max(cell - x, 0, x - cell - 1), Math.max(row - y, 0, y - row - 1)));
    }
  }
  return least;
}
