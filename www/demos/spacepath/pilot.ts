// "Fly it yourself": the visitor's steps, under the planner's own rules.

import {
  type Point,
  type ShipAction,
  type ShipModel,
  type ShipPlan,
  ShipPlanner,
  ShipRules,
  type ShipScene,
  type ShipState,
} from '../../api/index.js';
import type { Archive } from '../../widget/archive.js';
import type { Action } from '../../widget/demo.js';
import type { Flight } from './flight.js';
import { isMoving, rockAt, SIDE } from './layout.js';

const GLIDE_MILLISECONDS = 160;
const FORECAST_STEPS = 6;
const MOST_MOVES = 100_000;
const COAST: ShipAction = { burn: false, turn: 0 };
const TURN_KEYS: Record<string, ShipAction['turn'] | undefined> = { ArrowLeft: -1, ArrowRight: 1 };

export class Pilot implements Flight {
  readonly states: ShipState[];
  readonly actions: ShipAction[] = [];
  state: 'flying' | 'crashed' | 'landed' = 'flying';
  /** The best way on from here, as far as it is known. */
  private outlook: ShipPlan | undefined;
  private scout: ShipPlanner | undefined;
  private engine = true;
  private overspun = false;
  private movedAt = -Infinity;
  private readonly scene: ShipScene;
  private readonly model: ShipModel;
  private readonly rules: ShipRules;

  constructor(scene: ShipScene, model: ShipModel) {
    this.scene = scene;
    this.model = model;
    this.rules = new ShipRules(scene, model);
    this.states = [model.angularMomentum ? { ...scene.start, spin: 0 } : scene.start];
    this.settle();
  }

  get ship(): ShipState {
    return this.states[this.actions.length];
  }

  /** The moment to draw. It follows the clock, because steps are also flown while the widget is paused. */
  get time(): number {
    return this.actions.length - Math.max(0, 1 - (performance.now() - this.movedAt) / GLIDE_MILLISECONDS);
  }

  /** Where the ship would drift with its engine off, and the end of the step that would wreck it. */
  forecast(): { drift: Point[]; wreck?: Point } {
    const drift: ShipState[] = [];
    for (let ship = this.ship; drift.length < FORECAST_STEPS; ) {
      const next = this.rules.step(ship, COAST, this.actions.length + drift.length);
      if (!next) return { drift, wreck: { x: ship.x + ship.vx, y: ship.y + ship.vy } };
      drift.push(next);
      ship = next;
    }
    return { drift };
  }

  /** Looks ahead for about this long. Returns whether there was anything to do, or to draw. */
  think(budget: { expansions?: number; milliseconds?: number }): boolean {
    if (this.scout && (this.outlook?.status ?? 'searching') === 'searching') {
      this.outlook = this.scout.step(budget);
      return true;
    }
    return performance.now() - this.movedAt < 2 * GLIDE_MILLISECONDS;
  }

  /** The steps of the whole flight, if the rest of it is the planner's. */
  get bestFromHere(): number | undefined {
    if (this.state === 'landed') return this.actions.length;
    return this.outlook?.status === 'found' ? this.actions.length + this.outlook.actions.length : undefined;
  }

  /** The planner's steps as a share of the visitor's. */
  score(plan: ShipPlan): number | undefined {
    if (this.state !== 'landed' || plan.status !== 'found') return undefined;
    return this.actions.length === 0 ? 1 : plan.actions.length / this.actions.length;
  }

  advice(plan: ShipPlan): string {
    const [flown, best] = [this.actions.length, plan.actions.length];
    if (this.state === 'crashed') return 'Crashed. Go back a few steps, and brake sooner.';
    if (this.state === 'landed') {
      if (plan.status !== 'found') return `Landed in ${flown} steps.`;
      if (flown === best && plan.bound === 1) return `Landed in ${flown} steps. Nobody can do better!`;
      return `Landed in ${flown} steps. The ${plan.bound === 1 ? 'fewest is' : 'planner takes'} ${best}.`;
    }
    if (this.overspun) return 'The ship cannot spin any faster.';
    if (this.outlook?.status === 'no-path') return 'There is no way to land from here. Go back.';
    if (flown === 0)
      return `Each press flies one step${this.scene.obstacles.some(isMoving) ? ', and moves the rocks' : ''}. Stop in the goal.`;
    const { vx, vy, spin } = this.ship;
    const motion = `Velocity ${vx}, ${vy}${spin === undefined ? '' : `, spin ${spin}`}`;
    return `Step ${flown}. ${motion.replaceAll('-', '−')}.`;
  }

  pad(): Action[] {
    const steer = (label: string, turn: ShipAction['turn']): Action => ({
      label,
      disabled: this.state !== 'flying',
      perform: () => this.fly({ burn: this.engine, turn }),
    });
    const toggle = (): void => {
      this.engine = !this.engine;
    };
    return [
      { label: 'Burn', pressed: this.engine, perform: toggle },
      steer('Left', -1),
      steer('Ahead', 0),
      steer('Right', 1),
      { label: 'Back', disabled: this.actions.length === 0 && this.state !== 'crashed', perform: () => this.undo() },
    ];
  }

  key(key: string, shift: boolean): boolean {
    const turn = TURN_KEYS[key];
    if (turn) this.fly({ burn: shift, turn });
    else if (key === 'ArrowUp' || key === 'ArrowDown') this.fly({ burn: key === 'ArrowUp', turn: 0 });
    else if (key === 'Backspace') this.undo();
    else return false;
    return true;
  }

  /** Every step that was flown, the one that crashed included. */
  moves(): ShipAction[] {
    return this.state === 'crashed' ? [...this.actions, COAST] : this.actions;
  }

  /** Flies what `moves` gave, from the start. */
  replay(moves: ShipAction[]): void {
    [this.states.length, this.actions.length, this.movedAt] = [1, 0, -Infinity];
    for (const action of moves) {
      const next = this.rules.step(this.ship, action, this.actions.length);
      if (!next) break;
      this.states.push(next);
      this.actions.push(action);
    }
    this.settle();
    if (this.actions.length < moves.length) this.state = 'crashed';
  }

  keep(archive: Archive): void {
    const flown = this.moves().map(({ burn, turn }) => [Number(burn), turn]);
    const rows = archive.rows('moves', flown, 2, MOST_MOVES);
    if (!archive.isLoading) return;
    archive.require(
      rows.every(([burn, turn]) => [0, 1].includes(burn) && [-1, 0, 1].includes(turn)),
      'moves',
    );
    this.replay(rows.map(([burn, turn]) => ({ burn: burn === 1, turn: turn as ShipAction['turn'] })));
  }

  free(): void {
    this.rules.free();
    this.scout?.free();
  }

  private fly(action: ShipAction): void {
    if (this.state !== 'flying') return;
    const next = this.rules.step(this.ship, action, this.actions.length);
    if (next) {
      this.states.push(next);
      this.actions.push(action);
      this.movedAt = performance.now();
      this.settle();
    } else if (this.rules.step(this.ship, COAST, this.actions.length)) this.overspun = true;
    else this.state = 'crashed';
  }

  /** A crash is certain one step before it happens, so that step is taken back with it. */
  private undo(): void {
    if (this.actions.pop()) this.states.pop();
    this.movedAt = -Infinity;
    this.settle();
  }

  private settle(): void {
    this.state = this.rules.hasArrived(this.ship) ? 'landed' : 'flying';
    this.overspun = false;
    this.scout?.free();
    // All rocks start in the arena, so one that is far from it is gone for good.
    const obstacles = this.scene.obstacles
      .map((rock) => rockAt(rock, this.actions.length))
      .filter(({ x, y }) => Math.hypot(x, y) < 3 * SIDE);
    this.scout = new ShipPlanner(
      { ...this.scene, start: this.ship, obstacles },
      { ...this.model, maxExpanded: 200_000 },
    );
    this.outlook = undefined;
  }
}
