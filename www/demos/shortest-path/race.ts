// The searches on one course: their traces, and how long each takes when nothing is recorded.

import type { Grid, Point, SearchMethod, SearchTrace } from '../../api/index.js';
import type { Course } from './course.js';

/** Each search is timed in batches for this many milliseconds in all, and the quickest batch counts. */
const TIMING_MILLISECONDS = 100;
/** Browsers blur their clocks by up to a millisecond, so a batch lasts several. */
const BATCH_MILLISECONDS = 4;

export interface Entrant {
  method: SearchMethod;
  trace: SearchTrace;
  /** The number of nodes that it expanded. */
  steps: number;
  /** Milliseconds for one search, once that has been measured. */
  time?: number;
}

export class Race {
  readonly entrants: Entrant[];
  readonly radius: number;
  /** The side of the square that stands for the traveller on the grid. */
  readonly side: number;
  /** The traveller's middle at each end, which is the same for every search. */
  readonly start: Point;
  readonly goal: Point;
  private readonly grid: Grid;
  /** The milliseconds that have been spent on timing each search. */
  private readonly spent: number[];

  constructor({ grid, start, goal }: Course, methods: SearchMethod[], radius: number) {
    const side = Math.max(1, Math.ceil(2 * radius));
    const place = ({ x, y }: Point): Point => {
      const middle = { x: x + 0.5, y: y + 0.5 };
      const cell = grid.nearestOpen(middle, { unitSize: side });
      return cell ? { x: cell.x + side / 2, y: cell.y + side / 2 } : middle;
    };
    this.grid = grid;
    this.radius = radius;
    this.side = side;
    this.start = place(start);
    this.goal = place(goal);
    this.spent = methods.map(() => 0);
    this.entrants = methods.map((method) => {
      const trace = grid.traceSearch(this.start, this.goal, { method, radius });
      return { method, trace, steps: trace.steps.length / 4 };
    });
  }

  /** The steps of the longest search. */
  get length(): number {
    return Math.max(...this.entrants.map(({ steps }) => steps));
  }

  /** Times one batch of one search. Returns false when all have been timed. */
  measure(): boolean {
    const { entrants, grid, start, goal, radius } = this;
    const next = this.spent.indexOf(Math.min(...this.spent));
    if (this.spent[next] >= TIMING_MILLISECONDS) return false;
    const entrant = entrants[next];
    const options = { method: entrant.method, radius, record: false };
    const began = performance.now();
    let [calls, elapsed] = [0, 0];
    for (; elapsed < BATCH_MILLISECONDS; calls++) {
      grid.traceSearch(start, goal, options);
      elapsed = performance.now() - began;
    }
    this.spent[next] += elapsed;
    entrant.time = Math.min(entrant.time ?? Infinity, elapsed / calls);
    return true;
  }
}

export function formatTime(milliseconds: number): string {
  const [value, unit] = milliseconds < 0.995 ? [1000 * milliseconds, 'µs'] : [milliseconds, 'ms'];
  return `${Number(value.toPrecision(2))} ${unit}`;
}
