// What the three sphere demos have in common.

import type { SphereWorld } from '../../api/index.js';
import { Lines } from '../../render/lines.js';
import { toPoint, toVector, type Vector } from '../../render/mesh.js';
import { type Palette, rgb } from '../../render/palette.js';
import type { Room } from '../../render/room.js';
import type { Solid } from '../../render/scenery.js';
import { drawSpace } from '../../render/space.js';
import type { Surface } from '../../render/surface.js';
import type { Trails } from '../../render/trails.js';
import type { Archive } from '../../widget/archive.js';
import {
  type Action,
  type Download,
  type Host,
  type Plot,
  type Readout,
  type Run,
  STEP,
  type View,
} from '../../widget/demo.js';
import type { ChoiceParameter, NumberParameter } from '../../widget/parameters.js';
import { Orbit } from './orbit.js';

export function countParameter(usual: number, min: number, max: number): NumberParameter {
  const about = 'How many spheres. Large counts get smaller spheres';
  return {
    kind: 'number',
    label: 'Spheres',
    about,
    default: usual,
    min,
    max,
    step: 1,
    logarithmic: true,
    restarts: true,
  };
}

export function bounceParameter(usual: number, against: 'sphere' | 'wall'): NumberParameter {
  const label = against === 'wall' ? 'Wall bounce' : 'Bounce';
  const about = `The share of its speed that a sphere keeps when it hits ${against === 'wall' ? 'a wall' : 'another'}`;
  return { kind: 'number', label, about, default: usual, min: 0, max: 1, step: 0.05 };
}

export function dragParameter(usual: number): NumberParameter {
  const about = 'The rate at which speeds decay, for each second';
  return { kind: 'number', label: 'Drag', about, default: usual, min: 0, max: 2, step: 0.05 };
}

export const STEPPER = {
  kind: 'choice',
  label: 'Stepper',
  about: 'Velocity Verlet with exact collisions, or Euler steps that mend overlaps afterwards',
  default: 'careful',
  options: { careful: 'Careful', naive: 'Naive' },
} as const satisfies ChoiceParameter;

export const ENERGY_READOUTS: Readout[] = [
  { key: 'kineticEnergy', label: 'Kinetic energy' },
  { key: 'potentialEnergy', label: 'Potential energy' },
  { key: 'momentum', label: 'Momentum' },
];

export const ENERGY_PLOT: Plot = {
  title: 'Energy',
  xLabel: 'seconds',
  fromZero: true,
  series: [
    { label: 'kinetic', key: 'kineticEnergy' },
    { label: 'potential', key: 'potentialEnergy' },
    { label: 'total', key: 'energy', dashed: true },
  ],
};

/** A view in which its subject fills the picture. A change to another subject starts from that one's own view. */
export class FramedOrbit extends Orbit {
  private readonly subject: string;

  constructor(eye: Vector, target: Vector, outline: Vector[]) {
    super(eye, target, outline.map(toPoint));
    this.subject = JSON.stringify([eye, target]);
  }

  override continues(earlier?: View): boolean {
    return earlier instanceof FramedOrbit && earlier.subject === this.subject;
  }
}

/** The corners of a box round the origin, by its half sides. */
export function corners([x, y, z]: Vector): Vector[] {
  return Array.from({ length: 8 }, (_, i) => [i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z]);
}

export function cubeCamera(): Orbit {
  return new FramedOrbit([8.2, 19.6, 7.4], [0, 0, -1.2], corners([5, 5, 5]));
}

/** Looks at a globe of this radius. */
export function globeCamera(radius: number): Orbit {
  const outline = Array.from({ length: 400 }, (_, i): Vector => {
    const [z, angle] = [(2 * i + 1) / 400 - 1, 2.39996 * i];
    const ring = radius * Math.sqrt(1 - z * z);
    return [ring * Math.cos(angle), ring * Math.sin(angle), radius * z];
  });
  return new FramedOrbit([14, 15.3, 13.1], [0, 0, 0], outline);
}

/** The cheapest way to sum forces that is as good as the eye can tell. */
export function forcesFor(count: number): 'exact' | 'fast' | 'tree' {
  return count <= 400 ? 'exact' : count <= 2500 ? 'fast' : 'tree';
}

export function shuffleAction(host: Pick<Host, 'set'>, seed: number, also: object = {}): Action {
  return { label: 'Shuffle', perform: () => host.set({ ...also, seed: (seed + 1) % 2 ** 32 }) };
}

/** With more spheres than this, the overlap of a running world is measured only once in `count / OVERLAP_PACE` steps. */
const MANY = 2000;
const OVERLAP_PACE = 150;

/** What a picture takes from the container, which never changes. Its outline is the first `segments` of the lines. */
interface Setting {
  palette: Palette;
  segments: number;
  extent: number;
  room: Room;
}

export abstract class SphereRun implements Run {
  readonly view: Orbit;
  protected world: SphereWorld;
  protected count: number;
  /** As of the last step or drawing. */
  protected readonly positions: Float32Array;
  protected readonly radii: Float32Array;
  protected readonly colors: Float32Array;
  protected readonly lines = new Lines();
  protected solids: Solid[] = [];
  protected readonly trails?: Trails;
  /** See `Space.looks`. */
  protected looks: number | undefined;
  protected showsSpin = false;
  protected showsContainer = true;
  private readonly grows: boolean;
  private setting: Setting | undefined;
  private orientations: Float32Array | undefined;
  /** The last overlap, the steps since it was measured, and whether there was one since it was last read. */
  private readonly measured = { overlap: 0, age: 0, hasStepped: false };

  /** `capacity` is the most spheres that the world will hold. */
  constructor(view: Orbit, world: SphereWorld, capacity = world.count) {
    this.view = view;
    this.world = world;
    this.count = this.world.count;
    this.grows = capacity > this.count;
    this.positions = this.world.positions(new Float32Array(3 * capacity));
    this.radii = this.world.radii(new Float32Array(capacity));
    this.colors = new Float32Array(3 * capacity);
  }

  /** Finding the deepest overlap takes about as long as a step. It is exact whenever the world has stood still. */
  protected get overlap(): number {
    const { measured, count } = this;
    if (count <= MANY || !measured.hasStepped || measured.age >= count / OVERLAP_PACE) {
      [measured.overlap, measured.age] = [this.world.maxOverlap, 0];
    }
    measured.hasStepped = false;
    return measured.overlap;
  }

  /** Sets `colors` and `solids`, and adds to `lines`. */
  protected abstract decorate(palette: Palette): void;

  step(): void {
    this.world.step(STEP);
    this.measured.age++;
    this.measured.hasStepped = true;
  }

  draw(surface: Surface): void {
    const { count, positions, radii, colors, lines, trails } = this;
    if (this.setting?.palette !== surface.palette) this.setting = this.drawContainer(surface.palette);
    const { extent, room, segments } = this.setting;
    this.world.positions(positions);
    lines.count = segments;
    this.decorate(surface.palette);
    if (this.showsSpin) this.orientations ??= new Float32Array(4 * radii.length);
    const orientations = this.showsSpin ? this.world.orientations(this.orientations) : undefined;
    const { solids, looks } = this;
    drawSpace(surface, this.view, {
      count,
      positions,
      radii,
      colors,
      orientations,
      solids,
      lines,
      trails,
      looks,
      extent,
      room,
    });
  }

  stats(): Record<string, number> {
    const { kineticEnergy, potentialEnergy, momentum } = this.world;
    return {
      count: this.count,
      kineticEnergy,
      potentialEnergy,
      energy: kineticEnergy + potentialEnergy,
      momentum: Math.hypot(momentum.x, momentum.y, momentum.z),
    };
  }

  keep(archive: Archive): void {
    const { world } = this;
    const container = JSON.stringify(world.container);
    archive.engine('world', world);
    const hasRoom = this.grows ? world.count <= this.radii.length : world.count === this.count;
    archive.require(hasRoom && JSON.stringify(world.container) === container, 'world');
    this.count = world.count;
    if (archive.isLoading) this.measured.hasStepped = false;
  }

  downloads(): Download[] {
    return [{ label: 'Positions', extension: 'xyz', text: () => this.toXyz() }];
  }

  free(): void {
    this.world.free();
  }

  /** Leaves the container's outline in `lines`. */
  private drawContainer(palette: Palette): Setting {
    const [{ lines }, { container }, ink] = [this, this.world, rgb(palette.ink)];
    lines.clear();
    if ('sphere' in container) {
      lines.addGlobe(container.sphere, ink, 0.22);
      return { palette, segments: lines.count, extent: container.sphere, room: { globe: container.sphere } };
    }
    const half = 'cube' in container ? Array(3).fill(container.cube) : toVector(container.box);
    if (this.showsContainer) lines.addBox(half, ink, 0.45);
    const room = { box: half, isOpen: !this.showsContainer };
    return { palette, segments: lines.count, extent: 1.6 * Math.max(...half), room };
  }

  /** Extended XYZ. `X` is the usual symbol for what is not an atom. The second line gives the scale. */
  private toXyz(): string {
    const [positions, radii] = [this.world.positions(), this.world.radii()];
    const rows = Array.from(radii, (radius, i) => `X ${positions.subarray(3 * i, 3 * i + 3).join(' ')} ${radius}\n`);
    return `${this.count}\nProperties=species:S:1:pos:R:3:radius:R:1 ${this.describeScale()}\n${rows.join('')}`;
  }

  /** In a globe, the centres of spheres that touch the wall lie on a shell. Divide by its radius for the unit sphere. */
  private describeScale(): string {
    const { container } = this.world;
    if ('cube' in container) return `cube_half_side=${container.cube}`;
    if ('box' in container) return `box_half_sides="${toVector(container.box).join(' ')}"`;
    return `globe_radius=${container.sphere} shell_radius=${container.sphere - this.world.radii()[0]}`;
  }
}
