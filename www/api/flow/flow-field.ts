import type { FieldHandle } from '#bindings';
import * as check from '../arguments.js';
import { pointList } from '../grid/arguments.js';
import { type Grid, gridIn } from '../grid/grid.js';
import { handleOf, isFreed, Owned } from '../owned.js';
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
  /** A goal under a wall, or too tight for the unit, moves to the nearest cell that serves. */
  nearest?: boolean;
  /** Leads only where a round body of this radius fits. Unlike with `unitSize`, positions are the body's centre. */
  radius?: number;
  /**
   * New goals and edits cost a bounded amount of work in each step of a crowd. The field is right near its goals at once,
   * and far cells keep their old direction until the wave reaches them. `update()` finishes the work.
   */
  gradual?: boolean;
  /** The crowds that follow it make crowded cells dearer, so agents take a longer way when that is quicker. */
  congestion?: boolean;
}

/** Another name for `FlowFieldOptions`. */
export type FieldOptions = FlowFieldOptions;

const OPTIONS = {
  goals: pointList,
  neighbors: check.number,
  smooth: check.boolean,
  unitSize: check.number,
  nearest: check.boolean,
  radius: check.number,
  gradual: check.boolean,
  congestion: check.boolean,
};
const onePoint = /* @__PURE__ */ new Float64Array(2);

/**
 * The way from every cell of a grid to the nearest goal. It follows the edits to its grid, and goes on working if
 * the grid is freed.
 */
export class FlowField extends Owned {
  constructor(grid: Grid, options: FlowFieldOptions = {}) {
    super(create(grid, options));
    core(this).setOwner(new WeakRef(this));
  }

  /** Changes whenever the answers may have, so that a picture is redrawn only then. */
  get revision(): number {
    return core(this).revision();
  }

  setGoals(goals: readonly Point[]): void {
    const pairs = pointList('goals', goals);
    core(this).setGoals(pairs);
  }

  /** False while the wave of a `gradual` field has yet to reach some cells. */
  get finished(): boolean {
    return core(this).isFinished();
  }

  /** Repairs the field after edits to its grid, which queries do themselves, and finishes a `gradual` field's wave. */
  update(): void {
    core(this).update();
  }

  /** The cost of a cheapest path. Infinity on walls and where no goal can be reached. */
  costAt(x: number, y: number): number {
    return core(this).costAt(check.number('x', x), check.number('y', y));
  }

  /** Every `costAt`, row by row. */
  integration<A extends Floats = Float64Array>(out?: A): A {
    const costs = check.floatOutput(out, core(this).cellCount());
    core(this).integration(costs);
    return costs;
  }

  /** The next cell of a cheapest path; null on a goal, on a wall, and where there is none. */
  nextClosestTile(x: number, y: number): Point | null {
    const found = core(this).nextClosestTile(check.number('x', x), check.number('y', y), onePoint);
    return found ? { x: onePoint[0], y: onePoint[1] } : null;
  }

  /** The unit vector that agents follow, or zero where there is no next tile. */
  directionAt(x: number, y: number): Point {
    core(this).directionAt(check.number('x', x), check.number('y', y), onePoint);
    // Adding zero turns -0 into 0.
    return { x: onePoint[0] + 0, y: onePoint[1] + 0 };
  }

  /** Every `directionAt` as an x, y pair, row by row. */
  directions(out?: Float32Array): Float32Array {
    const pairs = check.output<Float32Array>(out, 2 * core(this).cellCount(), Float32Array);
    core(this).directions(pairs);
    return pairs;
  }
}

/** @internal */
export function fieldOf(field: unknown, name = 'field'): FieldHandle {
  return handleOf(field, FlowField, name);
}

/**
 * @internal The object that stands for a field, given a new binding of it. Where that has been freed or collected, or
 * there never was one, the binding becomes a new object, which is passed to `onNew`.
 */
export function objectOf(binding: FieldHandle, onNew: (field: FlowField) => void): FlowField {
  const known = (binding.owner() as WeakRef<FlowField> | undefined)?.deref();
  if (known && !isFreed(known)) {
    binding.free();
    return known;
  }
  const field = new FlowField(binding as never);
  onNew(field);
  return field;
}

function core(field: FlowField): FieldHandle {
  return fieldOf(field, 'This FlowField');
}

/** A finished binding goes in the place of the grid. */
function create(grid: Grid | FieldHandle, options: FlowFieldOptions): FieldHandle {
  const { FieldHandle } = wasm('flow');
  if (grid instanceof FieldHandle) return grid;
  const { goals, ...checked } = check.options('options', options, OPTIONS);
  return new FieldHandle(gridIn(wasm('flow'), grid), goals, checked);
}
