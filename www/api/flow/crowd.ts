import type { CrowdHandle } from '#bindings';
import * as check from '../arguments.js';
import { idList, point } from '../grid/arguments.js';
import { type Grid, gridIn } from '../grid/grid.js';
import * as limits from '../limits.js';
import { handleOf, Owned } from '../owned.js';
import { wasm } from '../runtime/index.js';
import type { Point } from '../types.js';
import { type FlowField, fieldOf } from './flow-field.js';

/** An agent is removed, or stays, or starts again from a random cell with the same id. */
export type OnArrive = 'leave' | 'gather' | 'respawn';

export interface AgentOptions {
  /** In cells a second. At 0 an agent stands still, and cannot be pushed. */
  speed?: number;
  /** In cells. */
  radius?: number;
}

export interface CrowdOptions extends AgentOptions {
  /** Whether agents keep apart. */
  separation?: boolean;
  onArrive?: OnArrive;
  seed?: number;
}

export interface Agent extends Point {
  vx: number;
  vy: number;
}

const BODY = { speed: check.number, radius: check.number };
const MANNERS = { separation: check.boolean, onArrive: /* @__PURE__ */ check.oneOf('leave', 'gather', 'respawn') };
const CHANGES = {
  field: (name: string, value: unknown) => fieldOf(value, name),
  speed: check.number,
  position: check.point,
};
const NOWHERE = /* @__PURE__ */ new Float64Array(0);
const oneAgent = /* @__PURE__ */ new Float64Array(4);

/**
 * Agents that follow fields and keep apart, and never enter a wall. Positions are in cells, where cell (x, y) spans
 * x..x+1. All the arrays of agents share one order, which a step or a removal may change.
 */
export class Crowd extends Owned {
  /** The defaults are radius 0.25, speed 3, separation on, 'leave' and seed 1. */
  constructor(grid: Grid, options: CrowdOptions = {}) {
    super(create(grid, options));
  }

  /** The agents present. */
  get count(): number {
    return core(this).count();
  }

  /** All arrivals so far. With 'gather', touching an arrived agent is arriving. */
  get arrived(): number {
    return core(this).arrived();
  }

  /** With another `onArrive`, agents that have gathered walk again. */
  configure(options: Pick<CrowdOptions, 'separation' | 'onArrive'>): void {
    const checked = check.options('options', options, MANNERS);
    core(this).configure(checked);
  }

  /** Adds agents that follow `field`: that many on random reachable cells, or one at each x, y pair. Returns their ids. */
  spawn(field: FlowField, agents: number | ArrayLike<number>, options: AgentOptions = {}): Uint32Array {
    const checked = check.options('options', options, BODY);
    const places = typeof agents === 'number' ? NOWHERE : readPlaces(agents);
    const count = typeof agents === 'number' ? agents : places.length / 2;
    const first = core(this).spawn(fieldOf(field), count, places, checked);
    const ids = new Uint32Array(count);
    for (let i = 0; i < count; i++) ids[i] = first + i;
    return ids;
  }

  /** Ids that are already gone are ignored. */
  remove(ids: ArrayLike<number>): void {
    const list = idList('ids', ids);
    core(this).remove(list);
  }

  /** Ids that are gone are ignored. A `position` must be on open ground, and the agents start there at rest. */
  change(ids: ArrayLike<number>, change: { field?: FlowField; speed?: number; position?: Point }): void {
    const list = idList('ids', ids);
    const { field, ...checked } = check.options('change', change, CHANGES);
    if (field) core(this).changeWithField(list, field, checked);
    else core(this).change(list, checked);
  }

  /** Returns the time simulated, which is less than `dt` only when the step's work limit was reached. */
  step(dt: number): number {
    return core(this).step(check.number('dt', dt));
  }

  /** The ids that have arrived since the last call, oldest first. */
  takeArrivals(): Uint32Array {
    return core(this).takeArrivals();
  }

  /** The ids of the agents whose centres are at most `radius` from `center`. */
  within(center: Point, radius: number): Uint32Array {
    const { x, y } = point('center', center);
    return core(this).within(x, y, check.number('radius', radius));
  }

  /** Null for an agent that is gone. */
  get(id: number): Agent | null {
    if (!core(this).get(check.number('id', id), oneAgent)) return null;
    return { x: oneAgent[0], y: oneAgent[1], vx: oneAgent[2], vy: oneAgent[3] };
  }

  /** As x, y pairs. */
  positions(out?: Float32Array): Float32Array {
    const pairs = check.output<Float32Array>(out, 2 * this.count, Float32Array);
    core(this).positions(pairs);
    return pairs;
  }

  /** As x, y pairs, in cells a second. */
  velocities(out?: Float32Array): Float32Array {
    const pairs = check.output<Float32Array>(out, 2 * this.count, Float32Array);
    core(this).velocities(pairs);
    return pairs;
  }

  ids(out?: Uint32Array): Uint32Array {
    const ids = check.output<Uint32Array>(out, this.count, Uint32Array);
    core(this).ids(ids);
    return ids;
  }

  radii(out?: Float32Array): Float32Array {
    const radii = check.output<Float32Array>(out, this.count, Float32Array);
    core(this).radii(radii);
    return radii;
  }

  /** The number of each agent's group, which is all that follow one field. */
  groups(out?: Uint16Array): Uint16Array {
    const groups = check.output<Uint16Array>(out, this.count, Uint16Array);
    core(this).groups(groups);
    return groups;
  }

  /** Null if nobody follows `field`. A group keeps its number while it has members; a new one takes the lowest free. */
  groupOf(field: FlowField): number | null {
    return core(this).groupOf(fieldOf(field)) ?? null;
  }
}

function core(crowd: Crowd): CrowdHandle {
  return handleOf(crowd, Crowd, 'This Crowd');
}

function create(grid: Grid, options: CrowdOptions): CrowdHandle {
  const checked = check.options('options', options, { ...BODY, ...MANNERS, seed: check.number });
  return new (wasm('flow').CrowdHandle)(gridIn(wasm('flow'), grid), checked);
}

function readPlaces(agents: unknown): Float64Array {
  const places = check.numbers('agents', agents, 2 * limits.flow.MAX_AGENTS);
  if (places.length % 2 === 1) throw check.invalid('agents', `must hold x, y pairs, not ${places.length} numbers`);
  return places;
}
