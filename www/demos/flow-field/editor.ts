// Moving goals and painting, by pointer and by keyboard.

import type { Point } from '../../api/index.js';
import { type Drag, type Host, type Pointer, REACH } from '../../widget/demo.js';
import { type Command, KEYS, remember, Selection } from '../shared/selection.js';
import { clamp, type Viewport } from '../shared/viewport.js';
import { type Goal, MAX_GOALS } from './layout.js';
import { middleWithin, WALL, withGrid } from './maps.js';
import { MAX_GROUPS, type parameters, type Settings, showsField } from './parameters.js';
import type { World } from './world.js';

const PAINTS = { move: WALL, wall: WALL, rough: 8, erase: 1 };

/** Its things are the goals, the path's start, and the brush. */
export class Editor extends Selection<Point> {
  /** The brush's cell. */
  readonly cursor: Point;
  isHovering = false;
  /** The group of the goal that was last selected. */
  private lastGroup = 0;
  private readonly world: World;
  private readonly view: Viewport;
  private readonly values: Settings;
  private readonly host: Host<typeof parameters>;

  constructor(world: World, view: Viewport, values: Settings, host: Host<typeof parameters>) {
    super();
    this.world = world;
    this.view = view;
    this.values = values;
    this.host = host;
    this.cursor = { x: view.size.x >> 1, y: view.size.y >> 1 };
  }

  /** The group that gets new goals. Where a field is shown it is that field's, and the scene holds it. */
  get group(): number {
    return showsField(this.values) ? Math.min(this.values.group, this.world.groupCount) - 1 : this.lastGroup;
  }

  get brushWidth(): number {
    return this.values.map === 'example' ? 1 : this.values.brush;
  }

  /** The goal that would be removed. A group keeps its last one. */
  get removable(): Goal | undefined {
    const own = this.world.goals.filter(({ group }) => group === this.group);
    return own.length > 1 ? (own.find((goal) => goal === this.selected) ?? own.at(-1)) : undefined;
  }

  override select(thing: Point | undefined): void {
    super.select(thing);
    const goal = this.world.goals.find((goal) => goal === thing);
    if (!goal) return;
    this.lastGroup = goal.group;
    if (goal.group !== this.group) this.host.set({ group: goal.group + 1 });
  }

  hover(at: Point | undefined): void {
    this.isHovering = at !== undefined && this.paintsAt(at);
    if (at && this.isHovering) Object.assign(this.cursor, this.view.cellAt(at));
  }

  override grab(at: Point, pointer: Pointer): Drag | undefined {
    if (pointer.shift) return undefined;
    if (!this.paintsAt(at)) return super.grab(at, pointer);
    const before = new Map<number, number>();
    Object.assign(this.cursor, this.view.cellAt(at));
    return {
      move: (to) => this.stroke(this.view.cellAt(to), before),
      cancel: () => this.unpaint(before),
    };
  }

  override tap(at: Point, pointer: Pointer): void {
    super.tap(at, pointer);
    if (this.paintsAt(at) && !pointer.shift) this.stroke(Object.assign(this.cursor, this.view.cellAt(at)));
  }

  /** Removes the goal that is there, or adds one. With a brush, quick taps are two dabs. */
  doubleTap(at: Point, pointer: Pointer): void {
    this.tap(at, pointer);
    if (this.values.tool !== 'move') return;
    if (!this.selected) this.add(this.view.cellAt(at));
    else if (this.removable === this.selected) this.remove();
  }

  override key(key: string, shift: boolean): boolean {
    const { selected, cursor } = this;
    if (key.toLowerCase() === 'a') this.add(selected === cursor ? cursor : undefined);
    else if (key.toLowerCase() === 'p') {
      this.select(cursor);
      this.stroke(cursor);
    } else return super.key(key, shift);
    return true;
  }

  /** Adds a goal on the nearest free cell. Without a cell, that is near the middle of the picture. */
  add(cell?: Point): void {
    const { ground, goals } = this.world.layout;
    // A file that is opened again must leave room for a goal of each other group.
    if (goals.length >= MAX_GOALS || this.world.goals.length >= MAX_GOALS - MAX_GROUPS) {
      this.host.notify(`This demo holds ${MAX_GOALS - MAX_GROUPS} goals. Remove one to add another.`);
      return;
    }
    const [gap, shown] = [cell ? 0 : 2 * this.world.goalRadius + 1, this.world.goals];
    const { x, y } = cell ?? this.view.projection.center;
    const place = withGrid(ground, (grid) => grid.nearestOpen(middleWithin(ground, x, y), { except: shown, gap }));
    if (!place) {
      this.host.notify('There is no room for another goal.');
      return;
    }
    this.edit(() => goals.push({ ...place, group: this.group }));
    this.select(goals.at(-1));
  }

  remove(): void {
    const { goals } = this.world.layout;
    const goal = this.removable;
    if (!goal) return;
    this.edit(() => goals.splice(goals.indexOf(goal), 1));
    this.select(undefined);
  }

  protected things(): Point[] {
    return [...this.handles(), this.cursor];
  }

  protected find(at: Point): Point | undefined {
    let [found, least]: [Point | undefined, number] = [undefined, REACH];
    if (this.values.tool === 'move') least = Math.max(least, (this.world.goalRadius + 0.5) * this.scale);
    for (const thing of this.handles()) {
      const { x, y } = this.view.middleOf(thing);
      const distance = Math.hypot(x - at.x, y - at.y);
      if (distance <= least) [found, least] = [thing, distance];
    }
    return found;
  }

  protected take(thing: Point, at: Point): (to: Point) => void {
    const from = this.view.middleOf(thing);
    return (to) => this.place(thing, this.view.cellAt({ x: from.x + to.x - at.x, y: from.y + to.y - at.y }));
  }

  protected remember(thing: Point): () => void {
    return remember(thing);
  }

  /** The brush paints with Shift, and the others hop over walls. */
  protected nudge(thing: Point, arrow: Point, shift: boolean): void {
    const { width, height } = this.world.layout.ground;
    const away = (cells: number): Point => ({
      x: clamp(thing.x + cells * arrow.x, 0, width - 1),
      y: clamp(thing.y + cells * arrow.y, 0, height - 1),
    });
    let cells = Math.ceil(10 / this.scale);
    if (thing !== this.cursor) {
      if (shift) cells *= 4;
      while (cells < Math.max(width, height) && !this.isOpen(away(cells))) cells++;
      this.place(thing, away(cells));
    } else if (shift) this.stroke(away(cells));
    else Object.assign(thing, away(cells));
  }

  protected override commands(thing: Point): Command[] {
    return this.removable === thing ? [{ label: 'Remove', keys: KEYS.remove, perform: () => this.remove() }] : [];
  }

  protected override reveal({ x, y }: Point): void {
    this.view.reveal({ x: x + 0.5, y: y + 0.5 });
  }

  protected changed(): void {
    this.world.aim();
  }

  private get scale(): number {
    return this.view.projection.scale;
  }

  private paintsAt(at: Point): boolean {
    return this.values.tool !== 'move' && !this.find(at);
  }

  private handles(): Point[] {
    return [...this.world.goals, ...(this.values.path ? [this.world.layout.start] : [])];
  }

  private isOpen({ x, y }: Point): boolean {
    const { width, costs } = this.world.layout.ground;
    return costs[y * width + x] !== WALL;
  }

  private place(thing: Point, cell: Point): void {
    if (this.isOpen(cell)) Object.assign(thing, cell);
  }

  /** Paints from the cursor to a cell, and leaves the cursor there. `before` collects the costs that it covers. */
  private stroke(to: Point, before?: Map<number, number>): void {
    const { x, y } = this.cursor;
    const steps = Math.max(Math.abs(to.x - x), Math.abs(to.y - y), 1);
    for (let i = 0; i <= steps; i++) {
      this.dab(Math.round(x + ((to.x - x) * i) / steps), Math.round(y + ((to.y - y) * i) / steps), before);
    }
    Object.assign(this.cursor, to);
    this.changed();
  }

  private unpaint(before: Map<number, number>): void {
    const { width, costs } = this.world.layout.ground;
    for (const [index, cost] of before) {
      const cell = { x: index % width, y: Math.floor(index / width) };
      costs[index] = cost;
      this.world.refresh(cell, cell);
    }
    this.changed();
  }

  /** No wall goes on the centre of a goal. */
  private dab(cellX: number, cellY: number, before?: Map<number, number>): void {
    const { ground, goals } = this.world.layout;
    const [width, cost] = [this.brushWidth, PAINTS[this.values.tool]];
    const from = { x: cellX - (width >> 1), y: cellY - (width >> 1) };
    const to = { x: from.x + width - 1, y: from.y + width - 1 };
    for (let y = Math.max(from.y, 0); y <= Math.min(to.y, ground.height - 1); y++) {
      for (let x = Math.max(from.x, 0); x <= Math.min(to.x, ground.width - 1); x++) {
        const [index, isInside] = [
          y * ground.width + x,
          Math.hypot(2 * x - from.x - to.x, 2 * y - from.y - to.y) <= width,
        ];
        if (!isInside || (cost === WALL && !this.clearGoals(goals, x, y))) continue;
        if (!before?.has(index)) before?.set(index, ground.costs[index]);
        ground.costs[index] = cost;
      }
    }
    this.world.refresh(from, to);
  }

  /** Whether a wall may go on a cell. An unseen goal there moves to the first goal's cell, out of the way. */
  private clearGoals(goals: Goal[], x: number, y: number): boolean {
    const there = goals.filter((goal) => goal.x === x && goal.y === y);
    if (there.some(({ group }) => group < this.world.groupCount)) return false;
    const [first] = this.world.goals;
    for (const goal of there) Object.assign(goal, { x: first.x, y: first.y });
    return true;
  }
}
