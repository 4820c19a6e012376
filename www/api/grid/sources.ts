// Costs from a program's own rows, and from pixels.

import * as check from '../arguments.js';
import * as limits from '../limits.js';
import { checkSize } from './size.js';

/** Red, green, blue and alpha for each pixel, row by row, as in an `ImageData`. */
export interface Pixels {
  width: number;
  height: number;
  data: ArrayLike<number>;
}

/** @internal The arguments of a grid's constructor. */
export type Costs = [width: number, height: number, costs: Uint8Array];

/** @internal */
export const WALL = 255;

/** `subject` names where the cost of a cell came from. */
function collect(
  width: number,
  height: number,
  costAt: (x: number, y: number) => unknown,
  subject: (x: number, y: number) => string,
): Costs {
  const costs = new Uint8Array(width * height);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const cost = costAt(x, y);
      if (typeof cost === 'number') costs[at] = cost;
      if (costs[at] !== cost) {
        throw check.invalid(
          subject(x, y),
          `must be a whole number from 0 to 255, where 255 is a wall, not ${check.describe(cost)}`,
        );
      }
    }
  }
  return [width, height, costs];
}

function checkFunction(cost: unknown): void {
  if (cost !== undefined && typeof cost !== 'function') {
    throw check.invalid('cost', `must be a function, not ${check.describe(cost)}`);
  }
}

function lengthOf(name: string, list: unknown, wanted: string): number {
  const length = (list as ArrayLike<unknown> | null | undefined)?.length as number;
  if (typeof list === 'function' || !Number.isInteger(length) || length < 1) {
    throw check.invalid(name, `must be ${wanted}, not ${length === 0 ? 'empty' : check.describe(list)}`);
  }
  return length;
}

/** @internal */
export function costsOfRows<T>(
  given: ArrayLike<ArrayLike<T>>,
  cost?: (value: T, x: number, y: number) => number,
): Costs {
  checkFunction(cost);
  if (typeof given === 'string') throw check.invalid('rows', 'must be an array of rows; for a text, use Grid.parse');
  const height = lengthOf('rows', given, 'an array of rows');
  checkSize('rows', 1, height);
  // An emoji takes two places in a string, but is one cell.
  const isWide = (row: unknown): boolean => typeof row === 'string' && /[\u{10000}-\u{10ffff}]/u.test(row);
  const rows = Array.from({ length: height }, (_, y) => (isWide(given[y]) ? (Array.from(given[y]) as T[]) : given[y]));
  const width = lengthOf('rows[0]', rows[0], 'an array or a string');
  checkSize('rows', width, height);
  for (let y = 1; y < height; y++) {
    const length = lengthOf(`rows[${y}]`, rows[y], 'an array or a string');
    if (length !== width) throw check.invalid(`rows[${y}]`, `has ${length} cells, but rows[0] has ${width}`);
  }
  if (cost)
    return collect(
      width,
      height,
      (x, y) => cost(rows[y][x], x, y),
      (x, y) => `cost of rows[${y}][${x}]`,
    );
  const result = collect(
    width,
    height,
    (x, y) => rows[y][x],
    (x, y) => `rows[${y}][${x}], with no \`cost\` function,`,
  );
  const [, , costs] = result;
  if (costs.indexOf(0) !== costs.lastIndexOf(0) && costs.includes(1) && costs.every((value) => value <= 1)) {
    check.warnOnce(
      'rows of only 0 and 1 are read as costs, and have no walls. If 1 is a wall, give Grid.from the function (value) => (value ? 255 : 1)',
    );
  }
  return result;
}

/** A pixel is dark if its luma (Rec. 601) is below half, as it looks on white paper. */
function wallIfDark(r: number, g: number, b: number, a: number): number {
  const darkness = ((255 - (0.299 * r + 0.587 * g + 0.114 * b)) * a) / 255;
  return darkness > 127.5 ? WALL : 1;
}

/** @internal */
export function costsOfImage(
  image: Pixels,
  cost: (r: number, g: number, b: number, a: number) => number = wallIfDark,
): Costs {
  checkFunction(cost);
  const [width, height] = (['width', 'height'] as const).map((side) => {
    const length = check.number(`image.${side}`, check.object('image', image)[side]);
    if (!Number.isInteger(length) || length < 1)
      throw check.invalid(`image.${side}`, `must be a whole number above 0, not ${length}`);
    return length;
  });
  const needed = 4 * checkSize('image', width, height);
  const data = check.arrayLike('image.data', image.data, 4 * limits.grid.MAX_CELLS);
  if (data.length !== needed) {
    throw check.invalid('image.data', `must hold ${needed} numbers, four for each pixel, not ${data.length}`);
  }
  const channel = (at: number): number => {
    const value = data[at];
    if (typeof value === 'number' && value >= 0 && value <= 255) return value;
    throw check.invalid(`image.data[${at}]`, `must be a number from 0 to 255, not ${check.describe(value)}`);
  };
  const costAt = (x: number, y: number): number => {
    const at = 4 * (y * width + x);
    return cost(channel(at), channel(at + 1), channel(at + 2), channel(at + 3));
  };
  return collect(width, height, costAt, (x, y) => `cost of the pixel (${x}, ${y})`);
}
