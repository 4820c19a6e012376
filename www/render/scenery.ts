// Drawing in three dimensions: meshes, balls and lines on a floor with shadows, from one or more viewpoints.

import { mat4 } from 'gl-matrix';
import { type Painter, paintWithGl } from './gl.js';
import type { Lines } from './lines.js';
import { makeMesh, QUAD, type Vector } from './mesh.js';
import { type Palette, type Rgb, rgb } from './palette.js';
import lineShader from './shaders/line.glsl';
import meshShader from './shaders/mesh.glsl';
import sphereShader from './shaders/sphere.glsl';
import type { Surface } from './surface.js';

export interface Solid {
  quads: Float32Array;
  color: Rgb;
  model?: mat4;
  /** From 0 to 1: how much of its colour it keeps in the shade. */
  glow?: number;
}

export interface Ball {
  center: Vector;
  radius: number;
  color: Rgb;
}

/** What is seen from one place. */
export interface Shot {
  /** In CSS pixels. Later shots cover earlier ones. */
  box: { x: number; y: number; width: number; height: number };
  view: mat4;
  projection: mat4;
  /** The depth at which the haze begins, and the depth over which it thickens. */
  haze: [number, number];
  solids: Solid[];
  balls: Ball[];
  lines: Lines;
}

const LOOKS = { lit: 0, shadow: 1, floor: 2 };
const ATTRIBUTES = { a: 3, b: 3, c: 3, d: 3, na: 3, nb: 3, nc: 3, nd: 3 };
const SQUARE = makeMesh(
  [-1, 1].flatMap((y) => [-1, 1].map((x): Vector => [x, y, 0])),
  [[0, 1, 2, 3]],
);
/** What casts a ball's shadow. */
const DISC = makeMesh(
  Array.from({ length: 26 }, (_, i): Vector => {
    const angle = (Math.PI * (i >> 1)) / 12;
    return [Math.cos(angle), Math.sin(angle) * (i & 1 ? 1 : -1), 0];
  }),
  Array.from({ length: 12 }, (_, i) => [0, 1, 2, 3].map((corner) => 2 * i + corner)),
);

/** Paints a solid lit, or in one of the other looks. Only those need the size of the floor. */
export function paintSolid(painter: Painter, solid: Solid, look = LOOKS.lit, floorSize = [0, 0]): void {
  const { quads, color, model = mat4.create(), glow = 0 } = solid;
  const uniforms = { model, look, paint: color, glow, floorSize };
  painter.quads(meshShader, quads.length / QUAD, [{ data: quads, attributes: ATTRIBUTES }], uniforms);
}

function paintShot(painter: Painter, palette: Palette, { solids, balls, lines }: Shot, floorSize: number[]): void {
  const { gl } = painter;
  const paint = (solid: Solid, look: number): void => paintSolid(painter, solid, look, floorSize);
  const floor = rgb(palette.floor);
  const shade = floor.map((part, i) => part * (palette.isDark ? 0.55 : 0.82 + 0.025 * i)) as Rgb;

  gl.disable(gl.BLEND);
  gl.disable(gl.DEPTH_TEST);
  paint({ quads: SQUARE.quads, color: floor, model: mat4.fromScaling(mat4.create(), [...floorSize, 1]) }, LOOKS.floor);
  for (const solid of solids) paint({ ...solid, color: shade }, LOOKS.shadow);
  for (const { center, radius } of balls) {
    const model = mat4.fromRotationTranslationScale(mat4.create(), [0, 0, 0, 1], center, [radius, radius, radius]);
    paint({ quads: DISC.quads, color: shade, model }, LOOKS.shadow);
  }

  gl.enable(gl.DEPTH_TEST);
  for (const solid of solids) paint(solid, LOOKS.lit);
  const data = Float32Array.from(balls.flatMap(({ center, radius, color }) => [...center, radius, ...color]));
  gl.enable(gl.SAMPLE_ALPHA_TO_COVERAGE);
  painter.quads(sphereShader, balls.length, [{ data, attributes: { center: 3, radius: 1, color: 3 } }]);
  gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);

  gl.enable(gl.BLEND);
  gl.depthMask(false);
  painter.quads(lineShader, lines.count, [{ data: lines.data, attributes: { from: 3, to: 3, color: 4, width: 1 } }]);
  gl.depthMask(true);
}

/** The floor is at z = 0, and reaches this far along x and y from the origin. */
export function drawScenery(surface: Surface, floorSize: [number, number], shots: Shot[]): void {
  const { ratio, palette } = surface;
  paintWithGl(surface, (painter) => {
    const { gl } = painter;
    gl.enable(gl.SCISSOR_TEST);
    try {
      for (const [index, shot] of shots.entries()) {
        const { box, view, projection, haze } = shot;
        const edges = [box.x, surface.height - box.y - box.height, box.width, box.height];
        const [x, y, across, down] = edges.map((length) => Math.round(length * ratio));
        gl.viewport(x, y, across, down);
        gl.scissor(x, y, across, down);
        if (index > 0) gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        painter.shared = { ...painter.shared, view, projection, hazeRange: haze, screen: [across, down, ratio] };
        paintShot(painter, palette, shot, floorSize);
      }
    } finally {
      // The context is shared with the page's other pictures.
      gl.disable(gl.SCISSOR_TEST);
    }
  });
}
