import type { RawShipPlan, RawShipPlanner } from '#bindings';
import * as check from '../arguments.js';
import { handleOf, Owned } from '../owned.js';
import { wasm } from '../runtime/index.js';
import {
  checkOptions,
  checkScene,
  type ShipAction,
  type ShipOptions,
  type ShipScene,
  type ShipState,
} from './scene.js';

export interface ShipPlan {
  status: 'searching' | 'found' | 'no-path' | 'start-blocked' | 'budget-spent';
  /** One for each step. Empty unless a plan is found. */
  actions: ShipAction[];
  /** The start, and the state after each action. Empty unless a plan is found. */
  states: ShipState[];
  /** The proven limit on steps ÷ fewest steps, once a plan is found. */
  bound: number;
  /** States taken from the open list. States visited to build heuristic tables, or swept in bulk, are in `precomputed`. */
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

function readPlan(raw: RawShipPlan): ShipPlan {
  const [states, actions]: [ShipState[], ShipAction[]] = [[], []];
  const status = raw.status();
  if (status === 'found') {
    const [rows, moves, spins] = [raw.states(), raw.actions(), raw.angularMomentum];
    for (let at = 0; at < rows.length; at += 6) {
      const state = { x: rows[at], y: rows[at + 1], vx: rows[at + 2], vy: rows[at + 3], heading: rows[at + 4] };
      states.push(spins ? { ...state, spin: rows[at + 5] } : state);
    }
    for (let at = 0; at < moves.length; at += 2) {
      actions.push({ burn: moves[at] === 1, turn: moves[at + 1] as ShipAction['turn'] });
    }
  }
  const plan = {
    status,
    actions,
    states,
    bound: raw.bound(),
    expanded: raw.expanded(),
    precomputed: raw.precomputed(),
  };
  raw.free();
  return plan;
}

/** `planShip` a little at a time. However it is divided, it ends with the same plan. */
export class ShipPlanner extends Owned {
  /** Only checks its arguments. All other work is left to `step`. */
  constructor(scene: ShipScene, options: ShipOptions = {}) {
    const checked = checkOptions(options);
    super(new (wasm('spacepath').RawShipPlanner)(...checkScene(scene), checked));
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
    const planner = core(this);
    const { expansions, milliseconds } = check.options('budget', budget, {
      expansions: check.number,
      milliseconds: check.number,
    });
    return readPlan(planner.step(expansions, milliseconds));
  }

  /**
   * The shortest plan that the search has met, as a 'found' plan with the `bound` that is proven so far, or null. It
   * can be flown while the search goes on, and may be outside the weight.
   */
  bestSoFar(): ShipPlan | null {
    const best = core(this).bestSoFar();
    return best ? readPlan(best) : null;
  }

  /** Where the search has been so far. `out` becomes its `counts`. */
  footprint(out?: Uint32Array): ShipFootprint {
    const planner = core(this);
    const [columns, rows] = [planner.footprintColumns(), planner.footprintRows()];
    const counts = check.output<Uint32Array>(out, columns * rows, Uint32Array);
    planner.footprintCounts(counts);
    return { columns, rows, cellSize: planner.footprintCellSize(), counts };
  }
}

function core(planner: ShipPlanner): RawShipPlanner {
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
