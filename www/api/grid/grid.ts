import type { CostGrid } from '#bindings';
import * as check from '../arguments.js';
import { handleOf, Owned, replaceHandle } from '../owned.js';
import { type Bindings, wasm } from '../runtime/index.js';
import type { Point } from '../types.js';
import {
  type AnyAngleOptions,
  type AnyAnglePath,
  answers,
  type GridPath,
  type NearestOpenOptions,
  type PathOptions,
  type RangeOptions,
  type Regions,
  type SearchTrace,
  type TraceOptions,
} from './answers.js';
import { costList, point, pointList } from './arguments.js';
import { generate, type MapOptions } from './generate.js';
import { parseScenarios, type Scenario } from './scenarios.js';
import { costsOfImage, costsOfRows, type Pixels } from './sources.js';
import { type TableOptions, tableOptions } from './table-options.js';

export type GridFormat = 'table' | 'maze' | 'movingai';

const gridFormat = /* @__PURE__ */ check.oneOf('table', 'maze', 'movingai');
const PATH_OPTIONS = { neighbors: check.number, nearest: check.boolean, unitSize: check.number };
const ANY_ANGLE_OPTIONS = { radius: check.number, nearest: check.boolean };
const BODY_OPTIONS = { radius: check.number };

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

  /** Rows of anything. Without `cost`, the values are the costs. */
  static from<T>(rows: ArrayLike<ArrayLike<T>>, cost?: (value: T, x: number, y: number) => number): Grid {
    return new Grid(...costsOfRows(rows, cost));
  }

  /** One cell for each pixel. Without `cost`, dark pixels are walls. */
  static fromImage(image: Pixels, cost?: (r: number, g: number, b: number, a: number) => number): Grid {
    return new Grid(...costsOfImage(image, cost));
  }

  /** A Moving AI map, a text maze, or a table of numbers; told apart by content. The first row is y = 0. */
  static parse(input: string | Uint8Array, options?: TableOptions): Grid {
    return adopt(wasm('grid').parseGrid(check.text('input', input), tableOptions(options)));
  }

  /** Where a text maze has its first `S`, and each `E` and `G`. */
  static parseEnds(input: string | Uint8Array, options?: TableOptions): { start: Point | null; goals: Point[] } {
    return wasm('grid').parseEnds(check.text('input', input), tableOptions(options));
  }

  /** The numbers in a table, from the lowest, from which to choose its `walls`. Other formats have none. */
  static parseNumbers(input: string | Uint8Array): { value: number; count: number }[] {
    return wasm('grid').parseNumbers(check.text('input', input));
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
    return core(this).toText(gridFormat('format', format));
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
    const [a, b] = [point('start', start), point('goal', goal)];
    const { neighbors, nearest, unitSize } = check.options('options', options, PATH_OPTIONS);
    return core(this).findPath(a.x, a.y, b.x, b.y, neighbors, nearest, unitSize, answers);
  }

  /**
   * The shortest way at any angle. Ends are points, not cells: (0.5, 0.5) is the middle of the first cell.
   * Every open cell counts alike. The way may touch a wall, but not pass between two that meet at a corner.
   */
  findAnyAnglePath(start: Point, goal: Point, options: AnyAngleOptions = {}): AnyAnglePath {
    const [a, b] = [point('start', start), point('goal', goal)];
    const { radius, nearest } = check.options('options', options, ANY_ANGLE_OPTIONS);
    return core(this).findAnyAnglePath(a.x, a.y, b.x, b.y, radius, nearest, answers);
  }

  /** Whether a body can go straight between two points, by the rules of `findAnyAnglePath`. */
  isClear(from: Point, to: Point, options: { radius?: number } = {}): boolean {
    const [a, b] = [point('from', from), point('to', to)];
    const { radius } = check.options('options', options, BODY_OPTIONS);
    return core(this).isClear(a.x, a.y, b.x, b.y, radius);
  }

  /** The nearest point at which a body fits, by the rules of `findAnyAnglePath`. It may be beyond a wall. */
  nearestFit(point: Point, options: { radius?: number } = {}): Point | null {
    const { x, y } = check.point('point', point);
    const { radius } = check.options('options', options, BODY_OPTIONS);
    return core(this).nearestFit(x, y, radius, answers);
  }

  /** The cells that can be reached for at most `maxCost`, cheapest first. Its work follows their number. */
  reachable(start: Point, maxCost: number, options: RangeOptions = {}): (Point & { cost: number })[] {
    const { x, y } = point('start', start);
    check.number('maxCost', maxCost);
    const checks = { neighbors: check.number, unitSize: check.number };
    const { neighbors, unitSize } = check.options('options', options, checks);
    return core(this).reachable(x, y, maxCost, neighbors, unitSize, answers);
  }

  /** The connected parts of the grid. Two cells have a path between them if their labels are equal, and not 0. */
  regions(options: { unitSize?: number } = {}): Regions {
    const { unitSize } = check.options('options', options, { unitSize: check.number });
    return core(this).regions(unitSize, answers);
  }

  /** The open cell whose middle is nearest to a point, which may be off the grid. */
  nearestOpen(to: Point, options: NearestOpenOptions = {}): Point | null {
    const { x, y } = point('to', to);
    const checks = { unitSize: check.number, region: check.number, except: pointList, gap: check.number };
    const { unitSize, region, except, gap } = check.options('options', options, checks);
    return core(this).nearestOpen(x, y, unitSize, region, except, gap, answers);
  }

  /** Finds a shortest path between two points by a chosen method, and records each step of the search. */
  traceSearch(start: Point, goal: Point, options: TraceOptions = {}): SearchTrace {
    const [a, b] = [point('start', start), point('goal', goal)];
    const { method, radius, record } = check.options('options', options, {
      method: check.oneOf('dijkstra', 'a-star', 'jump-point', 'any-angle'),
      radius: check.number,
      record: check.boolean,
    });
    return core(this).traceSearch(a.x, a.y, b.x, b.y, method, radius, record, answers);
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

/** The binding may be of any module that has grids, so its own class cannot tell it from a width. */
class Adopted {
  readonly binding: CostGrid;

  constructor(binding: CostGrid) {
    this.binding = binding;
  }
}

/** @internal A finished binding goes in the place of the width. */
export function adopt(binding: CostGrid): Grid {
  return new Grid(new Adopted(binding) as never, 0);
}

function create(width: unknown, height: number, costs: unknown): CostGrid {
  if (width instanceof Adopted) return width.binding;
  const { CostGrid } = wasm('grid');
  const size = [check.number('width', width), check.number('height', height)] as const;
  return new CostGrid(...size, check.optional('costs', costs, costList));
}
