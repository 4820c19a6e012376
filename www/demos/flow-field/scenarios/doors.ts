// A hall that empties through a near door of 1 m and a far one of 2 m.

import { Crowd, FlowField, Grid } from '../../../api/index.js';
import { type Palette, RAMP } from '../../../render/palette.js';
import type { Archive } from '../../../widget/archive.js';
import { type Action, type Host, STEP } from '../../../widget/demo.js';
import { scatterer } from '../../shared/waves.js';
import { keepCrowd } from '../keep-crowd.js';
import { WALL } from '../maps.js';
import type { parameters, Settings } from '../parameters.js';
import { column, METRE, PEOPLE, type Scenario } from './scenario.js';

const [WIDTH, HEIGHT, COUNT] = [34 * METRE, 20 * METRE, 500];
/** The columns of the two walls, and the rows of their doors. */
const DOORS = [
  { x: 2 * METRE, top: 10 * METRE - 1, end: 11 * METRE - 1 },
  { x: 32 * METRE - 1, top: 9 * METRE, end: 11 * METRE },
];
/** Simulated seconds in each real one. */
const HASTE = 6;
/** The steps for which the empty hall is shown. */
const PAUSE = 180;

export class Doors implements Scenario {
  readonly grid = new Grid(WIDTH, HEIGHT);
  readonly crowd: Crowd;
  readonly radius = PEOPLE.radius;
  readonly densityTile = METRE;
  private readonly values: Settings;
  private readonly host: Host<typeof parameters>;
  private field: FlowField;
  private seconds = 0;
  private emptySteps = 0;
  /** Those who have left by the far door. */
  private farDoor = 0;

  constructor(values: Settings, host: Host<typeof parameters>) {
    [this.values, this.host] = [values, host];
    for (const { x, top, end } of DOORS) {
      this.grid.fill({ x, y: 0 }, { x, y: HEIGHT }, WALL);
      this.grid.fill({ x, y: top }, { x, y: end - 1 }, 1);
    }
    this.field = this.makeField();
    this.crowd = new Crowd(this.grid, PEOPLE);
    this.fill();
  }

  step(): void {
    const { crowd } = this;
    if (crowd.count === 0) {
      if (++this.emptySteps === PAUSE) this.fill();
      return;
    }
    // Whoever is beyond the far wall before a step, and gone after it, has left by that door.
    const beyond = crowd.within({ x: WIDTH, y: HEIGHT / 2 }, 6 * METRE);
    this.seconds += crowd.step(HASTE * STEP);
    this.farDoor += crowd.takeArrivals().filter((id) => beyond.includes(id)).length;
  }

  keep(archive: Archive): void {
    [this.field] = keepCrowd(archive, { crowd: this.crowd, fields: [this.field], most: COUNT }, () => this.makeField());
    this.seconds = archive.number('seconds', this.seconds, 0);
    this.emptySteps = archive.whole('emptySteps', this.emptySteps, 0, PAUSE - 1);
    this.farDoor = archive.whole('farDoor', this.farDoor, 0, COUNT);
  }

  colors(palette: Palette): string[] {
    return [palette.ink];
  }

  kinds(out: Uint16Array): Uint16Array {
    return out.fill(0);
  }

  legend(): { label: string; color: string }[] {
    return [
      { label: '1 person a m²', color: RAMP[1] },
      { label: '2', color: RAMP[2] },
      { label: '4 or more', color: RAMP[4] },
    ];
  }

  stats(): Record<string, number> {
    const { count } = this.crowd;
    return { agents: count, seconds: this.seconds, nearDoor: COUNT - count - this.farDoor, farDoor: this.farDoor };
  }

  status(): string | undefined {
    if (this.crowd.count > 0) return undefined;
    return `Empty after ${Math.round(this.seconds)} s, ${this.values.congestion ? 'with' : 'without'} congestion.`;
  }

  actions(): Action[] {
    const { congestion } = this.values;
    const label = congestion ? 'Ignore the queue' : 'Mind the queue';
    return [{ label, perform: () => this.host.set({ congestion: !congestion }) }];
  }

  free(): void {
    for (const owned of [this.crowd, this.field, this.grid]) owned.free();
  }

  private makeField(): FlowField {
    const goals = [0, WIDTH - 1].flatMap((x) => column(x, 0, HEIGHT));
    return new FlowField(this.grid, { goals, smooth: true, congestion: this.values.congestion });
  }

  /** Everyone starts in the half of the hall by the narrow door, on a loose lattice. */
  private fill(): void {
    const [next, rows] = [scatterer(this.values.seed + 12_345), 25];
    const places = Array.from({ length: COUNT }, (_, i) => [
      DOORS[0].x + 2 + 1.3 * Math.floor(i / rows) + 0.45 * next(),
      0.6 + 1.58 * (i % rows) + 0.7 * next(),
    ]);
    this.crowd.spawn(this.field, places.flat());
    [this.seconds, this.emptySteps, this.farDoor] = [0, 0, 0];
  }
}
