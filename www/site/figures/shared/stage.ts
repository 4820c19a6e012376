// The solids of the camera rail's figures, and how they and a rail among them are drawn.

import type { ElasticBand3d, Obstacle3, Point3 } from '../../../api/index.js';
import { type Pen, type Stroke, type Tone, times } from '../base/index.js';
import { at3, dot3, type Eye, flat3, plus3 } from './space.js';

interface Face {
  corners: Point3[];
  normal: Point3;
}

export interface Solid {
  /** For the engine. */
  obstacle: Obstacle3;
  faces: Face[];
  tone: Tone;
}

const AXES = [at3(1, 0, 0), at3(0, 1, 0), at3(0, 0, 1)];
const SQUARE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const LIGHT = at3(-0.3, -0.5, 0.81);

export const onFloor = ({ x, y }: Point3): Point3 => at3(x, y, 0);

export function block(center: Point3, half: Point3, tone: Tone = 'muted'): Solid {
  const toSide = (from: Point3, axis: number, sign: number): Point3 =>
    plus3(from, AXES[axis % 3], sign * dot3(half, AXES[axis % 3]));
  const faces = times(6, (i): Face => {
    const [axis, sign] = [i % 3, i < 3 ? -1 : 1];
    const corners = SQUARE.map(([u, v]) => toSide(toSide(toSide(center, axis, sign), axis + 1, u), axis + 2, v));
    return { corners, normal: plus3(at3(0, 0, 0), AXES[axis], sign) };
  });
  return { obstacle: { min: plus3(center, half, -1), max: plus3(center, half) }, faces, tone };
}

/** A ring whose axis runs along x. */
export function ring(center: Point3, radius: number, thickness: number, tone: Tone): Solid {
  const [around, across] = [36, 8];
  const surface = (i: number, j: number, major: number, minor: number): Point3 => {
    const [a, b] = [(2 * Math.PI * (i % around)) / around, (2 * Math.PI * (j % across)) / across];
    const out = major + minor * Math.cos(b);
    return at3(minor * Math.sin(b), out * Math.cos(a), out * Math.sin(a));
  };
  const faces = times(around * across, (index): Face => {
    const [i, j] = [Math.floor(index / across), index % across];
    const corners = SQUARE.map(([u, v]) => plus3(center, surface(i + (u + 1) / 2, j + (v + 1) / 2, radius, thickness)));
    return { corners, normal: surface(i + 0.5, j + 0.5, 0, 1) };
  });
  const triangles = faces.flatMap((_, face) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * face + corner));
  return { obstacle: { vertices: flat3(faces.flatMap(({ corners }) => corners)), triangles }, faces, tone };
}

/** The floor, the shadows of the solids and of `rail` on it, and the solids from back to front. */
export function drawStage(pen: Pen, eye: Eye, solids: Solid[], rail: Point3[]): void {
  const floor = (x: number, y: number) => eye.see(at3(x, y, 0));
  pen.polygon(
    SQUARE.map(([u, v]) => floor(6 * u, 3 * v)),
    'floor',
  );
  const across = times(11, (i) => [floor(i - 5, -3), floor(i - 5, 3)]);
  pen.lines([...across, ...times(5, (i) => [floor(-6, i - 2), floor(6, i - 2)])], 'background', {
    width: 1,
    alpha: 0.8,
  });
  const faces = solids.flatMap(({ faces, tone }) => faces.map((face) => ({ ...face, tone })));
  const shadows = faces.filter(({ normal }) => normal.z > 0).map(({ corners }) => corners.map(onFloor).map(eye.see));
  pen.polygons(shadows, 'muted', 0.25);
  pen.line(rail.map(onFloor).map(eye.see), 'muted', { alpha: 0.4 });
  const nearness = ({ corners }: Face): number => eye.nearness(plus3(corners[0], corners[2]));
  const seen = faces.filter(({ normal }) => eye.nearness(normal) > 0).sort((a, b) => nearness(a) - nearness(b));
  for (const { corners, normal, tone } of seen) pen.face(corners.map(eye.see), tone, dot3(normal, LIGHT));
}

/** Draws a path in space, faintly where the obstacles of `scene` hide it. */
export function drawRail(
  pen: Pen,
  eye: Eye,
  scene: ElasticBand3d,
  path: Point3[],
  tone: Tone,
  style: Stroke = {},
): void {
  const pieces = path.slice(1).flatMap((to, index) => {
    const link = plus3(to, path[index], -1);
    const count = Math.ceil(Math.sqrt(dot3(link, link)) / 0.12);
    return times(count, (i) => [i, i + 1, i + 0.5].map((share) => plus3(path[index], link, share / count)));
  });
  const seen = pieces.filter(([, , middle]) => !scene.raycast(middle, eye.toward));
  pen.line(path.map(eye.see), tone, { width: 3, ...style, alpha: 0.3 });
  pen.lines(
    seen.map(([from, to]) => [eye.see(from), eye.see(to)]),
    tone,
    { width: 3, ...style },
  );
}
