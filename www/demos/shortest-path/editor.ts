// Moving the two ends and painting walls, by pointer and by keyboard.

import type { Point } from '../../api/index.js';
import { type Drag, type Pointer, REACH } from '../../widget/demo.js';
import { remember, Selection } from '../shared/selection.js';
import { clamp, type Projection, type Viewport } from '../shared/viewport.js';
import { type Course, OPEN, WALL } from './course.js';
import type { Settings } from './parameters.js';
import type { Race } from './race.js';

/** What an editor needs from its run. */
interface Owner {
  readonly course: Course;
  readonly view: Viewport;
  readonly values: Settings;
  readonly race: Race;
  /** Moves the timeline by some steps. */
  skip(steps: number): void;
}

/** How near a mouse must come to an end, in CSS pixels. A press that is further away paints. */
const PRECISE_REACH = 11;
const STEP_KEYS: Record<string, number | undefined> = { ',': -1, '.': 1 };

/** Its things are the two ends and the brush. */
export class Editor extends Selection<Point> {
  /** The brush's cell. */
  readonly cursor: Point;
  isHovering = false;
  isPainting = false;
  private readonly owner: Owner;
  private reach = PRECISE_REACH;

  constructor(owner: Owner) {
    super();
    this.owner = owner;
    this.cursor = { x: owner.view.size.x >> 1, y: owner.view.size.y >> 1 };
  }

  /** The square under the brush, by two opposite cells. It is a few pixels wide, however small the cells are. */
  get brush(): [Point, Point] {
    const width = Math.max(1, Math.round(5 / this.owner.view.projection.scale));
    const from = { x: this.cursor.x - (width >> 1), y: this.cursor.y - (width >> 1) };
    return [from, { x: from.x + width - 1, y: from.y + width - 1 }];
  }

  hover(at: Point | undefined): void {
    this.reach = PRECISE_REACH;
    const panel = at && this.panelAt(at);
    this.isHovering = at !== undefined && panel !== undefined && !this.find(at);
    if (at && this.isHovering) Object.assign(this.cursor, this.owner.view.cellAt(at, panel));
  }

  override grab(at: Point, pointer: Pointer): Drag | undefined {
    const panel = this.paintedPanel(at, pointer);
    if (!panel) return super.grab(at, pointer);
    const { view, course } = this.owner;
    const cost = this.aim(view.cellAt(at, panel), pointer.shift);
    let before: Uint8Array | undefined;
    this.isPainting = true;
    return {
      move: (to) => {
        before ??= course.grid.costs();
        this.stroke(view.cellAt(to, panel), cost);
      },
      end: () => {
        this.isPainting = false;
      },
      cancel: () => {
        this.isPainting = false;
        if (before) course.grid.setCosts(before);
      },
    };
  }

  override tap(at: Point, pointer: Pointer): void {
    const panel = this.paintedPanel(at, pointer);
    super.tap(at, pointer);
    if (panel) this.stroke(this.cursor, this.aim(this.owner.view.cellAt(at, panel), pointer.shift));
  }

  /** With a tool, quick taps are two dabs. Without one, the second click would erase what the first drew. */
  doubleTap(at: Point, pointer: Pointer): void {
    if (this.owner.values.tool !== 'auto') this.tap(at, pointer);
  }

  override key(key: string, shift: boolean): boolean {
    const steps = STEP_KEYS[key];
    if (steps) this.owner.skip(steps);
    else if (key.toLowerCase() === 'p') {
      this.select(this.cursor);
      this.stroke(this.cursor, this.aim(this.cursor, false));
    } else return super.key(key, shift);
    return true;
  }

  protected things(): Point[] {
    return [this.owner.course.start, this.owner.course.goal, this.cursor];
  }

  protected find(at: Point): Point | undefined {
    const [panel, { course, race }] = [this.panelAt(at, this.reach), this.owner];
    if (!panel) return undefined;
    const { x, y } = panel.toScene(at);
    const away = (end: 'start' | 'goal'): number => Math.hypot(race[end].x - x, race[end].y - y);
    const end = away('start') < away('goal') ? 'start' : 'goal';
    return away(end) <= Math.max(0.5, race.radius, this.reach / panel.scale) ? course[end] : undefined;
  }

  protected take(thing: Point, at: Point): (to: Point) => void {
    const panel = this.panelAt(at, this.reach);
    return (to) => Object.assign(thing, this.owner.view.cellAt(to, panel));
  }

  protected remember(thing: Point): () => void {
    return remember(thing);
  }

  /** With Shift, the brush carries on what is under it, and an end takes longer strides. */
  protected nudge(thing: Point, arrow: Point, shift: boolean): void {
    const { view, course } = this.owner;
    const cells = Math.ceil(5 / view.projection.scale) * (shift && thing !== this.cursor ? 4 : 1);
    const to = {
      x: clamp(thing.x + cells * arrow.x, 0, view.size.x - 1),
      y: clamp(thing.y + cells * arrow.y, 0, view.size.y - 1),
    };
    if (shift && thing === this.cursor) this.stroke(to, course.grid.get(thing.x, thing.y));
    else Object.assign(thing, to);
  }

  protected override reveal({ x, y }: Point): void {
    this.owner.view.reveal({ x: x + 0.5, y: y + 0.5 });
  }

  /** The run sees for itself that the course has changed. */
  protected changed(): void {}

  private panelAt(at: Point, rim = 0): Projection | undefined {
    const { projections } = this.owner.view;
    return projections.find((panel) => panel.contains(at)) ?? projections.find((panel) => panel.contains(at, rim));
  }

  /** The panel that a press paints on, unless it is on an end. Without a tool, a finger scrolls the page. */
  private paintedPanel(at: Point, { touch }: Pointer): Projection | undefined {
    this.reach = touch ? REACH : PRECISE_REACH;
    return this.find(at) || (touch && this.owner.values.tool === 'auto') ? undefined : this.panelAt(at);
  }

  /** Puts the brush on a cell, and gives the cost that a stroke from there paints. */
  private aim(cell: Point, shift: boolean): number {
    const { course, values } = this.owner;
    Object.assign(this.cursor, cell);
    const draws = values.tool === 'auto' ? course.grid.get(cell.x, cell.y) !== WALL : values.tool === 'draw';
    return draws && !shift ? WALL : OPEN;
  }

  /** Paints from the brush to a cell, and leaves the brush there. It goes by straight steps, so a passage is open. */
  private stroke(to: Point, cost: number): void {
    const { cursor } = this;
    const [across, down] = [to.x - cursor.x, to.y - cursor.y];
    for (let [i, j] = [0, 0]; ; ) {
      this.owner.course.grid.fill(...this.brush, cost);
      if (i === Math.abs(across) && j === Math.abs(down)) return;
      if ((2 * i + 1) * Math.abs(down) < (2 * j + 1) * Math.abs(across))
        [i, cursor.x] = [i + 1, cursor.x + Math.sign(across)];
      else [j, cursor.y] = [j + 1, cursor.y + Math.sign(down)];
    }
  }
}
