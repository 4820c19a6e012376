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

  /**
   * The state after one step, or null if the step leaves the arena, touches an obstacle or spins too fast.
   * `time` is the number of steps flown before this one, which tells where moving obstacles are.
   */
  step(state: ShipState, action: ShipAction, time = 0): ShipState | null {
    const rules = core(this);
    const { burn, turn } = check.object('action', action);
    return rules.step(
      checkState('state', state),
      check.boolean('burn', burn),
      check.number('turn', turn),
      check.number('time', time),
    );
  }

  /** Whether the ship is in the goal, neither moving nor spinning. */
  hasArrived(state: ShipState): boolean {
    return core(this).hasArrived(checkState('state', state));
  }

  /**
   * The parts of the planner's first estimate: the fewest steps in which the ship's shadows on the lines along (1, 0),
   * (0, 1), (1, 1) and (1, −1) can stop in the goal, from the scene's start. Infinity for one that cannot.
   */
  shadowSteps(): number[] {
    return Array.from(core(this).shadowSteps());
  }
}

function core(rules: ShipRules): RawShipRules {
  return handleOf(rules, ShipRules, 'This ShipRules');
}

export interface RandomShipSceneOptions extends ShipModel {
  /** Up to eight asteroids drift across the ship's way, in place of obstacles that stand still. Default false. */
  drifting?: boolean;
}

/** A flight from corner to corner of 100 × 100, past 1 to 6 obstacles. The ship starts at rest, facing the goal. */
export function randomShipScene(seed: number, options: RandomShipSceneOptions = {}): ShipScene {
  const model = checkModel(options, { drifting: check.boolean });
  const scene = new (wasm('spacepath').RandomShipScene)(check.number('seed', seed), options.drifting ?? false, model);
  const [width, height, start] = [scene.width(), scene.height(), scene.start()];
  const [rows, velocities] = [scene.circles(), scene.velocities()];
  scene.free();
  const circle = (i: number): Circle => ({ x: rows[3 * i], y: rows[3 * i + 1], radius: rows[3 * i + 2] });
  const obstacles = Array.from({ length: rows.length / 3 - 1 }, (_, i) =>
    options.drifting ? { ...circle(i + 1), vx: velocities[2 * i], vy: velocities[2 * i + 1] } : circle(i + 1),
  );
  return { width, height, start, goal: circle(0), obstacles };
}

/** What one burn adds to the velocity, at each heading. */
export function shipThrusts(headings?: 8 | 16 | 32): Point[] {
  const flat = wasm('spacepath').shipThrusts(check.optional('headings', headings, check.number));
  return Array.from({ length: flat.length / 2 }, (_, i) => ({ x: flat[2 * i], y: flat[2 * i + 1] }));
}
