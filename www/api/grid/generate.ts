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

/** The settings that each kind reads. */
const SETTINGS = {
  scatter: ['size', 'density'],
  rooms: ['size', 'door'],
  caves: ['size'],
  maze: ['corridor', 'loops'],
  rough: ['size', 'maxCost'],
};

/** @internal */
export function generate(width: number, height: number, options: MapOptions): CostGrid {
  const kind = check.oneOf(...(Object.keys(SETTINGS) as (keyof typeof SETTINGS)[]));
  const settings = SETTINGS[check.optional('kind', check.object('options', options).kind, kind) ?? 'scatter'];
  const numbers = Object.fromEntries([...settings, 'seed'].map((name) => [name, check.number]));
  return wasm('grid').generateGrid(width, height, check.options('options', options, { kind, ...numbers }));
}
