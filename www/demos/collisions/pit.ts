// A pit of rough balls, and a turning paddle that the visitor moves through it.

import { type Point, SphereWorld } from '../../api/index.js';
import { toPoint, type Vector } from '../../render/mesh.js';
import { hue, type Palette, rgb } from '../../render/palette.js';
import type { Archive } from '../../widget/archive.js';
import { type Drag, type Input, type Plot, REACH, STEP } from '../../widget/demo.js';
import { EDITS, fields, within } from '../shared/edits.js';
import { cameraHints } from '../shared/orbit.js';
import { corners, FramedOrbit, SphereRun } from '../shared/sphere-run.js';
import { cosine, sine } from '../shared/waves.js';
import { addBlock, block, GRAVITY, jitter, toward } from './apparatus.js';
import type { Controls, Settings } from './parameters.js';

const [SIDE, LAYERS] = [13, 5];
const RADIUS = 0.32;
const HALF: Vector = [4.6, 4.6, 2.3];
/** The half sides of the blade, whose foot is below the floor so that no ball is caught beneath it. */
const BLADE: Vector = [1.6, 0.12, 1.7];
const BLADE_HEIGHT = BLADE[2] - HALF[2] - 0.01;
/** How far the paddle may go from the middle, which leaves a ball room between it and the wall. */
const RANGE = HALF[0] - BLADE[0] - 2.5 * RADIUS;
const PADDLE_SPEED = 4;
const KEYS: Record<string, Point | undefined> = {
  a: { x: -1, y: 0 },
  d: { x: 1, y: 0 },
  w: { x: 0, y: -1 },
  s: { x: 0, y: 1 },
};
const KEY_PIXELS = 24;

const PLOTS: Plot[] = [
  { title: 'Energy', xLabel: 'seconds', fromZero: true, series: [{ label: 'kinetic', key: 'kineticEnergy' }] },
];

function readPlace(edits: unknown): Point | undefined {
  const saved = edits === undefined ? undefined : fields(EDITS, edits).paddle;
  if (saved === undefined) return undefined;
  const [x, y] = ['x', 'y'].map((axis) =>
    within(`${EDITS}.paddle.${axis}`, fields(`${EDITS}.paddle`, saved)[axis], -RANGE, RANGE),
  );
  return { x, y };
}

function build(seed: number): SphereWorld {
  const [random, spacing] = [jitter(seed), (2 * HALF[0]) / SIDE];
  const positions = Array.from({ length: 3 * SIDE * SIDE * LAYERS }, (_, at) => {
    const cell = Math.floor(Math.floor(at / 3) / SIDE ** (at % 3)) % SIDE;
    return (cell + 0.5) * spacing - HALF[at % 3] + 0.1 * RADIUS * random();
  });
  const radii = Array.from({ length: positions.length / 3 }, () => RADIUS * (0.93 + 0.07 * random()));
  return new SphereWorld({
    container: { box: toPoint(HALF) },
    positions,
    radii,
    gravity: GRAVITY,
    restitution: 0.3,
    wallRestitution: 0.3,
  });
}

export class BallPit extends SphereRun {
  readonly plots = PLOTS;
  readonly input: Input = {
    hints: cameraHints({ drag: 'Drag the paddle.', keys: 'W, A, S and D move the paddle.' }),
    holds: (at) => this.isOnPaddle(at),
    grab: (at) => (this.isOnPaddle(at) ? this.drag() : undefined),
    key: (key) => {
      const way = KEYS[key.toLowerCase()];
      if (way) this.nudge({ x: way.x * KEY_PIXELS, y: way.y * KEY_PIXELS });
      return way !== undefined;
    },
  };
  private readonly values: Settings;
  private readonly paddle = addBlock(this.world, [0, 0, BLADE_HEIGHT], BLADE);
  /** Where the paddle is, and where the visitor has asked for it. */
  private place: Point = { x: 0, y: 0 };
  private goal: Point | undefined;
  private angle = 0;

  constructor(values: Settings, _host: Controls, edits: unknown) {
    // The edits are read first, so that damaged ones leave no world to free.
    const goal = readPlace(edits);
    super(new FramedOrbit([9, -15, 13], [0, 0, -0.9], corners(HALF)), build(values.seed));
    this.values = values;
    this.goal = goal;
    for (let i = 0; i < this.count; i++) this.colors.set(hue(0.09 * this.positions[3 * i]), 3 * i);
    this.showsSpin = true;
    this.configure();
  }

  configure(): void {
    this.world.configure({ friction: this.values.roughness });
  }

  override step(): void {
    const { place, goal = place } = this;
    this.place = { x: toward(place.x, goal.x, PADDLE_SPEED * STEP), y: toward(place.y, goal.y, PADDLE_SPEED * STEP) };
    this.angle += this.values.stir * STEP;
    const half = this.angle / (4 * Math.PI);
    const [sin, cos] = [sine(half), cosine(half)];
    this.world.moveScenery(this.paddle, { translation: { ...this.place, z: 0 }, rotation: [0, 0, sin, cos] });
    super.step();
  }

  override keep(archive: Archive): void {
    super.keep(archive);
    const [x, y] = (['x', 'y'] as const).map((axis) => archive.number(axis, this.place[axis], -HALF[0], HALF[0]));
    this.place = { x, y };
    this.angle = archive.number('angle', this.angle);
  }

  override stats(): Record<string, number> {
    return { ...super.stats(), overlap: this.world.maxOverlap };
  }

  edits(): object | undefined {
    return this.goal && { paddle: this.goal };
  }

  protected decorate(palette: Palette): void {
    const [{ x, y }, color] = [this.place, rgb(palette.ink)];
    this.solids = [
      block([x, y, BLADE_HEIGHT], BLADE, rgb(palette.muted), this.angle),
      block([x, y, HALF[2] - 0.5], [0.14, 0.14, 1], color, this.angle),
      block([x, y, HALF[2] + 0.5], [0.6, 0.16, 0.16], color, this.angle),
    ];
    const { goal } = this;
    if (goal && (goal.x !== x || goal.y !== y))
      this.lines.addPath([x, y, HALF[2], goal.x, goal.y, HALF[2]], color, 0.8, 2);
  }

  private isOnPaddle(at: Point): boolean {
    const { x, y, scale } = this.view.project({ ...this.place, z: 1.2 });
    return Math.hypot(at.x - x, at.y - y) < Math.max(REACH, BLADE[0] * scale);
  }

  private drag(): Drag {
    const before = this.goal;
    return {
      move: (_to, by) => this.nudge(by),
      cancel: () => {
        this.goal = before;
      },
    };
  }

  /** Moves the goal over the floor, by about this many pixels. */
  private nudge(by: Point): void {
    const { x, y } = this.goal ?? this.place;
    const { azimuth, elevation } = this.view.pose;
    const { scale } = this.view.project({ x, y, z: HALF[2] });
    // The floor is foreshortened up the screen, and seen from the side it would be without limit.
    const [right, nearer] = [by.x / scale, by.y / scale / Math.max(0.3, Math.sin(elevation))];
    const [sin, cos] = [Math.sin(azimuth), Math.cos(azimuth)];
    const clamp = (value: number): number => Math.min(RANGE, Math.max(-RANGE, value));
    this.goal = { x: clamp(x - right * sin + nearer * cos), y: clamp(y + right * cos + nearer * sin) };
  }
}
