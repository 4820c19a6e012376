// Points and obstacles as the flat numbers that crates/wasm/src/elastic/wire.rs reads.

import * as check from '../arguments.js';
import { MotionlabError } from '../error.js';
import * as limits from '../limits.js';
import { wasm } from '../runtime/index.js';
import type { Point, Point3 } from '../types.js';
import { readMesh } from './mesh.js';

export type Axes = 2 | 3;
type Fields = Record<string, unknown>;

const { MAX_OBSTACLES, MAX_PARTICLES, MAX_PIECES } = limits.elastic;
/** More than the most pieces need, unless meshes have vertices that they do not use. */
const MOST_NUMBERS = 20 * MAX_PIECES;
/** A longer buffer is not kept for the next call. */
const KEPT_NUMBERS = 65_536;

let spare: Float64Array | undefined;

/** A point of either dimension, with a z of 0 in the plane. */
export function readPoint(axes: Axes, name: string, value: unknown): Point3 {
  const { x, y } = check.point(name, value);
  return { x, y, z: axes === 3 ? check.number(`${name}.z`, (value as Fields).z) : 0 };
}

/** Lists arrive in every frame, so a name is spelt out only for an error, and the buffer is used again. */
class Writer {
  private readonly axes: Axes;
  private readonly name: string;
  private readonly kinds = wasm('elastic').ObstacleKind;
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
      this.four(this.kinds.Ball, x, y, radius);
    } else {
      const { z } = obstacle;
      if (typeof z !== 'number' || obstacle.min !== undefined || obstacle.vertices !== undefined) return false;
      this.four(this.kinds.Ball, x, y, z);
      this.one(radius);
    }
    return true;
  }

  obstacle(name: string, value: unknown): void {
    const fields = check.object(name, value) as Fields;
    const has = (...keys: string[]): boolean => keys.some((key) => fields[key] !== undefined);
    if (this.axes === 2 && has('polygon', 'wall')) this.outline(name, fields);
    else if (this.axes === 3 && (has('vertices', 'triangles') || (has('attributes') && !has('min', 'radius'))))
      this.mesh(name, fields);
    else if (this.axes === 3 && has('min', 'max')) {
      const { x, y, z } = readPoint(3, `${name}.min`, fields.min);
      this.four(this.kinds.Box, x, y, z);
      for (const number of check.triple(`${name}.max`, fields.max)) this.one(number);
    } else if (has('x', 'y', 'radius')) {
      this.ball({ ...readPoint(this.axes, name, fields), radius: check.number(`${name}.radius`, fields.radius) });
    } else {
      const kinds =
        this.axes === 2
          ? '{ x, y, radius }, { polygon } or { wall }'
          : '{ x, y, z, radius }, { min, max }, { vertices, triangles } or a three.js BufferGeometry';
      throw check.invalid(name, `must be ${kinds}`);
    }
  }

  private outline(name: string, { polygon, wall, thickness }: Fields): void {
    const isWall = polygon === undefined;
    if (!isWall && wall !== undefined) throw check.invalid(name, 'must be a polygon or a wall, not both');
    const field = `${name}.${isWall ? 'wall' : 'polygon'}`;
    const points = check.list(field, (isWall ? wall : polygon) as Point[], MAX_PIECES + 1);
    const count = points.length;
    this.one(isWall ? this.kinds.Wall : this.kinds.Polygon);
    if (isWall) this.one(check.optional(`${name}.thickness`, thickness, check.number) ?? 0);
    this.one(count);
    this.points(field, points, count);
  }

  private mesh(name: string, fields: Fields): void {
    this.one(this.kinds.Mesh);
    for (const part of readMesh(name, fields)) {
      this.one(part.length);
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

export function writeObstacles(axes: Axes, obstacles: readonly unknown[]): Float64Array {
  const list = check.list('obstacles', obstacles, MAX_OBSTACLES);
  const writer = new Writer(axes, 'obstacles');
  const count = list.length;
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

export function writePoint(axes: Axes, name: string, value: unknown): Float64Array {
  const { x, y, z } = readPoint(axes, name, value);
  return Float64Array.of(x, y, z);
}

/** The point that begins at `at`. */
export function pointAt<P>(axes: Axes, numbers: ArrayLike<number>, at = 0): P {
  return (axes === 2 ? { x: numbers[at], y: numbers[at + 1] } : check.fromTriple(numbers, at)) as P;
}

/** One item for each `width` numbers. */
export function rows<T>(numbers: Float64Array, width: number, read: (numbers: Float64Array, at: number) => T): T[] {
  const list: T[] = [];
  for (let at = 0; at < numbers.length; at += width) list.push(read(numbers, at));
  return list;
}
