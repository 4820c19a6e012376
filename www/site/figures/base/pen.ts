// Draws on one panel. Places and radii are in the figure's own units; line widths, dots and letters are in pixels.

import type { Point } from '../../../api/index.js';
import { type Palette, rgb } from '../../../render/palette.js';
import type { Box } from './controls.js';

/** The colours of the palette, and one for walls. As a class, each of the first seven gives that colour to a word of the article. */
export type Tone =
  'cyan' | 'yellow' | 'green' | 'red' | 'violet' | 'blue' | 'muted' | 'ink' | 'wall' | 'grid' | 'floor' | 'background';

export interface Stroke {
  width?: number;
  alpha?: number;
  dashed?: boolean;
  closed?: boolean;
}

export interface Lettering {
  size?: number;
  align?: 'left' | 'center' | 'right';
  bold?: boolean;
  /** A shift in pixels. */
  by?: [x: number, y: number];
  /** Whether an outline parts it from what lies behind. Default true. */
  halo?: boolean;
}

export class Pen {
  /** In CSS pixels. */
  readonly width: number;
  readonly height: number;
  /** False once it draws a plot, where the figure's handles have no place. */
  showsView = true;
  private readonly context: CanvasRenderingContext2D;
  private readonly palette: Record<Tone, string>;
  private origin: Point = { x: 0, y: 0 };
  private factor: Point = { x: 1, y: 1 };

  /** Clears the canvas, and centres `view` in it. */
  constructor(context: CanvasRenderingContext2D, width: number, height: number, palette: Palette, view: Box) {
    [this.context, this.width, this.height] = [context, width, height];
    this.palette = { ...palette, wall: palette.isDark ? '#586585' : '#737f98' };
    const scale = Math.min(width / view[2], height / view[3]);
    const [across, down] = [scale * view[2], scale * view[3]];
    this.map(view, [(width - across) / 2, (height - down) / 2, across, down]);
    context.setTransform(context.canvas.width / width, 0, 0, context.canvas.height / height, 0, 0);
    context.lineCap = context.lineJoin = 'round';
    this.use('background');
    context.fillRect(0, 0, width, height);
  }

  /** Pixels for each unit. */
  get scale(): number {
    return this.factor.x;
  }

  color(tone: Tone): string {
    return this.palette[tone];
  }

  /** From now on, draws `view` onto `pixels`. */
  map(view: Box, pixels: Box): void {
    this.factor = { x: pixels[2] / view[2], y: pixels[3] / view[3] };
    this.origin = { x: pixels[0] - view[0] * this.factor.x, y: pixels[1] - view[1] * this.factor.y };
  }

  toPixels({ x, y }: Point): [number, number] {
    return [this.origin.x + x * this.factor.x, this.origin.y + y * this.factor.y];
  }

  fromPixels(x: number, y: number): Point {
    return { x: (x - this.origin.x) / this.factor.x, y: (y - this.origin.y) / this.factor.y };
  }

  line(points: readonly Point[], tone: Tone, style: Stroke = {}): void {
    this.lines([points], tone, style);
  }

  /** Many at once, which do not darken where they overlap. */
  lines(lines: readonly (readonly Point[])[], tone: Tone, style: Stroke = {}): void {
    this.trace(lines, style.closed);
    this.stroke(tone, style);
  }

  polygon(points: readonly Point[], tone: Tone, alpha = 1): void {
    this.polygons([points], tone, alpha);
  }

  polygons(polygons: readonly (readonly Point[])[], tone: Tone, alpha = 1): void {
    this.trace(polygons, true);
    this.use(tone, alpha).fill();
  }

  /** A side of a solid. `light` runs from −1, facing away from the lamp, to 1. */
  face(corners: readonly Point[], tone: Tone, light: number): void {
    const channels = rgb(this.palette[tone]).map((value) => 255 * (value * (0.78 + 0.22 * light) + 0.16 * light ** 3));
    const context = this.use(tone);
    this.trace([corners], true);
    context.fillStyle = context.strokeStyle = `rgb(${channels.join()})`;
    context.fill();
    // The outline closes the seams between faces.
    context.lineWidth = 0.75;
    context.setLineDash([]);
    context.stroke();
  }

  /** Its edges fall on whole pixels, so that cells meet without seams. `inset` is in pixels. */
  box([left, top, width, height]: Box, tone: Tone, alpha = 1, inset = 0): void {
    const ratio = this.context.canvas.width / this.width;
    const corners = [...this.toPixels({ x: left, y: top }), ...this.toPixels({ x: left + width, y: top + height })];
    const [x0, y0, x1, y1] = corners.map((pixels) => Math.round(pixels * ratio) / ratio);
    this.use(tone, alpha).fillRect(x0 + inset, y0 + inset, x1 - x0 - 2 * inset, y1 - y0 - 2 * inset);
  }

  disc(center: Point, radius: number, tone: Tone, alpha = 1): void {
    this.dots([center], radius * this.scale, tone, alpha);
  }

  ring(center: Point, radius: number, tone: Tone, style: Stroke = {}): void {
    this.context.beginPath();
    this.context.arc(...this.toPixels(center), radius * this.scale, 0, 2 * Math.PI);
    this.stroke(tone, style);
  }

  /** A shaded disc. */
  ball(center: Point, radius: number, tone: Tone, alpha = 1): void {
    const [[x, y], size] = [this.toPixels(center), radius * this.scale];
    this.disc(center, radius, tone, alpha);
    const light = this.context.createRadialGradient(x - 0.35 * size, y - 0.4 * size, 0, x, y, size);
    light.addColorStop(0, '#ffffff90');
    light.addColorStop(0.5, '#ffffff00');
    light.addColorStop(1, '#00000040');
    this.context.fillStyle = light;
    this.context.fill();
  }

  dots(centers: readonly Point[], pixels: number, tone: Tone, alpha = 1): void {
    const context = this.use(tone, alpha);
    context.beginPath();
    for (const center of centers) {
      const [x, y] = this.toPixels(center);
      context.moveTo(x + pixels, y);
      context.arc(x, y, pixels, 0, 2 * Math.PI);
    }
    context.fill();
  }

  arrow(from: Point, to: Point, tone: Tone, { width = 2, alpha = 1, dashed }: Stroke = {}): void {
    const [[x0, y0], [x1, y1]] = [this.toPixels(from), this.toPixels(to)];
    const length = Math.hypot(x1 - x0, y1 - y0);
    if (length < 1) return;
    const head = Math.min(3 + 3 * width, 0.6 * length);
    const [dx, dy] = [((x1 - x0) / length) * head, ((y1 - y0) / length) * head];
    const behindTip = (side: number): Point => this.fromPixels(x1 - dx - side * dy, y1 - dy + side * dx);
    this.line([from, behindTip(0)], tone, { width, alpha, dashed });
    this.polygon([to, behindTip(0.5), behindTip(-0.5)], tone, alpha);
  }

  cross(center: Point, tone: Tone, pixels = 6): void {
    const [x, y] = this.toPixels(center);
    const arm = (lean: number): Point[] => [-pixels, pixels].map((by) => this.fromPixels(x + by, y + lean * by));
    this.lines([arm(1), arm(-1)], 'background', { width: 6 });
    this.lines([arm(1), arm(-1)], tone, { width: 2.5 });
  }

  text(place: Point, text: string, tone: Tone = 'muted', style: Lettering = {}): void {
    const { size = 13, align = 'center', bold, by = [0, 0], halo = true } = style;
    const [x, y] = this.toPixels(place);
    const font = `${bold ? 650 : 450} ${size}px system-ui, sans-serif`;
    Object.assign(this.context, { font, textAlign: align, textBaseline: 'middle', lineWidth: 4 });
    this.context.setLineDash([]);
    if (halo) this.use('background', 0.85).strokeText(text, x + by[0], y + by[1]);
    this.use(tone).fillText(text, x + by[0], y + by[1]);
  }

  private use(tone: Tone, alpha = 1): CanvasRenderingContext2D {
    const { context } = this;
    context.fillStyle = context.strokeStyle = this.palette[tone];
    context.globalAlpha = Math.max(0, Math.min(1, alpha));
    return context;
  }

  private trace(lines: readonly (readonly Point[])[], closed = false): void {
    this.context.beginPath();
    for (const points of lines.filter(({ length }) => length > 0)) {
      this.context.moveTo(...this.toPixels(points[0]));
      for (const point of points.slice(1)) this.context.lineTo(...this.toPixels(point));
      if (closed) this.context.closePath();
    }
  }

  private stroke(tone: Tone, { width = 2, alpha, dashed }: Stroke): void {
    const context = this.use(tone, alpha);
    context.lineWidth = width;
    context.setLineDash(dashed ? [1.5 * width + 2, 2 * width + 3] : []);
    context.stroke();
  }
}
