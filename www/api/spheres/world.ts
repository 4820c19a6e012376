import type { SpherePreset, Spheres } from '#bindings';
import * as check from '../arguments.js';
import type { MeshGeometry, ObstaclePose, QuaternionPose } from '../elastic/types.js';
import { handleOf, Owned } from '../owned.js';
import { wasm } from '../runtime/index.js';
import type { Floats, Point3 } from '../types.js';
import {
  container,
  LAWS,
  oneEach,
  point3,
  type SphereContainer,
  type SphereOptions,
  type SpherePhysics,
  threeEach,
} from './options.js';
import { addShape, type RayHit, readPose, type Scenery } from './scenery.js';

/** Spheres that the tree treats as one, or a single sphere. */
export interface ForceSource {
  center: Point3;
  /** None of their centres is further than this from `center`. It is 0 for a single sphere. */
  radius: number;
  count: number;
}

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
  /** Null for a wall or scenery. */
  b: number | null;
  /** The scenery's id, if that is what was hit. */
  scenery?: number;
  /** The size of the momentum that passed between them. */
  impulse: number;
}

const PRESET = { count: check.number, seed: check.number };
const SPHERE = {
  position: point3,
  velocity: point3,
  radius: check.number,
  mass: check.number,
  kind: check.number,
  spin: point3,
};
const CHANGE = { position: point3, velocity: point3, impulse: point3, spin: point3 };

/**
 * Spheres in a container. They never leave it, and never overlap by more than 1% of a radius; without forces
 * or inelastic contacts, by no more than 1e-6.
 */
export class SphereWorld extends Owned {
  constructor(options: SphereOptions) {
    // The presets and `fromSnapshot` pass a finished binding.
    super(options instanceof wasm('spheres').Spheres ? options : create(options));
  }

  /** Elastic spheres of mixed sizes in a cube; 28 by default. */
  static collisions(options: PresetOptions = {}): SphereWorld {
    return preset('collisions', check.options('options', options, PRESET));
  }

  /** A large sphere, of id 0, attracts small ones that repel each other and do not bounce; 23 in all by default. */
  static attraction(options: PresetOptions = {}): SphereWorld {
    return preset('attraction', check.options('options', options, PRESET));
  }

  /** Small spheres on circular orbits round a fixed one, of id 0; 23 in all by default. */
  static orbits(options: PresetOptions = {}): SphereWorld {
    return preset('orbits', check.options('options', options, PRESET));
  }

  /**
   * Equal charges in a sphere, with enough drag to settle; 6 by default. 'platonic' needs a count of 4, 6, 8, 12
   * or 20, and 'best' runs `solveThomson`.
   */
  static repulsion(
    options: PresetOptions & { layout?: 'random' | 'fibonacci' | 'platonic' | 'best' } = {},
  ): SphereWorld {
    const layout = check.oneOf('random', 'fibonacci', 'platonic', 'best');
    return preset('repulsion', check.options('options', options, { ...PRESET, layout }));
  }

  /** A new, independent world, whose steps give the same bits as those that followed the snapshot. */
  static fromSnapshot(snapshot: Uint8Array): SphereWorld {
    return wrap(wasm('spheres').Spheres.fromSnapshot(check.snapshot(snapshot)));
  }

  /** All that decides what happens next, with ids, scenery and contacts not yet taken. Equal states give equal bytes. */
  snapshot(): Uint8Array {
    return core(this).snapshot();
  }

  /** Rewinds this world. The steps that follow give the same bits as they did. A bad snapshot changes nothing. */
  restore(snapshot: Uint8Array): void {
    core(this).restore(check.snapshot(snapshot));
  }

  /** Returns the time simulated, which is less than `dt` only when the step's work limit was reached. */
  step(dt: number): number {
    return core(this).step(check.number('dt', dt));
  }

  /** What is left out stays as it is. */
  configure(options: SpherePhysics & { recordContacts?: boolean }): void {
    const world = core(this);
    const { recordContacts, ...laws } = check.options('options', options, LAWS);
    world.configure(laws);
    if (recordContacts !== undefined) world.recordContacts(recordContacts);
  }

  /** Returns the new id. Spheres in the way are pushed aside. The first spheres have ids from 0, in the order given. */
  add(sphere: {
    position: Point3;
    velocity?: Point3;
    radius: number;
    mass?: number;
    kind?: number;
    spin?: Point3;
  }): number {
    const world = core(this);
    const given = check.options('sphere', sphere, SPHERE);
    return world.add({
      ...given,
      position: point3('position', given.position),
      radius: check.number('radius', given.radius),
    });
  }

  remove(id: number): void {
    core(this).remove(check.number('id', id));
  }

  /** Spheres in the way of a new position are pushed aside. A fixed sphere can be moved, but takes no velocity. */
  change(id: number, change: { position?: Point3; velocity?: Point3; impulse?: Point3; spin?: Point3 }): void {
    core(this).change(check.number('id', id), check.options('change', change, CHANGE));
  }

  /**
   * Returns the scenery's id. Those ids are counted apart from the spheres'. Spheres bounce off it by
   * `wallRestitution`, and those in its way are moved out. It may reach outside the container. With a `pose`, it
   * appears there at rest.
   */
  addScenery(shape: Scenery | MeshGeometry, pose?: Partial<ObstaclePose<Point3>> | QuaternionPose): number {
    return addShape(core(this), shape, pose);
  }

  /**
   * The scenery moves there steadily during the next step, and spheres feel its velocity. The pose applies to the
   * shape as it was given.
   */
  moveScenery(id: number, pose: Partial<ObstaclePose<Point3>> | QuaternionPose): void {
    core(this).moveScenery(check.number('id', id), readPose(pose));
  }

  removeScenery(id: number): void {
    core(this).removeScenery(check.number('id', id));
  }

  /** The first sphere or scenery on a ray. The container is not hit, nor is a solid that the ray starts inside. */
  raycast(origin: Point3, direction: Point3): RayHit | null {
    return core(this).raycast(point3('origin', origin), point3('direction', direction));
  }

  /** Null when there is no such sphere. */
  get(id: number): Sphere | null {
    return core(this).get(check.number('id', id));
  }

  /** The impacts since the last call, while `recordContacts` is on. A lasting contact is reported when it lands. */
  takeContacts(): SphereContact[] {
    const flat = core(this).takeContacts();
    const contacts: SphereContact[] = [];
    for (let i = 0; i < flat.length; i += 4) {
      const contact: SphereContact = { a: flat[i], b: flat[i + 1] < 0 ? null : flat[i + 1], impulse: flat[i + 3] };
      if (flat[i + 2] >= 0) contact.scenery = flat[i + 2];
      contacts.push(contact);
    }
    return contacts;
  }

  get container(): SphereContainer {
    return core(this).container();
  }

  /** A copy of the laws in force. */
  get physics(): Required<SpherePhysics> {
    return core(this).physics();
  }

  get count(): number {
    return core(this).count();
  }

  /** Of both motion and spin. */
  get kineticEnergy(): number {
    return core(this).kineticEnergy();
  }

  /** The sum of coupling / d over pairs, and of −mass × gravity · position. */
  get potentialEnergy(): number {
    return core(this).potentialEnergy();
  }

  /**
   * The clumps and the single spheres whose forces `'tree'` would sum for a sphere now. Each other sphere that it is
   * coupled to is in exactly one. This builds a tree, and changes nothing.
   */
  forceSources(id: number): ForceSource[] {
    return core(this).forceSources(check.number('id', id));
  }

  get momentum(): Point3 {
    return core(this).momentum();
  }

  /** The impacts between spheres so far. */
  get collisionCount(): number {
    return core(this).collisionCount();
  }

  /** The deepest overlap, in radii of the smaller sphere. */
  get maxOverlap(): number {
    return core(this).maxOverlap();
  }

  /** x, y, z triples, in order of id. Pass `out` to reuse an array; it may be longer than needed. */
  positions<A extends Floats = Float64Array>(out?: A): A {
    return read(this, 'positions', 3, out);
  }

  velocities<A extends Floats = Float64Array>(out?: A): A {
    return read(this, 'velocities', 3, out);
  }

  /** Angular velocities, as x, y, z triples. */
  spins<A extends Floats = Float64Array>(out?: A): A {
    return read(this, 'spins', 3, out);
  }

  /** How each sphere has turned since it was added, as quaternions: x, y, z, w. */
  orientations<A extends Floats = Float64Array>(out?: A): A {
    return read(this, 'orientations', 4, out);
  }

  radii<A extends Floats = Float64Array>(out?: A): A {
    return read(this, 'radii', 1, out);
  }

  masses<A extends Floats = Float64Array>(out?: A): A {
    return read(this, 'masses', 1, out);
  }

  ids(out?: Uint32Array): Uint32Array {
    const ids = check.output<Uint32Array>(out, this.count, Uint32Array);
    core(this).ids(ids);
    return ids;
  }
}

function core(world: SphereWorld): Spheres {
  return handleOf(world, SphereWorld, 'This SphereWorld');
}

type Column = 'positions' | 'velocities' | 'spins' | 'orientations' | 'radii' | 'masses';

function read<A extends Floats>(world: SphereWorld, column: Column, each: number, out: A | undefined): A {
  const array = check.floatOutput(out, each * world.count);
  core(world)[column](array);
  return array;
}

function create(options: SphereOptions): Spheres {
  const lists = { radii: oneEach, positions: threeEach, velocities: threeEach, masses: oneEach, kinds: oneEach };
  const given = check.options('options', options, { ...lists, container, ...LAWS });
  // A required option that is missing fails its own check, which names it.
  const world = new (wasm('spheres').Spheres)(
    container('container', given.container),
    given,
    threeEach('positions', given.positions),
    oneEach('radii', given.radii),
    given.velocities,
    given.masses,
    given.kinds,
  );
  if (given.recordContacts) world.recordContacts(true);
  return world;
}

function preset(name: SpherePreset, options: object): SphereWorld {
  return wrap(wasm('spheres').Spheres.preset(name, options));
}

function wrap(binding: Spheres): SphereWorld {
  return new SphereWorld(binding as unknown as SphereOptions);
}
