// What a grid's queries take and return.

import type { Point } from '../types.js';

export interface RangeOptions {
  /** Default 8. */
  neighbors?: 4 | 8;
  /** The unit covers this many cells each way from its top-left one, which the path follows. Default 1. */
  unitSize?: number;
}

export interface PathOptions {
  /** Default 8. */
  neighbors?: 4 | 8;
  /** If the goal is out of reach, goes to the reachable cell that is nearest to it in a straight line. */
  nearest?: boolean;
  /** The unit covers this many cells each way from its top-left one, which the path follows. Default 1. */
  unitSize?: number;
}

export type PathStatus = 'found' | 'partial' | 'no-path' | 'start-blocked' | 'goal-blocked';

export interface GridPath {
  status: PathStatus;
  /** Every cell, both ends included. Empty without a path. */
  path: Point[];
  /** Infinity without a path. */
  cost: number;
}

export interface AnyAngleOptions {
  /** The way keeps this far from walls and from the rim. A gap of exactly twice this can be passed. Default 0. */
  radius?: number;
  /** If the goal is out of reach, goes to the reachable point that is nearest to it in a straight line. */
  nearest?: boolean;
}

export interface AnyAnglePath {
  status: PathStatus;
  /** The ends and the bends. A round body's arc round a corner has a bend for every 15°. Empty without a path. */
  path: Point[];
  /** Infinity without a path. */
  length: number;
}

export interface Regions {
  /** The region of each cell, row by row. 0 is where the unit does not fit, 1 is the largest region, and so on. */
  labels: Uint32Array;
  /** The number of cells in each region, region 0 included. */
  sizes: Uint32Array;
}

export interface NearestOpenOptions {
  /** Only cells on which a unit of this size fits, as in `findPath`. Its middle is what comes nearest. Default 1. */
  unitSize?: number;
  /** Only cells of this region, as `regions()` numbers them. 1 is the largest. */
  region?: number;
  /** Cells to pass over. */
  except?: readonly Point[];
  /** Cells within this distance of one in `except` are passed over too. Default 0. */
  gap?: number;
}

export type SearchMethod = 'dijkstra' | 'a-star' | 'jump-point' | 'any-angle';

export interface TraceOptions {
  /** Default 'any-angle'. The others go from cell to cell, and need a grid whose open cells all cost the same. */
  method?: SearchMethod;
  /** The body's radius. From cell to cell it moves as the least square of whole cells that holds it. Default 0. */
  radius?: number;
  /** With false the search runs at full speed, and only the path is given. Default true. */
  record?: boolean;
}

export interface SearchTrace {
  status: PathStatus;
  /** The points that the body's middle goes through. Empty without a path. */
  path: Point[];
  /** The path's length, where cells cost 1. Infinity without a path. */
  cost: number;
  /** Four numbers for each node that was expanded, in order: its x and y, then those of its parent. */
  steps: Float32Array;
  /** Eight numbers for each piece of ground that was scanned and not queued: the x and y of its four corners. */
  areas: Float32Array;
  /** For each step, how many of the areas had been scanned before it. */
  areasBefore: Uint32Array;
}

// Each kind of array has its own function, since a loop that meets only one kind is compiled to faster code.

function cellsOf(pairs: Int32Array): Point[] {
  const cells = new Array<Point>(pairs.length >> 1);
  for (let i = 0; i < cells.length; i++) cells[i] = { x: pairs[2 * i], y: pairs[2 * i + 1] };
  return cells;
}

function pointsOf(pairs: Float64Array): Point[] {
  const points = new Array<Point>(pairs.length >> 1);
  for (let i = 0; i < points.length; i++) points[i] = { x: pairs[2 * i], y: pairs[2 * i + 1] };
  return points;
}

/** @internal The bindings call these with views of the wasm memory, which must be copied before they return. */
export const answers = {
  gridPath: (status: PathStatus, cells: Int32Array, cost: number): GridPath => ({ status, path: cellsOf(cells), cost }),

  anyAnglePath: (status: PathStatus, points: Float64Array, length: number): AnyAnglePath => ({
    status,
    path: pointsOf(points),
    length,
  }),

  range(cells: Int32Array, costs: Float64Array): (Point & { cost: number })[] {
    const range = new Array<Point & { cost: number }>(costs.length);
    for (let i = 0; i < range.length; i++) range[i] = { x: cells[2 * i], y: cells[2 * i + 1], cost: costs[i] };
    return range;
  },

  regions: (labels: Uint32Array, sizes: Uint32Array): Regions => ({ labels: labels.slice(), sizes: sizes.slice() }),

  point: (x: number, y: number): Point => ({ x, y }),

  trace: (
    status: PathStatus,
    points: Float64Array,
    cost: number,
    steps: Float32Array,
    areasBefore: Uint32Array,
    areas: Float32Array,
  ): SearchTrace => ({
    status,
    path: pointsOf(points),
    cost,
    steps: steps.slice(),
    areas: areas.slice(),
    areasBefore: areasBefore.slice(),
  }),
};
