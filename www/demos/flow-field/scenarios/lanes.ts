// Two streams that meet in a corridor, and sort themselves into lanes.

import { Crowd, FlowField, Grid } from '../../../api/index.js';
import type { Palette } from '../../../render/palette.js';
import type { Archive } from '../../../widget/archive.js';
import { STEP } from '../../../widget/demo.js';
import { keepCrowd } from '../keep-crowd.js';
import { WALL } from '../maps.js';
import type { Settings } from '../parameters.js';
import { column, METRE, PEOPLE, type Scenario } from './scenario.js';

const [WIDTH, HEIGHT, EACH_WAY] = [24 * METRE, 15 * METRE, 110];
/** The corridor's first row, and the row after its last. */
const [TOP, END] = [2 * METRE, 13 * METRE];
/** Simulated seconds in each real one. */
const HASTE = 2;

export class Lanes implements Scenario {
  readonly grid = new Grid(WIDTH, HEIGHT);
  readonly crowd: Crowd;
  readonly radius = PEOPLE.radius;
  private fields: FlowField[];
  /** Those who have left one end, and wait for room at the other. */
  private waiting: { way: number; y: number }[] = [];

  constructor({ seed }: Settings) {
    this.grid.fill({ x: 0, y: 0 }, { x: WIDTH, y: TOP - 1 }, WALL);
    this.grid.fill({ x: 0, y: END }, { x: WIDTH, y: HEIGHT }, WALL);
    this.fields = [0, 1].map((way) => this.makeField(way));
    this.crowd = new Crowd(this.grid, { ...PEOPLE, timeGap: 0.5, seed });
    for (const [way, field] of this.fields.entries()) this.crowd.spawn(field, EACH_WAY, { team: way });
  }

  /** The corridor is a loop: whoever leaves comes in again in the same row, so lanes persist. */
  step(): void {
    const { crowd } = this;
    const [ids, positions, ways] = [crowd.ids(), crowd.positions(), crowd.teams()];
    crowd.step(HASTE * STEP);
    for (const slot of crowd.takeArrivals().map((id) => ids.indexOf(id))) {
      this.waiting.push({ way: ways[slot], y: positions[2 * slot + 1] });
    }
    this.waiting = this.waiting.filter(({ way, y }) => {
      const x = way === 0 ? 0.5 : WIDTH - 0.5;
      if (crowd.within({ x, y }, 2 * this.radius).length > 0) return true;
      crowd.spawn(this.fields[way], [x, y], { team: way });
      return false;
    });
  }

  keep(archive: Archive): void {
    const { crowd, fields } = this;
    this.fields = keepCrowd(archive, { crowd, fields, most: 2 * EACH_WAY }, (way) => this.makeField(way));
    const rows = archive.rows(
      'waiting',
      this.waiting.map(({ way, y }) => [way, y]),
      2,
      2 * EACH_WAY,
    );
    archive.require(
      rows.every(([way, y]) => way in fields && y >= TOP && y < END),
      'waiting',
    );
    this.waiting = rows.map(([way, y]) => ({ way, y }));
  }

  colors(palette: Palette): string[] {
    return [palette.cyan, palette.yellow];
  }

  kinds(out: Uint16Array): Uint16Array {
    out.set(this.crowd.teams());
    return out;
  }

  legend(palette: Palette): { label: string; color: string }[] {
    return [
      { label: 'Going right', color: palette.cyan },
      { label: 'Going left', color: palette.yellow },
    ];
  }

  stats(): Record<string, number> {
    const { count } = this.crowd;
    const total = this.crowd.velocities().reduce((sum, part, i) => sum + (i % 2 ? 0 : Math.abs(part)), 0);
    return { agents: count + this.waiting.length, walkingSpeed: total / Math.max(count, 1) / METRE };
  }

  free(): void {
    for (const owned of [this.crowd, ...this.fields, this.grid]) owned.free();
  }

  private makeField(way: number): FlowField {
    return new FlowField(this.grid, { goals: column(way === 0 ? WIDTH - 1 : 0, TOP, END) });
  }
}
