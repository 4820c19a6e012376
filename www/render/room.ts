// What stands behind the spheres: the ground, and the far side of their box or their globe.

import { mat4 } from 'gl-matrix';
import type { Painter, Stream } from './gl.js';
import type { Vector } from './mesh.js';
import { type Palette, rgb } from './palette.js';
import type { Uniforms } from './program.js';
import discShader from './shaders/disc.glsl';
import roomShader from './shaders/room.glsl';

/** A box by its half sides, or a globe by its radius. Both are round the origin. An open box has only its ground. */
export type Room = { box: number[]; isOpen?: boolean } | { globe: number };

const [FACE, GROUND, SHADOW] = ['FACE', 'GROUND', 'SHADOW'].map((look) => `#define LOOK ${look}\n${roomShader}`);
/** More shadows than this are a grey wash, at the price of much overdraw. */
const MOST_SHADOWS = 600;
const SHADE = [0.01, 0.02, 0.08];

const along = (axis: number, sign = 1): Vector => [0, 1, 2].map((each) => (each === axis ? sign : 0)) as Vector;

/** The faces of a box, the floor first. Each is across `axis`, and looks inward along it by `sign`. */
const FACES = [2, 0, 1].flatMap((axis) =>
  [1, -1].map((sign) => {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    return { axis, sign, u, v, axisU: along(u), axisV: along(v), inward: along(axis, sign) };
  }),
);

/** One sphere round the origin, as the shaders take spheres. */
function ball(radius: number): Stream[] {
  return [{ data: Float32Array.of(0, 0, 0, radius), attributes: { center: 3, radius: 1 } }];
}

/** Blending a large area is slow where each pixel has several samples. */
function paintOpaque(painter: Painter, shader: string, uniforms: Uniforms): void {
  const { gl } = painter;
  gl.disable(gl.BLEND);
  painter.quads(shader, 1, [], uniforms);
  gl.enable(gl.BLEND);
}

/** Paints with blending and without depth, so it must come first. `spheres` are those that cast shadows. */
export function paintRoom(painter: Painter, palette: Palette, room: Room, spheres: Stream[], count: number): void {
  const half = 'box' in room ? room.box : [room.globe, room.globe, room.globe];
  const eye = (mat4.invert(mat4.create(), painter.shared.view as mat4) as Float32Array).subarray(12, 15);
  const [floor, largest] = [rgb(palette.floor), Math.max(...half)];
  const shade = [...SHADE, palette.isDark ? 0.75 : 0.33];
  const [pitch, reach, lineTint] = [largest / 4, 3.6 * largest, [...rgb(palette.muted), 0.13]];

  for (const { axis, sign, u, v, axisU, axisV, inward } of FACES) {
    // A face is seen only from its inner side, so those in front of the spheres are left out.
    if (eye[axis] * sign <= -half[axis]) continue;
    const halfSides = [half[u], half[v], half[axis]];
    const face = (tint: number[]): Uniforms => ({ pitch, reach, lineTint, axisU, axisV, inward, halfSides, tint });
    const isFloor = axis === 2 && sign > 0;
    if (isFloor) {
      const ground = floor.map((part, i) => (part + rgb(palette.background)[i]) / 2);
      paintOpaque(painter, GROUND, face([...ground, 1]));
    }
    if ('globe' in room) {
      if (isFloor) painter.quads(SHADOW, 1, ball(0.6 * largest), face(shade));
      continue;
    }
    if (room.isOpen) continue;
    // Each way that a face can turn takes its own share of the light.
    const light = palette.isDark ? [1.05, 1.25, 1.6][axis] : [1.02, 1.055, 1.085][axis];
    const tint = [...floor.map((part) => Math.min(1, part * light)), palette.isDark ? 0.72 : 0.93];
    paintOpaque(painter, FACE, face(tint));
    if (count <= MOST_SHADOWS) painter.quads(SHADOW, count, spheres, face(shade));
  }
  if ('globe' in room) {
    const tint = palette.isDark ? [...floor.map((part) => 1.35 * part), 0.95] : [1, 1, 1, 0.9];
    painter.quads(discShader, 1, ball(largest), { isGlass: true, tint, rimTint: [...rgb(palette.blue), 0.4] });
  }
}

/** Darkens what lies just behind the edge of each sphere, which parts the spheres of a heap. It tests depth. */
export function paintHalos(painter: Painter, palette: Palette, spheres: Stream[], count: number): void {
  painter.quads(discShader, count, spheres, { isGlass: false, tint: [...SHADE, palette.isDark ? 0.8 : 0.45] });
}
