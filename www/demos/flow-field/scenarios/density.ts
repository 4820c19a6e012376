// A map of how many people stand on each square metre.

import type { CellImage } from '../../../render/cells.js';
import { type Palette, rampTable } from '../../../render/palette.js';
import { WALL } from '../maps.js';
import { blend, floorColor } from '../shading.js';

/** The density at the top of the colour ramp. */
const DENSEST = 4;
const LEVELS = 64;
/** The weight of the present in the running mean, which keeps the map from flickering. */
const RESPONSE = 0.25;

export class DensityMap {
  private readonly width: number;
  private readonly tile: number;
  private readonly density: Float32Array;
  private table: { palette: Palette; colors: Uint32Array } | undefined;

  /** `tile` is the number of cells in a metre. */
  constructor(width: number, height: number, tile: number) {
    [this.width, this.tile, this.density] = [width, tile, new Float32Array(width * height)];
  }

  /** Forgets the past. */
  startFrom(positions: Float32Array): void {
    this.add(positions, 1);
  }

  /** Each person is spread over the cells within a metre or so, by a tent kernel. */
  add(positions: Float32Array, weight = RESPONSE): void {
    const { width, tile, density } = this;
    const reach = 1.25 * tile;
    for (let i = 0; i < density.length; i++) density[i] *= 1 - weight;
    for (let i = 0; i < positions.length; i += 2) {
      const [x, y] = [positions[i] - 0.5, positions[i + 1] - 0.5];
      for (let row = Math.max(0, Math.ceil(y - reach)); row <= y + reach && row * width < density.length; row++) {
        for (let at = Math.max(0, Math.ceil(x - reach)); at <= x + reach && at < width; at++) {
          const share = (1 - Math.abs(at - x) / reach) * (1 - Math.abs(row - y) / reach);
          density[row * width + at] += weight * share * (tile / reach) ** 2;
        }
      }
    }
  }

  /** Colours the open cells of `image`. */
  paint(image: CellImage, costs: Uint8Array, palette: Palette): void {
    if (this.table?.palette !== palette) {
      const ramp = rampTable(LEVELS);
      const shade = (level: number): number =>
        blend(floorColor(palette), ramp.subarray(3 * level), 0.8 * Math.min(1, (5 * level) / LEVELS));
      this.table = { palette, colors: Uint32Array.from({ length: LEVELS }, (_, level) => shade(level)) };
    }
    const [pixels, { colors }] = [new Uint32Array(image.pixels.buffer), this.table];
    this.density.forEach((density, i) => {
      if (costs[i] !== WALL) pixels[i] = colors[Math.min(LEVELS - 1, Math.floor((density / DENSEST) * LEVELS))];
    });
  }
}
