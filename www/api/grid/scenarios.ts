import { text } from '../arguments.js';
import { wasm } from '../runtime/index.js';
import type { Point } from '../types.js';

/** A query of the Moving AI benchmarks, with its known answer. */
export interface Scenario {
  /** A group of queries of similar length. */
  bucket: number;
  /** The name of the map's file. */
  map: string;
  width: number;
  height: number;
  start: Point;
  goal: Point;
  /** The cost of the cheapest path with eight neighbours, often rounded. */
  optimal: number;
}

/** @internal */
export function parseScenarios(input: string | Uint8Array): Scenario[] {
  return wasm('grid').parseScenarios(text('input', input));
}
