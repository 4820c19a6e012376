// The arithmetic of laying out a picture.

import type { Point } from '../../../api/index.js';

export const at = (x: number, y: number): Point => ({ x, y });
export const plus = (a: Point, b: Point, times = 1): Point => at(a.x + times * b.x, a.y + times * b.y);
export const minus = (a: Point, b: Point): Point => plus(a, b, -1);
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
export const between = (a: Point, b: Point, share: number): Point => plus(a, minus(b, a), share);
export const polar = (angle: number, length = 1): Point => at(length * Math.cos(angle), length * Math.sin(angle));

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** The first two of every `stride` numbers. */
export function pointsOf(numbers: ArrayLike<number>, stride = 2): Point[] {
  return times(numbers.length / stride, (i) => at(numbers[stride * i], numbers[stride * i + 1]));
}

/** Adds to the end of a trail, and drops from its start what makes it longer than `most`. */
export function extend<T>(trail: T[], item: T, most: number): void {
  if (trail.push(item) > most) trail.shift();
}
