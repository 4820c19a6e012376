// The colour of each cell, and the fields' numbers. They are worked out again only when they have changed.

import type { FlowField, Grid } from '../../api/index.js';
import type { CellImage } from '../../render/cells.js';
import { type Palette, type Rgb, rampTable, rgb } from '../../render/palette.js';
import { WALL } from './maps.js';

const LEVELS = 240;
/** The integration field is drawn in this many bands, whose edges are lines of equal cost. */
const BANDS = 24;

export function floorColor(palette: Palette): Rgb {
  return rgb(palette.isDark ? '#0d1425' : '#fbfcfe');
}

function wallColor(palette: Palette): string {
  return palette.isDark ? '#303b5b' : '#a3aec2';
}

function mudColor(palette: Palette): string {
  return palette.isDark ? '#6b4a26' : '#cfa772';
}

/** A mixture of two colours, as one pixel. */
export function blend(from: Rgb, to: ArrayLike<number>, share: number): number {
  const bytes = Uint8Array.from([0, 1, 2], (k) => Math.round(255 * (from[k] + (to[k] - from[k]) * share)));
  return new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0];
}

/** Keeps the latest result of `make`, for as long as its inputs stay the same. */
class Latest<T> {
  private inputs: unknown[] = [];
  private value: T | undefined;

  get(inputs: unknown[], make: (old: T | undefined) => T): T {
    if (this.value === undefined || inputs.some((input, i) => input !== this.inputs[i])) this.value = make(this.value);
    this.inputs = inputs;
    return this.value;
  }
}

export class Shading {
  private readonly grid: Grid;
  private readonly latest = {
    costs: new Latest<Uint8Array>(),
    integration: new Latest<Float64Array>(),
    directions: new Latest<Float32Array>(),
    tables: new Latest<{ byCost: Uint32Array; byLevel: Uint32Array }>(),
    image: new Latest<CellImage>(),
  };

  constructor(grid: Grid) {
    this.grid = grid;
  }

  costs(): Uint8Array {
    const { grid } = this;
    return this.latest.costs.get([grid.revision], (old) => grid.costs(old));
  }

  integration(field: FlowField): Float64Array {
    return this.latest.integration.get([field, field.revision], (old) => field.integration(old));
  }

  directions(field: FlowField): Float32Array {
    return this.latest.directions.get([field, field.revision], (old) => field.directions(old));
  }

  /** The map, under the integration field of `field` if there is one. */
  image(palette: Palette, field: FlowField | undefined): CellImage {
    const { grid } = this;
    return this.latest.image.get([palette, grid.revision, field, field?.revision], (old) => {
      const costs = this.costs();
      const { byCost, byLevel } = this.latest.tables.get([palette], () => tables(palette));
      const pixels = old?.pixels ?? new Uint8Array(4 * costs.length);
      const colors = new Uint32Array(pixels.buffer);
      for (let i = 0; i < costs.length; i++) colors[i] = byCost[costs[i]];
      const totals = field ? this.integration(field) : [];
      let highest = 1;
      for (const total of totals) if (total > highest && total < Infinity) highest = total;
      for (let i = 0; i < totals.length; i++) {
        if (totals[i] < Infinity) colors[i] = byLevel[Math.floor((totals[i] / highest) * (LEVELS - 1))];
        // The usual grey of a wall would be lost among the darker levels.
        else if (palette.isDark) colors[i] = byCost[costs[i] === WALL ? 1 : costs[i]];
      }
      return { width: grid.width, height: grid.height, pixels, version: (old?.version ?? 0) + 1 };
    });
  }
}

function tables(palette: Palette): { byCost: Uint32Array; byLevel: Uint32Array } {
  const floor = floorColor(palette);
  const ramp = rampTable(LEVELS);
  return {
    byCost: Uint32Array.from({ length: 256 }, (_, cost) =>
      cost === WALL
        ? blend(floor, rgb(wallColor(palette)), 1)
        : blend(floor, rgb(mudColor(palette)), 1 - Math.max(cost, 1) ** -0.45),
    ),
    byLevel: Uint32Array.from({ length: LEVELS }, (_, level) => {
      const band = Math.floor((level * BANDS) / LEVELS);
      return blend(floor, ramp.subarray(3 * (LEVELS - 1 - level)), band % 2 ? 0.42 : 0.5);
    }),
  };
}
