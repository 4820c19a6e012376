// Balls fall through rows of pegs into bins, beside the binomial distribution.

import { SphereWorld } from '../../api/index.js';
import { makeMesh, type Vector } from '../../render/mesh.js';
import { hue, type Palette, rgb } from '../../render/palette.js';
import type { Archive } from '../../widget/archive.js';
import type { Action, Plot } from '../../widget/demo.js';
import { corners, FramedOrbit, SphereRun, shuffleAction } from '../shared/sphere-run.js';
import { addBlock, GRAVITY, jitter } from './apparatus.js';
import type { Controls, Settings } from './parameters.js';

const ROWS = 12;
const BINS = ROWS + 1;
const BALLS = 300;
const STEPS_BETWEEN_BALLS = 6;
const [RADIUS, PEG_RADIUS] = [0.1, 0.08];
/** The distance between pegs in a row, and between rows. */
const [PITCH, ROW_HEIGHT] = [0.72, 0.55];
/** A ball keeps some of its sideways speed from row to row. With this much drag, the spread is that of fair tosses. */
const MATERIAL = { restitution: 0.6, wallRestitution: 0.6, friction: 0.3, drag: 2.5 };
const BIN_HEIGHT = 4.6;
const HALF: Vector = [(BINS * PITCH) / 2, 1.02 * RADIUS, (BIN_HEIGHT + ROWS * ROW_HEIGHT + 1) / 2];
const BIN_TOP = BIN_HEIGHT - HALF[2];
const DIVIDER = 0.02;
/** How far one ball raises the level in a bin. Discs fill about four fifths of a heap. */
const RISE = (Math.PI * RADIUS ** 2) / 0.78 / (PITCH - 2 * DIVIDER);

const binMiddle = (bin: number): number => (bin - ROWS / 2) * PITCH;

/** The chance of each number of heads in as many tosses as there are rows. */
const BINOMIAL = Array.from({ length: ROWS }).reduce<number[]>(
  (chances) => [...chances, 0].map((chance, i) => (chance + (chances[i - 1] ?? 0)) / 2),
  [1],
);

const PLOTS: Plot[] = [
  {
    title: 'Bins',
    xLabel: 'bin',
    table: 'bins',
    fromZero: true,
    series: [
      { label: 'balls', key: 'measured', bars: true },
      { label: 'binomial', key: 'theory' },
    ],
  },
];

/** The x and z of each peg. Rows run from wall to wall, except where a ball could lodge between a peg and the wall. */
const PEGS = Array.from({ length: ROWS }, (_, row) =>
  Array.from({ length: row % 2 === 0 ? BINS : BINS + 1 }, (_, i) => [
    binMiddle(i - (row % 2) / 2),
    BIN_TOP + (ROWS - row) * ROW_HEIGHT - 0.1,
  ]).filter(([x]) => Math.abs(x) < HALF[0] - PEG_RADIUS - 2.2 * RADIUS),
).flat();

/** Each peg is a short prism with a face on each end, made of quads that meet at its axis. */
const drawPegs = (): Float32Array =>
  Float32Array.from(
    PEGS.flatMap(([x, z]) => {
      const points = Array.from({ length: 17 }, (_, i) => (Math.PI * i) / 8).flatMap((angle) =>
        [
          [0, -1],
          [1, -1],
          [1, 1],
          [0, 1],
        ].map(
          ([out, side]): Vector => [
            x + out * PEG_RADIUS * Math.cos(angle),
            side * HALF[1],
            z + out * PEG_RADIUS * Math.sin(angle),
          ],
        ),
      );
      const faces = Array.from({ length: 48 }, (_, i) =>
        [0, 1, 4, 5].map((corner) => 4 * Math.floor(i / 3) + (i % 3) + corner),
      );
      return [...makeMesh(points, faces).quads];
    }),
  );

function build(): SphereWorld {
  const [x, y, z] = HALF;
  const world = new SphereWorld({
    container: { box: { x, y, z } },
    positions: [],
    radii: [],
    gravity: GRAVITY,
    ...MATERIAL,
  });
  for (const [x, z] of PEGS) world.addScenery({ from: { x, y: -1, z }, to: { x, y: 1, z }, radius: PEG_RADIUS });
  for (let bin = 1; bin < BINS; bin++) addBlock(world, [binMiddle(bin - 0.5), 0, -z], [DIVIDER, 1, BIN_HEIGHT]);
  return world;
}

export class GaltonBoard extends SphereRun {
  readonly plots = PLOTS;
  /** How far from the middle each ball is dropped. */
  private readonly offsets: number[];
  private readonly shuffle: Action;
  private readonly pegs = drawPegs();
  private steps = 0;

  constructor({ seed }: Settings, host: Controls) {
    super(new FramedOrbit([0, -30, 0], [0, 0, 0], corners(HALF)), build(), BALLS);
    const random = jitter(seed);
    this.offsets = Array.from({ length: BALLS }, () => 0.05 * random());
    this.radii.fill(RADIUS);
    for (let i = 0; i < BALLS; i++) this.colors.set(hue(i / BALLS), 3 * i);
    this.shuffle = { ...shuffleAction(host, seed), label: 'Drop again' };
    this.showsSpin = true;
  }

  override step(): void {
    if (this.steps++ % STEPS_BETWEEN_BALLS === 0 && this.count < BALLS) {
      this.world.add({ position: { x: this.offsets[this.count++], y: 0, z: HALF[2] - 2 * RADIUS }, radius: RADIUS });
    }
    super.step();
  }

  override keep(archive: Archive): void {
    super.keep(archive);
    this.steps = archive.whole('steps', this.steps);
  }

  override stats(): Record<string, number> {
    const bins = this.countBins();
    const landed = bins.reduce((sum, count) => sum + count);
    const variance = bins.reduce((sum, count, bin) => sum + count * (bin - ROWS / 2) ** 2, 0) / (landed || 1);
    return { count: this.count, landed, spread: Math.sqrt(variance / (ROWS / 4)) };
  }

  table(): Record<string, number[]> {
    const measured = this.countBins();
    const landed = measured.reduce((sum, count) => sum + count);
    // The empty ends give the first and last bars room.
    const padded = (values: number[]): number[] => [0, ...values, 0];
    const theory = BINOMIAL.map((chance) => chance * landed);
    return { x: padded(theory).map((_, i) => i), measured: padded(measured), theory: padded(theory) };
  }

  actions(): Action[] {
    return [this.shuffle];
  }

  protected decorate(palette: Palette): void {
    const muted = rgb(palette.muted);
    this.solids = [{ quads: this.pegs, color: muted, glow: 0.3 }];
    for (let bin = 1; bin < BINS; bin++) {
      const x = binMiddle(bin - 0.5);
      this.lines.addPath([x, 0, -HALF[2], x, 0, BIN_TOP], muted, 1, 1.5);
    }
    const landed = this.countBins().reduce((sum, count) => sum + count);
    const curve = BINOMIAL.flatMap((chance, bin) => [binMiddle(bin), -2 * RADIUS, chance * landed * RISE - HALF[2]]);
    this.lines.addPath(curve, rgb(palette.series[1]), 1, 2.5);
  }

  private countBins(): number[] {
    const [bins, positions] = [Array<number>(BINS).fill(0), this.world.positions(this.positions)];
    for (let i = 0; i < this.count; i++) {
      if (positions[3 * i + 2] < BIN_TOP) bins[Math.round(positions[3 * i] / PITCH + ROWS / 2)]++;
    }
    return bins;
  }
}
