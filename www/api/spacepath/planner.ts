import type { ShipSearch } from '#bindings';
import * as check from '../arguments.js';
import { handleOf, Owned } from '../owned.js';
import { wasm } from '../runtime/index.js';
import {
  readState,
  type ShipAction,
  type ShipModel,
  type ShipScene,
  type ShipState,
  STATE_SIZE,
  writeModel,
  writeScene,
} from './scene.js';

export interface ShipOptions extends ShipModel {
  /** Default 'astar'. Breadth-first search is for comparison, and takes no notice of the weight. */
  algorithm?: 'astar' | 'bfs';
  /**
   * The plan takes at most `weight` times the fewest steps. Default 1 in the 8-heading model without spin.
   * By default the other models give the best plan that a fixed effort finds, and its `bound`.
   */
  weight?: number;
  /** The search gives up rather than expand more states. Table building is held in proportion. */
  maxExpanded?: number;
  /** The search gives up rather than hold more bytes. Default 256 MB. */
  maxMemory?: number;
}

export interface ShipPlan {
  status: 'searching' | 'found' | 'no-path' | 'start-blocked' | 'budget-spent';
  /** One for each step. Empty unless a plan is found. */
  actions: ShipAction[];
  /** The start, and the state after each action. Empty unless a plan is found. */
  states: ShipState[];
  /** The proven limit on steps ÷ fewest steps, once a plan is found. */
  bound: number;
  /** States taken from the open list. States visited to build heuristic tables are in `precomputed`. */
  expanded: number;
  precomputed: number;
}

/** Where a search has been. The point (x, y) is in column ⌊x ÷ cellSize⌋ and row ⌊y ÷ cellSize⌋. */
export interface ShipFootprint {
  columns: number;
  rows: number;
  /** 1 for arenas up to 128 a side. */
  cellSize: number;
  /** The states expanded in each cell, row by row. */
  counts: Uint32Array;
}

const ALGORITHMS = ['astar', 'bfs'] as const;
/** In the order of the core's `Status`. */
const STATUSES = ['searching', 'found', 'no-path', 'start-blocked', 'budget-spent'] as const;
const HEADER_SIZE = 5;

function readPlan(flat: Float64Array, spins: boolean): ShipPlan {
  const [status, bound, expanded, precomputed, count] = flat;
  const [states, actions]: [ShipState[], ShipAction[]] = [[], []];
  let at = HEADER_SIZE;
  for (; states.length < count; at += STATE_SIZE) states.push(readState(flat, at, spins));
  for (; at < flat.length; at += 2) actions.push({ burn: flat[at] === 1, turn: flat[at + 1] as ShipAction['turn'] });
  return { status: STATUSES[status], actions, states, bound, expanded, precomputed };
}

/** `planShip` a little at a time. However it is divided, it ends with the same plan. */
export class ShipPlanner extends Owned {
  private readonly spins: boolean;

  /** Only checks its arguments. All other work is left to `step`. */
  constructor(scene: ShipScene, options: ShipOptions = {}) {
    const [headings, spins] = writeModel(options);
    const { algorithm = 'astar', weight, maxExpanded = Infinity, maxMemory } = options;
    super(
      new (wasm('spacepath').ShipSearch)(
        writeScene(scene),
        headings,
        spins,
        ALGORITHMS[check.choice('algorithm', algorithm, ALGORITHMS)] === 'bfs',
        check.optional('weight', weight, check.number),
        check.number('maxExpanded', maxExpanded),
        check.optional('maxMemory', maxMemory, check.number),
      ),
    );
    this.spins = spins;
  }

  /** The depth that breadth-first search is expanding, as a measure of its progress. 0 for A*. */
  get depth(): number {
    return core(this).depth();
  }

  /**
   * Searches until either budget runs out. One that is left out is no limit. Table building is charged to
   * `expansions` by the time it takes, so a step may expand fewer states than that, or none.
   */
  step(budget: { expansions?: number; milliseconds?: number }): ShipPlan {
    const search = core(this);
    const { expansions = Infinity, milliseconds = Infinity } = check.object('budget', budget);
    search.advance(check.number('expansions', expansions), check.number('milliseconds', milliseconds));
    return readPlan(search.plan(), this.spins);
  }

  /** Where the search has been so far. `out` becomes its `counts`. */
  footprint(out?: Uint32Array): ShipFootprint {
    const search = core(this);
    const [columns, rows, cellSize] = search.footprintShape();
    const counts = check.output<Uint32Array>(out, columns * rows, Uint32Array);
    search.footprint(counts);
    return { columns, rows, cellSize, counts };
  }
}

function core(planner: ShipPlanner): ShipSearch {
  return handleOf(planner, ShipPlanner, 'This ShipPlanner');
}

/** Finds the fewest steps in which a ship with inertia and one engine can come to rest in the goal. */
export function planShip(scene: ShipScene, options: ShipOptions = {}): ShipPlan {
  const planner = new ShipPlanner(scene, options);
  try {
    return planner.step({});
  } finally {
    planner.free();
  }
}
