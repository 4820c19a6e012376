import type { Field } from '#bindings';
import * as check from '../arguments.js';
import { pointList, unpack } from '../grid/arguments.js';
import { type Grid, gridIn } from '../grid/grid.js';
import { handleOf, Owned } from '../owned.js';
import { wasm } from '../runtime/index.js';
import type { Floats, Point } from '../types.js';

export interface FlowFieldOptions {
  /** Without these, the goals are whichever cells cost 0. */
  goals?: readonly Point[];
  /** Default 8. */
  neighbors?: 4 | 8;
  /** Gives directions at any angle. Costs and next tiles stay the same. */
  smooth?: boolean;
  /** The unit covers this many cells each way from its top-left one. Default 1. */
  unitSize?: number;
}

/**
 * The way from every cell of a grid to the nearest goal. It follows the edits to its grid, and goes on working if
 * the grid is freed.
 */
export class FlowField extends Owned {
  constructor(grid: Grid, options: FlowFieldOptions = {}) {
    super(create(grid, options));
  }

  /** Changes whenever the answers may have, so that a picture is redrawn only then. */
  get revision(): number {
    return core(this).revision();
  }

  setGoals(goals: readonly Point[]): void {
    const pairs = pointList('goals', goals);
    core(this).setGoals(pairs);
  }

  /** Repairs the field after edits to its grid. Queries do it themselves when needed, so they are never stale. */
  update(): void {
    core(this).revision();
  }

  /** The cost of a cheapest path. Infinity on walls and where no goal can be reached. */
  costAt(x: number, y: number): number {
    return core(this).costAt(check.number('x', x), check.number('y', y));
  }

  /** Every `costAt`, row by row. */
  integration<A extends Floats = Float64Array>(out?: A): A {
    const costs = check.floatOutput(out, core(this).cells());
    core(this).integration(costs);
    return costs;
  }

  /** The next cell of a cheapest path; null on a goal, on a wall, and where there is none. */
  nextClosestTile(x: number, y: number): Point | null {
    const cell = core(this).nextClosestTile(check.number('x', x), check.number('y', y));
    return cell < 0 ? null : unpack(cell);
  }

  /** The unit vector that agents follow, or zero where there is no next tile. */
  directionAt(x: number, y: number): Point {
    const field = core(this);
    return {
      x: field.directionAt(check.number('x', x), check.number('y', y), false) + 0,
      y: field.directionAt(x, y, true) + 0,
    };
  }

  /** Every `directionAt` as an x, y pair, row by row. */
  directions(out?: Float32Array): Float32Array {
    const pairs = check.output<Float32Array>(out, 2 * core(this).cells(), Float32Array);
    core(this).directions(pairs);
    return pairs;
  }
}

/** @internal */
export function fieldOf(field: unknown, name = 'field'): Field {
  return handleOf(field, FlowField, name);
}

function core(field: FlowField): Field {
  return fieldOf(field, 'This FlowField');
}

function create(grid: Grid, options: FlowFieldOptions): Field {
  const { goals, neighbors = 8, smooth = false, unitSize = 1 } = check.object('options', options);
  const pairs = check.optional('goals', goals, pointList);
  return new (wasm('flow').Field)(
    gridIn(wasm('flow'), grid),
    pairs,
    check.number('neighbors', neighbors),
    check.boolean('smooth', smooth),
    check.number('unitSize', unitSize),
  );
}
