// Changing the layout by pointer and by keyboard.

import type { Circle, Point, ShipObstacle, ShipState } from '../../api/index.js';
import { type Pointer, REACH } from '../../widget/demo.js';
import { type Command, KEYS, remember, Selection } from '../shared/selection.js';
import type { Viewport } from '../shared/viewport.js';
import { isMoving, type Layout, MOST_ROCKS, RADII, rockAt, SIDE, TOP_DRIFT, TOP_SPEED } from './layout.js';

/** A velocity arrow begins this far from the ship's centre, and is this long for each unit of speed. */
export const ARROW = { gap: 4.5, stretch: 2 };
/** The handle is just beyond the arrow's tip, and so clear of a ship at rest. */
const HANDLE_GAP = ARROW.gap + 5;

/** The same for a rock's drift, from its rim. */
export const DRIFT_ARROW = { gap: 1, stretch: 4 };
const DRIFT_HANDLE_GAP = DRIFT_ARROW.gap + 3;

/** 'velocity' is the ship's handle, and 'drift' is that of the rock that was selected last. */
export type Part = 'velocity' | 'drift' | ShipState | Circle;

function gap(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Adding 0 turns −0 into 0. */
function snap(value: number, min: number, max: number): number {
  return Math.round(Math.min(max, Math.max(min, value))) + 0;
}

function place(thing: Point, x: number, y: number): void {
  [thing.x, thing.y] = [snap(x, 0, SIDE), snap(y, 0, SIDE)];
}

function launch(ship: ShipState, vx: number, vy: number): void {
  [ship.vx, ship.vy] = [snap(vx, -TOP_SPEED, TOP_SPEED), snap(vy, -TOP_SPEED, TOP_SPEED)];
}

/** In tenths. A rock at rest has no velocity fields, so that a scene without motion is saved without them. */
function setDrift(rock: ShipObstacle, vx: number, vy: number): void {
  [rock.vx, rock.vy] = [vx, vy].map((speed) => snap(10 * speed, -10 * TOP_DRIFT, 10 * TOP_DRIFT) / 10);
  if (isMoving(rock)) return;
  delete rock.vx;
  delete rock.vy;
}

/** Turns a rock's drift by an eighth of a turn, or sets a rock at rest going to the right. */
function veer(rock: ShipObstacle): void {
  const { vx = 0, vy = 0 } = rock;
  if (isMoving(rock)) setDrift(rock, Math.SQRT1_2 * (vx - vy), Math.SQRT1_2 * (vx + vy));
  else setDrift(rock, 1.5, 0);
}

function turn(ship: ShipState, by: number): void {
  ship.heading = (ship.heading + 8 + by) % 8;
}

function resize(disc: Circle, radius: number): void {
  disc.radius = snap(radius, RADII.min, RADII.max);
}

/** A point at some length and angle from another. It never leaves the picture. */
function handleAt({ x, y }: Point, length: number, angle: number): Point {
  const inView = (value: number): number => Math.min(SIDE + 3, Math.max(-3, value));
  return { x: inView(x + length * Math.cos(angle)), y: inView(y + length * Math.sin(angle)) };
}

/** What is dragged to set the starting velocity. */
export function velocityHandle(ship: ShipState): Point {
  const speed = Math.hypot(ship.vx, ship.vy);
  const angle = speed > 0 ? Math.atan2(ship.vy, ship.vx) : (ship.heading * Math.PI) / 4;
  return handleAt(ship, HANDLE_GAP + ARROW.stretch * speed, angle);
}

/** What is dragged to set a rock's velocity. For a rock at rest it is on the side of the arena's middle. */
export function driftHandle(rock: ShipObstacle): Point {
  const { vx = 0, vy = 0 } = rock;
  const angle = isMoving(rock) ? Math.atan2(vy, vx) : rock.x > SIDE / 2 ? Math.PI : 0;
  return handleAt(rock, rock.radius + DRIFT_HANDLE_GAP + DRIFT_ARROW.stretch * Math.hypot(vx, vy), angle);
}

/** What an editor needs from its run. */
export interface Owner {
  readonly view: Viewport;
  /** Where the ship is in its flight. */
  flying(): Point;
  /** How many steps of it have been flown. */
  time(): number;
  changed(): void;
  fly(): void;
  notify(text: string): void;
}

export class Editor extends Selection<Part> {
  readonly layout: Layout;
  private readonly owner: Owner;
  private lastRock: ShipObstacle | undefined;

  constructor(layout: Layout, owner: Owner) {
    super();
    this.layout = layout;
    this.owner = owner;
  }

  /** The rock whose drift handle is on show. */
  get steered(): ShipObstacle | undefined {
    return this.selected === 'drift' || this.selected === this.lastRock ? this.lastRock : undefined;
  }

  override select(part: Part | undefined): void {
    super.select(part);
    this.lastRock = this.layout.obstacles.find((rock) => rock === part) ?? this.lastRock;
  }

  /** Removes the rock that is there, stops a rock or the ship by its handle, turns the ship, or adds a rock. */
  doubleTap(at: Point, pointer: Pointer): void {
    const { start, goal } = this.layout;
    this.tap(at, pointer);
    const { selected: part, steered } = this;
    if (part === undefined) this.addRock(this.toScene(at));
    else if (part === 'drift' && steered) this.edit(() => setDrift(steered, 0, 0));
    else if (part === 'velocity') this.edit(() => launch(start, 0, 0));
    else if (part === start) this.edit(() => turn(start, 1));
    else if (part !== goal) this.removeRock();
  }

  override key(key: string, shift: boolean): boolean {
    if (key.toLowerCase() === 'a') this.addRock();
    else if (key.toLowerCase() === 'f') this.owner.fly();
    else return super.key(key, shift);
    return true;
  }

  /** Without a point, the rock goes where there is most room, away from the walls. */
  addRock(at?: Point): void {
    const { start, goal, obstacles } = this.layout;
    if (obstacles.length >= MOST_ROCKS) {
      this.owner.notify(`This demo holds ${MOST_ROCKS} rocks. Remove one to add another.`);
      return;
    }
    const discs = [{ ...start, radius: 10 }, goal, ...obstacles];
    const room = (spot: Point): number => Math.min(...discs.map((disc) => gap(spot, disc) - disc.radius));
    const spots = Array.from({ length: 49 }, (_, i) => ({ x: 20 + 10 * (i % 7), y: 20 + 10 * Math.floor(i / 7) }));
    const { x, y } = at ?? spots.sort((a, b) => room(b) - room(a))[0];
    const rock = { x, y, radius: 10 };
    place(rock, x, y);
    this.edit(() => obstacles.push(rock));
    this.select(rock);
  }

  /** Removes the selected rock, or else the newest. */
  removeRock(): void {
    const { obstacles } = this.layout;
    this.edit(() => obstacles.splice(obstacles.indexOf(this.steered as Circle), 1));
    this.select(undefined);
  }

  protected things(): Part[] {
    const { start, goal, obstacles } = this.layout;
    return [start, 'velocity', goal, ...obstacles];
  }

  /** The ship and the rocks can be caught at their start, or where they are now. */
  protected find(pressed: Point): Part | undefined {
    const [{ start, goal, obstacles }, at, { reach }] = [this.layout, this.toScene(pressed), this];
    const near: [Part, number][] = [
      [start, gap(at, start)],
      ['velocity', gap(at, velocityHandle(start))],
      [goal, gap(at, goal)],
      [start, gap(at, this.owner.flying()) + reach / 4],
    ];
    if (this.steered) near.push(['drift', gap(at, driftHandle(this.steered))]);
    const [part, distance] = near.reduce((best, next) => (next[1] < best[1] ? next : best));
    const isInside = (disc: Circle): boolean => gap(at, disc) <= Math.max(disc.radius, reach);
    // Under a finger, the handle must not hide the small rock that it belongs to.
    if (part === 'drift' && this.steered && gap(at, this.steered) <= this.steered.radius) return this.steered;
    if (distance <= reach) return part;
    return (
      [...obstacles, goal].findLast((disc) => isInside(rockAt(disc, this.owner.time()))) ?? obstacles.findLast(isInside)
    );
  }

  protected take(part: Part, pressed: Point): (to: Point) => void {
    const [{ start }, at] = [this.layout, this.toScene(pressed)];
    if (part === 'velocity') {
      return (moved) => {
        const to = this.toScene(moved);
        const share = Math.max(0, 1 - HANDLE_GAP / gap(to, start)) / ARROW.stretch;
        launch(start, share * (to.x - start.x), share * (to.y - start.y));
      };
    }
    if (part === 'drift') {
      const rock = this.steered as ShipObstacle;
      return (moved) => {
        const to = this.toScene(moved);
        const share = Math.max(0, 1 - (rock.radius + DRIFT_HANDLE_GAP) / gap(to, rock)) / DRIFT_ARROW.stretch;
        setDrift(rock, share * (to.x - rock.x), share * (to.y - rock.y));
      };
    }
    // What is caught on its way starts from there.
    const now = 'radius' in part ? rockAt(part, this.owner.time()) : at;
    const { x, y } = gap(at, part) > Math.max(this.reach, 'radius' in part ? part.radius : 0) ? now : part;
    return (moved) => {
      const to = this.toScene(moved);
      place(part, x + to.x - at.x, y + to.y - at.y);
    };
  }

  protected remember(part: Part): () => void {
    if (part !== 'drift') return remember(part === 'velocity' ? this.layout.start : part);
    const rock = this.steered as ShipObstacle;
    const { vx = 0, vy = 0 } = rock;
    return () => setDrift(rock, vx, vy);
  }

  protected nudge(part: Part, arrow: Point, shift: boolean): void {
    const [{ start }, stride, rock] = [this.layout, shift ? 10 : 2, this.steered as ShipObstacle];
    if (part === 'velocity') launch(start, start.vx + arrow.x, start.vy + arrow.y);
    else if (part === 'drift') setDrift(rock, (rock.vx ?? 0) + arrow.x / 5, (rock.vy ?? 0) + arrow.y / 5);
    else place(part, part.x + stride * arrow.x, part.y + stride * arrow.y);
  }

  protected override commands(selected: Part): Command[] {
    const [{ start, goal }, part] = [this.layout, this.steered ?? selected];
    if (typeof part === 'string' || !('radius' in part)) {
      return [
        { label: 'Turn left', keys: KEYS.smaller, perform: () => turn(start, -1) },
        { label: 'Turn right', keys: KEYS.larger, perform: () => turn(start, 1) },
      ];
    }
    const sizes = [
      { label: 'Larger', keys: KEYS.larger, perform: () => resize(part, part.radius + 1) },
      { label: 'Smaller', keys: KEYS.smaller, perform: () => resize(part, part.radius - 1) },
    ];
    if (part === goal) return sizes;
    return [
      ...sizes,
      { label: 'Drift', keys: ['d'], perform: () => veer(part) },
      { label: 'Stop', keys: ['s'], perform: () => setDrift(part, 0, 0) },
      { label: 'Remove', keys: KEYS.remove, perform: () => this.removeRock() },
    ];
  }

  protected override resizer(part: Part): ((factor: number) => void) | undefined {
    if (typeof part === 'string' || !('radius' in part)) return undefined;
    const { radius } = part;
    return (factor) => resize(part, radius * factor);
  }

  protected override reveal(part: Part): void {
    const point = part === 'drift' ? driftHandle(this.steered as ShipObstacle) : part;
    this.owner.view.reveal(point === 'velocity' ? velocityHandle(this.layout.start) : point);
  }

  protected changed(): void {
    this.owner.changed();
  }

  private get reach(): number {
    return REACH / this.owner.view.projection.scale;
  }

  private toScene(at: Point): Point {
    return this.owner.view.projection.toScene(at);
  }
}
