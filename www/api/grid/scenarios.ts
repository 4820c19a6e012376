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
  const lines = wasm('grid').parseScenarios(text('input', input)).split('\n');
  return lines.slice(0, -1).map((line) => {
    const fields = line.split('\t');
    const [bucket, width, height, x0, y0, x1, y1, optimal] = fields.map(Number);
    const map = fields.slice(8).join('\t');
    return { bucket, map, width, height, start: { x: x0, y: y0 }, goal: { x: x1, y: y1 }, optimal };
  });
}
