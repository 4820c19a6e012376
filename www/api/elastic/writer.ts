// Settings, points and obstacles as the flat numbers that the binding reads.

import * as check from '../arguments.js';
import { MotionlabError } from '../error.js';
import * as limits from '../limits.js';
import type { Point, Point3 } from '../types.js';
import type { BandChange, BandSettings } from './types.js';

export type Axes = 2 | 3;
type Fields = Record<string, unknown>;

const { MAX_OBSTACLES, MAX_PARTICLES, MAX_PIECES } = limits.elastic;
/** More than the most pieces need, unless meshes have vertices that they do not use. */
const MOST_NUMBERS = 20 * MAX_PIECES;
/** A longer buffer is not kept for the next call. */
const KEPT_NUMBERS = 65_536;

let spare: Float64Array | undefined;

export function wholeNumber(name: string, value: unknown): number {
  const count = check.number(name, value);
  if (!(Number.isInteger(count) && count >= 0)) {
    throw check.invalid(name, `must be a whole number, 0 or more, not ${count}`);
  }
  return count;
}

/** A point of either dimension, with a z of 0 in the plane. */
export function readPoint(axes: Axes, name: string, value: unknown): Point3 {
  const { x, y } = check.point(name, value);
  return { x, y, z: axes === 3 ? check.number(`${name}.z`, (value as Fields).z) : 0 };
}

/** Lists arrive in every frame, so a name is spelt out only for an error, and the buffer is used again. */
class Writer {
  private readonly axes: Axes;
  private readonly name: string;
  private numbers = spare ?? new Float64Array(256);
  private length = 0;

  /** `name` is what is called too large. */
  constructor(axes: Axes, name: string) {
    this.axes = axes;
    this.name = name;
    spare = undefined;
  }

  /** Valid until the next writer is made. */
  finish(): Float64Array {
    if (this.numbers.length <= KEPT_NUMBERS) spare = this.numbers;
    return this.numbers.subarray(0, this.length);
  }

  four(a: number, b: number, c: number, d: number): void {
    const at = this.take(4);
    const { numbers } = this;
    numbers[at] = a;
    numbers[at + 1] = b;
    numbers[at + 2] = c;
    numbers[at + 3] = d;
  }

  one(value: number): void {
    const at = this.take(1);
    this.numbers[at] = value;
  }

  end(name: string, value: unknown): void {
    if (value === undefined) this.four(0, 0, 0, 0);
    else {
      const { x, y, z } = readPoint(this.axes, name, value);
      this.four(1, x, y, z);
    }
  }

  points(name: string, points: readonly unknown[], count: number): void {
    for (let i = 0; i < count; i++) {
      let { x, y, z } = (points[i] ?? {}) as Point3;
      if (typeof x !== 'number' || typeof y !== 'number' || (this.axes === 3 && typeof z !== 'number')) {
        ({ x, y, z } = readPoint(this.axes, `${name}[${i}]`, points[i]));
      }
      this.one(x);
      this.one(y);
      if (this.axes === 3) this.one(z);
    }
  }

  /** Writes a well-formed circle or sphere, and returns false for anything else. */
  ball(obstacle: Fields | null | undefined): boolean {
    if (!obstacle) return false;
    const { x, y, radius } = obstacle;
    if (typeof x !== 'number' || typeof y !== 'number' || typeof radius !== 'number') return false;
    if (this.axes === 2) {
      if (obstacle.polygon !== undefined || obstacle.wall !== undefined) return false;
      this.four(0, x, y, radius);
    } else {
      const { z } = obstacle;
      if (typeof z !== 'number' || obstacle.min !== undefined || obstacle.vertices !== undefined) return false;
      this.four(0, x, y, z);
      this.one(radius);
    }
    return true;
  }

  obstacle(name: string, value: unknown): void {
    const fields = check.object(name, value) as Fields;
    const has = (...keys: string[]): boolean => keys.some((key) => fields[key] !== undefined);
    if (this.axes === 2 && has('polygon', 'wall')) this.outline(name, fields);
    else if (this.axes === 3 && has('vertices', 'triangles')) this.mesh(name, fields);
    else if (this.axes === 3 && has('min', 'max')) {
      const { x, y, z } = readPoint(3, `${name}.min`, fields.min);
      this.four(1, x, y, z);
      for (const number of check.triple(`${name}.max`, fields.max)) this.one(number);
    } else if (has('x', 'y', 'radius')) {
      this.ball({ ...readPoint(this.axes, name, fields), radius: check.number(`${name}.radius`, fields.radius) });
    } else {
      const kinds =
        this.axes === 2
          ? '{ x, y, radius }, { polygon } or { wall }'
          : '{ x, y, z, radius }, { min, max } or { vertices, triangles }';
      throw check.invalid(name, `must be ${kinds}`);
    }
  }

  private outline(name: string, { polygon, wall, thickness }: Fields): void {
    const isWall = polygon === undefined;
    if (!isWall && wall !== undefined) throw check.invalid(name, 'must be a polygon or a wall, not both');
    const field = `${name}.${isWall ? 'wall' : 'polygon'}`;
    const points = check.list(field, (isWall ? wall : polygon) as Point[], MAX_PIECES + 1);
    const width = isWall ? check.optional(`${name}.thickness`, thickness, check.number) : 0;
    const count = points.length;
    this.four(isWall ? 2 : 1, 2 * count, width ?? 0, 0);
    this.points(field, points, count);
  }

  private mesh(name: string, fields: Fields): void {
    const vertices = check.numbers(`${name}.vertices`, fields.vertices, 9 * MAX_PIECES);
    const triangles = check.numbers(`${name}.triangles`, fields.triangles, 3 * MAX_PIECES);
    const odd = triangles.findIndex((index) => index !== index >>> 0);
    if (odd >= 0) {
      throw check.invalid(`${name}.triangles[${odd}]`, `must be the index of a vertex, not ${triangles[odd]}`);
    }
    this.four(2, vertices.length, triangles.length, 0);
    for (const part of [vertices, triangles]) {
      const at = this.take(part.length);
      this.numbers.set(part, at);
    }
  }

  /** Makes room for `count` more numbers, and returns where they go. */
  private take(count: number): number {
    const at = this.length;
    this.length = at + count;
    if (this.length > this.numbers.length) this.grow();
    return at;
  }

  private grow(): void {
    if (this.length > MOST_NUMBERS) {
      throw new MotionlabError('limit', `${this.name} would need over ${MOST_NUMBERS} coordinates and indices`);
    }
    const larger = new Float64Array(Math.min(2 * this.length, MOST_NUMBERS));
    larger.set(this.numbers);
    this.numbers = larger;
  }
}

/** Where `writeScene` puts whether there is a list of obstacles, and its length. */
export const HAS_LIST = 8;
export const LIST_LENGTH = 9;

export function writeScene(axes: Axes, { start, target, obstacles }: BandChange<unknown, unknown>): Float64Array {
  const writer = new Writer(axes, 'obstacles');
  writer.end('start', start);
  writer.end('target', target);
  const list = obstacles === undefined ? [] : check.list('obstacles', obstacles, MAX_OBSTACLES);
  const count = list.length;
  writer.one(obstacles === undefined ? 0 : 1);
  writer.one(count);
  for (let i = 0; i < count; i++) {
    if (!writer.ball(list[i] as Fields)) writer.obstacle(`obstacles[${i}]`, list[i]);
  }
  return writer.finish();
}

export function writeObstacle(axes: Axes, obstacle: unknown): Float64Array {
  const writer = new Writer(axes, 'obstacle');
  writer.obstacle('obstacle', obstacle);
  return writer.finish();
}

export function writePolyline(axes: Axes, polyline: readonly unknown[]): Float64Array {
  const writer = new Writer(axes, 'polyline');
  writer.points('polyline', polyline, check.list('polyline', polyline, MAX_PARTICLES).length);
  return writer.finish();
}

const SETTINGS = ['numParticles', 'stiffness', 'damping', 'repulsionRadius', 'repulsionStrength', 'clearance'] as const;
const HAS_RADIUS = 6;
const HAS_BOUNDS = 7;

export const DEFAULT_SETTINGS: readonly number[] = [30, 0.15, 0.82, 0, 4000, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/** `old` with the settings that are named in `change`. One that is named but undefined goes back to its default. */
export function writeSettings(axes: Axes, change: BandSettings<unknown>, old: ArrayLike<number>): Float64Array {
  const numbers = Float64Array.from(old);
  SETTINGS.forEach((name, i) => {
    if (!(name in change)) return;
    const value = check.optional(name, change[name], name === 'numParticles' ? wholeNumber : check.number);
    numbers[i] = value ?? DEFAULT_SETTINGS[i];
    if (name === 'repulsionRadius') numbers[HAS_RADIUS] = Number(value !== undefined);
  });
  const { bounds } = change;
  if ('bounds' in change) numbers[HAS_BOUNDS] = Number(bounds !== undefined);
  if (bounds !== undefined) {
    const corners = (['min', 'max'] as const).map((key) =>
      readPoint(axes, `bounds.${key}`, check.object('bounds', bounds)[key]),
    );
    numbers.set(
      corners.flatMap(({ x, y, z }) => [x, y, z]),
      HAS_BOUNDS + 1,
    );
  }
  return numbers;
}
