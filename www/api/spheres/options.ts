// The options of a SphereWorld, and the checks of their types.

import * as check from '../arguments.js';
import * as limits from '../limits.js';
import type { Point3 } from '../types.js';

/** Centred on the origin: a cube's half side, a box's half sides, or a sphere's radius. */
export type SphereContainer = { cube: number } | { box: Point3 } | { sphere: number };

export interface SpherePhysics {
  /** The share of their approach speed with which two spheres part. Default 1. */
  restitution?: number;
  /** The same for a sphere and a wall or scenery. Default 1. */
  wallRestitution?: number;
  /** Velocities decay as exp(−drag × time). Default 0. */
  drag?: number;
  /** Coulomb's coefficient, for all contacts. Spheres spin as solid balls. Default 0. */
  friction?: number;
  /** A uniform acceleration. Default none. */
  gravity?: Point3;
  /**
   * Spheres of kinds a and b push each other apart with force coupling[a][b] / d². Negative attracts.
   * It must be symmetric. Empty, the default, means no forces.
   */
  coupling?: number[][];
  /** All pairs in f64 (default), all pairs in f32, or a tree. */
  forces?: 'exact' | 'fast' | 'tree';
  /** 'naive' moves first and mends overlaps afterwards. It is there to be compared with, and promises nothing. */
  stepper?: 'careful' | 'naive';
}

export interface SphereOptions extends SpherePhysics {
  container: SphereContainer;
  /** x, y, z triples. Spheres that overlap, or poke through a wall, are moved until they do not. */
  positions: ArrayLike<number>;
  velocities?: ArrayLike<number>;
  radii: ArrayLike<number>;
  /** Default: radius cubed. Infinity fixes a sphere in place. */
  masses?: ArrayLike<number>;
  /** Each sphere's row in `coupling`. Default 0. */
  kinds?: ArrayLike<number>;
  /** Keeps impacts for `takeContacts`. Default false. */
  recordContacts?: boolean;
}

const SHAPES = { cube: check.number, box: point3, sphere: check.number };

/** @internal */
export function point3(name: string, value: unknown): Point3 {
  return { ...check.point(name, value), z: check.number(`${name}.z`, (value as Partial<Point3>).z) };
}

/** @internal */
export function container(name: string, value: unknown): object {
  const given = check.object(name, value) as Record<string, unknown>;
  const shapes = Object.entries(SHAPES).filter(([shape]) => given[shape] !== undefined);
  if (shapes.length !== 1) throw check.invalid(name, 'must have exactly one of cube, box and sphere');
  check.warnOfUnknown(name, given, SHAPES);
  const [[shape, checkSize]] = shapes;
  return { [shape]: checkSize(`${name}.${shape}`, given[shape]) };
}

function coupling(name: string, value: unknown): number[][] {
  const kinds = limits.spheres.MAX_KINDS;
  return Array.from(check.list(name, value as unknown[], kinds), (row, i) => [
    ...check.numbers(`${name}[${i}]`, row, kinds),
  ]);
}

/** @internal */
export function oneEach(name: string, value: unknown): Float64Array {
  return check.numbers(name, value, limits.spheres.MAX_SPHERES);
}

/** @internal */
export function threeEach(name: string, value: unknown): Float64Array {
  return check.numbers(name, value, 3 * limits.spheres.MAX_SPHERES);
}

/** @internal What both the constructor and `configure` take. */
export const LAWS = {
  restitution: check.number,
  wallRestitution: check.number,
  drag: check.number,
  friction: check.number,
  gravity: point3,
  coupling,
  forces: /* @__PURE__ */ check.oneOf('exact', 'fast', 'tree'),
  stepper: /* @__PURE__ */ check.oneOf('careful', 'naive'),
  recordContacts: check.boolean,
};
