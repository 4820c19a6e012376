import type { RawShipRules } from '#bindings';
import * as check from '../arguments.js';
import { handleOf, Owned } from '../owned.js';
import { wasm } from '../runtime/index.js';
import type { Circle, Point } from '../types.js';
import {
  checkModel,
  checkScene,
  checkState,
  type ShipAction,
  type ShipModel,
  type ShipScene,
  type ShipState,
} from './scene.js';

/** The laws of flight in one scene, exactly as the planner obeys them. */
export class ShipRules extends Owned {
  constructor(scene: ShipScene, options: ShipModel = {}) {
    const model = checkModel(options);
    super(new (wasm('spacepath').RawShipRules)(...checkScene(scene), model));
  }

  /** The state after one step, or null if the step leaves the arena, touches an obstacle or spins too fast. */
  step(state: ShipState, action: ShipAction): ShipState | null {
    const rules = core(this);
    const { burn, turn } = check.object('action', action);
    return rules.step(checkState('state', state), check.boolean('burn', burn), check.number('turn', turn));
  }

  /** Whether the ship is in the goal, neither moving nor spinning. */
  hasArrived(state: ShipState): boolean {
    return core(this).hasArrived(checkState('state', state));
  }
}

function core(rules: ShipRules): RawShipRules {
  return handleOf(rules, ShipRules, 'This ShipRules');
}

/** A flight from corner to corner of 100 × 100, past 1 to 6 obstacles. The ship starts at rest, facing the goal. */
export function randomShipScene(seed: number, options: ShipModel = {}): ShipScene {
  const scene = new (wasm('spacepath').RandomShipScene)(check.number('seed', seed), checkModel(options));
  const [width, height, start, rows] = [scene.width(), scene.height(), scene.start(), scene.circles()];
  scene.free();
  const circles: Circle[] = [];
  for (let at = 0; at < rows.length; at += 3) circles.push({ x: rows[at], y: rows[at + 1], radius: rows[at + 2] });
  return { width, height, start, goal: circles[0], obstacles: circles.slice(1) };
}

/** What one burn adds to the velocity, at each heading. */
export function shipThrusts(headings?: 8 | 16 | 32): Point[] {
  const flat = wasm('spacepath').shipThrusts(check.optional('headings', headings, check.number));
  return Array.from({ length: flat.length / 2 }, (_, i) => ({ x: flat[2 * i], y: flat[2 * i + 1] }));
}
