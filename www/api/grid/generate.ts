import type { CostGrid } from '#bindings';
import * as check from '../arguments.js';
import { wasm } from '../runtime/index.js';

/** A style of map, with its settings. Lengths are in cells. */
export type MapOptions = { /** Default 1. */ seed?: number } & (
  | {
      /** Square blocks of sides up to `size` (4), which cover the share `density` (0.2) of the map. */
      kind?: 'scatter';
      size?: number;
      density?: number;
    }
  | {
      /** Rooms of sides from `size` (12), with a `door` (3) in each dividing wall. */
      kind: 'rooms';
      size?: number;
      door?: number;
    }
  | {
      /** Winding caverns, about `size` (10) wide. */
      kind: 'caves';
      size?: number;
    }
  | {
      /** Passages that are `corridor` (1) wide. `loops` (0) is the chance that a wall is opened. */
      kind: 'maze';
      corridor?: number;
      loops?: number;
    }
  | {
      /** Hills of cost, about `size` (16) wide and up to `maxCost` (9), without walls. */
      kind: 'rough';
      size?: number;
      maxCost?: number;
    }
);

/** The defaults of each kind. Kinds and settings are in the binding's order. */
const KINDS: Record<string, Record<string, number>> = {
  scatter: { size: 4, density: 0.2 },
  rooms: { size: 12, door: 3 },
  caves: { size: 10 },
  maze: { corridor: 1, loops: 0 },
  rough: { size: 16, maxCost: 9 },
};

/** @internal */
export function generate(width: number, height: number, options: MapOptions): CostGrid {
  const given: Record<string, unknown> = check.object('options', options);
  const { kind = 'scatter', seed = 1 } = given;
  const index = check.choice('kind', kind, Object.keys(KINDS));
  const [scale, setting = 0] = Object.entries(Object.values(KINDS)[index]).map(
    ([name, standard]) => check.optional(name, given[name], check.number) ?? standard,
  );
  return wasm('grid').CostGrid.generate(width, height, index, scale, setting, check.number('seed', seed));
}
