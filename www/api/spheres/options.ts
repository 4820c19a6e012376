// The options of a SphereWorld, and their flat form in the bindings.

import * as check from '../arguments.js';
import * as limits from '../limits.js';
import type { Point3 } from '../types.js';

/** Centred on the origin: a cube's half side, a box's half sides, or a sphere's radius. */
export type SphereContainer = { cube: number } | { box: Point3 } | { sphere: number };

export interface SpherePhysics {
  /** The share of their approach speed with which two spheres part. Default 1. */
  restitution?: number;
  /** The same for a sphere and a wall. Default 1. */
  wallRestitution?: number;
  /** Velocities decay as exp(−drag × time). Default 0. */
  drag?: number;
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

const FORCES = ['exact', 'fast', 'tree'] as const;
const STEPPERS = ['careful', 'naive'] as const;
const SHAPES = ['cube', 'box', 'sphere'] as const;

/** @internal */
export function writeContainer(container: SphereContainer): Float64Array {
  const given: Partial<Record<(typeof SHAPES)[number], unknown>> = check.object('container', container);
  const shapes = SHAPES.filter((shape) => given[shape] !== undefined);
  if (shapes.length !== 1) throw check.invalid('container', 'must have exactly one of cube, box and sphere');
  const [shape] = shapes;
  const name = `container.${shape}`;
  if (shape === 'box') return check.triple(name, given.box);
  return new Float64Array(shape === 'cube' ? 3 : 1).fill(check.number(name, given[shape]));
}

/** @internal */
export function readContainer(sizes: Float64Array): SphereContainer {
  if (sizes.length === 1) return { sphere: sizes[0] };
  return sizes.every((size) => size === sizes[0]) ? { cube: sizes[0] } : { box: check.fromTriple(sizes) };
}

/** @internal What `change` leaves out is taken from the flat form `current`. */
export function writePhysics(change: SpherePhysics, current: Float64Array): Float64Array {
  const old = readPhysics(current);
  const {
    restitution = old.restitution,
    wallRestitution = old.wallRestitution,
    drag = old.drag,
    gravity = old.gravity,
    forces = old.forces,
    stepper = old.stepper,
    coupling = old.coupling,
  } = change;
  const kinds = limits.spheres.MAX_KINDS;
  const rows = Array.from(check.list('coupling', coupling, kinds), (row, i) =>
    check.numbers(`coupling[${i}]`, row, kinds),
  );
  return Float64Array.from([
    check.number('restitution', restitution),
    check.number('wallRestitution', wallRestitution),
    check.number('drag', drag),
    ...check.triple('gravity', gravity),
    check.choice('forces', forces, FORCES),
    check.choice('stepper', stepper, STEPPERS),
    ...rows.flatMap((row) => [row.length, ...row]),
  ]);
}

/** @internal */
export function readPhysics(flat: Float64Array): Required<SpherePhysics> {
  const coupling: number[][] = [];
  for (let at = 8; at < flat.length; at += 1 + flat[at]) coupling.push([...flat.subarray(at + 1, at + 1 + flat[at])]);
  return {
    restitution: flat[0],
    wallRestitution: flat[1],
    drag: flat[2],
    gravity: check.fromTriple(flat, 3),
    forces: FORCES[flat[6]],
    stepper: STEPPERS[flat[7]],
    coupling,
  };
}
