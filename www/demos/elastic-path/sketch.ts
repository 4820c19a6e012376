// A shape that is being drawn by hand.

import type { Point } from '../../api/index.js';
import { clamp } from '../shared/viewport.js';
import { distance, simplify } from './geometry.js';
import { MOST_CORNERS, type Outline, outline, RADII, type Shape, SIZE } from './layout.js';

export type Kind = 'circle' | Outline['kind'];

/** A wobble smaller than this is straightened, and a stroke that stays within twice this is a tap. */
const TOLERANCE = 7;
const MOST_POINTS = 2000;

/** The nearest tenth that is in a range. Longer fractions would only lengthen a link. */
export function tenths(value: number, min: number, max: number): number {
  return Math.round(10 * clamp(value, min, max)) / 10;
}

export function inScene({ x, y }: Point): Point {
  return { x: tenths(x, 0, SIZE.x), y: tenths(y, 0, SIZE.y) };
}

/** A shape of the usual size. */
export function standard(kind: Kind, at: Point): Shape {
  if (kind === 'circle') return { ...inScene(at), radius: 45 };
  return { ...inScene(at), kind, corners: kind === 'wall' ? [0, -80, 0, 80] : [0, -55, 55, 0, 0, 55, -55, 0] };
}

export class Sketch {
  private readonly kind: Kind;
  private readonly stroke: Point[];

  constructor(kind: Kind, at: Point) {
    this.kind = kind;
    this.stroke = [inScene(at)];
  }

  extend(to: Point): void {
    this.stroke[Math.min(this.stroke.length, MOST_POINTS)] = inScene(to);
  }

  /** A tap gives a shape of the usual size, and a straight stroke gives the polygon tool a rectangle. */
  shape(): Shape {
    const { kind, stroke } = this;
    const [first, last] = [stroke[0], stroke[stroke.length - 1]];
    if (stroke.every((point) => distance(point, first) < 2 * TOLERANCE)) return standard(kind, first);
    if (kind === 'circle') {
      return { ...first, radius: Math.round(Math.min(RADII.max, Math.max(RADII.min, distance(first, last)))) };
    }
    const corners = simplify(stroke, TOLERANCE, MOST_CORNERS);
    if (kind === 'wall') return outline(kind, corners);
    if (corners.length > 3 && distance(first, last) < 3 * TOLERANCE) corners.pop();
    return outline(
      kind,
      corners.length > 2 ? corners : [first, { ...first, x: last.x }, last, { ...last, x: first.x }],
    );
  }
}
