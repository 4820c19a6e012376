// Moving the rail's ends and the scenery, and the format in which that is saved.

import { choice, invalid } from '../../api/arguments.js';
import type { Point } from '../../api/index.js';
import type { Camera } from '../../render/camera.js';
import { minus, plus, toPoint, toVector, unit, type Vector } from '../../render/mesh.js';
import { type Pointer, REACH } from '../../widget/demo.js';
import { EDITS, fields, listOf, within } from '../shared/edits.js';
import { type Command, Selection } from '../shared/selection.js';
import { type Model, readModel } from './model.js';
import { poseOf, SETS, type Stage } from './sets.js';
import { inRoom, type World } from './world.js';

/** How far a key moves a thing, in metres: by itself, and with Shift. */
const STRIDES = { near: 0.25, far: 1 };

/** The start is thing 0, the target thing 1, and the props follow. A move is a thing and its new x, y and z. */
export type Moves = [thing: number, ...home: Vector][];

function homes({ start, target, props }: Stage): Vector[] {
  return [start, target, ...props.map(({ home }) => home)];
}

/** The set with the saved moves made. They belong to the set that they were made in, so another drops them. */
export function readStage(
  preset: keyof typeof SETS,
  edits: unknown,
): { stage: Stage; moved: Set<number>; model?: Model } {
  const [stage, moved] = [SETS[preset](), new Set<number>()];
  const { preset: madeIn = preset, moves = [], model: saved } = edits === undefined ? {} : fields(EDITS, edits);
  choice(`${EDITS}.preset`, madeIn, Object.keys(SETS));
  if (madeIn !== preset) return { stage, moved };
  const own = preset === 'own' && saved !== undefined ? readModel(saved) : undefined;
  if (own) stage.props.push(own.prop);
  const places = homes(stage);
  listOf(`${EDITS}.moves`, moves, places.length, (name, move) => {
    const [thing, x, y, z] = listOf(name, move, 4, (name, value) => within(name, value, -100, 100));
    if (z === undefined || !places[thing]) throw invalid(name, "must hold a thing's number, and its x, y and z");
    Object.assign(places[thing], inRoom([x, y, z]));
    moved.add(thing);
  });
  return { stage, moved, model: own?.model };
}

export class Editor extends Selection<number> {
  private readonly world: World;
  private readonly camera: Camera;
  private readonly moved: Set<number>;
  private readonly ride: () => void;

  constructor(world: World, camera: Camera, moved: Set<number>, ride: () => void) {
    super();
    this.world = world;
    this.camera = camera;
    this.moved = moved;
    this.ride = ride;
  }

  get holdsProp(): boolean {
    return this.held !== undefined && this.held >= 2;
  }

  moves(): Moves {
    return homes(this.world.stage).flatMap((home, thing): Moves => (this.moved.has(thing) ? [[thing, ...home]] : []));
  }

  /** Where a thing is now. */
  position(thing: number): Vector {
    const { stage, minutes } = this.world;
    return thing < 2 ? homes(stage)[thing] : toVector(poseOf(stage.props[thing - 2], minutes).translation);
  }

  override key(key: string, shift: boolean): boolean {
    if (key.toLowerCase() !== 'v') return super.key(key, shift);
    this.ride();
    return true;
  }

  protected things(): number[] {
    return [...homes(this.world.stage).keys()];
  }

  /** An end within reach, or else the prop that is under the pointer, or else the nearest whose middle is in reach. */
  protected find(at: Point): number | undefined {
    const near = this.things().flatMap((thing) => {
      const { x, y, scale } = this.camera.project(toPoint(this.position(thing)));
      const reach = Math.max(REACH, (this.world.stage.props[thing - 2]?.grip ?? 0) * scale);
      // What is behind the camera has a huge scale.
      return scale < 1e5 && Math.hypot(at.x - x, at.y - y) <= reach ? [{ thing, scale }] : [];
    });
    const end = near.find(({ thing }) => thing < 2)?.thing;
    return end ?? this.propAt(at) ?? near.sort((a, b) => b.scale - a.scale)[0]?.thing;
  }

  /** A thing moves over the floor, or with Shift up and down. */
  protected take(thing: number, at: Point, { shift: isLifting }: Pointer): (to: Point) => void {
    const [from, home] = [this.position(thing), [...homes(this.world.stage)[thing]] as Vector];
    return (to) => {
      const slid = toVector(this.camera.slide(toPoint(from), { x: to.x - at.x, y: to.y - at.y }));
      const shift = minus(slid, from);
      if (isLifting) return this.put(thing, plus(home, [0, 0, 1], shift[2] / Math.cos(this.camera.pose.elevation)));
      // Along the line of sight, back to the height at which it was. From the side that would fling it, so it lifts.
      const sight = unit(minus(slid, this.eye()));
      this.put(thing, plus(home, Math.abs(sight[2]) < 0.15 ? shift : plus(shift, sight, -shift[2] / sight[2])));
    };
  }

  protected remember(thing: number): () => void {
    const home = homes(this.world.stage)[thing];
    const [kept, wasMoved] = [[...home], this.moved.has(thing)];
    return () => {
      Object.assign(home, kept);
      if (!wasMoved) this.moved.delete(thing);
    };
  }

  /** Arrows move a thing over the floor, as seen from the camera. */
  protected nudge(thing: number, { x, y }: Point, shift: boolean): void {
    const [cos, sin] = [Math.cos(this.camera.pose.azimuth), Math.sin(this.camera.pose.azimuth)];
    this.push(thing, [y * cos - x * sin, y * sin + x * cos, 0], shift);
  }

  protected override commands(thing: number): Command[] {
    return [
      { label: 'Lift', keys: ['u', 'PageUp'], perform: (shift) => this.push(thing, [0, 0, 1], shift) },
      { label: 'Lower', keys: ['d', 'PageDown'], perform: (shift) => this.push(thing, [0, 0, -1], shift) },
    ];
  }

  protected changed(): void {
    this.world.follow();
  }

  private propAt(at: Point): number | undefined {
    const [eye, focus] = [this.eye(), toPoint(this.camera.pose.target)];
    const middle = this.camera.project(focus);
    const through = this.camera.slide(focus, { x: at.x - middle.x, y: at.y - middle.y });
    const hit = this.world.rail.raycast(toPoint(eye), toPoint(minus(toVector(through), eye)));
    return hit ? hit.id + 2 : undefined;
  }

  private push(thing: number, way: Vector, isFar: boolean): void {
    this.put(thing, plus(homes(this.world.stage)[thing], way, isFar ? STRIDES.far : STRIDES.near));
  }

  private eye(): Vector {
    const { azimuth, elevation, distance, target } = this.camera.pose;
    const level = Math.cos(elevation);
    return plus(target, [level * Math.cos(azimuth), level * Math.sin(azimuth), Math.sin(elevation)], distance);
  }

  private put(thing: number, home: Vector): void {
    Object.assign(homes(this.world.stage)[thing], inRoom(home));
    this.moved.add(thing);
  }
}
