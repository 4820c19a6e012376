// What one search has looked at so far. It grows step by step, so a frame draws only what is new into it.

import type { Point } from '../../api/index.js';
import { circle, fill, stroke } from '../../render/flat.js';
import { faded, type Palette, rgb } from '../../render/palette.js';
import { Bitmap } from '../shared/bitmap.js';
import type { Entrant } from './race.js';

/** The cones of a long search are filled in this many batches. Where those of two batches overlap, it shows. */
const LAYERS = 100;

export class Footprint {
  private readonly cells: Bitmap;
  /** The ground that the any-angle search has scanned. The others go by whole cells. */
  private cones: Path2D[] = [];
  /** The lines from nodes to their parents, and the nodes as lines of no length. */
  private tree = new Path2D();
  private nodes = new Path2D();
  private entrant: Entrant | undefined;
  private color = '';
  private done = 0;
  /** What a cell's pixel is moved by, for a square whose middle is on a corner. */
  private shift = 0;

  constructor(size: Point) {
    this.cells = new Bitmap(size.x, size.y);
  }

  /** Brings it to the first `position` steps of a search by a square of this `side`. */
  update(entrant: Entrant, position: number, side: number, color: string): void {
    const end = Math.min(position, entrant.steps);
    const isStale = entrant !== this.entrant || color !== this.color || end < this.done;
    if (isStale) {
      this.cells.pixels.fill(0);
      [this.cones, this.tree, this.nodes] = [[], new Path2D(), new Path2D()];
      [this.entrant, this.color, this.done, this.shift] = [entrant, color, 0, side % 2 === 0 ? 0.5 : 0];
    } else if (end === this.done) return;
    const [red, green, blue] = rgb(color).map((part) => Math.round(255 * part));
    const pixel = (opacity: number): number =>
      new Uint32Array(Uint8Array.of(red, green, blue, 255 * opacity).buffer)[0];
    // Later cells are stronger, which shows the order in which the search spread.
    const shades = Array.from({ length: 32 }, (_, i) => pixel(0.24 + (0.4 * i) / 31));
    const { steps } = entrant.trace;
    const { pixels, width } = this.cells;
    for (let step = this.done; step < end; step++) {
      const [x, y] = [steps[4 * step], steps[4 * step + 1]];
      if (!this.isSparse) {
        const index = Math.floor(y - this.shift) * width + Math.floor(x - this.shift);
        pixels[index] = shades[Math.floor((32 * step) / entrant.steps)];
        continue;
      }
      this.tree.moveTo(steps[4 * step + 2], steps[4 * step + 3]);
      this.tree.lineTo(x, y);
      this.nodes.moveTo(x, y);
      this.nodes.lineTo(x + 1e-3, y);
      if (entrant.method === 'any-angle') {
        const layer = Math.floor(step / Math.ceil(entrant.steps / LAYERS));
        this.cones[layer] ??= new Path2D();
        this.addAreas(this.cones[layer], step);
      } else for (const area of this.areasOf(step)) this.paintArea(area, shades[3]);
    }
    this.done = end;
    if (isStale || entrant.method !== 'any-angle') this.cells.commit();
  }

  /** Draws the ground that was looked at, in the units of the map. `dot` is a CSS pixel. */
  drawGround(context: CanvasRenderingContext2D, dot: number, ratio: number): void {
    context.translate(this.shift, this.shift);
    this.cells.draw(context, ratio / dot);
    context.translate(-this.shift, -this.shift);
    context.fillStyle = faded(this.color, 0.17);
    for (const layer of this.cones) context.fill(layer);
    if (!this.isUnderWay || !this.isSparse) return;
    const latest = new Path2D();
    this.addAreas(latest, this.done - 1);
    context.fillStyle = faded(this.color, 0.5);
    context.fill(latest);
  }

  /** Draws the nodes, and rings the latest. */
  drawNodes(context: CanvasRenderingContext2D, dot: number, palette: Palette): void {
    context.setLineDash([]);
    [context.strokeStyle, context.lineWidth] = [faded(this.color, 0.55), Math.min(dot, 0.5)];
    context.stroke(this.tree);
    [context.strokeStyle, context.lineWidth] = [this.color, Math.min(4.5 * dot, Math.max(0.7, 1.5 * dot))];
    context.stroke(this.nodes);
    if (!this.entrant || !this.isUnderWay) return;
    const [x, y] = this.entrant.trace.steps.subarray(4 * this.done - 4);
    circle(context, { x, y }, Math.max(0.35, 3.5 * dot));
    fill(context, this.color);
    stroke(context, palette.ink, 1.5 * dot);
  }

  /** The search queues only a few of the cells that it reads. */
  private get isSparse(): boolean {
    return this.entrant?.method === 'jump-point' || this.entrant?.method === 'any-angle';
  }

  private get isUnderWay(): boolean {
    return this.done > 0 && this.done < (this.entrant?.steps ?? 0);
  }

  /** The corners of each area that was scanned in a step. */
  private *areasOf(step: number): Generator<Float32Array> {
    if (!this.entrant) return;
    const { areas, areasBefore } = this.entrant.trace;
    for (let i = areasBefore[step]; i < (areasBefore[step + 1] ?? areas.length / 8); i++) {
      yield areas.subarray(8 * i, 8 * i + 8);
    }
  }

  /** All areas wind the same way, so one fill covers their union without seams. */
  private addAreas(path: Path2D, step: number): void {
    for (const area of this.areasOf(step)) {
      path.moveTo(area[0], area[1]);
      for (let i = 2; i < 8; i += 2) path.lineTo(area[i], area[i + 1]);
    }
  }

  private paintArea(area: Float32Array, pixel: number): void {
    const [left, top, right, bottom] = [0, 1, 4, 5].map((i) => area[i] - this.shift);
    const { pixels, width } = this.cells;
    for (let y = top; y < bottom; y++) pixels.fill(pixel, y * width + left, y * width + right);
  }
}
