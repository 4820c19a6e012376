// Where a group's agents enter the map. A few springs, far from its goal, make it a river with tributaries.

import { Crowd, type FlowField, type Grid, type Point } from '../../api/index.js';
import type { Archive } from '../../widget/archive.js';
import { type Scatterer, scatterer } from '../shared/waves.js';
import { WALL } from './maps.js';

const SPRINGS = 3;
/** Each spring is the best of this many random cells: far from the goal, and from the other springs. */
const TRIALS = 14;
/** The agents that walk each river once, to find where it runs. */
const SCOUTS = 120;
/** The most cells that they walk, as a multiple of the map's width and height together. */
const LONGEST = 6;

export class Springs {
  private readonly grid: Grid;
  private readonly radius: number;
  private readonly next: Scatterer;
  private middles: Point[] = [];

  /** `radius` is that of each spring, in cells. */
  constructor(grid: Grid, field: FlowField, radius: number, seed: number) {
    [this.grid, this.radius, this.next] = [grid, radius, scatterer(1 + ((seed * 7919) % 2_147_483_646))];
    for (let spring = 0; spring < SPRINGS; spring++) {
      const trials = Array.from({ length: TRIALS }, () => {
        const [x, y] = [this.next() * grid.width, this.next() * grid.height];
        const apart = Math.min(
          ...this.middles.map((other) => Math.abs(other.x - x) + Math.abs(other.y - y)),
          grid.height,
        );
        return { x, y, merit: field.costAt(x, y) * apart };
      });
      const [best] = trials.filter(({ merit }) => merit > 0 && merit < Infinity).sort((a, b) => b.merit - a.merit);
      if (best) this.middles.push(best);
    }
  }

  keep(archive: Archive): void {
    const middles = this.middles.map(({ x, y }) => [x, y]);
    this.middles = archive.rows('middles', middles, 2, SPRINGS).map(([x, y]) => ({ x, y }));
    this.next.state = archive.whole('random', this.next.state, 0, 2 ** 31);
  }

  /** Places at the springs for up to `count` agents, as x, y pairs. A spring that is walled in gives none. */
  places(field: FlowField, count: number): number[] {
    const { middles, radius, next } = this;
    const places: number[] = [];
    for (let tries = 0; tries < 8 * count && places.length < 2 * count && middles.length > 0; tries++) {
      const middle = middles[Math.floor(next() * middles.length)];
      const [x, y] = [middle.x + radius * (next() - next()), middle.y + radius * (next() - next())];
      const cost = this.isOpen(x, y) ? field.costAt(x, y) : 0;
      if (cost > 0 && cost < Infinity) places.push(x, y);
    }
    return places;
  }

  /** Places along the whole of the rivers, so that they are flowing when they are first seen. */
  placesDownstream(field: FlowField, count: number): number[] {
    const { grid, next } = this;
    const scouts = new Crowd(grid, { speed: 1, radius: 0.25, separation: false });
    scouts.spawn(field, this.places(field, SCOUTS));
    const trail: number[] = [];
    for (let cells = 0; scouts.count > 0 && cells < LONGEST * (grid.width + grid.height); cells++) {
      trail.push(...scouts.positions());
      scouts.step(1);
    }
    scouts.free();
    const [costs, places, spread] = [grid.costs(), [] as number[], 1 + this.radius / 4];
    for (let tries = 0; tries < 8 * count && places.length < 2 * count && trail.length > 0; tries++) {
      const at = 2 * Math.floor((next() * trail.length) / 2);
      const [x, y] = [trail[at] + spread * (next() - next()), trail[at + 1] + spread * (next() - next())];
      if (this.isInside(x, y) && costs[Math.floor(y) * grid.width + Math.floor(x)] !== WALL) places.push(x, y);
    }
    return places;
  }

  private isInside(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.grid.width && y < this.grid.height;
  }

  private isOpen(x: number, y: number): boolean {
    return this.isInside(x, y) && this.grid.get(x, y) !== WALL;
  }
}
