// Changing the layout by pointer and by keyboard.

import type { Circle, Point, ShipState } from '../../api/index.js';
import { type Pointer, REACH } from '../../widget/demo.js';
import { type Command, KEYS, remember, Selection } from '../shared/selection.js';
import type { Viewport } from '../shared/viewport.js';
import { type Layout, MOST_ROCKS, RADII, SIDE, TOP_SPEED } from './layout.js';

/** A velocity arrow begins this far from the ship's centre, and is this long for each unit of speed. */
export const ARROW = { gap: 4.5, stretch: 2 };
/** The handle is just beyond the arrow's tip, and so clear of a ship at rest. */
const HANDLE_GAP = ARROW.gap + 5;

export type Part = 'velocity' | ShipState | Circle;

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

function turn(ship: ShipState, by: number): void {
  ship.heading = (ship.heading + 8 + by) % 8;
}

function resize(disc: Circle, radius: number): void {
  disc.radius = snap(radius, RADII.min, RADII.max);
}

/** What is dragged to set the starting velocity. It never leaves the picture. */
export function velocityHandle({ x, y, vx, vy, heading }: ShipState): Point {
  const speed = Math.hypot(vx, vy);
  const angle = speed > 0 ? Math.atan2(vy, vx) : (heading * Math.PI) / 4;
  const length = HANDLE_GAP + ARROW.stretch * speed;
  const inView = (value: number): number => Math.min(SIDE + 5, Math.max(-5, value));
  return { x: inView(x + length * Math.cos(angle)), y: inView(y + length * Math.sin(angle)) };
}

/** What an editor needs from its run. */
export interface Owner {
  readonly view: Viewport;
  /** Where the ship is in its flight. */
  flying(): Point;
  changed(): void;
  fly(): void;
  notify(text: string): void;
}

export class Editor extends Selection<Part> {
  readonly layout: Layout;
  private readonly owner: Owner;

  constructor(layout: Layout, owner: Owner) {
    super();
    this.layout = layout;
    this.owner = owner;
  }

  /** Removes the rock that is there, stops or turns the ship, or adds a rock. */
  doubleTap(at: Point, pointer: Pointer): void {
    const { start, goal } = this.layout;
    this.tap(at, pointer);
    const part = this.selected;
    if (part === undefined) this.addRock(this.toScene(at));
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
    this.edit(() => obstacles.splice(obstacles.indexOf(this.selected as Circle), 1));
    this.select(undefined);
  }

  protected things(): Part[] {
    const { start, goal, obstacles } = this.layout;
    return [start, 'velocity', goal, ...obstacles];
  }

  /** The ship can be caught at its start, or where it is flying. */
  protected find(pressed: Point): Part | undefined {
    const [{ start, goal, obstacles }, at, { reach }] = [this.layout, this.toScene(pressed), this];
    const near: [Part, number][] = [
      [start, gap(at, start)],
      ['velocity', gap(at, velocityHandle(start))],
      [goal, gap(at, goal)],
      [start, gap(at, this.owner.flying()) + reach / 4],
    ];
    const [part, distance] = near.reduce((best, next) => (next[1] < best[1] ? next : best));
    if (distance <= reach) return part;
    return [...obstacles, goal].findLast((disc) => gap(at, disc) <= Math.max(disc.radius, reach));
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
    const { x, y } = part === start && gap(at, start) > this.reach ? at : part;
    return (moved) => {
      const to = this.toScene(moved);
      place(part, x + to.x - at.x, y + to.y - at.y);
    };
  }

  protected remember(part: Part): () => void {
    return remember(part === 'velocity' ? this.layout.start : part);
  }

  protected nudge(part: Part, arrow: Point, shift: boolean): void {
    const [{ start }, stride] = [this.layout, shift ? 10 : 2];
    if (part === 'velocity') launch(start, start.vx + arrow.x, start.vy + arrow.y);
    else place(part, part.x + stride * arrow.x, part.y + stride * arrow.y);
  }

  protected override commands(part: Part): Command[] {
    const { start, goal } = this.layout;
    if (part === 'velocity' || !('radius' in part)) {
      return [
        { label: 'Turn left', keys: KEYS.smaller, perform: () => turn(start, -1) },
        { label: 'Turn right', keys: KEYS.larger, perform: () => turn(start, 1) },
      ];
    }
    return [
      { label: 'Larger', keys: KEYS.larger, perform: () => resize(part, part.radius + 1) },
      { label: 'Smaller', keys: KEYS.smaller, perform: () => resize(part, part.radius - 1) },
      ...(part === goal ? [] : [{ label: 'Remove', keys: KEYS.remove, perform: () => this.removeRock() }]),
    ];
  }

  protected override resizer(part: Part): ((factor: number) => void) | undefined {
    if (part === 'velocity' || !('radius' in part)) return undefined;
    const { radius } = part;
    return (factor) => resize(part, radius * factor);
  }

  protected override reveal(part: Part): void {
    this.owner.view.reveal(part === 'velocity' ? velocityHandle(this.layout.start) : part);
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
