// Selecting, moving, reshaping, adding and removing, by pointer and by keyboard.

import type { Point } from '../../api/index.js';
import { type Drag, type Pointer, REACH } from '../../widget/demo.js';
import { type Command, KEYS, remember, Selection } from '../shared/selection.js';
import type { Viewport } from '../shared/viewport.js';
import { between, distance, skeleton } from './geometry.js';
import {
  allEnds,
  cornersOf,
  grip,
  MOST_OBSTACLES,
  MOST_OFFSET,
  type Outline,
  place,
  RADII,
  type Shape,
  SIZE,
  turned,
} from './layout.js';
import type { Settings } from './parameters.js';
import { inScene, type Kind, Sketch, standard, tenths } from './sketch.js';
import type { World } from './world.js';

/** A shape, or the handle of one: a circle's grip, or a corner. */
interface Part {
  shape: Shape;
  handle?: number;
}

const ADD_KEYS: Record<string, Kind | undefined> = { a: 'circle', w: 'wall', p: 'polygon' };

function setCorners(shape: Outline, corners: Point[]): void {
  shape.corners = corners.flatMap(({ x, y }) => [x, y].map((offset) => tenths(offset, -MOST_OFFSET, MOST_OFFSET)));
}

export class Editor extends Selection<Point | Shape> {
  /** The corner of the selected shape that the arrow keys move. */
  corner: number | undefined;
  /** What is being drawn by hand. */
  sketch: Sketch | undefined;
  private readonly world: World;
  private readonly view: Viewport;
  private readonly values: Settings;
  private readonly notify: (text: string) => void;

  constructor(world: World, view: Viewport, values: Settings, notify: (text: string) => void) {
    super();
    this.world = world;
    this.view = view;
    this.values = values;
    this.notify = notify;
  }

  get selectedShape(): Shape | undefined {
    return this.shapes.find((shape) => shape === this.selected);
  }

  private get shapes(): Shape[] {
    return this.world.layout.obstacles;
  }

  private get ends(): Point[] {
    return allEnds(this.world.layout).flatMap(({ start, target }) => [start, target]);
  }

  private get reach(): number {
    return REACH / this.view.projection.scale;
  }

  override select(thing: Point | Shape | undefined): void {
    super.select(thing);
    this.corner = undefined;
  }

  /** Where a shape can be reshaped. Corners show once it is selected, and so does the grip of a small circle. */
  handles(shape: Shape): Point[] {
    const obstacle = place(shape, this.world.minutes);
    if ('radius' in obstacle) return obstacle.radius >= 30 || shape === this.selected ? [grip(obstacle)] : [];
    if (shape !== this.selected) return [];
    return 'wall' in obstacle ? obstacle.wall : obstacle.polygon;
  }

  override grab(at: Point, pointer: Pointer): Drag | undefined {
    const { tool } = this.values;
    if (tool === 'move' || this.find(at)) return super.grab(at, pointer);
    return tool === 'erase' ? this.startErasing(this.toScene(at)) : this.startSketch(tool, this.toScene(at));
  }

  override tap(at: Point, pointer: Pointer): void {
    const [{ tool }, point] = [this.values, this.toScene(at)];
    if (tool === 'move' || this.find(at)) super.tap(at, pointer);
    else if (tool === 'erase') this.erase(point, point);
    else this.add(standard(tool, point));
  }

  /** Removes the shape that is there, or adds a circle. With a tool in hand, the first tap has done its work. */
  doubleTap(at: Point): void {
    if (this.values.tool !== 'move') return;
    this.select(this.find(at));
    if (this.selectedShape) this.remove();
    else if (!this.selected) this.add(standard('circle', this.toScene(at)));
  }

  override key(key: string, shift: boolean): boolean {
    const [shape, kind] = [this.selectedShape, ADD_KEYS[key.toLowerCase()]];
    if (kind) this.addSomewhere(kind);
    else if (key.toLowerCase() === 'c' && shape && 'corners' in shape) {
      const next = (this.corner ?? -1) + 1;
      this.corner = next < shape.corners.length / 2 ? next : undefined;
    } else return super.key(key, shift);
    return true;
  }

  /** Adds a shape at the roomiest of some places toward the middle, where it will matter. */
  addSomewhere(kind: Kind): void {
    const places = Array.from({ length: 117 }, (_, i) => {
      const at = { x: SIZE.x * (0.2 + 0.05 * (i % 13)), y: SIZE.y * (0.3 + 0.05 * Math.floor(i / 13)) };
      const toEnds = Math.min(...this.ends.map((end) => distance(at, end)));
      return { at, room: this.world.obstaclesNear(at, toEnds)[0]?.distance ?? toEnds };
    });
    this.add(standard(kind, places.reduce((best, other) => (other.room > best.room ? other : best)).at));
  }

  /** Removes the selected shape, or else the newest. */
  remove(): void {
    this.edit(() => this.shapes.splice(this.shapes.indexOf(this.selected as Shape), 1));
    this.select(undefined);
  }

  protected things(): (Point | Shape)[] {
    return [...this.ends, ...this.shapes];
  }

  /** The ends can be moved with any tool in hand. */
  protected find(at: Point): Point | Shape | undefined {
    const point = this.toScene(at);
    return this.endAt(point) ?? (this.values.tool === 'move' ? this.partAt(point)?.shape : undefined);
  }

  protected take(thing: Point | Shape, pressed: Point): (to: Point) => void {
    const [at, { x, y }] = [this.toScene(pressed), thing];
    const part = this.partAt(at);
    const moved = (from: Point, to: Point): Point => {
      const point = this.toScene(to);
      return { x: from.x + point.x - at.x, y: from.y + point.y - at.y };
    };
    if (part?.shape !== thing || part.handle === undefined) {
      return (to) => Object.assign(thing, inScene(moved({ x, y }, to)));
    }
    const { shape, handle } = part;
    if ('radius' in shape) {
      const [center] = skeleton(place(shape, this.world.minutes)).line;
      const slack = shape.radius - distance(at, center);
      return (to) => this.scale(shape, (distance(this.toScene(to), center) + slack) / shape.radius);
    }
    const from = this.handles(shape)[handle];
    return (to) => this.moveCorner(shape, handle, moved(from, to));
  }

  protected remember(thing: Point | Shape): () => void {
    return remember(thing);
  }

  protected nudge(thing: Point | Shape, arrow: Point, shift: boolean): void {
    const pace = shift ? 40 : 10;
    const moved = ({ x, y }: Point): Point => ({ x: x + pace * arrow.x, y: y + pace * arrow.y });
    if ('corners' in thing && this.corner !== undefined) {
      this.moveCorner(thing, this.corner, moved(this.handles(thing)[this.corner]));
    } else Object.assign(thing, inScene(moved(thing)));
  }

  protected override commands(): Command[] {
    const shape = this.selectedShape;
    if (!shape) return [];
    const resize = (way: number) => (): void =>
      this.scale(shape, 'radius' in shape ? 1 + (5 * way) / shape.radius : 1.1 ** way);
    const turn = (outline: Outline): Command => ({
      label: 'Turn',
      keys: ['r'],
      perform: (shift) =>
        setCorners(
          outline,
          cornersOf(outline).map((corner) => turned(corner, (shift ? -1 : 1) / 24)),
        ),
    });
    return [
      { label: 'Larger', keys: KEYS.larger, perform: resize(1) },
      { label: 'Smaller', keys: KEYS.smaller, perform: resize(-1) },
      ...('corners' in shape ? [turn(shape)] : []),
      { label: 'Remove', keys: KEYS.remove, perform: () => this.remove() },
    ];
  }

  protected override resizer(thing: Point | Shape): ((factor: number) => void) | undefined {
    const shape = this.shapes.find((each) => each === thing);
    if (!shape) return undefined;
    let applied = 1;
    return (factor) => {
      this.scale(shape, factor / applied);
      applied = factor;
    };
  }

  protected override reveal(thing: Point | Shape): void {
    this.view.reveal(thing);
  }

  protected changed(): void {
    this.world.follow();
  }

  private toScene(at: Point): Point {
    return this.view.projection.toScene(at);
  }

  private endAt(at: Point): Point | undefined {
    const end = this.ends.reduce((best, end) => (distance(at, end) < distance(at, best) ? end : best));
    return distance(at, end) <= this.reach ? end : undefined;
  }

  /** The topmost shape under a point, or else the nearest within half the reach. */
  private shapeAt(at: Point): Shape | undefined {
    const hits = this.world.obstaclesNear(at, this.reach / 2);
    const topmost = hits.findLast((hit) => hit.distance === hits[0].distance);
    return topmost && this.shapes[topmost.id];
  }

  /** A handle within reach, or else a shape. */
  private partAt(at: Point): Part | undefined {
    const { reach } = this;
    for (const shape of this.shapes.toReversed()) {
      const away = this.handles(shape).map((handle) => distance(at, handle));
      const obstacle = place(shape, this.world.minutes);
      // On a small circle the grip gives way, so that it can still be moved.
      const near = Math.min(0.7 * reach, 'radius' in obstacle ? 0.6 * distance(at, obstacle) : reach);
      if (Math.min(...away) <= near) return { shape, handle: away.indexOf(Math.min(...away)) };
    }
    const shape = this.shapeAt(at);
    return shape && { shape };
  }

  private startSketch(kind: Kind, from: Point): Drag {
    const sketch = new Sketch(kind, from);
    const drop = (): void => {
      this.sketch = undefined;
    };
    return {
      move: (to) => {
        this.sketch = sketch;
        sketch.extend(this.toScene(to));
      },
      end: () => {
        drop();
        this.add(sketch.shape());
      },
      cancel: drop,
    };
  }

  private startErasing(from: Point): Drag {
    const kept = [...this.shapes];
    let last = from;
    return {
      move: (to) => {
        this.erase(last, this.toScene(to));
        last = this.toScene(to);
      },
      cancel: () => this.edit(() => this.shapes.splice(0, this.shapes.length, ...kept)),
    };
  }

  /** A fast swipe reports points that are far apart, so the way between them is erased too. A tap takes one shape. */
  private erase(from: Point, to: Point): void {
    const pieces = Math.ceil(distance(from, to) / (this.reach / 2));
    for (let piece = 0; piece <= pieces; piece++) {
      const at = between(from, to, pieces === 0 ? 0 : piece / pieces);
      for (let shape = this.shapeAt(at); shape; shape = pieces === 0 ? undefined : this.shapeAt(at)) {
        this.shapes.splice(this.shapes.indexOf(shape), 1);
        this.changed();
      }
    }
    this.select(undefined);
  }

  private add(shape: Shape): void {
    if (this.shapes.length >= MOST_OBSTACLES) {
      this.notify(`This demo holds ${MOST_OBSTACLES} obstacles. Remove one to add another.`);
      return;
    }
    this.edit(() => this.shapes.push(shape));
    this.select(shape);
  }

  private scale(shape: Shape, factor: number): void {
    if ('radius' in shape) {
      shape.radius = tenths(shape.radius * factor, RADII.min, RADII.max);
      return;
    }
    const size = Math.max(...shape.corners.map(Math.abs));
    if (factor > 1 ? size * factor > SIZE.x / 2 : size * factor < 2 * RADII.min) return;
    const scaled = cornersOf(shape).map(({ x, y }) => ({ x: x * factor, y: y * factor }));
    setCorners(shape, scaled);
  }

  private moveCorner(shape: Outline, index: number, wish: Point): void {
    const [corners, from, to] = [cornersOf(shape), this.handles(shape)[index], inScene(wish)];
    // A drag may outlast the selection, and with it the handles.
    if (!from) return;
    const by = turned({ x: to.x - from.x, y: to.y - from.y }, -(shape.spin ?? 0) * this.world.minutes);
    setCorners(shape, corners.with(index, { x: corners[index].x + by.x, y: corners[index].y + by.y }));
  }
}
