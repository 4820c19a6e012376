// Drawing a journey: for each bot the maze and its heat maps, with captions.

import type { BotStrategy, Point } from '../../api/index.js';
import { circle, fill, polyline, stroke } from '../../render/flat.js';
import { type Palette, RAMP } from '../../render/palette.js';
import type { Surface } from '../../render/surface.js';
import type { Viewport } from '../shared/viewport.js';
import type { Journey, Runner } from './journey.js';
import { groundColors, Maps } from './maps.js';
import { placePanels } from './panels.js';

export const NAMES: Record<BotStrategy, string> = { heuristic: 'Scores', replan: 'Replan' };

export interface Moment {
  journey: Journey;
  /** How far the bots have come, from 0 to 1, in their last move. */
  phase: number;
  heatMaps: boolean;
  /** The cell under the mouse or the keyboard. */
  cursor: Point | undefined;
}

const LINE = 17;
const FONT = '12px system-ui, sans-serif';

function write({ context }: Surface, text: string, at: Point, color: string, align: CanvasTextAlign = 'left'): void {
  context.textAlign = align;
  context.fillStyle = color;
  context.fillText(text, at.x, at.y);
}

/** Starts a path that is one square. */
function square(context: CanvasRenderingContext2D, { x, y }: Point, half: number): void {
  context.beginPath();
  context.rect(x - half, y - half, 2 * half, 2 * half);
}

export function legendOf(palette: Palette, hasAim: boolean): { label: string; color: string }[] {
  const { lit, floor, fog } = groundColors(palette);
  return [
    { label: 'Start', color: palette.yellow },
    { label: 'Goal', color: palette.green },
    { label: 'Trail', color: palette.cyan },
    { label: hasAim ? 'Route and aim' : 'Route', color: palette.red },
    { label: 'In sight', color: lit },
    { label: 'Seen', color: floor },
    { label: 'Unknown', color: fog },
  ];
}

/** A title and, as far as there is room, the colour scale with its two ends. */
function captionHeat(surface: Surface, at: Point, width: number, title: string, [low, high]: [number, number]): void {
  const { context, palette } = surface;
  const [from, to] = [low, high].map((score) => (score < 1e4 ? score.toFixed(0) : score.toExponential(0)));
  const room = (text: string): number => context.measureText(text).width + 4;
  const short = width - room(title) < 90 ? title.split(' ')[0] : title;
  write(surface, short, at, palette.ink);
  const bar = Math.min(70, width - room(short) - room(from) - room(to) - 4);
  if (low > high || bar < 14) return;
  const left = at.x + width - room(to) - bar;
  const gradient = context.createLinearGradient(left + bar, 0, left, 0);
  for (const [i, color] of RAMP.entries()) gradient.addColorStop(i / (RAMP.length - 1), color);
  context.fillStyle = gradient;
  context.fillRect(left, at.y - 4, bar, 8);
  write(surface, from, { x: left - 4, y: at.y }, palette.muted, 'right');
  write(surface, to, { x: at.x + width, y: at.y }, palette.muted, 'right');
}

function captionMaze(surface: Surface, at: Point, width: number, { bot, strategy }: Runner): void {
  const walked = `${bot.distance.toFixed(0)} walked`;
  const state = {
    exploring: bot.thinking ? `thinking, ${walked}` : walked,
    arrived: `arrived, ${walked}`,
    unreachable: `no way, ${walked}`,
  }[bot.status];
  write(surface, NAMES[strategy], at, surface.palette.ink);
  if (width < 110) return;
  write(surface, width < 190 ? walked : state, { x: at.x + width, y: at.y }, surface.palette.muted, 'right');
}

/** Draws with cell centres at whole numbers. `dot` is a CSS pixel. */
function drawMarks(
  context: CanvasRenderingContext2D,
  palette: Palette,
  dot: number,
  moment: Moment,
  runner: Runner,
  isMaze: boolean,
): void {
  const { bot, from, trail, strategy } = runner;
  const { position, aim } = bot;
  const { phase, journey, cursor } = moment;
  const at = { x: from.x + (position.x - from.x) * phase, y: from.y + (position.y - from.y) * phase };
  const size = Math.max(0.5, (isMaze ? 5 : 3) * dot);
  const mark = (center: Point, color: string, radius: number, shape = circle): void => {
    shape(context, center, radius);
    fill(context, color);
    stroke(context, palette.isDark ? palette.background : palette.ink, 1.2 * dot);
  };
  if (isMaze) {
    const width = Math.max(0.2, 1.3 * dot);
    polyline(context, trail.slice(0, -1));
    context.lineTo(at.x, at.y);
    stroke(context, palette.cyan, width);
    polyline(context, [at, position, ...bot.route()].reverse());
    stroke(context, palette.red, width, [width, 2 * width]);
    // The ends differ in shape too, for those who cannot tell yellow from green.
    mark(journey.course.start, palette.yellow, 0.9 * size, square);
  }
  if (aim && strategy === 'heuristic') {
    circle(context, aim, 1.1 * size);
    stroke(context, isMaze ? palette.red : palette.ink, 1.6 * dot);
  }
  mark(journey.course.goal, palette.green, isMaze ? 1.15 * size : size);
  mark(at, isMaze ? palette.cyan : '#ffffff', size);
  if (isMaze) mark(at, '#ffffff', 0.4 * size);
  if (cursor) {
    square(context, cursor, Math.max(0.5, 3 * dot));
    stroke(context, palette.background, 3.5 * dot);
    stroke(context, palette.ink, 1.5 * dot);
  }
}

export class Picture {
  /** That of the last drawing, for the legend. */
  palette: Palette | undefined;
  private maps: Maps[] = [];
  /** What the maps show. They are painted again only when one of these changes. */
  private shown: unknown[] = [];

  draw(surface: Surface, viewport: Viewport, moment: Moment): void {
    const { context, width, height, palette, ratio } = surface;
    const { journey, heatMaps } = moment;
    const { course, runners } = journey;
    this.palette = palette;
    this.updateMaps(moment, palette);
    context.save();
    context.fillStyle = palette.background;
    context.fillRect(0, 0, width, height);
    context.font = FONT;
    context.textBaseline = 'middle';
    context.lineCap = context.lineJoin = 'round';
    const cells = { x: course.width, y: course.height };
    const room = { width, height, ratio, caption: LINE };
    viewport.fitGrowing((magnification) => placePanels(room, cells, runners.length, heatMaps, magnification));
    const { projections } = viewport;
    const views = projections.length / runners.length;
    for (const [i, runner] of runners.entries()) {
      const titles = ['Static score', runner.strategy === 'replan' ? 'Cost to go' : 'Dynamic score'];
      for (const [view, projection] of projections.slice(i * views, (i + 1) * views).entries()) {
        if (projection.scale === 0) continue;
        const { x, y, width: across, height: down } = projection.box;
        const line = { x, y: y - LINE / 2 };
        if (view === 0) captionMaze(surface, line, across, runner);
        else captionHeat(surface, line, across, titles[view - 1], this.maps[i].ranges[view - 1]);
        context.save();
        // The whole maze needs no clipping, which would cut the marks on its rim.
        if (viewport.magnification > 1) {
          context.beginPath();
          context.rect(x, y, across, down);
          context.clip();
        }
        projection.draw(context, () => {
          this.maps[i].bitmaps[view].draw(context, projection.scale * ratio);
          context.translate(0.5, 0.5);
          drawMarks(context, palette, 1 / projection.scale, moment, runner, view === 0);
        });
        context.restore();
      }
    }
    context.restore();
  }

  private updateMaps({ journey, heatMaps }: Moment, palette: Palette): void {
    const shown = [journey, journey.round, journey.applied, palette, heatMaps];
    if (shown.every((part, i) => part === this.shown[i])) return;
    this.shown = shown;
    for (const [i, runner] of journey.runners.entries()) {
      // The mazes of one run are all of one size.
      this.maps[i] ??= new Maps(journey.course.width, journey.course.height);
      this.maps[i].update(journey, runner, palette, heatMaps);
    }
  }
}
