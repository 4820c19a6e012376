// A horde that chases the pointer, on a field whose goal moves in every frame.

import { Crowd, FlowField, Grid, type Point } from '../../../api/index.js';
import type { Palette } from '../../../render/palette.js';
import type { Archive } from '../../../widget/archive.js';
import { STEP } from '../../../widget/demo.js';
import { clamp } from '../../shared/viewport.js';
import { sine } from '../../shared/waves.js';
import { keepCrowd } from '../keep-crowd.js';
import type { Settings } from '../parameters.js';
import type { Scenario } from './scenario.js';

const [WIDTH, HEIGHT, COUNT, SPEED] = [112, 70, 3000, 7];
/** The seconds in which the lure crosses the map and comes back, each way, until the visitor takes it. */
const PERIODS = { x: 34, y: 21 };

export class Horde implements Scenario {
  readonly grid: Grid;
  readonly crowd: Crowd;
  readonly radius = 0.28;
  readonly lure = { x: WIDTH / 2, y: HEIGHT / 2 };
  private field: FlowField;
  private readonly velocities = new Float32Array(2 * COUNT);
  private isLed = false;
  private steps = 0;

  constructor({ seed }: Settings) {
    this.grid = Grid.generate(WIDTH, HEIGHT, { kind: 'scatter', density: 0.1, size: 4, seed });
    this.field = this.makeField();
    this.crowd = new Crowd(this.grid, { radius: this.radius, speed: SPEED, onArrive: 'gather', seed });
    // Runners and stragglers draw the horde out into a tail.
    for (const share of [1, 0.8, 0.6]) this.crowd.spawn(this.field, COUNT / 3, { speed: share * SPEED });
  }

  moveLure({ x, y }: Point): void {
    Object.assign(this.lure, { x: clamp(x, 0.5, WIDTH - 0.5), y: clamp(y, 0.5, HEIGHT - 0.5) });
    this.isLed = true;
  }

  step(): void {
    const seconds = STEP * this.steps++;
    if (!this.isLed) {
      this.lure.x = WIDTH * (0.5 + 0.42 * sine(seconds / PERIODS.x));
      this.lure.y = HEIGHT * (0.5 + 0.38 * sine(seconds / PERIODS.y));
    }
    this.field.setGoals([this.lure]);
    this.crowd.step(STEP);
    this.crowd.takeArrivals();
  }

  keep(archive: Archive): void {
    const { crowd, lure } = this;
    lure.x = archive.number('lureX', lure.x, 0.5, WIDTH - 0.5);
    lure.y = archive.number('lureY', lure.y, 0.5, HEIGHT - 0.5);
    this.isLed = archive.flag('led', this.isLed);
    this.steps = archive.whole('steps', this.steps);
    [this.field] = keepCrowd(archive, { crowd, fields: [this.field], most: COUNT }, () => this.makeField());
  }

  colors(palette: Palette): string[] {
    return [palette.violet, palette.red];
  }

  kinds(out: Uint16Array): Uint16Array {
    const velocities = this.crowd.velocities(this.velocities);
    for (let i = 0; i < COUNT; i++)
      out[i] = Number(velocities[2 * i] ** 2 + velocities[2 * i + 1] ** 2 > SPEED ** 2 / 8);
    return out;
  }

  legend(palette: Palette): { label: string; color: string }[] {
    return [
      { label: 'Running', color: palette.red },
      { label: 'Held up', color: palette.violet },
    ];
  }

  stats(): Record<string, number> {
    return { agents: this.crowd.count, close: this.crowd.within(this.lure, 10).length };
  }

  free(): void {
    for (const owned of [this.crowd, this.field, this.grid]) owned.free();
  }

  private makeField(): FlowField {
    return new FlowField(this.grid, { goals: [this.lure], smooth: true, gradual: true, nearest: true });
  }
}
