// Grains run through the neck of a glass, which is turned over when they have.

import { SphereWorld } from '../../api/index.js';
import { makeMesh, type Vector } from '../../render/mesh.js';
import { hue, type Palette, rgb } from '../../render/palette.js';
import type { Archive } from '../../widget/archive.js';
import { type Action, type Plot, STEP } from '../../widget/demo.js';
import { corners, FramedOrbit, SphereRun } from '../shared/sphere-run.js';
import { cosine, sine } from '../shared/waves.js';
import { GRAVITY, jitter, ORIGIN } from './apparatus.js';
import type { Settings } from './parameters.js';

const COUNT = 700;
const RADIUS = 0.17;
const SIDES = 24;
/** The height and the radius of each ring of the upper bulb. Grains jam in a neck that is under about four of them wide. */
const BULB = [
  [0, 0.75],
  [0.4, 0.85],
  [1.8, 2],
  [2.6, 2.45],
  [3.6, 2.5],
  [4.5, 2.2],
];
const PROFILE = [
  ...BULB.slice(1)
    .reverse()
    .map(([z, radius]) => [-z, radius]),
  ...BULB,
];
const TURN_STEPS = 150;
/** The steps for which it stands empty before it is turned. */
const PAUSE = 150;

const PLOTS: Plot[] = [
  { title: 'Grains', xLabel: 'seconds', fromZero: true, series: [{ label: 'still to fall', key: 'above' }] },
];

function ring([z, radius]: number[]): Vector[] {
  return Array.from({ length: SIDES + 1 }, (_, i) => {
    const turns = (i % SIDES) / SIDES;
    return [radius * cosine(turns), radius * sine(turns), z];
  });
}

/** The places of a lattice that are inside the upper bulb, lowest first. */
function grains(random: () => number): number[] {
  const [places, spacing]: [number[], number] = [[], 2.08 * RADIUS];
  for (let z = 0.5; z < 4.3; z += spacing) {
    const above = BULB.findIndex(([height]) => height > z);
    const [[low, inner], [high, outer]] = [BULB[above - 1], BULB[above]];
    const room = inner + ((outer - inner) * (z - low)) / (high - low) - 1.6 * RADIUS;
    for (let cell = 0; cell < 15 * 15; cell++) {
      const [x, y] = [cell % 15, Math.floor(cell / 15)].map((i) => (i - 7) * spacing + 0.03 * RADIUS * random());
      if (Math.sqrt(x * x + y * y) < room) places.push(x, y, z);
    }
  }
  return places.slice(0, 3 * COUNT);
}

function build(seed: number): SphereWorld {
  const positions = grains(jitter(seed));
  const radii = Array(positions.length / 3).fill(RADIUS);
  return new SphereWorld({
    container: { cube: 5.5 },
    positions,
    radii,
    gravity: GRAVITY,
    restitution: 0.2,
    wallRestitution: 0.2,
  });
}

export class Hourglass extends SphereRun {
  readonly plots = PLOTS;
  private readonly values: Settings;
  private readonly glass: number;
  /** How far it has been turned, and how far it is to be, in steps of turning. */
  private turned = 0;
  private goal = 0;
  private emptyFor = 0;

  constructor(values: Settings) {
    super(new FramedOrbit([4, -22, 4], [0, 0, -0.1], corners([4.6, 1.2, 4.9])), build(values.seed));
    this.values = values;
    // A ring of no radius closes each end.
    const rings = [[-4.5, 0], ...PROFILE, [4.5, 0]].map(ring);
    const faces = rings
      .slice(1)
      .flatMap((_, level) =>
        Array.from({ length: SIDES }, (_, i) =>
          [0, 1, SIDES + 1, SIDES + 2].map((corner) => level * (SIDES + 1) + i + corner),
        ),
      );
    const { vertices, triangles } = makeMesh(rings.flat(), faces);
    this.glass = this.world.addScenery({ vertices, triangles });
    for (let i = 0; i < this.count; i++) this.colors.set(hue(0.75 + 0.17 * this.positions[3 * i + 2]), 3 * i);
    [this.showsSpin, this.showsContainer] = [true, false];
    this.configure();
  }

  configure(): void {
    this.world.configure({ friction: this.values.roughness });
  }

  override step(): void {
    if (this.turned < this.goal) {
      this.turned++;
      const half = this.turns() / 2;
      this.world.moveScenery(this.glass, { translation: ORIGIN, rotation: [0, sine(half), 0, cosine(half)] });
    } else if (this.countAbove() === 0 && ++this.emptyFor === PAUSE) {
      this.turn();
    }
    this.world.step(STEP);
  }

  override keep(archive: Archive): void {
    super.keep(archive);
    this.turned = archive.whole('turned', this.turned);
    this.goal = archive.whole('goal', this.goal);
    this.emptyFor = archive.whole('emptyFor', this.emptyFor);
  }

  override stats(): Record<string, number> {
    return {
      count: this.count,
      above: this.countAbove(),
      kineticEnergy: this.world.kineticEnergy,
      overlap: this.world.maxOverlap,
    };
  }

  actions(): Action[] {
    return [{ label: 'Turn over', disabled: this.turned < this.goal, perform: () => this.turn() }];
  }

  protected decorate(palette: Palette): void {
    const [sin, cos, ink] = [sine(this.turns()), cosine(this.turns()), rgb(palette.ink)];
    const rings = PROFILE.map((level) => ring(level).map(([x, y, z]) => [x * cos + z * sin, y, z * cos - x * sin]));
    rings.forEach((points, i) => {
      const isEnd = i === 0 || i === rings.length - 1;
      this.lines.addPath(points.flat(), ink, isEnd ? 0.9 : 0.2, isEnd ? 2 : 1);
    });
    for (let side = 0; side < SIDES; side += 2)
      this.lines.addPath(
        rings.flatMap((points) => points[side]),
        ink,
        0.35,
        1,
      );
  }

  private turn(): void {
    [this.goal, this.emptyFor] = [this.goal + TURN_STEPS, 0];
  }

  /** Each half turn starts and ends gently, so that the grains are not thrown. */
  private turns(): number {
    const halves = this.turned / TURN_STEPS;
    return halves / 2 - sine(halves) / (4 * Math.PI);
  }

  private countAbove(): number {
    const positions = this.world.positions(this.positions);
    let above = 0;
    for (let i = 0; i < this.count; i++) if (positions[3 * i + 2] > 0) above++;
    return above;
  }
}
