// A parallel projection of three dimensions, with z up, for figures that have a handful of solids.

import type { Point, Point3 } from '../../../api/index.js';
import { slider, times } from '../base/index.js';

export const at3 = (x: number, y: number, z: number): Point3 => ({ x, y, z });
export const plus3 = (a: Point3, b: Point3, by = 1): Point3 => at3(a.x + by * b.x, a.y + by * b.y, a.z + by * b.z);
export const dot3 = (a: Point3, b: Point3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const flat3 = (points: Point3[]): number[] => points.flatMap(({ x, y, z }) => [x, y, z]);

export function pointsOf3(numbers: ArrayLike<number>, scale = 1): Point3[] {
  const number = (index: number): number => scale * numbers[index];
  return times(numbers.length / 3, (i) => at3(number(3 * i), number(3 * i + 1), number(3 * i + 2)));
}

/** The control that turns the view, which a sideways drag on the picture moves too. */
export function turning(initial: number) {
  return slider('Turn', initial, [-90, 90], { unit: '°', live: true, swipe: true });
}

export class Eye {
  /** The unit vector from the scene to the viewer. */
  readonly toward: Point3;
  private readonly right: Point3;
  private readonly down: Point3;

  /** Both angles are in degrees. `tilt` is the viewer's height above the horizon. */
  constructor(turn: number, tilt = 26) {
    const [[sin, cos], [up, level]] = [turn, tilt].map((degrees) =>
      [Math.sin, Math.cos].map((of) => of((degrees * Math.PI) / 180)),
    );
    this.right = at3(cos, -sin, 0);
    this.down = at3(-sin * up, -cos * up, -level);
    this.toward = at3(-sin * level, -cos * level, up);
  }

  readonly see = (point: Point3): Point => ({ x: dot3(point, this.right), y: dot3(point, this.down) });

  nearness(point: Point3): number {
    return dot3(point, this.toward);
  }
}
