import type { Band as Binding } from '#bindings';
import * as check from '../arguments.js';
import * as limits from '../limits.js';
import { handleOf, Owned } from '../owned.js';
import { wasm } from '../runtime/index.js';
import type { Floats, Point, Point3 } from '../types.js';
import type {
  BandChange,
  BandCut,
  BandForces,
  BandOptions,
  BandSettings,
  BandStatus,
  Obstacle,
  Obstacle3,
  ObstaclePose,
} from './types.js';
import {
  type Axes,
  DEFAULT_SETTINGS,
  HAS_LIST,
  LIST_LENGTH,
  readPoint,
  wholeNumber,
  writeObstacle,
  writePolyline,
  writeScene,
  writeSettings,
} from './writer.js';

const STATUSES: BandStatus[] = ['settling', 'settled', 'no-path', 'start-blocked', 'target-blocked'];
const QUESTIONS = ['Path', 'Measures', 'Point', 'Tangent', 'Forces', 'Cuts'] as const;
/** A band is at rest within this many steps of the last change. */
const MOST_STEPS = 600;
const { MAX_COORDINATE } = limits.elastic;
/** The moves that fit in the binding's inbox. Each is 32 bytes: x, y, z and an id. */
const INBOX = 128;
const NOTHING = new Float64Array(0);

function isCoordinate(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE;
}

/** A springy path between two points that keeps clear of obstacles, however they move. */
export abstract class Band<P extends Point, O> extends Owned {
  private readonly axes: Axes;
  private binding: Binding | undefined;
  private settings: Float64Array;
  /** Every id below this names an obstacle. */
  private listed: number;
  /** Two views of the same wasm memory. They are empty at first, and again whenever that memory has grown. */
  private inbox: Float64Array = NOTHING;
  private inboxIds = new Uint32Array(0);
  private waiting = 0;

  protected constructor(axes: Axes, options: BandOptions<P, O>) {
    const settings = writeSettings(axes, check.object('options', options), DEFAULT_SETTINGS);
    const { start, target, obstacles } = options;
    const scene = writeScene(axes, {
      start: check.object('start', start),
      target: check.object('target', target),
      obstacles,
    });
    const binding = new (wasm('elastic').Band)(axes, settings, scene);
    super(binding);
    this.binding = binding;
    this.axes = axes;
    this.settings = settings;
    this.listed = scene[LIST_LENGTH];
  }

  /** In the scene as it is now, with no step needed after a change. */
  get status(): BandStatus {
    return this.step(0);
  }

  /** 0 without a path. */
  get length(): number {
    return this.ask('Measures')[0];
  }

  /** The points of the path. It changes as the shape needs. */
  get count(): number {
    return this.ask('Measures')[1];
  }

  /** How far beyond the clearance obstacles push at present. It is 0 for a taut band, and without a path. */
  get repulsionRadius(): number {
    return this.ask('Measures')[2];
  }

  /** Changes the settings that are named. One that is `undefined` goes back to its default. */
  configure(settings: BandSettings<P>): void {
    const numbers = writeSettings(this.axes, check.object('settings', settings), this.settings);
    this.core().configure(numbers);
    this.settings = numbers;
  }

  /** Changes whichever of the ends and the obstacles are given. They are copied, so later edits need another call. */
  update(change: BandChange<P, O>): void {
    const scene = writeScene(this.axes, check.object('change', change));
    this.core().update(scene);
    if (scene[HAS_LIST]) this.listed = scene[LIST_LENGTH];
  }

  /** Returns an id that this band has not used before. The obstacles of a list have ids in its order, from 0. */
  addObstacle(obstacle: O): number {
    const numbers = writeObstacle(this.axes, obstacle);
    const id = this.core().add(numbers);
    if (id === this.listed) this.listed++;
    return id;
  }

  /** Places an obstacle without sending its geometry again. The pose applies to the shape as it was given. */
  moveObstacle(id: number, pose: ObstaclePose<P>): void {
    // A call into wasm costs more than the move, so a plain shift that cannot fail waits for the next call.
    const shift = pose?.translation as Partial<Point3> | undefined;
    if (shift && pose.rotation === undefined && typeof id === 'number' && id >>> 0 === id) {
      const { x, y } = shift;
      const z = this.axes === 3 ? shift.z : 0;
      const { inbox, waiting } = this;
      if (id < this.listed && 4 * waiting < inbox.length && isCoordinate(x) && isCoordinate(y) && isCoordinate(z)) {
        inbox[4 * waiting] = x;
        inbox[4 * waiting + 1] = y;
        inbox[4 * waiting + 2] = z;
        this.inboxIds[8 * waiting + 6] = id;
        this.waiting = waiting + 1;
        return;
      }
    }
    this.moveNow(id, pose);
  }

  /** The others keep their ids. */
  removeObstacle(id: number): void {
    this.core().remove(check.number('id', id));
    this.listed = Math.min(this.listed, id);
  }

  /** Forgets the shape, so that the band starts again from a fresh route. */
  reset(): void {
    this.core().reset();
  }

  /** Takes `count` steps, or fewer if the band comes to rest or has no path. */
  step(count = 1): BandStatus {
    return STATUSES[this.core().step(Math.min(wholeNumber('count', count), MOST_STEPS))];
  }

  /** Steps until the band is at rest, which takes at most 600 steps. */
  settle(maxSteps: number = MOST_STEPS): BandStatus {
    return this.step(wholeNumber('maxSteps', maxSteps));
  }

  /** No segment enters an obstacle, after any call. Empty unless the status is 'settling' or 'settled'. */
  path(): P[] {
    return this.rows(this.ask('Path'), this.axes, (numbers, at) => this.point(numbers, at));
  }

  /** The same points, flat. Only the first `count` points of `out` are written. */
  positions<A extends Floats = Float64Array>(out?: A): A {
    const numbers = this.ask('Path');
    const array = check.floatOutput(out, numbers.length);
    array.set(numbers);
    return array;
  }

  /** At fraction `t` of the length; null without a path. A `t` beyond 0 or 1 gives that end. */
  pointAt(t: number): P | null {
    const numbers = this.ask('Point', check.number('t', t));
    return numbers.length > 0 ? this.point(numbers, 0) : null;
  }

  /** The unit direction at fraction `t` of the length; null without a path. */
  tangentAt(t: number): P | null {
    const numbers = this.ask('Tangent', check.number('t', t));
    return numbers.length > 0 ? this.point(numbers, 0) : null;
  }

  /** For each point of the path. The ends are pinned, and feel none. */
  forces(): BandForces<P>[] {
    return this.rows(this.ask('Forces'), 2 * this.axes, (numbers, at) => ({
      spring: this.point(numbers, at),
      repulsion: this.point(numbers, at + this.axes),
    }));
  }

  /** The stretches of any polyline that are inside an obstacle or within `clearance` of one, in order. */
  cuts(polyline: readonly P[], clearance = 0): BandCut<P>[] {
    const found = this.ask('Cuts', check.number('clearance', clearance), writePolyline(this.axes, polyline));
    return this.rows(found, 1 + 2 * this.axes, (numbers, at) => ({
      segment: numbers[at],
      from: this.point(numbers, at + 1),
      to: this.point(numbers, at + 1 + this.axes),
    }));
  }

  override free(): void {
    [this.binding, this.inbox] = [undefined, NOTHING];
    super.free();
  }

  /** The binding, with the waiting moves made. */
  private core(): Binding {
    // The full check of the handle would take a twentieth of a step.
    const binding = this.binding ?? handleOf<Binding>(this, Band, 'This band');
    if (this.waiting > 0) binding.shift(this.waiting);
    this.waiting = 0;
    return binding;
  }

  private moveNow(id: number, pose: ObstaclePose<P>): void {
    check.number('id', id);
    const { translation, rotation } = check.object('pose', pose);
    const { x, y, z } = readPoint(this.axes, 'pose.translation', translation);
    const turn = this.turn(rotation);
    const binding = this.core();
    binding.pose(id, x, y, z, turn[0], turn[1], turn[2], turn[3]);
    if (this.inbox.length > 0) return;
    this.inbox = new Float64Array(memory(), binding.inbox(), 4 * INBOX);
    this.inboxIds = new Uint32Array(memory(), binding.inbox(), 8 * INBOX);
  }

  private turn(rotation: unknown): ArrayLike<number> {
    if (rotation === undefined) return [0, 0, 0, 1];
    if (this.axes === 2) return [check.number('pose.rotation', rotation), 0, 0, 0];
    const parts = check.numbers('pose.rotation', rotation, 1000);
    if (parts.length !== 4) throw check.invalid('pose.rotation', 'must be a quaternion: [x, y, z, w]');
    return parts;
  }

  /** A view of wasm memory, to be read before the next call. */
  private ask(question: (typeof QUESTIONS)[number], value = 0, polyline: Float64Array = NOTHING): Float64Array {
    const binding = this.core();
    const length = binding.ask(QUESTIONS.indexOf(question), value, polyline);
    return new Float64Array(memory(), binding.answer(), length);
  }

  private rows<T>(numbers: Float64Array, width: number, read: (numbers: Float64Array, at: number) => T): T[] {
    const rows: T[] = [];
    for (let at = 0; at < numbers.length; at += width) rows.push(read(numbers, at));
    return rows;
  }

  private point(numbers: Float64Array, at: number): P {
    return (this.axes === 2 ? { x: numbers[at], y: numbers[at + 1] } : check.fromTriple(numbers, at)) as P;
  }
}

function memory(): ArrayBuffer {
  return wasm('elastic').Band.memory().buffer;
}

/** An elastic band among circles, polygons and walls. */
export class ElasticBand extends Band<Point, Obstacle> {
  /**
   * `numParticles` is a minimum. With `repulsionStrength: 0` the band pulls taut. Unbounded without `bounds`.
   * Defaults follow the scene's scale, so that metres work as well as pixels.
   */
  constructor(options: BandOptions<Point, Obstacle>) {
    super(2, options);
  }
}

/** An elastic band among spheres, boxes and triangle meshes. */
export class ElasticBand3d extends Band<Point3, Obstacle3> {
  /** The options mean what they do for an `ElasticBand`. */
  constructor(options: BandOptions<Point3, Obstacle3>) {
    super(3, options);
  }
}
