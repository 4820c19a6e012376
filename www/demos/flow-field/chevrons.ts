// Chevrons that ride on a few agents, and show the direction of a stream whose dots are too small to follow.

import type { Crowd, FlowField } from '../../api/index.js';
import type { Dots } from '../../render/cells.js';
import type { Projection } from '../shared/viewport.js';

/** About this many agents get one, for each million square CSS pixels of the map. */
const DENSITY = 520;
/** The length of an arm along the stream and across it, in CSS pixels. */
const [BACK, ASIDE] = [3.6, 2.9];

export class Chevrons {
  private ids = new Uint32Array(0);

  /**
   * Starts a path of chevrons. Agents are chosen by their ids, so each keeps its own for as long as it lives. They point
   * as the field does, which costs a few hundred queries where the velocities would be a copy of megabytes.
   */
  trace(
    context: CanvasRenderingContext2D,
    projection: Projection,
    crowd: Crowd,
    { count, positions, kinds }: Dots,
    fieldOf: (kind: number) => FlowField | undefined,
    cells: number,
  ): void {
    if (this.ids.length < count) this.ids = new Uint32Array(count);
    const ids = crowd.ids(this.ids);
    const [origin, { scale }] = [projection.toScreen({ x: 0, y: 0 }), projection];
    // An integer, so that the loop over every agent needs no floats.
    const limit = (2 ** 30 * Math.min(0.25, (DENSITY * 1e-6 * cells * scale ** 2) / count)) | 0;
    context.beginPath();
    for (let i = nextChosen(ids, 0, count, limit); i < count; i = nextChosen(ids, i + 1, count, limit)) {
      const [x, y] = [origin.x + scale * positions[2 * i], origin.y + scale * positions[2 * i + 1]];
      const way =
        projection.contains({ x, y }) && fieldOf(kinds[i])?.directionAt(positions[2 * i], positions[2 * i + 1]);
      if (!way || (way.x === 0 && way.y === 0)) continue;
      context.moveTo(x - BACK * way.x - ASIDE * way.y, y - BACK * way.y + ASIDE * way.x);
      context.lineTo(x, y);
      context.lineTo(x - BACK * way.x + ASIDE * way.y, y - BACK * way.y - ASIDE * way.x);
    }
  }
}

/** The next place, from `start`, of an id whose Fibonacci hash of 30 bits is under `limit`. `count` if there is none. */
function nextChosen(ids: Uint32Array, start: number, count: number, limit: number): number {
  let i = start;
  while (i < count && Math.imul(ids[i], 0x9e3779b1) >>> 2 >= limit) i++;
  return i;
}
