import type { Spheres } from '#bindings';
import * as check from '../arguments.js';
import * as limits from '../limits.js';
import { handleOf, Owned } from '../owned.js';
import { wasm } from '../runtime/index.js';
import type { Floats, Point3 } from '../types.js';
import {
  readContainer,
  readPhysics,
  type SphereContainer,
  type SphereOptions,
  type SpherePhysics,
  writeContainer,
  writePhysics,
} from './options.js';

export interface PresetOptions {
  /** All the spheres. Large counts get smaller spheres. */
  count?: number;
  /** Default 1. */
  seed?: number;
}

export interface Sphere {
  position: Point3;
  velocity: Point3;
  radius: number;
  mass: number;
  kind: number;
}

export interface SphereContact {
  a: number;
  /** Null for a wall. */
  b: number | null;
  /** The size of the momentum that passed between them. */
  impulse: number;
}

const LAYOUTS = ['random', 'fibonacci', 'platonic', 'best'] as const;
const MEASURES = { count: 0, kineticEnergy: 1, potentialEnergy: 2, collisionCount: 3, maxOverlap: 4 };
/** Where each begins in the binding's row for a sphere, and how many numbers it has. */
const FIELDS = { positions: [0, 3], velocities: [3, 3], radii: [6, 1], masses: [7, 1], ids: [8, 1] } as const;

/**
 * Spheres in a container. They never leave it, and never overlap by more than 1% of a radius; without forces
 * or inelastic contacts, by no more than 1e-6.
 */
export class SphereWorld extends Owned {
  constructor(options: SphereOptions) {
    // The presets pass a finished binding.
    super(options instanceof wasm('spheres').Spheres ? options : create(options));
  }

  /** Elastic spheres of mixed sizes in a cube; 28 by default. */
  static collisions(options: PresetOptions = {}): SphereWorld {
    return preset('collisions', 28, options);
  }

  /** A large sphere, of id 0, attracts small ones that repel each other and do not bounce; 23 in all by default. */
  static attraction(options: PresetOptions = {}): SphereWorld {
    return preset('attraction', 23, options);
  }

  /** Small spheres on circular orbits round a fixed one, of id 0; 23 in all by default. */
  static orbits(options: PresetOptions = {}): SphereWorld {
    return preset('orbits', 23, options);
  }

  /**
   * Equal charges in a sphere, with enough drag to settle; 6 by default. 'platonic' needs a count of 4, 6, 8, 12
   * or 20, and 'best' runs `solveThomson`.
   */
  static repulsion(
    options: PresetOptions & { layout?: 'random' | 'fibonacci' | 'platonic' | 'best' } = {},
  ): SphereWorld {
    const { layout = 'random' } = check.object('options', options);
    return preset('repulsion', 6, options, check.choice('layout', layout, LAYOUTS));
  }

  /** Returns the time simulated, which is less than `dt` only when the step's work limit was reached. */
  step(dt: number): number {
    return core(this).step(check.number('dt', dt));
  }

  /** What is left out stays as it is. */
  configure(options: SpherePhysics & { recordContacts?: boolean }): void {
    const world = core(this);
    const record = check.optional('recordContacts', check.object('options', options).recordContacts, check.boolean);
    world.configure(writePhysics(options, world.physics()));
    if (record !== undefined) world.recordContacts(record);
  }

  /** Returns the new id. Spheres in the way are pushed aside. The first spheres have ids from 0, in the order given. */
  add(sphere: { position: Point3; velocity?: Point3; radius: number; mass?: number; kind?: number }): number {
    const world = core(this);
    const { position, velocity, radius, mass, kind = 0 } = check.object('sphere', sphere);
    return world.add(
      check.triple('position', position),
      check.number('radius', radius),
      check.optional('velocity', velocity, check.triple),
      check.optional('mass', mass, check.number),
      check.number('kind', kind),
    );
  }

  remove(id: number): void {
    core(this).remove(check.number('id', id));
  }

  /** Spheres in the way of a new position are pushed aside. A fixed sphere can be moved, but takes no velocity. */
  change(id: number, change: { position?: Point3; velocity?: Point3; impulse?: Point3 }): void {
    const world = core(this);
    const { position, velocity, impulse } = check.object('change', change);
    world.change(
      check.number('id', id),
      check.optional('position', position, check.triple),
      check.optional('velocity', velocity, check.triple),
      check.optional('impulse', impulse, check.triple),
    );
  }

  /** Null when there is no such sphere. */
  get(id: number): Sphere | null {
    const flat = core(this).get(check.number('id', id));
    if (!flat) return null;
    const [radius, mass, kind] = flat.subarray(6);
    return { position: check.fromTriple(flat), velocity: check.fromTriple(flat, 3), radius, mass, kind };
  }

  /** The impacts since the last call, while `recordContacts` is on. A lasting contact is reported when it lands. */
  takeContacts(): SphereContact[] {
    const flat = core(this).takeContacts();
    const contacts: SphereContact[] = [];
    for (let i = 0; i < flat.length; i += 3) {
      contacts.push({ a: flat[i], b: flat[i + 1] < 0 ? null : flat[i + 1], impulse: flat[i + 2] });
    }
    return contacts;
  }

  get container(): SphereContainer {
    return readContainer(core(this).container());
  }

  /** A copy of the laws in force. */
  get physics(): Required<SpherePhysics> {
    return readPhysics(core(this).physics());
  }

  get count(): number {
    return core(this).measure(MEASURES.count);
  }

  get kineticEnergy(): number {
    return core(this).measure(MEASURES.kineticEnergy);
  }

  /** The sum of coupling / d over pairs, and of −mass × gravity · position. */
  get potentialEnergy(): number {
    return core(this).measure(MEASURES.potentialEnergy);
  }

  get momentum(): Point3 {
    return check.fromTriple(core(this).momentum());
  }

  /** The impacts between spheres so far. */
  get collisionCount(): number {
    return core(this).measure(MEASURES.collisionCount);
  }

  /** The deepest overlap, in radii of the smaller sphere. */
  get maxOverlap(): number {
    return core(this).measure(MEASURES.maxOverlap);
  }

  /** x, y, z triples, in order of id. Pass `out` to reuse an array; it may be longer than needed. */
  positions<A extends Floats = Float64Array>(out?: A): A {
    return read(this, 'positions', out);
  }

  velocities<A extends Floats = Float64Array>(out?: A): A {
    return read(this, 'velocities', out);
  }

  radii<A extends Floats = Float64Array>(out?: A): A {
    return read(this, 'radii', out);
  }

  masses<A extends Floats = Float64Array>(out?: A): A {
    return read(this, 'masses', out);
  }

  ids(out?: Uint32Array): Uint32Array {
    const ids = check.output<Uint32Array>(out, this.count, Uint32Array);
    core(this).read(...FIELDS.ids, ids);
    return ids;
  }
}

function core(world: SphereWorld): Spheres {
  return handleOf(world, SphereWorld, 'This SphereWorld');
}

function read<A extends Floats>(world: SphereWorld, field: keyof typeof FIELDS, out: A | undefined): A {
  const [first, each] = FIELDS[field];
  const array = check.floatOutput(out, each * world.count);
  core(world).read(first, each, array);
  return array;
}

function create(options: SphereOptions): Spheres {
  const { Spheres } = wasm('spheres');
  const { container, positions, velocities, radii, masses, kinds, recordContacts } = check.object('options', options);
  const ones = (name: string, value: unknown): Float64Array => check.numbers(name, value, limits.spheres.MAX_SPHERES);
  const triples = (name: string, value: unknown): Float64Array =>
    check.numbers(name, value, 3 * limits.spheres.MAX_SPHERES);
  const record = check.optional('recordContacts', recordContacts, check.boolean);
  const sizes = ones('radii', radii);
  const world = new Spheres(
    writeContainer(container),
    writePhysics(options, Spheres.defaultPhysics()),
    triples('positions', positions),
    sizes,
    check.optional('velocities', velocities, triples),
    check.optional('masses', masses, ones),
    check.optional('kinds', kinds, ones),
  );
  world.recordContacts(record ?? false);
  return world;
}

function preset(name: string, usualCount: number, options: PresetOptions, layout = 0): SphereWorld {
  const { count = usualCount, seed = 1 } = check.object('options', options);
  const world = wasm('spheres').Spheres.preset(name, check.number('count', count), check.number('seed', seed), layout);
  return new SphereWorld(world as unknown as SphereOptions);
}
