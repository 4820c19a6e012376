// Drawing a race: for each search the map, what it has looked at, its path, and a caption.

import type { Grid, Point, SearchMethod } from '../../api/index.js';
import { circle, fill, polyline, stroke } from '../../render/flat.js';
import { faded, type Palette } from '../../render/palette.js';
import type { Surface } from '../../render/surface.js';
import { Bitmap, pixelOf } from '../shared/bitmap.js';
import type { Box, Viewport } from '../shared/viewport.js';
import { WALL } from './course.js';
import { Footprint } from './footprint.js';
import { LINE, placePanels, roomFor } from './panels.js';
import { NAMES } from './parameters.js';
import { type Entrant, formatTime, type Race } from './race.js';

export interface Moment {
  race: Race;
  /** How many steps of each search are shown. */
  position: number;
  /** The brush's square, by two opposite cells, if it is in use. */
  brush: [Point, Point] | undefined;
  selected: 'start' | 'goal' | undefined;
}

const COLORS = { dijkstra: 'violet', 'a-star': 'blue', 'jump-point': 'cyan', 'any-angle': 'red' } as const;

function colorOf(method: SearchMethod, palette: Palette): string {
  return palette[COLORS[method]];
}

/** The name, and as much as there is room for of the steps so far, the length and the time. */
function drawCaption({ context, palette }: Surface, box: Box, lines: number, entrant: Entrant, position: number): void {
  const { method, steps, trace, time } = entrant;
  const width = Math.max(box.width, 140);
  const left = box.x + (box.width - width) / 2;
  const write = (text: string, line: number, align: 'left' | 'right', color: string, weight = 400): void => {
    Object.assign(context, { font: `${weight} 12px system-ui, sans-serif`, textAlign: align, fillStyle: color });
    context.fillText(text, align === 'left' ? left : left + width, box.y - (lines - line - 0.5) * LINE - 1);
  };
  const [shown, isDone] = [Math.min(position, steps), position >= steps];
  const work = [`${shown.toLocaleString('en')} ${shown === 1 ? 'step' : 'steps'}`];
  if (isDone && time !== undefined) work.push(formatTime(time));
  const length = trace.status === 'found' ? `${width > 360 ? 'length ' : ''}${trace.cost.toFixed(1)}` : 'no way';
  write(NAMES[method], 0, 'left', palette.ink, 600);
  if (lines === 2) write(work.join(' · '), 1, 'left', palette.muted);
  if (isDone) write(length, 0, 'right', palette.ink, 600);
  if (lines === 1) {
    const room = isDone ? context.measureText(length).width + 10 : 0;
    context.translate(-room, 0);
    write(work.join(' · '), 0, 'right', palette.muted);
    context.translate(room, 0);
  }
}

/** Draws the path with the ground that the traveller covers, which on the grid is a square. */
function drawPath({ context, palette }: Surface, dot: number, { method, trace }: Entrant, race: Race): void {
  const { path } = trace;
  if (race.radius > 0 && method === 'any-angle') {
    polyline(context, path);
    stroke(context, faded(palette.ink, 0.22), 2 * race.radius);
  } else if (race.radius > 0) {
    context.beginPath();
    for (const { x, y } of path) context.rect(x - race.side / 2, y - race.side / 2, race.side, race.side);
    fill(context, faded(palette.ink, 0.22));
  }
  polyline(context, path);
  stroke(context, faded(palette.background, 0.6), 4.5 * dot);
  stroke(context, palette.ink, 2.2 * dot);
}

function drawMarks({ context, palette }: Surface, dot: number, { race, brush, selected }: Moment): void {
  const size = Math.max(0.45, 5.5 * dot);
  for (const end of ['start', 'goal'] as const) {
    const [at, color] = [race[end], end === 'start' ? palette.yellow : palette.green];
    if (race.radius > size) {
      circle(context, at, race.radius);
      fill(context, faded(color, 0.35));
      stroke(context, color, dot);
    }
    // The ends differ in shape too, for those who cannot tell yellow from green.
    if (end === 'goal') circle(context, at, 1.1 * size);
    else {
      context.beginPath();
      context.rect(at.x - 0.9 * size, at.y - 0.9 * size, 1.8 * size, 1.8 * size);
    }
    fill(context, color);
    stroke(context, palette.isDark ? palette.background : palette.ink, 1.2 * dot);
    if (end !== selected) continue;
    circle(context, at, Math.max(1.3 * size, race.radius) + 3 * dot);
    stroke(context, palette.ink, 1.5 * dot);
  }
  if (!brush) return;
  const [from, to] = brush;
  context.beginPath();
  context.rect(from.x, from.y, to.x + 1 - from.x, to.y + 1 - from.y);
  stroke(context, palette.background, 3.5 * dot);
  stroke(context, palette.ink, 1.5 * dot);
}

export class Picture {
  private readonly grid: Grid;
  private readonly view: Viewport;
  private readonly walls: Bitmap;
  private readonly footprints: Footprint[] = [];
  /** The revision and the colour that `walls` shows. */
  private shown = '';

  constructor(grid: Grid, view: Viewport) {
    this.grid = grid;
    this.view = view;
    this.walls = new Bitmap(grid.width, grid.height);
  }

  draw(surface: Surface, moment: Moment): void {
    const [{ context, width, height, palette, ratio }, { race, position }] = [surface, moment];
    const [cells, count] = [this.view.size, race.entrants.length];
    const room = roomFor({ x: width, y: height }, cells, count);
    this.view.fitGrowing((magnification) => placePanels(room, cells, count, magnification));
    this.paintWalls(palette.isDark ? '#5d6b8c' : '#7d8aa6');
    context.save();
    context.fillStyle = palette.background;
    context.fillRect(0, 0, width, height);
    context.textBaseline = 'middle';
    for (const [i, projection] of this.view.projections.entries()) {
      const [entrant, { box }, dot] = [race.entrants[i], projection, 1 / projection.scale];
      this.footprints[i] ??= new Footprint(this.view.size);
      const footprint = this.footprints[i];
      footprint.update(entrant, position, race.side, colorOf(entrant.method, palette));
      drawCaption(surface, box, room.lines, entrant, position);
      context.save();
      context.beginPath();
      context.rect(box.x, box.y, box.width, box.height);
      fill(context, palette.isDark ? palette.floor : '#ffffff');
      context.clip();
      projection.draw(context, () => {
        footprint.drawGround(context, dot, ratio);
        this.walls.draw(context, projection.scale * ratio);
        footprint.drawNodes(context, dot, palette);
        if (position >= entrant.steps) drawPath(surface, dot, entrant, race);
        drawMarks(surface, dot, moment);
      });
      context.restore();
    }
    context.restore();
  }

  private paintWalls(color: string): void {
    const shown = `${this.grid.revision} ${color}`;
    if (shown === this.shown) return;
    this.shown = shown;
    const [costs, wall, { pixels }] = [this.grid.costs(), pixelOf(color), this.walls];
    for (let i = 0; i < costs.length; i++) pixels[i] = costs[i] === WALL ? wall : 0;
    this.walls.commit();
  }
}
