import type { Traveller as Binding, TravellerSettings as Given } from '#bindings';
import * as check from '../arguments.js';
import { handleOf, Owned } from '../owned.js';
import { wasm } from '../runtime/index.js';
import type { Point } from '../types.js';
import { Band } from './band.js';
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

/**
 * Carries the start of a band toward its target, and keeps out of the way of moving obstacles. It reads their
 * velocities from how they were moved since its last step.
 */
export class Traveller<P extends Point = Point> extends Owned {
  readonly band: Band<P, unknown>;
  private options: Given;

  /** It begins at the band's start. Each traveller needs a band of its own, which `free` leaves alone. */
  constructor(band: Band<P, unknown>, options: TravellerOptions<P>) {
    handleOf(band, Band, 'band');
    const given = merged(band.axes, {}, options);
    super(new (wasm('elastic').Traveller)(Band.bindingOf(band), given));
    this.band = band;
    this.options = given;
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
    const given = merged(this.band.axes, this.options, options);
    this.core().configure(given);
    this.options = given;
  }

  /** Moves by one step, and steps the band too. Call it once in each frame, after moving the obstacles. */
  step(): TravellerStatus {
    return this.core().step(Band.bindingOf(this.band));
  }

  private core(): Binding {
    return handleOf(this, Traveller, 'This traveller');
  }
}
