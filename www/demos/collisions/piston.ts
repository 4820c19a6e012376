// A gas in a cylinder that the visitor squeezes, with its pressure beside two laws.

import { type Point, SphereWorld } from '../../api/index.js';
import { toPoint, type Vector } from '../../render/mesh.js';
import { type Palette, RAMP, rampTable, rgb } from '../../render/palette.js';
import type { Archive } from '../../widget/archive.js';
import { type Drag, type Input, type Plot, REACH, STEP } from '../../widget/demo.js';
import { cameraHints } from '../shared/orbit.js';
import { corners, FramedOrbit, SphereRun } from '../shared/sphere-run.js';
import { addBlock, block, jitter, toward } from './apparatus.js';
import { type Controls, parameters, type Settings } from './parameters.js';

const COUNT = 400;
const RADIUS = 0.08;
const HALF: Vector = [5, 2.2, 2.2];
const THICKNESS = 0.4;
/** The adiabat holds only for a piston that is much slower than the gas. */
const [GAS_SPEED, PISTON_SPEED] = [8, 1];
/** The plot has a bar for every so much of the volume. */
const BAR = 0.025;
/** The pressure is the mean over about this many steps, and so is each bar. */
const SMOOTHING = 90;
const SHADES = 64;
const SPEED_COLORS = rampTable(SHADES);
/** The length that the centres have room in, at a share of the full volume. */
const lengthAt = (volume: number): number => volume * 2 * (HALF[0] - RADIUS);
const faceAt = (volume: number): number => lengthAt(volume) + 2 * RADIUS - HALF[0];

const PLOTS: Plot[] = [
  {
    title: 'Pressure',
    xLabel: 'volume',
    table: 'pressure',
    fromZero: true,
    series: [
      { label: 'measured', key: 'measured', bars: true },
      { label: 'adiabat', key: 'adiabat' },
      { label: 'ideal gas, kept cool', key: 'isotherm', dashed: true },
    ],
  },
];

function build(seed: number): SphereWorld {
  const random = jitter(seed);
  return new SphereWorld({
    container: { box: toPoint(HALF) },
    positions: Array.from({ length: 3 * COUNT }, (_, at) => random() * (HALF[at % 3] - RADIUS)),
    velocities: Array.from({ length: 3 * COUNT }, () => random() * GAS_SPEED),
    radii: Array(COUNT).fill(RADIUS),
    masses: Array(COUNT).fill(1),
    recordContacts: true,
  });
}

/** A mean that forgets slowly. */
class RunningMean {
  value = Number.NaN;
  private samples = 0;

  keep(archive: Archive): void {
    this.samples = archive.whole('samples', this.samples, 0, SMOOTHING);
    this.value = this.samples > 0 ? archive.number('value', this.value) : Number.NaN;
  }

  add(sample: number): void {
    this.samples = Math.min(SMOOTHING, this.samples + 1);
    this.value = this.samples === 1 ? sample : this.value + (sample - this.value) / this.samples;
  }
}

/** Volume, pressure and temperature are shares of what they were at the start. */
export class Piston extends SphereRun {
  readonly plots = PLOTS;
  readonly input: Input = {
    hints: cameraHints({ drag: 'Drag the piston.' }),
    holds: (at) => this.isOnPiston(at),
    grab: (at) => (this.isOnPiston(at) ? this.drag(at) : undefined),
  };
  private readonly values: Settings;
  private readonly host: Controls;
  private readonly piston = addBlock(this.world, [HALF[0] + THICKNESS / 2, 0, 0], [THICKNESS / 2, 9, 9]);
  private readonly firstEnergy = this.world.kineticEnergy;
  private readonly velocities = new Float32Array(3 * COUNT);
  private readonly pressure = new RunningMean();
  private readonly bars = Array.from({ length: Math.round(1 / BAR) + 2 }, () => new RunningMean());
  private volume = 1;

  constructor(values: Settings, host: Controls) {
    const outline = corners([HALF[0] + THICKNESS / 2, HALF[1], HALF[2]]).map(
      ([x, y, z]): Vector => [x + THICKNESS / 2, y, z],
    );
    super(new FramedOrbit([5, -21, 6], [0.5, 0, -0.2], outline), build(values.seed));
    this.values = values;
    this.host = host;
  }

  override step(): void {
    this.volume = toward(this.volume, this.values.volume, (PISTON_SPEED * STEP) / lengthAt(1));
    this.world.moveScenery(this.piston, { translation: { x: faceAt(this.volume) - HALF[0], y: 0, z: 0 } });
    super.step();
    const impulse = this.world.takeContacts().reduce((sum, { b, impulse }) => sum + (b === null ? impulse : 0), 0);
    const side = 2 * (HALF[1] - RADIUS);
    const area = 2 * side * side + 4 * side * lengthAt(this.volume);
    // For an ideal gas, the pressure times the volume is two thirds of the energy.
    const firstPressure = ((2 / 3) * this.firstEnergy) / (side * side * lengthAt(1));
    for (const mean of [this.pressure, this.bars[Math.round(this.volume / BAR)]])
      mean.add(impulse / STEP / area / firstPressure);
  }

  override keep(archive: Archive): void {
    super.keep(archive);
    this.volume = archive.number('volume', this.volume, parameters.volume.min - BAR, 1 + BAR / 2);
    this.pressure.keep(archive.section('pressure'));
    for (const [i, bar] of this.bars.entries()) bar.keep(archive.section(`bar${i}`));
  }

  override stats(): Record<string, number> {
    const temperature = this.world.kineticEnergy / this.firstEnergy;
    return { count: COUNT, volume: this.volume, pressure: this.pressure.value || 0, temperature };
  }

  table(): Record<string, number[]> {
    const x = this.bars.map((_, i) => i * BAR);
    const law = (power: number): number[] =>
      x.map((volume) => (volume > parameters.volume.min - BAR / 2 ? volume ** -power : Number.NaN));
    return { x, measured: this.bars.map((bar) => bar.value), adiabat: law(5 / 3), isotherm: law(1) };
  }

  legend(): { label: string; color: string }[] {
    return ['slow', 'middling', 'fast'].map((label, i) => ({ label, color: RAMP[2 * i] }));
  }

  protected decorate(palette: Palette): void {
    const v = this.world.velocities(this.velocities);
    for (let i = 0; i < COUNT; i++) {
      const shade = Math.min(
        SHADES - 1,
        Math.floor((SHADES * Math.hypot(v[3 * i], v[3 * i + 1], v[3 * i + 2])) / (2.2 * GAS_SPEED)),
      );
      this.colors.set(SPEED_COLORS.subarray(3 * shade, 3 * shade + 3), 3 * i);
    }
    const [face, color] = [faceAt(this.volume), rgb(palette.cyan)];
    const rod = (HALF[0] + THICKNESS - face) / 2;
    this.solids = [
      block([face + THICKNESS / 2, 0, 0], [THICKNESS / 2, HALF[1], HALF[2]], color),
      block([face + rod + 0.01, 0, 0], [rod, 0.25, 0.25], rgb(palette.muted)),
    ];
    // An outline shows where the piston is heading.
    const [goal, y, z] = [faceAt(this.values.volume), HALF[1], HALF[2]];
    if (goal !== face)
      this.lines.addPath([goal, -y, -z, goal, y, -z, goal, y, z, goal, -y, z, goal, -y, -z], color, 1, 2);
  }

  private isOnPiston(at: Point): boolean {
    const { x, y, scale } = this.view.project({ x: faceAt(this.volume) + THICKNESS / 2, y: 0, z: 0 });
    return Math.abs(at.x - x) < Math.max(REACH, 1.2 * scale) && Math.abs(at.y - y) < 1.2 * HALF[2] * scale;
  }

  private drag(from: Point): Drag {
    const [before, start] = [this.values.volume, this.volume];
    const [near, far] = [0, 1].map((volume) => this.view.project({ x: faceAt(volume), y: 0, z: 0 }));
    const [dx, dy] = [far.x - near.x, far.y - near.y];
    return {
      move: (to) => {
        // Seen from its end, the cylinder is too short on screen to be measured along.
        const share = ((to.x - from.x) * dx + (to.y - from.y) * dy) / Math.max(dx * dx + dy * dy, REACH ** 2);
        const volume = Math.min(1, Math.max(parameters.volume.min, start + share));
        this.host.set({ volume: Math.round(100 * volume) / 100 });
      },
      cancel: () => this.host.set({ volume: before }),
    };
  }
}
