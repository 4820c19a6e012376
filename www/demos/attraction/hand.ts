// Moving and throwing the red sphere, and the form in which its place is saved.

import * as check from '../../api/arguments.js';
import type { Point, Point3, SphereWorld } from '../../api/index.js';
import type { Camera } from '../../render/camera.js';
import { toPoint, toVector, type Vector } from '../../render/mesh.js';
import { type Drag, type Input, REACH, STEP } from '../../widget/demo.js';
import { EDITS, fields, listOf, within } from '../shared/edits.js';
import { clamp } from '../shared/viewport.js';

export type Place = Vector;

export const RED = 0;
/** The fastest throw, in units a second. */
const FASTEST = 15;
const MOVE_KEYS: Record<string, Point | undefined> = {
  a: { x: -12, y: 0 },
  d: { x: 12, y: 0 },
  w: { x: 0, y: -12 },
  s: { x: 0, y: 12 },
};

/** A place belongs to the setup that it was chosen in, so another drops it. */
export function readPlace(edits: unknown, setup: string): Place | undefined {
  const { red, setup: madeIn = setup } = edits === undefined ? {} : fields(EDITS, edits);
  if (red === undefined) return undefined;
  const [x, y, z] = listOf(`${EDITS}.red`, red, 3, (name, value) => within(name, value, -100, 100));
  if (z === undefined) throw check.invalid(`${EDITS}.red`, 'must have three numbers');
  return madeIn === setup ? [x, y, z] : undefined;
}

export class Hand implements Input {
  /** Where the visitor left the red sphere, which is where it starts in the scene. */
  place: Place | undefined;
  private readonly world: SphereWorld;
  private readonly camera: Camera;
  /** Where the sphere is held, where it was a step ago, and its smoothed velocity. */
  private grip: { position: Point3; before: Point3; velocity: Point3 } | undefined;

  constructor(world: SphereWorld, camera: Camera) {
    this.world = world;
    this.camera = camera;
  }

  holds(at: Point): boolean {
    const { x, y, scale } = this.camera.project(this.red.position);
    return Math.hypot(at.x - x, at.y - y) <= Math.max(REACH, this.red.radius * scale);
  }

  grab(at: Point): Drag | undefined {
    if (!this.holds(at)) return undefined;
    const [{ position: start }, { place }] = [this.red, this];
    const grip = { position: start, before: start, velocity: { x: 0, y: 0, z: 0 } };
    this.grip = grip;
    return {
      move: (to) => {
        grip.position = this.put(toVector(this.camera.slide(start, { x: to.x - at.x, y: to.y - at.y })));
      },
      end: () => {
        this.grip = undefined;
      },
      cancel: () => {
        [this.grip, this.place] = [undefined, place];
        if (grip.position !== start) this.world.change(RED, { position: start, velocity: { x: 0, y: 0, z: 0 } });
      },
    };
  }

  key(key: string): boolean {
    const by = MOVE_KEYS[key.toLowerCase()];
    if (by) this.put(toVector(this.camera.slide(this.red.position, by)));
    return by !== undefined;
  }

  /** Puts the red sphere as near to `wish` as the walls allow, and returns where that is. */
  put(wish: Place): Point3 {
    const { container } = this.world;
    const reach = ('cube' in container ? container.cube : 0) - this.red.radius;
    const place = wish.map((value) => clamp(Math.round(1000 * value) / 1000, -reach, reach)) as Place;
    this.world.change(RED, { position: toPoint(place) });
    this.place = place;
    return toPoint(place);
  }

  /** Call it before each step. It keeps the red sphere moving as the hand does, so that it can be thrown. */
  hold(): void {
    const { grip } = this;
    if (!grip) return;
    for (const axis of ['x', 'y', 'z'] as const) {
      const speed = clamp((grip.position[axis] - grip.before[axis]) / STEP, -FASTEST, FASTEST);
      grip.velocity[axis] += 0.3 * (speed - grip.velocity[axis]);
    }
    grip.before = grip.position;
    this.world.change(RED, { position: grip.position, velocity: grip.velocity });
  }

  private get red(): { position: Point3; radius: number } {
    return this.world.get(RED) ?? { position: { x: 0, y: 0, z: 0 }, radius: 0 };
  }
}
