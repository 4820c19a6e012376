// The two classes of band, and the making of them.

import type { Band as Binding } from '#bindings';
import * as check from '../arguments.js';
import { wasm } from '../runtime/index.js';
import type { Point, Point3 } from '../types.js';
import { Band, open, settingChecks } from './band.js';
import type { BandOptions, BandTrace, Obstacle, Obstacle3, Obstacle3Input } from './types.js';
import { type Axes, pointAt, rows, writeObstacles, writePoint } from './writer.js';

/** A binding that the next constructor call takes over, in place of its options. */
let adopted: Binding | undefined;

function create(axes: Axes, options: BandOptions<Point, unknown>): Binding {
  const binding = adopted;
  adopted = undefined;
  if (binding) return binding;
  const { start, target, obstacles, ...settings } = check.options('options', options, {
    start: (name, value) => writePoint(axes, name, value),
    target: (name, value) => writePoint(axes, name, value),
    obstacles: (_, value) => value as readonly unknown[],
    ...settingChecks(axes),
  });
  const ends = Float64Array.of(
    ...check.object('start', start as Float64Array),
    ...check.object('target', target as Float64Array),
  );
  const records = writeObstacles(axes, obstacles === undefined ? [] : obstacles);
  return new (wasm('elastic').Band)(axes, ends, records, settings);
}

/** @internal The band of the right class around a binding. */
export function adopt(binding: Binding): ElasticBand | ElasticBand3d {
  const Class = binding.axes() === 2 ? ElasticBand : ElasticBand3d;
  adopted = binding;
  return new Class(undefined as never);
}

/** An elastic band among circles, polygons and walls. */
export class ElasticBand extends Band<Point, Obstacle> {
  /**
   * `numParticles` is a minimum. With `repulsionStrength: 0` the band pulls taut. Unbounded without `bounds`.
   * Defaults follow the scene's scale, so that metres work as well as pixels.
   */
  constructor(options: BandOptions<Point, Obstacle>) {
    super(2, create(2, options));
  }

  /** A new, independent band. */
  static fromSnapshot(snapshot: Uint8Array): ElasticBand {
    return adopt(open(2, snapshot)) as ElasticBand;
  }
}

/** An elastic band among spheres, boxes and triangle meshes. */
export class ElasticBand3d extends Band<Point3, Obstacle3> {
  /** The options mean what they do for an `ElasticBand`. */
  constructor(options: BandOptions<Point3, Obstacle3>);
  constructor(options: BandOptions<Point3, Obstacle3Input>);
  constructor(options: BandOptions<Point3, Obstacle3Input>) {
    super(3, create(3, options));
  }

  /** A new, independent band. */
  static fromSnapshot(snapshot: Uint8Array): ElasticBand3d {
    return adopt(open(3, snapshot)) as ElasticBand3d;
  }

  /**
   * Searches once between the ends, with this many cells along the scene's longest side, and tells what it looked at.
   * The band's own search tries the four in turn. The band is left as it is.
   */
  traceSearch(resolution: 16 | 32 | 64 | 128 = 16): BandTrace {
    const numbers = Band.bindingOf(this).traceSearch(check.number('resolution', resolution));
    const end = 1 + 3 * numbers[0];
    return {
      route: rows(numbers.subarray(1, end), 3, (numbers, at) => pointAt(3, numbers, at)),
      cubes: rows(numbers.subarray(end), 7, (numbers, at) => ({
        min: pointAt(3, numbers, at),
        max: pointAt(3, numbers, at + 3),
        isExpanded: numbers[at + 6] === 1,
      })),
    };
  }
}
