// Ships, their scenes and their options, and the checks of their shape.

import * as check from '../arguments.js';
import * as limits from '../limits.js';
import type { Circle } from '../types.js';

/** The ship between two steps. Positions and velocities are whole numbers with 8 headings, and tenths with more. */
export interface ShipState {
  x: number;
  y: number;
  /** What the next step adds to `x`. */
  vx: number;
  vy: number;
  /** From 0, which is +x, clockwise on screen to one less than the model's `headings`. */
  heading: number;
  /** What the next step adds to `heading`, from −3 to 3. Only with `angularMomentum`. */
  spin?: number;
}

/** A circle at time 0. It moves by (vx, vy) in each step, in a straight line, and steadily within the step. */
export interface ShipObstacle extends Circle {
  /** Default 0. */
  vx?: number;
  vy?: number;
}

/** The arena's sides are whole numbers. Its circles need not be. */
export interface ShipScene {
  /** At most 1,000. The ship keeps to 0 ≤ x ≤ width. */
  width: number;
  height: number;
  start: ShipState;
  /** Where the ship must come to rest. The rim counts. */
  goal: Circle;
  /** At most 1,000. Touching one is a collision. */
  obstacles: ShipObstacle[];
}

export interface ShipAction {
  /** The engine fires along the heading that the step begins with. */
  burn: boolean;
  /** +1 is clockwise on screen. */
  turn: -1 | 0 | 1;
}

export interface ShipModel {
  /** Default 8. Finer models keep the scene's units, on a lattice of tenths. */
  headings?: 8 | 16 | 32;
  /** A turn changes the spin, not the heading, and the ship must also stop spinning. Default false. */
  angularMomentum?: boolean;
}

export interface ShipOptions extends ShipModel {
  /** Default 'astar'. Breadth-first search is for comparison, and takes no notice of the weight. */
  algorithm?: 'astar' | 'bfs';
  /**
   * The plan takes at most `weight` times the fewest steps. Without it, the search looks for the fewest, but gives its
   * best plan and that plan's `bound` when a budget ends, or when a proof is out of reach.
   */
  weight?: number;
  /** The search ends rather than expand more states. Table building is held in proportion. */
  maxExpanded?: number;
  /** The search ends rather than hold more bytes. Default 256 MB. */
  maxMemory?: number;
}

/** @internal */
export function checkOptions(options: ShipOptions): object {
  return check.options('options', options, {
    headings: check.number,
    angularMomentum: check.boolean,
    algorithm: check.oneOf('astar', 'bfs'),
    weight: check.number,
    maxExpanded: check.number,
    maxMemory: check.number,
  });
}

/** @internal One object may serve the planner and the rules, so the planner's options pass without a warning. */
export function checkModel(options: ShipModel, more: object = {}): object {
  const ignored = (): undefined => undefined;
  return check.options('options', options, {
    headings: check.number,
    angularMomentum: check.boolean,
    ...more,
    algorithm: ignored,
    weight: ignored,
    maxExpanded: ignored,
    maxMemory: ignored,
  });
}

/** @internal */
export function checkState(name: string, state: ShipState): ShipState {
  const { x, y, vx, vy, heading, spin = 0 } = check.object(name, state);
  const checked = { x, y, vx, vy, heading, spin };
  for (const [field, value] of Object.entries(checked)) check.number(`${name}.${field}`, value);
  return checked;
}

function checkCircle(name: string, circle: ShipObstacle, canMove: boolean): number[] {
  const { x, y } = check.point(name, circle);
  const { vx = 0, vy = 0 } = canMove ? circle : {};
  return [
    x,
    y,
    check.number(`${name}.radius`, circle.radius),
    check.number(`${name}.vx`, vx),
    check.number(`${name}.vy`, vy),
  ];
}

/** @internal A scene as the bindings take it. The goal is the first of the circles. */
export function checkScene(scene: ShipScene): [width: number, height: number, start: ShipState, circles: Float64Array] {
  const { width, height, start, goal, obstacles } = check.object('scene', scene);
  const size = [check.number('scene.width', width), check.number('scene.height', height)] as const;
  const [ship, circles] = [checkState('scene.start', start), checkCircle('scene.goal', goal, false)];
  const { length } = check.list('scene.obstacles', obstacles, limits.spacepath.MAX_OBSTACLES);
  for (let i = 0; i < length; i++) circles.push(...checkCircle(`scene.obstacles[${i}]`, obstacles[i], true));
  return [...size, ship, new Float64Array(circles)];
}
