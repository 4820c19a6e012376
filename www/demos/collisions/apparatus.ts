// What the pieces of apparatus have in common.

import { mat4 } from 'gl-matrix';
import type { Point3, SphereWorld } from '../../api/index.js';
import { boxMesh, minus, plus, toPoint, type Vector } from '../../render/mesh.js';
import type { Rgb } from '../../render/palette.js';
import type { Solid } from '../../render/scenery.js';

export const GRAVITY: Point3 = { x: 0, y: 0, z: -9.8 };
export const ORIGIN: Point3 = { x: 0, y: 0, z: 0 };

/** A stream of numbers from -1 to 1, for the small differences between one start and another. */
export function jitter(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.imul(state ^ (state >>> 16), 0x45d9f3b) / 2 ** 31;
  };
}

/** Adds a box to the scenery, and returns its id. */
export function addBlock(world: SphereWorld, center: Vector, half: Vector): number {
  return world.addScenery({ min: toPoint(minus(center, half)), max: toPoint(plus(center, half)) });
}

/** A box to draw, turned by `angle` about the vertical. */
export function block(center: Vector, half: Vector, color: Rgb, angle = 0): Solid {
  const model = mat4.fromTranslation(mat4.create(), center);
  return { quads: boxMesh(half).quads, color, model: mat4.rotateZ(model, model, angle), glow: 0.3 };
}

/** Moves from one number toward another, by no more than `most`. */
export function toward(from: number, to: number, most: number): number {
  return from + Math.min(most, Math.max(-most, to - from));
}
