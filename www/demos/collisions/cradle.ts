// Newton's cradle. The engine has no strings, so the balls slide on a smooth rail that curves up at both ends.

import { SphereWorld } from '../../api/index.js';
import { type Mesh, makeMesh, type Vector } from '../../render/mesh.js';
import { hue, type Palette, rgb } from '../../render/palette.js';
import type { Plot } from '../../widget/demo.js';
import { corners, FramedOrbit, SphereRun } from '../shared/sphere-run.js';
import { cosine, sine } from '../shared/waves.js';
import { GRAVITY } from './apparatus.js';
import type { Settings } from './parameters.js';

const BALLS = 5;
const RADIUS = 0.5;
/** A blow passes as a chain of impacts between pairs, since the balls do not quite touch. */
const SPACING = 2.004 * RADIUS;
/** Half the length of the flat part of the rail, and the radius and the angle of each curve. */
const [FLAT, CURVE, SWEEP] = [3, 4, 1.3];
/** A ball loses a little at each crease, and less the more of them there are. */
const FACETS = 600;
const LEVEL = -1.5;

const PLOTS: Plot[] = [
  {
    title: 'Velocities',
    xLabel: 'seconds',
    series: [
      { label: 'first ball', key: 'firstVelocity' },
      { label: 'last ball', key: 'lastVelocity' },
      { label: 'middle ball', key: 'middleVelocity', dashed: true },
    ],
  },
];

/** The point at `height` above the rail, `angle` of the way up the curve on this `side`. */
function onCurve(side: number, angle: number, height: number, y = 0): Vector {
  const turns = angle / (2 * Math.PI);
  return [side * (FLAT + (CURVE - height) * sine(turns)), y, LEVEL + CURVE - (CURVE - height) * cosine(turns)];
}

/** A strip along the rail, between two edges that are each a height and a y. */
function strip(facets: number, ...edges: [number, number][]): Mesh {
  const half = (side: number): Vector[][] =>
    Array.from({ length: facets + 1 }, (_, i) =>
      edges.map(([height, y]) => onCurve(side, (SWEEP * i) / facets, height, y)),
    );
  const pairs = [...half(-1).reverse(), ...half(1)];
  return makeMesh(
    pairs.flat(),
    pairs.slice(1).map((_, i) => [0, 1, 2, 3].map((corner) => 2 * i + corner)),
  );
}

function build(lifted: number): SphereWorld {
  const positions = Array.from({ length: BALLS }, (_, i): Vector => {
    if (i >= lifted) return [(i - (BALLS - 1) / 2) * SPACING, 0, LEVEL + RADIUS];
    const angle = 0.75 + 0.07 * lifted - (i * SPACING) / (CURVE - RADIUS);
    return onCurve(-1, angle, 1.001 * RADIUS);
  });
  const world = new SphereWorld({
    container: { box: { x: 8, y: 1.0001 * RADIUS, z: 4 } },
    positions: positions.flat(),
    radii: Array(BALLS).fill(RADIUS),
    gravity: GRAVITY,
    wallRestitution: 0,
  });
  const { vertices, triangles } = strip(FACETS, [0, -1], [0, 2]);
  world.addScenery({ vertices, triangles });
  return world;
}

export class Cradle extends SphereRun {
  readonly plots = PLOTS;
  private readonly rail = [
    strip(40, [0, -0.4], [0, 0.4]),
    strip(40, [0, -0.4], [-0.25, -0.4]),
    strip(40, [-0.25, 0.4], [0, 0.4]),
  ];

  constructor({ lifted }: Settings) {
    super(new FramedOrbit([1.5, -22, 5], [0, 0, 0], corners([FLAT + CURVE + 0.2, 0.5, 2])), build(lifted));
    for (let i = 0; i < BALLS; i++) this.colors.set(hue(0.45 + 0.13 * i), 3 * i);
    this.showsContainer = false;
  }

  override stats(): Record<string, number> {
    const velocity = (id: number): number => this.world.get(id)?.velocity.x ?? 0;
    return {
      ...super.stats(),
      collisions: this.world.collisionCount,
      firstVelocity: velocity(0),
      middleVelocity: velocity(2),
      lastVelocity: velocity(BALLS - 1),
    };
  }

  protected decorate(palette: Palette): void {
    this.solids = this.rail.map(({ quads }) => ({ quads, color: rgb(palette.muted), glow: 0.2 }));
  }
}
