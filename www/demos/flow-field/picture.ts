// The map and the crowd in WebGL2, with arrows, numbers and handles drawn over them.

import type { FlowField, Point } from '../../api/index.js';
import { CellPainter, type Dots } from '../../render/cells.js';
import { circle, fill, label, polyline, stroke } from '../../render/flat.js';
import { faded, type Palette, rgb } from '../../render/palette.js';
import type { Surface } from '../../render/surface.js';
import type { Viewport } from '../shared/viewport.js';
import { Chevrons } from './chevrons.js';
import type { Editor } from './editor.js';
import { WALL } from './maps.js';
import type { Settings } from './parameters.js';
import { Shading } from './shading.js';
import type { World } from './world.js';

/** In CSS pixels: the least room for an arrow, and the smallest cell that gets a number or an outline. */
const ARROW_ROOM = 20;
const NUMBER_ROOM = 30;
/** Agents whose radius is below this many CSS pixels are too small to follow, so some get a chevron. */
const CHEVRON_RADIUS = 1.2;

function groupColors(palette: Palette): string[] {
  return [palette.cyan, palette.yellow, palette.red, palette.green, palette.violet, palette.blue];
}

export class Picture {
  private readonly world: World;
  private readonly view: Viewport;
  private readonly editor: Editor;
  private readonly values: Settings;
  private readonly shading: Shading;
  private readonly painter = new CellPainter();
  private readonly chevrons = new Chevrons();
  private positions = new Float32Array(0);
  private kinds = new Uint16Array(0);

  constructor(world: World, view: Viewport, editor: Editor, values: Settings) {
    this.world = world;
    this.view = view;
    this.editor = editor;
    this.values = values;
    this.shading = new Shading(world.grid);
  }

  draw(surface: Surface, path: Point[] | undefined): void {
    const { view, values } = this;
    view.fit({ x: 0, y: 0, width: surface.width, height: surface.height });
    const field = this.world.fields[this.editor.group];
    // The example is there for its numbers, so it always has some.
    const isWorked = values.map === 'example' && values.show === 'crowd';
    const showsTotals = values.show === 'integration' || isWorked;
    const dots = this.drawCrowd(surface, showsTotals ? field : undefined);
    surface.context.save();
    surface.context.lineCap = surface.context.lineJoin = 'round';
    const isClose = view.projection.scale >= NUMBER_ROOM;
    const hasOutlines =
      values.show === 'costs' ? view.projection.scale >= 3 : isClose && (values.show !== 'crowd' || isWorked);
    if (hasOutlines) this.drawOutlines(surface);
    if (values.show === 'crowd') this.drawChevrons(surface, dots);
    if (path) this.drawPath(surface, path);
    this.drawGoals(surface);
    if (values.show === 'arrows' || isWorked) this.drawArrows(surface, field, isWorked);
    if (isClose && showsTotals) this.drawNumbers(surface, this.shading.integration(field), isWorked);
    if (isClose && values.show === 'costs') this.drawNumbers(surface, this.shading.costs(), false);
    this.drawSelection(surface);
    surface.context.restore();
  }

  free(): void {
    this.painter.free();
  }

  private drawCrowd(surface: Surface, shown: FlowField | undefined): Dots {
    const { crowd, fields, radius } = this.world;
    const { count } = crowd;
    if (this.kinds.length < count) [this.positions, this.kinds] = [new Float32Array(2 * count), new Uint16Array(count)];
    const byGroup = groupColors(surface.palette).map(rgb);
    const numbers = fields.map((field) => crowd.groupOf(field));
    const colors = Array.from({ length: 8 }, (_, number) => byGroup[numbers.indexOf(number)] ?? byGroup[0]);
    const [positions, kinds] = [crowd.positions(this.positions), crowd.groups(this.kinds)];
    const dots = { count, positions, kinds, colors, radius, glows: this.values.show === 'crowd' };
    const image = this.shading.image(surface.palette, shown);
    this.painter.draw(surface, this.view.projection.toScreen({ x: 0, y: 0 }), this.view.projection.scale, image, dots);
    return dots;
  }

  private drawChevrons({ context, palette }: Surface, dots: Dots): void {
    const { crowd, grid, radius, fields } = this.world;
    if (radius * this.view.projection.scale >= CHEVRON_RADIUS) return;
    const byKind = new Map(fields.map((field) => [crowd.groupOf(field), field]));
    this.chevrons.trace(
      context,
      this.view.projection,
      crowd,
      dots,
      (kind) => byKind.get(kind),
      grid.width * grid.height,
    );
    stroke(context, faded(palette.ink, 0.9), 1.4);
  }

  /** The first and the last cell that are in the picture. */
  private cornerCells(): [Point, Point] {
    const { width, height } = this.view.projection.box;
    return [this.view.cellAt({ x: 0, y: 0 }), this.view.cellAt({ x: width, y: height })];
  }

  /** Visits every `stride`th cell of the picture each way, with its index and the place of its middle. */
  private eachCell(stride: number, visit: (index: number, x: number, y: number) => void): void {
    const { view } = this;
    const { scale } = view.projection;
    const [[first, last], origin] = [this.cornerCells(), view.middleOf({ x: 0, y: 0 })];
    const align = (at: number): number => at - (at % stride) + (stride >> 1);
    for (let y = align(first.y); y <= last.y; y += stride) {
      for (let x = align(first.x); x <= last.x; x += stride) {
        visit(y * this.world.layout.ground.width + x, origin.x + x * scale, origin.y + y * scale);
      }
    }
  }

  private drawOutlines({ context, palette }: Surface): void {
    const { view } = this;
    const { width, height } = this.world.layout.ground;
    const [first, last, scale] = [
      view.projection.toScreen({ x: 0, y: 0 }),
      view.projection.toScreen({ x: width, y: height }),
      view.projection.scale,
    ];
    const [from, to] = this.cornerCells();
    context.beginPath();
    for (let x = from.x; x <= to.x + 1; x++) {
      context.moveTo(first.x + x * scale, first.y);
      context.lineTo(first.x + x * scale, last.y);
    }
    for (let y = from.y; y <= to.y + 1; y++) {
      context.moveTo(first.x, first.y + y * scale);
      context.lineTo(last.x, first.y + y * scale);
    }
    stroke(context, faded(palette.muted, 0.25), Math.min(1, scale / 12));
  }

  private drawArrows({ context, palette }: Surface, field: FlowField, underNumbers: boolean): void {
    const { scale } = this.view.projection;
    const stride = Math.ceil(ARROW_ROOM / scale);
    const [half, drop] = underNumbers ? [0.11 * scale, 0.2 * scale] : [Math.min(0.32 * stride * scale, 18), 0];
    const directions = this.shading.directions(field);
    context.beginPath();
    this.eachCell(stride, (index, x, y) => {
      const [dx, dy] = [half * directions[2 * index], half * directions[2 * index + 1]];
      if (dx === 0 && dy === 0) return;
      const [tipX, tipY] = [x + dx, y + dy + drop];
      context.moveTo(x - dx, y - dy + drop);
      context.lineTo(tipX, tipY);
      context.moveTo(tipX - 0.7 * dx + 0.45 * dy, tipY - 0.7 * dy - 0.45 * dx);
      context.lineTo(tipX, tipY);
      context.lineTo(tipX - 0.7 * dx - 0.45 * dy, tipY - 0.7 * dy + 0.45 * dx);
    });
    stroke(context, faded(palette.ink, 0.85), Math.max(1.25, half / 7));
  }

  private drawNumbers({ context, palette }: Surface, numbers: ArrayLike<number>, overArrows: boolean): void {
    const { scale } = this.view.projection;
    const costs = this.shading.costs();
    const digits = scale >= 56 ? 2 : scale >= 42 ? 1 : 0;
    this.eachCell(1, (index, x, y) => {
      const text = numbers[index] === Infinity ? '∞' : String(Number(numbers[index].toFixed(digits)));
      const size = Math.min(Math.max(11, 0.22 * scale), (1.5 * scale) / text.length);
      const rise = overArrows && costs[index] !== WALL && numbers[index] > 0 ? 0.12 * scale : 0;
      label(context, text, { x, y: y - rise }, size, palette.ink);
    });
  }

  private drawPath({ context, palette }: Surface, path: Point[]): void {
    const { view } = this;
    polyline(
      context,
      path.map((cell) => view.middleOf(cell)),
    );
    const isBehindNumbers = view.projection.scale >= NUMBER_ROOM;
    if (!isBehindNumbers) stroke(context, palette.background, 6);
    stroke(context, faded(palette.ink, isBehindNumbers ? 0.35 : 1), 2.5);
    circle(context, view.middleOf(this.world.layout.start), 8);
    fill(context, faded(palette.ink, isBehindNumbers ? 0.35 : 1));
    stroke(context, palette.background, 2);
  }

  /** The radius of a goal in the picture. */
  private goalSize(): number {
    const { goalRadius } = this.world;
    return Math.max(7, (goalRadius > 0 ? goalRadius + 0.5 : 0.38) * this.view.projection.scale);
  }

  private drawGoals({ context, palette }: Surface): void {
    const size = this.goalSize();
    for (const goal of this.world.goals) {
      const [middle, color] = [this.view.middleOf(goal), groupColors(palette)[goal.group]];
      circle(context, middle, size);
      fill(context, faded(palette.background, 0.72));
      stroke(context, palette.background, 6);
      stroke(context, color, 2.5);
      if (this.view.projection.scale >= NUMBER_ROOM) continue;
      circle(context, middle, 0.3 * size);
      fill(context, color);
    }
  }

  private drawSelection({ context, palette }: Surface): void {
    const { view, editor } = this;
    const { selected, cursor, brushWidth } = editor;
    if (selected && selected !== cursor) {
      circle(context, view.middleOf(selected), 6 + (selected === this.world.layout.start ? 8 : this.goalSize()));
      stroke(context, palette.ink, 1.5, [4, 4]);
    }
    if (selected === cursor || editor.isHovering) {
      const shift = brushWidth % 2 === 0 ? 0.5 : 0;
      circle(
        context,
        view.middleOf({ x: cursor.x - shift, y: cursor.y - shift }),
        Math.max(4, (brushWidth * view.projection.scale) / 2),
      );
      stroke(context, palette.background, 4);
      stroke(context, palette.ink, 1.5);
    }
  }
}
