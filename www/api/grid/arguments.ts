// The lists that grids, fields and crowds take, as their bindings want them.

import * as check from '../arguments.js';
import * as limits from '../limits.js';
import type { Point } from '../types.js';

/** An array-like of whole numbers that fit `type`, into which they would otherwise wrap silently. */
function wholes<A extends Uint8Array | Uint32Array>(name: string, value: unknown, type: new (length: number) => A): A {
  const source = check.arrayLike(name, value, limits.grid.MAX_CELLS);
  if (check.isA(type, value) && value.length > 0) return value;
  const copy = new type(source.length);
  for (let i = 0; i < copy.length; i++) {
    const item = source[i];
    if (typeof item === 'number') copy[i] = item;
    if (copy[i] !== item) {
      const range = `from 0 to ${256 ** copy.BYTES_PER_ELEMENT - 1}`;
      throw check.invalid(`${name}[${i}]`, `must be a whole number ${range}, not ${check.describe(item)}`);
    }
  }
  return copy;
}

export function costList(name: string, value: unknown): Uint8Array {
  return wholes<Uint8Array>(name, value, Uint8Array);
}

export function idList(name: string, value: unknown): Uint32Array {
  return wholes<Uint32Array>(name, value, Uint32Array);
}

/** An array of points, as x, y pairs. */
export function pointList(name: string, value: unknown): Float64Array {
  const points = check.list(name, value as Point[], limits.grid.MAX_CELLS);
  const pairs = new Float64Array(2 * points.length);
  for (let i = 0; i < pairs.length / 2; i++) {
    const { x, y } = point(name, points[i], i);
    pairs[2 * i] = x;
    pairs[2 * i + 1] = y;
  }
  return pairs;
}

/** Like `check.point`, but names are only spelt out for an error, which a short query would notice. */
export function point(name: string, value: Point, index?: number): Point {
  const x = value?.x;
  const y = value?.y;
  if (typeof x === 'number' && typeof y === 'number') return { x, y };
  return check.point(index === undefined ? name : `${name}[${index}]`, value);
}
