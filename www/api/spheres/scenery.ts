// The scenery of a SphereWorld, and the checks of its types.

import type { Spheres } from '#bindings';
import * as check from '../arguments.js';
import { readMesh, readQuaternion } from '../elastic/mesh.js';
import { translationOf } from '../elastic/pose.js';
import type { Point3 } from '../types.js';
import { point3 } from './options.js';

/**
 * A box, a capsule or a mesh. A mesh has no thickness, is solid from both sides, and need not be closed. Without
 * `triangles`, every three of its vertices are one.
 */
export type Scenery =
  | { min: Point3; max: Point3 }
  | { from: Point3; to: Point3; radius: number }
  | { vertices: ArrayLike<number>; triangles?: ArrayLike<number> };

export interface RayHit {
  hit: 'sphere' | 'scenery';
  id: number;
  /** In the world's units, whatever the length of the direction. */
  distance: number;
  /** Of unit length, on the side that the ray comes from. */
  normal: Point3;
}

/** @internal Returns the new id. */
export function addShape(world: Spheres, shape: unknown, givenPose: unknown): number {
  const given = check.object('shape', shape) as Record<string, unknown>;
  const has = (...keys: string[]): boolean => keys.some((key) => given[key] !== undefined);
  const [isBox, isCapsule, isMesh] = [has('min', 'max'), has('from', 'to'), has('vertices', 'triangles', 'attributes')];
  if ([isBox, isCapsule, isMesh].filter(Boolean).length !== 1) {
    throw check.invalid('shape', 'must be one of { min, max }, { from, to, radius } and { vertices, triangles }');
  }
  const pose = givenPose === undefined ? undefined : readPose(givenPose);
  if (isBox) return world.addBox({ min: point3('shape.min', given.min), max: point3('shape.max', given.max) }, pose);
  if (isCapsule) {
    const [from, to] = [point3('shape.from', given.from), point3('shape.to', given.to)];
    return world.addCapsule({ from, to, radius: check.number('shape.radius', given.radius) }, pose);
  }
  const [vertices, triangles] = readMesh('shape', given);
  return world.addMesh(vertices, Uint32Array.from(triangles), pose);
}

/** @internal */
export function readPose(pose: unknown): object {
  const given = check.object('pose', pose) as Record<string, unknown>;
  const translation = point3('pose.translation', translationOf(given));
  if (given.rotation === undefined) return { translation };
  return { translation, rotation: Array.from(readQuaternion('pose.rotation', given.rotation)) };
}
