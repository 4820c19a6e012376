// One search from one cell, to compare with the field.

import type { GridPath, Point } from '../../api/index.js';
import type { World } from './world.js';

/** Clocks in browsers are coarse, so a search is repeated for this long. */
const TIMING_MILLISECONDS = 4;

export class Probe {
  private readonly world: World;
  private known: { key: string; timedFor: string; field: object; found: GridPath } | undefined;
  private milliseconds: number | undefined;

  constructor(world: World) {
    this.world = world;
  }

  /** The search's path to the goal cell that the group's field leads to. */
  path(group: number): GridPath {
    const { grid, fields, layout, neighbors, goals } = this.world;
    const [field, { start }] = [fields[group], layout];
    const key = `${start.x} ${start.y} ${field.revision}`;
    if (this.known?.key !== key || this.known.field !== field) {
      let end = start;
      for (let next: Point | null = start; next; next = field.nextClosestTile(end.x, end.y)) end = next;
      if (field.costAt(start.x, start.y) === Infinity) end = goals.find((goal) => goal.group === group) ?? end;
      // Timing takes a while, so it is done again for new ends, but not for each wall that moves.
      const timedFor = `${start.x} ${start.y} ${end.x} ${end.y} ${neighbors}`;
      if (this.known?.timedFor !== timedFor) this.milliseconds = undefined;
      this.known = { key, timedFor, field, found: grid.findPath(start, end, { neighbors }) };
    }
    return this.known.found;
  }

  summary(group: number): string {
    const { grid, layout, neighbors, crowd } = this.world;
    const end = this.path(group).path.at(-1);
    if (!end) return 'No path leads from the start to a goal.';
    if (this.milliseconds === undefined) {
      const began = performance.now();
      let searches = 0;
      for (; performance.now() - began < TIMING_MILLISECONDS || searches === 0; searches++) {
        grid.findPath(layout.start, end, { neighbors });
      }
      this.milliseconds = (performance.now() - began) / searches;
    }
    const each = this.milliseconds;
    return `This search takes ${duration(each)}. One for each agent would take ${duration(each * crowd.count)}.`;
  }
}

function duration(milliseconds: number): string {
  const [amount, unit] = milliseconds >= 1000 ? [milliseconds / 1000, 's'] : [milliseconds, 'ms'];
  return `${Number(amount.toPrecision(2))} ${unit}`;
}
