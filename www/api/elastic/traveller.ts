import type { Band as BandBinding, Traveller as Binding, TravellerSettings as Given } from '#bindings';
import * as check from '../arguments.js';
import { handleOf, Owned, replaceHandle } from '../owned.js';
import { wasm } from '../runtime/index.js';
import type { Point } from '../types.js';
import { Band } from './band.js';
import { adopt } from './dimensions.js';
import { type Axes, pointAt, readPoint } from './writer.js';

/** Time is counted in steps, and the traveller's radius is its band's `clearance`. */
export interface TravellerOptions<P> {
  /** How far it goes in a step when nothing is in the way. */
  speed: number;
  /** How far it may go in a step to get past an obstacle or out of its way. The default is `speed`. */
  topSpeed?: number;
  /** The most that its heading turns in a step, in radians. Default 0.1. */
  turnRate?: number;
  /** In 3D, the axis about which it turns to face about. The default is the one that is most across its heading. */
  up?: P;
}

/**
 * What it did in its last step: it followed the band at its speed, or at its top speed; slowed or stood; left the band to
 * step aside or back off; was at the target; or made its way out of an obstacle that had come within its radius.
 */
export type TravellerStatus = 'moving' | 'hurrying' | 'waiting' | 'evading' | 'arrived' | 'touched';

/** `earlier` with the options that are named. One that is `undefined` goes back to its default. */
function merged(axes: Axes, earlier: Partial<Given>, options: object): Given {
  const given = check.options('options', options, {
    speed: check.number,
    topSpeed: check.number,
    turnRate: check.number,
    up: (name, value) => readPoint(axes, name, value),
  });
  const all = { ...Object.fromEntries(Object.entries(earlier).filter(([name]) => !(name in options))), ...given };
  return { ...all, speed: check.number('speed', all.speed) };
}

/** A binding that the next constructor call takes over, in place of its options. */
let adopted: Binding | undefined;

function open(snapshot: Uint8Array, axes?: Axes): [Binding, BandBinding] {
  const both = new (wasm('elastic').TravellerOnBand)(check.snapshot(snapshot), axes);
  const parts: [Binding, BandBinding] = [both.takeTraveller(), both.takeBand()];
  both.free();
  return parts;
}

/**
 * Carries the start of a band toward its target, and keeps out of the way of moving obstacles. It reads their
 * velocities from how they were moved since its last step.
 */
export class Traveller<P extends Point = Point> extends Owned {
  readonly band: Band<P, unknown>;

  /** It begins at the band's start. Each traveller needs a band of its own, which `free` leaves alone. */
  constructor(band: Band<P, unknown>, options: TravellerOptions<P>) {
    handleOf(band, Band, 'band');
    const given = adopted ? undefined : merged(band.axes, {}, options);
    super(adopted ?? new (wasm('elastic').Traveller)(Band.bindingOf(band), given as Given));
    adopted = undefined;
    this.band = band;
  }

  /** A new, independent traveller, on a new `band` of the dimension that was saved. Free both. */
  static fromSnapshot<P extends Point = Point>(snapshot: Uint8Array): Traveller<P> {
    const [binding, bandBinding] = open(snapshot);
    const band = adopt(bandBinding) as Band<Point, unknown> as Band<P, unknown>;
    adopted = binding;
    return new Traveller(band, undefined as never);
  }

  get status(): TravellerStatus {
    return this.core().status();
  }

  /** The start of its band. To put it elsewhere, call `band.update({ start })`. */
  get position(): P {
    this.core();
    return this.band.start;
  }

  /** How far it moved in its last step. */
  get velocity(): P {
    return pointAt(this.band.axes, this.core().velocity());
  }

  /** The unit vector that it faces. That turns smoothly toward the band ahead, even while it backs off. */
  get heading(): P {
    return pointAt(this.band.axes, this.core().heading());
  }

  /** Changes the options that are named. One that is `undefined` goes back to its default. */
  configure(options: Partial<TravellerOptions<P>>): void {
    const given = merged(this.band.axes, this.core().settings(), options);
    this.core().configure(given);
  }

  /** Moves by one step, and steps the band too. Call it once in each frame, after moving the obstacles. */
  step(): TravellerStatus {
    return this.core().step(Band.bindingOf(this.band));
  }

  /** All that decides what happens next, with the whole of its band. */
  snapshot(): Uint8Array {
    return this.core().snapshot(Band.bindingOf(this.band));
  }

  /** Rewinds this traveller, and its band with it. The steps that follow give the same bits as they did. */
  restore(snapshot: Uint8Array): void {
    this.core();
    Band.bindingOf(this.band);
    const [binding, bandBinding] = open(snapshot, this.band.axes);
    replaceHandle(this, binding);
    Band.rebind(this.band, bandBinding);
  }

  private core(): Binding {
    return handleOf(this, Traveller, 'This traveller');
  }
}
