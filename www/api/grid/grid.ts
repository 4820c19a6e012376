import type { CostGrid } from '#bindings';
import * as check from '../arguments.js';
import { handleOf, Owned, replaceHandle } from '../owned.js';
import { type Bindings, wasm } from '../runtime/index.js';
import type { Point } from '../types.js';
import { costList, point, pointList, unpack } from './arguments.js';
import { generate, type MapOptions } from './generate.js';
import { parseScenarios, type Scenario } from './scenarios.js';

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

export type GridFormat = 'table' | 'maze' | 'movingai';

const STATUSES: PathStatus[] = ['found', 'partial', 'no-path', 'start-blocked', 'goal-blocked'];
const FORMATS: GridFormat[] = ['table', 'maze', 'movingai'];
/** All but the longest paths pass through this, since making a typed array takes as long as a short search. */
const pathCells = /* @__PURE__ */ new Uint32Array(4096);

/**
 * A rectangle of costs from 1 to 254, where 255 is a wall and 0 marks a goal for a field. A move costs its length
 * times the cost of the cell that it leaves, and a diagonal move needs both side cells open.
 * Queries take any position inside a cell; edits take whole numbers.
 */
export class Grid extends Owned {
  /** `costs` runs row by row. Without it, every cell costs 1. */
  constructor(width: number, height: number, costs?: ArrayLike<number>) {
    super(create(width, height, costs));
  }

  /** A Moving AI map, a text maze, or a table of costs; told apart by content. The first row is y = 0. */
  static parse(input: string | Uint8Array): Grid {
    return adopt(wasm('grid').parseGrid(check.text('input', input)));
  }

  /** The queries of a Moving AI `.scen` file. */
  static parseScenarios(input: string | Uint8Array): Scenario[] {
    return parseScenarios(input);
  }

  /** A map that depends only on the arguments, and whose open cells are all connected. */
  static generate(width: number, height: number, options: MapOptions = {}): Grid {
    return adopt(generate(check.number('width', width), check.number('height', height), options));
  }

  get width(): number {
    return core(this).width();
  }

  get height(): number {
    return core(this).height();
  }

  /** Grows whenever a cell changes, so that a picture is redrawn only then. */
  get revision(): number {
    return core(this).revision();
  }

  get(x: number, y: number): number {
    return core(this).get(check.number('x', x), check.number('y', y));
  }

  set(x: number, y: number, cost: number): void {
    core(this).set(check.number('x', x), check.number('y', y), check.number('cost', cost));
  }

  /** Sets the rectangle with these opposite corners, both included. What is off the grid is ignored. */
  fill(from: Point, to: Point, cost: number): void {
    const [a, b] = [point('from', from), point('to', to)];
    core(this).fill(a.x, a.y, b.x, b.y, check.number('cost', cost));
  }

  /** Row by row. */
  costs(out?: Uint8Array): Uint8Array {
    const costs = check.output<Uint8Array>(out, this.width * this.height, Uint8Array);
    core(this).costs(costs);
    return costs;
  }

  /** Replaces every cost, row by row. */
  setCosts(costs: ArrayLike<number>): void {
    const bytes = costList('costs', costs);
    core(this).setCosts(bytes);
  }

  /** Text that `parse` reads. Only a table, the default, keeps costs; the others keep walls. */
  toText(format: GridFormat = 'table'): string {
    return core(this).toText(check.choice('format', format, FORMATS));
  }

  /** Whether the line between two cells' centres touches no wall, not even at a corner. */
  lineOfSight(from: Point, to: Point): boolean {
    const [a, b] = [point('from', from), point('to', to)];
    return core(this).lineOfSight(a.x, a.y, b.x, b.y);
  }

  /** Whether walls on `cells` would cut any start off from all the goals. Changes nothing. */
  wouldBlock(cells: readonly Point[], starts: readonly Point[], goals: readonly Point[]): boolean {
    const lists = [pointList('cells', cells), pointList('starts', starts), pointList('goals', goals)] as const;
    return core(this).wouldBlock(...lists);
  }

  /** A cheapest path. With `nearest`, an unreachable goal gives 'partial'. */
  findPath(start: Point, goal: Point, options: PathOptions = {}): GridPath {
    const from = point('start', start);
    const to = point('goal', goal);
    const { neighbors = 8, nearest = false, unitSize = 1 } = check.object('options', options);
    check.number('neighbors', neighbors);
    check.boolean('nearest', nearest);
    check.number('unitSize', unitSize);
    const grid = core(this);
    const found = grid.findPath(from.x, from.y, to.x, to.y, neighbors, nearest, unitSize);
    const length = found >> 3;
    const cells = length <= pathCells.length ? pathCells : new Uint32Array(length);
    const cost = grid.takePath(cells);
    const path = new Array<Point>(length);
    for (let i = 0; i < length; i++) path[i] = unpack(cells[i]);
    return { status: STATUSES[found & 7], path, cost };
  }
}

/** @internal */
export function gridOf(grid: unknown, name = 'grid'): CostGrid {
  return handleOf(grid, Grid, name);
}

/**
 * @internal The binding of a grid, in the module that holds fields and crowds. They share their grid's memory, so a
 * grid that was made in the smaller module, which has neither, moves there for good.
 */
export function gridIn({ CostGrid }: Bindings, grid: Grid): CostGrid {
  const old = gridOf(grid);
  if (Object.getPrototypeOf(old) === CostGrid.prototype) return old;
  const moved = CostGrid.moved(grid.width, grid.height, grid.costs(), grid.revision);
  replaceHandle(grid, moved);
  return moved;
}

function core(grid: Grid): CostGrid {
  return gridOf(grid, 'This Grid');
}

/** A finished binding goes in the place of the width. */
function adopt(binding: CostGrid): Grid {
  return new Grid(binding as never, 0);
}

function create(width: unknown, height: number, costs: unknown): CostGrid {
  const { CostGrid } = wasm('grid');
  if (width instanceof CostGrid) return width;
  const size = [check.number('width', width), check.number('height', height)] as const;
  return new CostGrid(...size, check.optional('costs', costs, costList));
}
