// Points and strokes in the plane, for handles and for drawing by hand. Distances to obstacles are asked of the band.

import type { Obstacle, Point } from '../../api/index.js';

/** Not Math.hypot, whose last bits differ between browsers. */
export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

export function between(a: Point, b: Point, t: number): Point {
  return { x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t };
}

export function lengthOf(path: readonly Point[]): number {
  return path.reduce((sum, point, i) => sum + (i > 0 ? distance(point, path[i - 1]) : 0), 0);
}

function onSegment(point: Point, a: Point, b: Point): Point {
  const [x, y] = [b.x - a.x, b.y - a.y];
  const t = ((point.x - a.x) * x + (point.y - a.y) * y) / (x * x + y * y || 1);
  return between(a, b, Math.min(1, Math.max(0, t)));
}

/** An obstacle as a line and how far it reaches from that line. A polygon's line is closed. */
export function skeleton(obstacle: Obstacle): { line: Point[]; reach: number } {
  if ('wall' in obstacle) return { line: obstacle.wall, reach: (obstacle.thickness ?? 0) / 2 };
  if ('polygon' in obstacle) return { line: [...obstacle.polygon, obstacle.polygon[0]], reach: 0 };
  return { line: [obstacle, obstacle], reach: obstacle.radius };
}

/** At most `most` corners that stay within about `tolerance` of a stroke: the worst miss is mended first. */
export function simplify(stroke: Point[], tolerance: number, most: number): Point[] {
  const kept = [0, stroke.length - 1];
  while (kept.length < most) {
    let worst = { miss: tolerance, index: 0, place: 0 };
    for (let place = 1; place < kept.length; place++) {
      for (let index = kept[place - 1] + 1; index < kept[place]; index++) {
        const miss = distance(stroke[index], onSegment(stroke[index], stroke[kept[place - 1]], stroke[kept[place]]));
        if (miss > worst.miss) worst = { miss, index, place };
      }
    }
    if (worst.place === 0) break;
    kept.splice(worst.place, 0, worst.index);
  }
  return kept.map((index) => stroke[index]);
}
