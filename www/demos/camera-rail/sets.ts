// The scenery, and how it moves.

import type { Obstacle3, ObstaclePose, Point3 } from '../../api/index.js';
import { boxMesh, cross, type Mesh, makeMesh, minus, plus, toPoint, unit, type Vector } from '../../render/mesh.js';
import { cosine, scatterer, sine } from '../shared/waves.js';

/** The room's half length, half width and height. Its floor is at z = 0. */
export const ROOM: Vector = [10, 5, 4.4];

export interface Prop {
  /** Round the origin. */
  obstacle: Obstacle3;
  /** A sphere has none. */
  mesh?: Mesh;
  color: 'red' | 'violet' | 'muted' | 'blue';
  home: Vector;
  /** It can be gripped this far from its middle, even through a hole. */
  grip?: number;
  /** It swings this far to each side of its home, this many times a minute. */
  swing?: [Vector, number];
  /** It turns about a unit axis, this many times a minute. */
  spin?: [Vector, number];
}

export interface Stage {
  start: Vector;
  target: Vector;
  props: Prop[];
}

export function poseOf({ home, swing, spin }: Prop, minutes: number): Required<ObstaclePose<Point3>> {
  const [[x, y, z], rate] = spin ?? [[0, 0, 1], 0];
  const half = sine((rate * minutes) / 2);
  return {
    translation: toPoint(swing ? plus(home, swing[0], sine(swing[1] * minutes)) : home),
    rotation: [x * half, y * half, z * half, cosine((rate * minutes) / 2)],
  };
}

type Body = Pick<Prop, 'obstacle' | 'mesh' | 'color' | 'grip'>;

function ball(radius: number): Body {
  return { obstacle: { x: 0, y: 0, z: 0, radius }, color: 'red' };
}

function block(half: Vector, color: Prop['color'] = 'muted'): Body {
  return { obstacle: { min: toPoint(minus([0, 0, 0], half)), max: toPoint(half) }, mesh: boxMesh(half), color };
}

/** A closed tube round a loop that never runs along the x axis. */
function tube(loop: (turns: number) => Vector, radius: number, rings: number, sides: number): Body {
  const [points, normals, faces]: [Vector[], Vector[], number[][]] = [[], [], []];
  for (let ring = 0; ring < rings; ring++) {
    const tangent = unit(minus(loop((ring + 0.5) / rings), loop((ring - 0.5) / rings)));
    const outward = unit(cross(tangent, [1, 0, 0]));
    for (let side = 0; side < sides; side++) {
      const normal = plus(plus([0, 0, 0], outward, cosine(side / sides)), cross(tangent, outward), sine(side / sides));
      normals.push(normal);
      points.push(plus(loop(ring / rings), normal, radius));
      faces.push([0, 1, 2, 3].map((k) => ((ring + (k >> 1)) % rings) * sides + ((side + (k & 1)) % sides)));
    }
  }
  const mesh = makeMesh(points, faces, normals);
  return { obstacle: { vertices: mesh.vertices, triangles: mesh.triangles }, mesh, color: 'violet', grip: 1.6 };
}

function hoop(radius: number): Body {
  return tube((turns) => [0, radius * cosine(turns), radius * sine(turns)], 0.26, 32, 8);
}

function trefoil(turns: number): Vector {
  const radius = 1.35 + 0.5 * cosine(3 * turns);
  return [0.6 * sine(3 * turns), radius * cosine(2 * turns), radius * sine(2 * turns)];
}

function rocks(): Prop[] {
  const next = scatterer(777_001);
  const spread = (half: number): number => half * (2 * next() - 1);
  return Array.from({ length: 28 }, (_, i) => {
    const size = 0.4 + 0.4 * next();
    return {
      ...(i % 2 ? ball(size) : block([0.8 * size, size, 0.6 * size], i % 4 ? 'muted' : 'blue')),
      home: [-6 + 2 * (i % 7) + spread(0.4), -3.3 + 2.2 * Math.floor(i / 7) + spread(0.3), 2.2 + spread(0.7)],
      swing: [[0, spread(0.6), spread(0.7)], 3 + 3 * next()],
      spin: [unit([spread(1), spread(1), spread(1)]), 2 + 3 * next()],
    };
  });
}

export const SETS = {
  course: (): Stage => ({
    start: [-9, -1.5, 1.2],
    target: [9, 1, 1.6],
    props: [
      { ...block([0.5, 1.5, 1.7]), home: [-5, -2, 1.7], swing: [[0, 0.9, 0], 5] },
      { ...block([0.5, 0.9, 1.7]), home: [-5, 3, 1.7], swing: [[0, 0.9, 0], 5] },
      { ...hoop(1.6), home: [-0.6, 0, 2.2], swing: [[0, -1, 0.25], 4] },
      { ...block([0.22, 1.3, 1.7], 'blue'), home: [5.4, 1.9, 1.7], spin: [[0, 0, 1], 3] },
      { ...ball(0.85), home: [2.6, -2.1, 1.9], swing: [[0, 0.9, 0.9], 6] },
      { ...ball(0.6), home: [-2.6, 3, 2.4], swing: [[0, 0, 1.2], 7] },
      { ...ball(0.7), home: [6.6, -3, 1.5], swing: [[0.6, 0, 0.7], 5] },
    ],
  }),
  hoop: (): Stage => ({
    start: [-8, -0.5, 2],
    target: [8, 0.5, 2.4],
    props: [{ ...hoop(1.6), home: [0, 0, 2.2], swing: [[0, -0.6, 0.2], 4] }],
  }),
  knot: (): Stage => ({
    start: [-8, -0.6, 1.6],
    target: [8, 0.6, 2.6],
    props: [
      { ...tube(trefoil, 0.25, 72, 7), home: [0, 0, 2.2], spin: [[0, 0, 1], 1.5] },
      { ...ball(0.9), home: [-4.5, 0, 1.3], swing: [[0, 2.2, 0], 4] },
      { ...ball(0.9), home: [4.5, 0, 2.9], swing: [[0, -2.2, 0], 5] },
    ],
  }),
  rocks: (): Stage => ({ start: [-9, -2.5, 1.4], target: [9, 2.5, 2.8], props: rocks() }),
  own: (): Stage => ({ start: [-9, -1, 0.8], target: [9, 1, 0.8], props: [] }),
};
