// The view of every demo in two dimensions: which part of the scene is in the picture.

import type { Point } from '../../api/index.js';
import type { View } from '../../widget/demo.js';
import { EDITS, fields, within } from './edits.js';

/** The point of the scene that is in the middle, and how many times the whole scene is magnified. */
interface Focus extends Point {
  zoom: number;
}

/** A rectangle of the canvas, in CSS pixels. */
export interface Box extends Point {
  width: number;
  height: number;
}

interface Options {
  /** Zooming stops when a unit of the scene is this many CSS pixels. */
  closest: number;
  /** The room that is shown round the scene, in its units. */
  margin?: number;
  /** The scene holds a focus even when the whole of it is shown. */
  isAlwaysSaved?: boolean;
}

const MOST_ZOOM = 2048;
/** In CSS pixels: how far an arrow key pans, and how far from the edge a revealed point is kept. */
const STRIDE = 40;

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** How one box shows the scene at one moment. */
export class Projection {
  readonly box: Box;
  /** CSS pixels in a unit of the scene. */
  readonly scale: number;
  /** The point of the scene that is in the middle of the box. */
  readonly center: Point;

  constructor(box: Box, scale: number, center: Point) {
    this.box = box;
    this.scale = scale;
    this.center = center;
  }

  toScreen({ x, y }: Point): Point {
    const { box, center, scale } = this;
    return { x: box.x + box.width / 2 + (x - center.x) * scale, y: box.y + box.height / 2 + (y - center.y) * scale };
  }

  toScene({ x, y }: Point): Point {
    const { box, center, scale } = this;
    return { x: center.x + (x - box.x - box.width / 2) / scale, y: center.y + (y - box.y - box.height / 2) / scale };
  }

  contains({ x, y }: Point, rim = 0): boolean {
    const { box } = this;
    return x >= box.x - rim && y >= box.y - rim && x < box.x + box.width + rim && y < box.y + box.height + rim;
  }

  /** Lets `paint` draw in the units of the scene. */
  draw(context: CanvasRenderingContext2D, paint: () => void): void {
    const { x, y } = this.toScreen({ x: 0, y: 0 });
    context.save();
    context.translate(x, y);
    context.scale(this.scale, this.scale);
    context.lineCap = context.lineJoin = 'round';
    paint();
    context.restore();
  }
}

/** Fits a rectangle of the scene, from the origin to `size`, into one or more boxes, which zoom and pan together. */
export class Viewport implements View {
  readonly field = 'focus';
  readonly size: Point;
  private readonly options: Required<Options>;
  private boxes: Box[] = [{ x: 0, y: 0, width: 640, height: 400 }];
  /** Nothing while the whole scene is shown. */
  private focus: Focus | undefined;

  constructor(size: Point, options: Options) {
    this.size = size;
    this.options = { margin: 0, isAlwaysSaved: false, ...options };
  }

  /** That of the first box. */
  get projection(): Projection {
    return this.project(this.boxes[0]);
  }

  get projections(): Projection[] {
    return this.boxes.map((box) => this.project(box));
  }

  get magnification(): number {
    return Math.min(this.focus?.zoom ?? 1, this.largestZoom);
  }

  /** Call it before drawing, with the main box first. */
  fit(...boxes: Box[]): void {
    this.boxes = boxes;
  }

  /**
   * Fits boxes that have the scene's own shape until it is magnified, and then grow into any room that is left.
   * `place` gives them for a magnification, which depends in turn on their size.
   */
  fitGrowing(place: (magnification: number) => Box[]): void {
    this.boxes = place(1);
    if (this.magnification > 1) this.boxes = place(this.magnification);
  }

  isMargin(at: Point): boolean {
    return this.projections.every((projection) => {
      const { x, y } = projection.toScene(at);
      return x < 0 || y < 0 || x > this.size.x || y > this.size.y;
    });
  }

  /** For a scene of cells, the one that is nearest to a point of the picture. */
  cellAt(at: Point, projection = this.projection): Point {
    const { x, y } = projection.toScene(at);
    return { x: clamp(Math.floor(x), 0, this.size.x - 1), y: clamp(Math.floor(y), 0, this.size.y - 1) };
  }

  /** For a scene of cells, where the middle of one is in the picture. */
  middleOf({ x, y }: Point): Point {
    return this.projection.toScreen({ x: x + 0.5, y: y + 0.5 });
  }

  /** Pans just enough to show a point of the scene. */
  reveal(point: Point): void {
    const { projection } = this;
    const [{ x, y }, { box }] = [projection.toScreen(point), projection];
    const inside = {
      x: clamp(x, box.x + STRIDE, box.x + box.width - STRIDE),
      y: clamp(y, box.y + STRIDE, box.y + box.height - STRIDE),
    };
    if (inside.x !== x || inside.y !== y) this.pan({ x: inside.x - x, y: inside.y - y });
  }

  save(): Focus | undefined {
    return this.focus ?? (this.options.isAlwaysSaved ? this.whole : undefined);
  }

  restore(saved: unknown): void {
    this.focus = undefined;
    if (saved === undefined) return;
    const name = `${EDITS}.${this.field}`;
    const { x, y, zoom } = fields(name, saved);
    this.focus = {
      x: within(`${name}.x`, x, -1e6, 1e6),
      y: within(`${name}.y`, y, -1e6, 1e6),
      zoom: within(`${name}.zoom`, zoom, 1, MOST_ZOOM),
    };
  }

  continues(earlier: View): boolean {
    return earlier instanceof Viewport && earlier.size.x === this.size.x && earlier.size.y === this.size.y;
  }

  drag(by: Point, at: Point): void {
    this.pan(by, at);
  }

  pan(by: Point, at?: Point): void {
    const { focus } = this;
    if (!focus || focus.zoom === 1) return;
    const { box, center, scale } = this.projectionAt(at);
    this.focus = { x: center.x - by.x / scale, y: center.y - by.y / scale, zoom: focus.zoom };
    Object.assign(this.focus, this.project(box).center);
  }

  /** The point of the scene under `at` stays there. */
  zoom(factor: number, at?: Point): void {
    const before = this.projectionAt(at);
    const zoom = clamp(this.magnification * factor, 1, this.largestZoom);
    // Zooming in and out again by the same factor must give the whole scene, in spite of rounding.
    this.focus = zoom < 1 + 1e-9 ? undefined : { ...before.center, zoom };
    const anchor = at ?? before.toScreen(before.center);
    const moved = this.project(before.box).toScreen(before.toScene(anchor));
    this.pan({ x: anchor.x - moved.x, y: anchor.y - moved.y }, anchor);
  }

  steer(arrow: Point): boolean {
    this.pan({ x: -STRIDE * arrow.x, y: -STRIDE * arrow.y });
    return this.magnification > 1;
  }

  private get whole(): Focus {
    return { x: this.size.x / 2, y: this.size.y / 2, zoom: 1 };
  }

  private get largestZoom(): number {
    return clamp(this.options.closest / this.wholeScale(this.boxes[0]), 1, MOST_ZOOM);
  }

  private wholeScale({ width, height }: Box): number {
    const room = 2 * this.options.margin;
    return Math.min(width / (this.size.x + room), height / (this.size.y + room));
  }

  private projectionAt(at: Point | undefined): Projection {
    return (at && this.projections.find((projection) => projection.contains(at))) ?? this.projection;
  }

  /** The scene never leaves an edge of the box that it could cover. */
  private project(box: Box): Projection {
    const [{ x, y }, { margin }] = [this.focus ?? this.whole, this.options];
    const scale = this.wholeScale(box) * this.magnification;
    const along = (at: number, length: number, pixels: number): number => {
      const half = Math.min(length + 2 * margin, pixels / scale) / 2;
      return clamp(at, half - margin, length + margin - half);
    };
    return new Projection(box, scale, { x: along(x, this.size.x, box.width), y: along(y, this.size.y, box.height) });
  }
}
