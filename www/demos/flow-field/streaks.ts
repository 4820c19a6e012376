// Tails behind a few agents, which show the direction of a stream whose dots are too small to follow.

import type { Crowd } from '../../api/index.js';
import type { Projection } from '../shared/viewport.js';

/** About this many agents get a tail, for each million square CSS pixels of the map. */
const DENSITY = 700;
/** In CSS pixels: the length and the half width of a tail at full speed. */
const [LENGTH, WIDTH] = [13, 1.5];

export class Streaks {
  private ids = new Uint32Array(0);
  private velocities = new Float32Array(0);

  /** Starts a path of comets. Agents are chosen by their ids, so each keeps its tail for as long as it lives. */
  trace(
    context: CanvasRenderingContext2D,
    projection: Projection,
    crowd: Crowd,
    positions: Float32Array,
    speed: number,
    cells: number,
  ): void {
    const { count } = crowd;
    if (this.ids.length < count) [this.ids, this.velocities] = [new Uint32Array(count), new Float32Array(2 * count)];
    const [ids, velocities] = [crowd.ids(this.ids), crowd.velocities(this.velocities)];
    const share = Math.min(0.25, (DENSITY * 1e-6 * cells * projection.scale ** 2) / count);
    const [origin, { scale }] = [projection.toScreen({ x: 0, y: 0 }), projection];
    context.beginPath();
    for (let i = 0; i < count; i++) {
      if (Math.imul(ids[i], 0x9e3779b1) >>> 0 >= share * 2 ** 32) continue;
      const [x, y] = [origin.x + scale * positions[2 * i], origin.y + scale * positions[2 * i + 1]];
      const [dx, dy] = [velocities[2 * i] / speed, velocities[2 * i + 1] / speed];
      if (!projection.contains({ x, y })) continue;
      context.moveTo(x - LENGTH * dx, y - LENGTH * dy);
      context.lineTo(x - WIDTH * dy, y + WIDTH * dx);
      context.lineTo(x + WIDTH * dx, y + WIDTH * dy);
      context.lineTo(x + WIDTH * dy, y - WIDTH * dx);
    }
  }
}
