import type { Band as Binding } from '#bindings';
import * as check from '../arguments.js';
import * as limits from '../limits.js';
import { handleOf, Owned, replaceHandle } from '../owned.js';
import { wasm } from '../runtime/index.js';
import type { Floats, Point, Point3 } from '../types.js';
import { readQuaternion } from './mesh.js';
import { translationOf } from './pose.js';
import type {
  BandChange,
  BandCut,
  BandForces,
  BandSettings,
  BandStatus,
  Obstacle3Input,
  ObstacleHit,
  ObstaclePose,
  QuaternionPose,
} from './types.js';
import {
  type Axes,
  pointAt,
  readPoint,
  rows,
  writeObstacle,
  writeObstacles,
  writePoint,
  writePolyline,
} from './writer.js';

const { MAX_COORDINATE } = limits.elastic;
/** The translations that may wait for the next call into wasm. */
const MOST_WAITING = 1024;
const NO_MOVES = /* @__PURE__ */ new Float64Array(0);
const NO_TURN = [0, 0, 0, 1];
const CHANGES = { start: true, target: true, obstacles: true };

function isCoordinate(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE;
}

/** @internal */
export function settingChecks(axes: Axes) {
  return {
    numParticles: check.number,
    stiffness: check.number,
    damping: check.number,
    repulsionRadius: check.number,
    repulsionStrength: check.number,
    clearance: check.number,
    bounds(name: string, value: unknown): { min: Point3; max: Point3 } {
      const { min, max } = check.object(name, value) as Record<string, unknown>;
      return { min: readPoint(axes, `${name}.min`, min), max: readPoint(axes, `${name}.max`, max) };
    },
  };
}

/** @internal */
export function open(axes: Axes, snapshot: Uint8Array): Binding {
  return wasm('elastic').Band.fromSnapshot(axes, check.snapshot(snapshot));
}

/** A springy path between two points that keeps clear of obstacles, however they move. */
export abstract class Band<P extends Point, O> extends Owned {
  /** @internal */
  readonly axes: Axes;
  private binding: Binding | undefined;
  /** Every id below this names an obstacle. */
  private listed: number;
  /** An id and the coordinates of each translation that waits, in the first `waiting` numbers. */
  private moves: Float64Array = NO_MOVES;
  private waiting = 0;
  /** The part of `moves` that was sent last. Most frames send as much as the one before. */
  private sent: Float64Array = NO_MOVES;

  /** @internal */
  protected constructor(axes: Axes, binding: Binding) {
    super(binding);
    this.binding = binding;
    this.axes = axes;
    this.listed = binding.firstGap();
  }

  /** In the scene as it is now, with no step needed after a change. */
  get status(): BandStatus {
    return this.core().status();
  }

  /** With 'no-path': the search ran out of budget or resolution, so a way may exist all the same. */
  get gaveUp(): boolean {
    return this.core().gaveUp();
  }

  /** Where the path begins. `update` changes it. */
  get start(): P {
    return pointAt(this.axes, this.core().start());
  }

  /** Where the path ends. `update` changes it. */
  get target(): P {
    return pointAt(this.axes, this.core().target());
  }

  /** 0 without a path. */
  get length(): number {
    return this.core().length();
  }

  /** The points of the path. It changes as the shape needs. */
  get count(): number {
    return this.core().count();
  }

  /** How far beyond the clearance obstacles push at present. It is 0 for a taut band, and without a path. */
  get repulsionRadius(): number {
    return this.core().repulsionRadius();
  }

  /** Changes the settings that are named. One that is `undefined` goes back to its default. */
  configure(settings: BandSettings<P>): void {
    const given = check.options('settings', settings, settingChecks(this.axes));
    const kept = Object.entries(this.core().settings()).filter(([name]) => !(name in settings));
    this.core().configure({ ...Object.fromEntries(kept), ...given });
  }

  /** Changes whichever of the ends and the obstacles are given. They are copied, so later edits need another call. */
  update(change: BandChange<P, O>): void;
  update(change: BandChange<P, P extends Point3 ? Obstacle3Input : O>): void;
  update(change: BandChange<P, unknown>): void {
    const { start, target, obstacles } = check.object('change', change);
    check.warnOfUnknown('change', change, CHANGES);
    const from = start === undefined ? undefined : writePoint(this.axes, 'start', start);
    const to = target === undefined ? undefined : writePoint(this.axes, 'target', target);
    const records = obstacles === undefined ? undefined : writeObstacles(this.axes, obstacles);
    this.core().update(from, to, records);
    if (obstacles !== undefined) this.listed = obstacles.length;
  }

  /** Returns an id that this band has not used before. The obstacles of a list have ids in its order, from 0. */
  addObstacle(obstacle: O): number;
  addObstacle(obstacle: P extends Point3 ? Obstacle3Input : O): number;
  addObstacle(obstacle: unknown): number {
    const record = writeObstacle(this.axes, obstacle);
    const id = this.core().addObstacle(record);
    if (id === this.listed) this.listed++;
    return id;
  }

  /** Places an obstacle without sending its geometry again. The pose applies to the shape as it was given. */
  moveObstacle(id: number, pose: ObstaclePose<P>): void;
  moveObstacle(id: number, pose: P extends Point3 ? QuaternionPose : never): void;
  /** With only a `rotation`, the translation is zero. */
  moveObstacle(
    id: number,
    pose: { translation?: undefined; rotation: number | [number, number, number, number] },
  ): void;
  moveObstacle(id: number, pose: { translation?: unknown; rotation?: unknown }): void {
    // A call into wasm costs more than the move, so a translation that cannot fail waits for the next call.
    const shift = pose?.translation as Partial<Point3> | undefined;
    if (shift && pose.rotation === undefined && typeof id === 'number' && id >>> 0 === id) {
      const { x, y } = shift;
      const { axes, moves, waiting } = this;
      const z = axes === 3 ? shift.z : 0;
      if (id < this.listed && waiting < moves.length && isCoordinate(x) && isCoordinate(y) && isCoordinate(z)) {
        moves[waiting] = id;
        moves[waiting + 1] = x;
        moves[waiting + 2] = y;
        if (axes === 3) moves[waiting + 3] = z;
        this.waiting = waiting + 1 + axes;
        return;
      }
    }
    this.moveNow(id, pose);
  }

  /** The others keep their ids. */
  removeObstacle(id: number): void {
    this.core().removeObstacle(check.number('id', id));
    this.listed = Math.min(this.listed, id);
  }

  /** Forgets the shape, so that the band starts again from a fresh route. */
  reset(): void {
    this.core().reset();
  }

  /** Takes `count` steps, or fewer if the band comes to rest or has no path. */
  step(count = 1): BandStatus {
    return this.core().step(check.number('count', count));
  }

  /** Steps until the band is at rest, which takes at most 600 steps. */
  settle(maxSteps?: number): BandStatus {
    return this.core().settle(check.optional('maxSteps', maxSteps, check.number));
  }

  /** No segment enters an obstacle, after any call. Empty unless the status is 'settling' or 'settled'. */
  path(): P[] {
    return rows(this.positions(), this.axes, (numbers, at) => pointAt(this.axes, numbers, at));
  }

  /** The same points, flat. Only the first `count` points of `out` are written. */
  positions<A extends Floats = Float64Array>(out?: A): A {
    const array = check.floatOutput(out, this.axes * this.count);
    this.core().positions(array);
    return array;
  }

  /** At fraction `t` of the length; null without a path. A `t` beyond 0 or 1 gives that end. */
  pointAt(t: number): P | null {
    const numbers = this.core().pointAt(check.number('t', t));
    return numbers ? pointAt(this.axes, numbers) : null;
  }

  /** The unit direction at fraction `t` of the length, which turns smoothly at corners; null without a path. */
  tangentAt(t: number): P | null {
    const numbers = this.core().tangentAt(check.number('t', t));
    return numbers ? pointAt(this.axes, numbers) : null;
  }

  /** For each point of the path. The ends are pinned, and feel none. */
  forces(): BandForces<P>[] {
    const { axes } = this;
    return rows(this.core().forces(), 2 * axes, (numbers, at) => ({
      spring: pointAt(axes, numbers, at),
      repulsion: pointAt(axes, numbers, at + axes),
    }));
  }

  /** The stretches of any polyline that are inside an obstacle or within `clearance` of one, in order. */
  cuts(polyline: readonly P[], clearance = 0): BandCut<P>[] {
    const { axes } = this;
    const found = this.core().cuts(writePolyline(axes, polyline), check.number('clearance', clearance));
    return rows(found, 1 + 2 * axes, (numbers, at) => ({
      segment: numbers[at],
      from: pointAt(axes, numbers, at + 1),
      to: pointAt(axes, numbers, at + 1 + axes),
    }));
  }

  /** The obstacles that are at most `distance` from a point, nearest first. With 0, those that it is in. */
  obstaclesNear(point: P, distance = 0): ObstacleHit[] {
    const at = writePoint(this.axes, 'point', point);
    return rows(this.core().obstaclesNear(at, check.number('distance', distance)), 2, hitAt);
  }

  /** The first obstacle that a ray meets, or null. */
  raycast(origin: P, direction: P): ObstacleHit | null {
    const [from, along] = [writePoint(this.axes, 'origin', origin), writePoint(this.axes, 'direction', direction)];
    return rows(this.core().raycast(from, along), 2, hitAt)[0] ?? null;
  }

  /** All that decides what happens next: the obstacles and their ids, the motion, and any unfinished search. */
  snapshot(): Uint8Array {
    return this.core().snapshot();
  }

  /** Rewinds this band. The steps that follow give the same bits as they did. A traveller has its own `restore`. */
  restore(snapshot: Uint8Array): void {
    this.core();
    Band.rebind(this, open(this.axes, snapshot));
  }

  override free(): void {
    [this.binding, this.moves, this.sent] = [undefined, NO_MOVES, NO_MOVES];
    super.free();
  }

  /** @internal */
  static bindingOf(band: Band<Point, unknown>): Binding {
    return band.core();
  }

  /** @internal Puts another binding of the same dimension behind `band`. */
  static rebind(band: Band<Point, unknown>, binding: Binding): void {
    replaceHandle(band, binding);
    [band.binding, band.listed, band.waiting] = [binding, binding.firstGap(), 0];
  }

  /** The binding, with the waiting moves made. */
  private core(): Binding {
    // The full check of the handle would take a twentieth of a step.
    const binding = this.binding ?? handleOf<Binding>(this, Band, 'This band');
    const { waiting } = this;
    if (waiting > 0) {
      this.waiting = 0;
      if (this.sent.length !== waiting) this.sent = this.moves.subarray(0, waiting);
      binding.shiftObstacles(this.sent);
    }
    return binding;
  }

  private moveNow(id: number, pose: { translation?: unknown; rotation?: unknown }): void {
    check.number('id', id);
    const { rotation } = check.object('pose', pose);
    const { x, y, z } = readPoint(this.axes, 'pose.translation', translationOf(pose));
    const turn = this.turn(rotation);
    this.core().moveObstacle(id, x, y, z, turn[0], turn[1], turn[2], turn[3]);
    const room = (1 + this.axes) * Math.min(this.listed, MOST_WAITING);
    if (rotation === undefined && this.moves.length < room)
      [this.moves, this.sent] = [new Float64Array(2 * room), NO_MOVES];
  }

  private turn(rotation: unknown): ArrayLike<number> {
    if (rotation === undefined) return NO_TURN;
    return this.axes === 2
      ? [check.number('pose.rotation', rotation), 0, 0, 0]
      : readQuaternion('pose.rotation', rotation);
  }
}

function hitAt(numbers: Float64Array, at: number): ObstacleHit {
  return { id: numbers[at], distance: numbers[at + 1] };
}
