// Drawing walls and moving the two ends, by pointer and by keyboard.

import type { Point } from '../../api/index.js';
import { ARROWS, type Drag, type Input, type Pointer, REACH } from '../../widget/demo.js';
import { clamp, type Projection, type Viewport } from '../shared/viewport.js';
import { indexOf, same } from './course.js';
import type { Settings } from './parameters.js';
import type { Tape } from './tape.js';

type End = 'start' | 'goal';

/** What an editor needs from its run. */
interface Owner {
  readonly view: Viewport;
  readonly values: Settings;
  readonly tape: Tape;
  seek(round: number): void;
}

/** How near a press must come to an end where it could otherwise draw, in CSS pixels. */
const PRECISE_REACH = 9;
/** An end on the rim can be grabbed from this many CSS pixels outside. */
const RIM = 5;
const ROUND_KEYS: Record<string, number | undefined> = { ',': -1, '.': 1 };
const MOUSE: Pointer = { touch: false, shift: false };

export class Editor implements Input {
  /** The cell under the mouse or the keyboard. */
  cursor: Point | undefined;
  /** How many changes have been made. */
  count = 0;
  isHeld = false;
  private readonly owner: Owner;

  constructor(owner: Owner) {
    this.owner = owner;
  }

  holds(at: Point): boolean {
    const panel = this.panelAt(at);
    return panel !== undefined && this.endAt(panel, at, MOUSE) !== undefined;
  }

  grab(at: Point, pointer: Pointer): Drag | undefined {
    const [panel, { view, tape }, { count }] = [this.panelAt(at), this.owner, this];
    const end = panel && this.endAt(panel, at, pointer);
    if (!panel || !(end || this.draws(pointer))) return undefined;
    let last = view.cellAt(at, panel);
    const [block, takeBack] = [this.paintFor(last, pointer), tape.remember()];
    this.isHeld = true;
    return {
      move: (to) => {
        const cell = view.cellAt(to, panel);
        if (end) this.moveEnd(end, cell);
        else this.paint(last, cell, block);
        last = cell;
        if (!pointer.touch) this.cursor = cell;
      },
      end: () => {
        this.isHeld = false;
      },
      cancel: () => {
        if (this.count > count) takeBack();
        [this.isHeld, this.count] = [false, count];
      },
    };
  }

  tap(at: Point, pointer: Pointer): void {
    const panel = this.panelAt(at);
    if (!panel || !this.draws(pointer) || this.endAt(panel, at, pointer)) return;
    const cell = this.owner.view.cellAt(at, panel);
    this.set(cell, this.paintFor(cell, pointer));
  }

  /** With a tool, quick taps are two dabs. Without one, the second click would erase what the first drew. */
  doubleTap(at: Point, pointer: Pointer): void {
    if (this.owner.values.tool !== 'auto') this.tap(at, pointer);
  }

  hover(at: Point | undefined): void {
    const panel = at && this.panelAt(at);
    this.cursor = at && panel && this.owner.view.cellAt(at, panel);
  }

  key(key: string, shift: boolean): boolean {
    const [arrow, rounds, letter] = [ARROWS[key], ROUND_KEYS[key], key.toLowerCase()];
    const { tape, view } = this.owner;
    if (rounds) this.owner.seek(tape.position + rounds);
    if (!arrow && !['enter', 's', 'g'].includes(letter)) return rounds !== undefined;
    const { width, height } = tape.latest;
    const from = this.cursor ?? { x: width >> 1, y: height >> 1 };
    const { x, y } = arrow ?? { x: 0, y: 0 };
    this.cursor = { x: clamp(from.x + x, 0, width - 1), y: clamp(from.y + y, 0, height - 1) };
    view.reveal({ x: this.cursor.x + 0.5, y: this.cursor.y + 0.5 });
    // Shift carries on what is under the cursor: a wall, or a passage.
    if (arrow && shift) this.set(this.cursor, this.isBlock(from));
    else if (letter === 'enter') this.set(from, !this.isBlock(from));
    else if (!arrow) this.moveEnd(letter === 's' ? 'start' : 'goal', from);
    return true;
  }

  private panelAt(at: Point): Projection | undefined {
    return this.owner.view.projections.find((panel) => panel.contains(at, RIM));
  }

  /** Without a tool, a finger scrolls the page. */
  private draws({ touch }: Pointer): boolean {
    return !touch || this.owner.values.tool !== 'auto';
  }

  /** Whether a stroke from this cell makes blocks. */
  private paintFor(cell: Point, { shift }: Pointer): boolean {
    const { tool } = this.owner.values;
    return !shift && (tool === 'auto' ? !this.isBlock(cell) : tool === 'draw');
  }

  private isBlock(cell: Point): boolean {
    const { course } = this.owner.tape.journey;
    return course.cells[indexOf(course, cell)] === 1;
  }

  /** The nearer end, if it is within reach. */
  private endAt(panel: Projection, pressed: Point, pointer: Pointer): End | undefined {
    const [at, reach] = [panel.toScene(pressed), (this.draws(pointer) ? PRECISE_REACH : REACH) / panel.scale];
    const { course } = this.owner.tape.journey;
    const away = (end: End): number => Math.hypot(course[end].x + 0.5 - at.x, course[end].y + 0.5 - at.y);
    const end = away('start') < away('goal') ? 'start' : 'goal';
    return away(end) <= Math.max(0.7, reach) ? end : undefined;
  }

  /** An end stays off the walls. The bots follow a goal that moves, and set out again from a new start. */
  private moveEnd(end: End, cell: Point): void {
    const { tape } = this.owner;
    if (tape.latest.cells[indexOf(tape.latest, cell)] || same(cell, tape.journey.course[end])) return;
    if (end === 'start') tape.startFrom(cell);
    else tape.change('goal', cell);
    this.count++;
  }

  /** Every cell on the way from one to another, by straight steps, so that a wall has no gaps to see through. */
  private paint(from: Point, to: Point, block: boolean): void {
    const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
    for (let [i, j] = [0, 0]; i <= across && j <= down; ) {
      this.set({ x: from.x + i * Math.sign(to.x - from.x), y: from.y + j * Math.sign(to.y - from.y) }, block);
      if ((2 * i + 1) * down < (2 * j + 1) * across) i++;
      else j++;
    }
  }

  private set(cell: Point, block: boolean): void {
    const { tape } = this.owner;
    const { start, goal } = tape.latest;
    const taken = [start, goal, ...tape.journey.runners.map(({ bot }) => bot.position)];
    if (this.isBlock(cell) === block || (block && taken.some((other) => same(other, cell)))) return;
    tape.change(block ? 'block' : 'open', cell);
    this.count++;
  }
}
