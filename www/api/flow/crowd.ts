import type { CrowdHandle } from '#bindings';
import * as check from '../arguments.js';
import { idList, point } from '../grid/arguments.js';
import { adopt, type Grid, gridIn } from '../grid/grid.js';
import * as limits from '../limits.js';
import { handleOf, isFreed, Owned } from '../owned.js';
import { wasm } from '../runtime/index.js';
import type { Point } from '../types.js';
import { type FlowField, fieldOf, objectOf } from './flow-field.js';

/** An agent is removed, or stays, or starts again from a random cell with the same id. */
export type OnArrive = 'leave' | 'gather' | 'respawn';

export interface AgentOptions {
  /** In cells a second. At 0 an agent stands still, and cannot be pushed. */
  speed?: number;
  /** In cells. */
  radius?: number;
  /** 0 to 255, for `within` and `nearest`. Default 0. */
  team?: number;
}

export interface CrowdOptions extends Omit<AgentOptions, 'team'> {
  /** Whether agents keep apart. */
  separation?: boolean;
  onArrive?: OnArrive;
  seed?: number;
  /** Bodies keep their whole radius from walls, and never squeeze through each other. Default false. */
  solid?: boolean;
  /** An agent slows to stay this many seconds behind the one ahead, as people do. 0 to 10. Default 0. */
  timeGap?: number;
}

/** What `Crowd.change` replaces. A `field`, a `velocity` or a `moveTo` is an order, and ends the last one and any hold. */
export interface AgentChange extends AgentOptions {
  /** With null, the agents stand where they are. */
  field?: FlowField | null;
  /** It must be on open ground, and the agents start there at rest. */
  position?: Point;
  /** They stand, and cannot be pushed. With false, they go on with what they were doing. */
  hold?: boolean;
  /** They try to move at this velocity until their next order, as a player's body does. Walls still stop them. */
  velocity?: Point;
  /**
   * Added to their velocity once, beyond their top speed if need be, and dies away. In the open it carries them as far as
   * it would in a fifth of a second. It does not move those that are held, or whose speed is 0.
   */
  impulse?: Point;
}

export interface Agent extends Point {
  vx: number;
  vy: number;
}

const BODY = { speed: check.number, radius: check.number };
const AGENT = { speed: check.number, radius: check.number, team: check.number };
const MANNERS = {
  separation: check.boolean,
  onArrive: /* @__PURE__ */ check.oneOf('leave', 'gather', 'respawn'),
  solid: check.boolean,
  timeGap: check.number,
};
const CHANGES = {
  field: (name: string, value: unknown) => (value === null ? null : fieldOf(value, name)),
  speed: check.number,
  radius: check.number,
  team: check.number,
  position: check.point,
  hold: check.boolean,
  velocity: check.point,
  impulse: check.point,
};
const WITHIN = { team: check.number };
const NEAREST = { team: true, count: true, within: true };
/** The answers of `nearestOne` that are not ids. After a refusal, the general call throws the error. */
const NOBODY = -1;
const REFUSED = -2;
const NOWHERE = /* @__PURE__ */ new Float64Array(0);
const oneAgent = /* @__PURE__ */ new Float64Array(4);

/** The objects that go with a crowd. */
interface Belongings {
  grid: Grid | null;
  /** Those that the crowd has made itself, and frees with itself. */
  made: WeakRef<Owned>[];
}

// A symbol, where a private field would be out of reach of a framework's proxy.
const BELONGINGS = /* @__PURE__ */ Symbol('belongings');

/**
 * Agents that follow fields or orders, keep apart, and never enter a wall. Positions are in cells, where cell (x, y) spans
 * x..x+1. All the arrays of agents share one order, which a step or a removal may change.
 */
export class Crowd extends Owned {
  /** The defaults are radius 0.25, speed 3, separation on, 'leave' and seed 1. */
  constructor(grid: Grid, options: CrowdOptions = {}) {
    super(create(grid, options));
    const value: Belongings = { grid: grid instanceof Owned ? grid : null, made: [] };
    Object.defineProperty(this, BELONGINGS, { value, writable: true });
  }

  /** A new crowd, with a `grid` and `fields()` of its own, which are freed with it. */
  static fromSnapshot(snapshot: Uint8Array): Crowd {
    const bytes = check.snapshot(snapshot);
    return new Crowd(wasm('flow').CrowdHandle.fromSnapshot(bytes) as never);
  }

  /** The grid that it was given. If that has been freed, a new object for the same grid, which is freed with the crowd. */
  get grid(): Grid {
    const [binding, own] = [core(this), belongings(this)];
    if (!own.grid || isFreed(own.grid)) {
      own.grid = adopt(binding.grid());
      keep(this, own.grid);
    }
    return own.grid;
  }

  /**
   * The fields that it follows, by group number, with null for a number that is not in use. A field that has been freed,
   * or that a snapshot has brought, gets a new object, which is freed with the crowd.
   */
  fields(): (FlowField | null)[] {
    return Array.from({ length: core(this).groupCount() }, (_, group) => {
      const binding = core(this).field(group);
      return binding ? objectOf(binding, (field) => keep(this, field)) : null;
    });
  }

  /** All that decides what happens next, with the grid and the fields that it follows. */
  snapshot(): Uint8Array {
    return core(this).snapshot();
  }

  /**
   * Rewinds the crowd, and its grid and fields in place. Whatever else uses those takes the change as an edit. The
   * snapshot's grid must be of the same size.
   */
  restore(snapshot: Uint8Array): void {
    const bytes = check.snapshot(snapshot);
    core(this).restore(bytes);
  }

  /** Also frees the objects that it has made for `grid` and `fields()`. */
  override free(): void {
    super.free();
    for (const made of belongings(this).made.splice(0)) made.deref()?.free();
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
  configure(options: Pick<CrowdOptions, 'separation' | 'onArrive' | 'solid' | 'timeGap'>): void {
    const checked = check.options('options', options, MANNERS);
    core(this).configure(checked);
  }

  /**
   * Adds agents that follow `field`: that many on random reachable cells, or one at each x, y pair. Returns their ids.
   * An agent without a field stands until it is told otherwise, and steps aside for others.
   */
  spawn(field: FlowField | null, agents: number | ArrayLike<number>, options: AgentOptions = {}): Uint32Array {
    const checked = check.options('options', options, AGENT);
    const places = typeof agents === 'number' ? NOWHERE : readPlaces('agents', agents);
    const count = typeof agents === 'number' ? agents : places.length / 2;
    const first =
      field === null
        ? core(this).spawnStanding(count, places, checked)
        : core(this).spawn(fieldOf(field), count, places, checked);
    const ids = new Uint32Array(count);
    for (let i = 0; i < count; i++) ids[i] = first + i;
    return ids;
  }

  /** Ids that are already gone are ignored. */
  remove(ids: ArrayLike<number>): void {
    const list = idList('ids', ids);
    core(this).remove(list);
  }

  /**
   * Sends agents to one point, round which they gather, or each to its own x, y pair. Where that is out of reach, they go
   * as near as they can. They stop there whatever `onArrive` is, and `takeArrivals` reports each once.
   */
  moveTo(ids: ArrayLike<number>, to: Point | ArrayLike<number>): void {
    const list = idList('ids', ids);
    if (typeof to === 'object' && to !== null && 'length' in to && !('x' in to)) {
      const places = readPlaces('to', to);
      core(this).moveEachTo(list, places);
    } else {
      const { x, y } = check.point('to', to);
      core(this).moveTo(list, x, y);
    }
  }

  /** Ids that are gone are ignored. */
  change(ids: ArrayLike<number>, change: AgentChange): void {
    const list = idList('ids', ids);
    const { field, ...checked } = check.options('change', change, CHANGES);
    if (field) core(this).changeWithField(list, field, checked);
    else core(this).change(list, { ...checked, dropsField: field === null });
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
  within(center: Point, radius: number, options: { team?: number } = {}): Uint32Array {
    const { x, y } = point('center', center);
    const { team } = check.options('options', options, WITHIN);
    return core(this).within(x, y, check.number('radius', radius), team);
  }

  /** The ids of the `count` agents, 1 by default, whose centres are nearest to `center`. The nearest comes first. */
  nearest(center: Point, options: { team?: number; count?: number; within?: number } = {}): Uint32Array {
    const { x, y } = point('center', center);
    const { team, count = 1, within } = check.object('options', options);
    check.warnOfUnknown('options', options, NEAREST);
    check.optional('team', team, check.number);
    check.optional('within', within, check.number);
    if (check.number('count', count) === 1) {
      const id = core(this).nearestOne(x, y, team, within);
      if (id === NOBODY) return new Uint32Array(0);
      if (id !== REFUSED) {
        const ids = new Uint32Array(1);
        ids[0] = id;
        return ids;
      }
    }
    return core(this).nearest(x, y, team, count, within);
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

  teams(out?: Uint8Array): Uint8Array {
    const teams = check.output<Uint8Array>(out, this.count, Uint8Array);
    core(this).teams(teams);
    return teams;
  }

  /** The number of each agent's group, which is all that follow one field. It is 65,535 for an agent without one. */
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

function belongings(crowd: Crowd): Belongings {
  return (crowd as Crowd & { [BELONGINGS]: Belongings })[BELONGINGS];
}

function keep(crowd: Crowd, made: Owned): void {
  const own = belongings(crowd);
  const isInUse = (owned?: Owned): boolean => owned !== undefined && !isFreed(owned);
  // The list is tidied only each time that it has doubled, since a crowd may follow thousands of fields.
  if (Number.isInteger(Math.log2(own.made.length))) own.made = own.made.filter((other) => isInUse(other.deref()));
  own.made.push(new WeakRef(made));
}

/** A finished binding goes in the place of the grid. */
function create(grid: Grid | CrowdHandle, options: CrowdOptions): CrowdHandle {
  const { CrowdHandle } = wasm('flow');
  if (grid instanceof CrowdHandle) return grid;
  const checked = check.options('options', options, { ...BODY, ...MANNERS, seed: check.number });
  return new CrowdHandle(gridIn(wasm('flow'), grid), checked);
}

function readPlaces(name: string, pairs: unknown): Float64Array {
  const places = check.numbers(name, pairs, 2 * limits.flow.MAX_AGENTS);
  if (places.length % 2 === 1) throw check.invalid(name, `must hold x, y pairs, not ${places.length} numbers`);
  return places;
}
