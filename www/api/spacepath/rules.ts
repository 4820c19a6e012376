import type { ShipLaws } from '#bindings';
import * as check from '../arguments.js';
import { handleOf, Owned } from '../owned.js';
import { wasm } from '../runtime/index.js';
import type { Point } from '../types.js';
import {
  readScene,
  readState,
  type ShipAction,
  type ShipModel,
  type ShipScene,
  type ShipState,
  writeModel,
  writeScene,
  writeState,
} from './scene.js';

/** The laws of flight in one scene, exactly as the planner obeys them. */
export class ShipRules extends Owned {
  private readonly spins: boolean;

  constructor(scene: ShipScene, options: ShipModel = {}) {
    const [headings, spins] = writeModel(options);
    super(new (wasm('spacepath').ShipLaws)(writeScene(scene), headings, spins));
    this.spins = spins;
  }

  /** The state after one step, or null if the step leaves the arena, touches an obstacle or spins too fast. */
  step(state: ShipState, action: ShipAction): ShipState | null {
    const laws = core(this);
    const { burn, turn } = check.object('action', action);
    const next = laws.step(writeState('state', state), check.boolean('burn', burn), check.number('turn', turn));
    return next ? readState(next, 0, this.spins) : null;
  }

  /** Whether the ship is in the goal, neither moving nor spinning. */
  hasArrived(state: ShipState): boolean {
    return core(this).hasArrived(writeState('state', state));
  }
}

function core(rules: ShipRules): ShipLaws {
  return handleOf(rules, ShipRules, 'This ShipRules');
}

/** A flight from corner to corner of 100 × 100, past 1 to 6 obstacles. The ship starts at rest, facing the goal. */
export function randomShipScene(seed: number, options: ShipModel = {}): ShipScene {
  return readScene(wasm('spacepath').ShipLaws.randomScene(check.number('seed', seed), writeModel(options)[0]));
}

/** What one burn adds to the velocity, at each heading. */
export function shipThrusts(headings: 8 | 16 | 32 = 8): Point[] {
  const flat = wasm('spacepath').ShipLaws.thrusts(check.number('headings', headings));
  return Array.from({ length: headings }, (_, i) => ({ x: flat[2 * i], y: flat[2 * i + 1] }));
}
