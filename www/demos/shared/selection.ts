// Picking, dragging, pinching, cycling through and nudging the things of a scene, alike in every demo.

import type { Point } from '../../api/index.js';
import { type Action, ARROWS, type Drag, type Input, type Pointer, REACH } from '../../widget/demo.js';

/** Something that can be done to the selected thing. It is both a key and a button for touch. */
export interface Command {
  label: string;
  /** Letters are in lower case. */
  keys: string[];
  perform(shift: boolean): void;
}

export const KEYS = { larger: ['+', '='], smaller: ['-', '_'], remove: ['Delete', 'Backspace'] };

/** Returns what gives a plain object its present fields back. */
export function remember(thing: object): () => void {
  const kept = structuredClone(thing);
  return () => Object.assign(thing, kept);
}

/** A demo's editor says what its things are and how they move. Points are in CSS pixels of the canvas. */
export abstract class Selection<Thing> implements Input {
  selected: Thing | undefined;
  /** The thing that is being dragged. */
  held: Thing | undefined;
  /** The selection was made by touch, so there may be no keyboard. */
  private isTouched = false;

  /** In the order in which Enter goes through them. */
  protected abstract things(): Thing[];
  protected abstract find(at: Point): Thing | undefined;
  /** Returns what moves a thing that was pressed at `at`. */
  protected abstract take(thing: Thing, at: Point, pointer: Pointer): (to: Point) => void;
  /** Returns what puts a thing back as it is now. */
  protected abstract remember(thing: Thing): () => void;
  /** Moves a thing by an arrow key. */
  protected abstract nudge(thing: Thing, arrow: Point, shift: boolean): void;
  /** Brings the world in line, after any of the above has changed a thing. */
  protected abstract changed(): void;
  protected commands?(thing: Thing): Command[];
  /** Returns what makes a thing some times as large as it is now. */
  protected resizer?(thing: Thing): ((factor: number) => void) | undefined;
  /** Brings a thing that the keyboard is working on into view. */
  protected reveal?(thing: Thing): void;

  select(thing: Thing | undefined): void {
    this.selected = thing;
  }

  holds(at: Point): boolean {
    return this.find(at) !== undefined;
  }

  grab(at: Point, pointer: Pointer): Drag | undefined {
    const [thing, earlier] = [this.find(at), this.selected];
    if (thing === undefined) return undefined;
    const [move, putBack] = [this.take(thing, at, pointer), this.remember(thing)];
    let hasMoved = false;
    this.select(thing);
    this.held = thing;
    return {
      move: (to) => {
        hasMoved = true;
        move(to);
        this.changed();
      },
      end: () => {
        this.held = undefined;
        this.isTouched = pointer.touch;
      },
      cancel: () => {
        this.held = undefined;
        this.select(earlier);
        if (!hasMoved) return;
        putBack();
        this.changed();
      },
    };
  }

  tap(at: Point, pointer: Pointer): void {
    this.select(this.find(at));
    this.isTouched = pointer.touch;
  }

  /** A pinch resizes the thing between the fingers, if both are on it, or if it is selected and they are close together. */
  pinch(a: Point, b: Point): ((factor: number) => void) | undefined {
    const thing = this.find({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
    if (thing === undefined) return undefined;
    const isClose = Math.hypot(a.x - b.x, a.y - b.y) <= 4 * REACH;
    const isMeant = (thing === this.selected && isClose) || [a, b].every((finger) => this.find(finger) === thing);
    const resize = isMeant ? this.resizer?.(thing) : undefined;
    if (!resize) return undefined;
    this.select(thing);
    return (factor) => {
      resize(factor);
      this.changed();
    };
  }

  key(key: string, shift: boolean): boolean {
    const [{ selected }, arrow] = [this, ARROWS[key]];
    const command = this.offered().find(({ keys }) => keys.includes(key.length === 1 ? key.toLowerCase() : key));
    if (key === 'Enter') {
      const order = [undefined, ...this.things()];
      this.select(order.at((order.indexOf(selected) + (shift ? -1 : 1)) % order.length));
    } else if (selected === undefined) return false;
    else if (key === 'Escape') this.select(undefined);
    else if (arrow) this.edit(() => this.nudge(selected, arrow, shift));
    else if (command) this.edit(() => command.perform(shift));
    else return false;
    if (this.selected !== undefined) this.reveal?.(this.selected);
    return true;
  }

  pad(): Action[] {
    const commands = this.isTouched ? this.offered() : [];
    return commands.map(({ label, perform }) => ({ label, perform: () => this.edit(() => perform(false)) }));
  }

  protected edit(change: () => void): void {
    change();
    this.changed();
  }

  private offered(): Command[] {
    return this.selected === undefined ? [] : (this.commands?.(this.selected) ?? []);
  }
}
