// The maps that a run starts from.

import { Grid, type MapOptions, MotionlabError, type Point } from '../../api/index.js';
import { clamp } from '../shared/viewport.js';
import type { Settings } from './parameters.js';

export const WALL = 255;
/** The largest map. Each group has a field of this size, which is rebuilt whenever its goal is dragged. */
export const MAX_SIDE = 2048;
export const MAX_CELLS = 1200 * 1200;

export interface Ground {
  width: number;
  height: number;
  costs: Uint8Array;
}

const EXAMPLE = '1 1 255 1 1\n1 5 255 5 1\n1 1 255 1 1\n1 2 2 2 1\n1 1 1 1 0';

/** Takes the costs out of a grid, and frees it. */
function consume(grid: Grid): Ground {
  const ground = { width: grid.width, height: grid.height, costs: grid.costs() };
  grid.free();
  return ground;
}

export function generate({ map, size, seed }: Settings): Ground {
  const height = Math.round(size * 0.625);
  if (map === 'example') return consume(Grid.parse(EXAMPLE));
  if (map === 'own') return consume(new Grid(size, height));
  const part = (parts: number): number => Math.max(1, Math.round(size / parts));
  const styles: Record<typeof map, MapOptions> = {
    scatter: { kind: 'scatter', density: 0.14, size: part(22) },
    caves: { kind: 'caves', size: part(12) },
    rooms: { kind: 'rooms', size: part(9), door: part(20) },
    maze: { kind: 'maze', corridor: part(18), loops: 0.25 },
    rough: { kind: 'rough', size: part(9), maxCost: 9 },
  };
  return consume(Grid.generate(size, height, { ...styles[map], seed }));
}

export function checkGround({ width, height, costs }: Ground): void {
  if (Math.max(width, height) > MAX_SIDE || width * height > MAX_CELLS) {
    const limit = `${MAX_CELLS.toLocaleString('en')} cells, and ${MAX_SIDE} on a side`;
    throw new MotionlabError('limit', `The map is ${width} × ${height}, and this demo takes up to ${limit}`);
  }
  if (costs.every((cost) => cost === WALL)) throw new MotionlabError('invalid-argument', 'The map has no open cell');
}

export function readFile(content: Uint8Array | string): Ground {
  const ground = consume(Grid.parse(content));
  checkGround(ground);
  return ground;
}

export function cellAt({ width }: Ground, index: number): Point {
  return { x: index % width, y: Math.floor(index / width) };
}

/** The middle of the cell at fractional coordinates, kept inside the map. */
export function middleWithin({ width, height }: Ground, x: number, y: number): Point {
  return { x: clamp(x + 0.5, 0.5, width - 0.5), y: clamp(y + 0.5, 0.5, height - 0.5) };
}

/** Answers a question about a map from a grid that lives just that long. */
export function withGrid<T>({ width, height, costs }: Ground, ask: (grid: Grid) => T): T {
  const grid = new Grid(width, height, costs);
  try {
    return ask(grid);
  } finally {
    grid.free();
  }
}
