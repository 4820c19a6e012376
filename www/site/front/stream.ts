// The front page's scene: lanes of agents that cross a map whose walls are a word, or go wherever the pointer is.

import { Crowd, FlowField, Grid, type Point } from '../../api/index.js';
import { CellPainter } from '../../render/cells.js';
import { circle, fill, stroke } from '../../render/flat.js';
import { DARK, faded, rgb } from '../../render/palette.js';
import type { Surface } from '../../render/surface.js';
import { STEP } from '../../widget/demo.js';

/** The map has about this many cells, whatever its shape, unless they would be under `SMALLEST_CELL` CSS pixels. */
const CELLS = 16_000;
const SMALLEST_CELL = 4;
/** In cells, and cells a second. */
const [RADIUS, SPEED, LANE_WIDTH, GOAL_RADIUS] = [0.2, 10, 7, 5];
/** The agents that enter each lane in a step. */
const INFLOW = 2;
const COLORS = [DARK.cyan, DARK.blue, DARK.violet, DARK.red, DARK.yellow, DARK.green].map(rgb);
const LANES = COLORS.length;

/** Writes the word across a map of this size, on two lines where it is narrow. Letters stand apart, to let agents by. */
function write(pen: CanvasRenderingContext2D, width: number, height: number): void {
  const lines = width < 1.8 * height ? ['motion', 'lab'] : ['motionlab'];
  const font = (size: number): string => `800 ${size}px system-ui, sans-serif`;
  const advance = (letter: string, size: number): number => pen.measureText(letter).width + 0.06 * size;
  const lengthOf = (line: string, size: number): number =>
    [...line].reduce((sum, each) => sum + advance(each, size), 0);
  pen.font = font(100);
  const size = Math.min((76 * width) / lengthOf(lines[0], 100), 0.5 * height);
  pen.font = font(size);
  [pen.textAlign, pen.textBaseline] = ['left', 'alphabetic'];
  lines.forEach((line, row) => {
    let x = (width - lengthOf(line, size)) / 2;
    for (const letter of line) {
      pen.fillText(letter, x, height / 2 + size * (0.32 + 1.1 * (row - (lines.length - 1) / 2)));
      x += advance(letter, size);
    }
  });
}

function wordMap(columns: number, rows: number): Grid {
  const canvas = Object.assign(document.createElement('canvas'), { width: columns, height: rows });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  write(pen, columns, rows);
  return Grid.fromImage(pen.getImageData(0, 0, columns, rows));
}

export class Stream {
  private readonly grid: Grid;
  private readonly field: FlowField;
  private readonly crowd: Crowd;
  private readonly painter = new CellPainter();
  private readonly positions: Float32Array;
  private readonly teams: Uint8Array;
  /** The cell that the pointer is on. */
  private lure: Point | undefined;
  private isAimed = true;
  private seconds = 0;

  /** The size of the picture is in CSS pixels. */
  constructor(width: number, height: number) {
    const cell = Math.max(SMALLEST_CELL, Math.sqrt((width * height) / CELLS));
    const grid = wordMap(Math.ceil(width / cell), Math.ceil(height / cell));
    this.grid = grid;
    this.field = new FlowField(grid, { goals: this.goals(), smooth: true });
    this.crowd = new Crowd(grid, { radius: RADIUS, speed: SPEED });
    const inLane = Math.round((INFLOW * grid.width) / (SPEED * STEP));
    const most = Math.ceil(1.5 * LANES * inLane);
    [this.positions, this.teams] = [new Float32Array(2 * most), new Uint8Array(most)];
    this.enter(inLane, grid.width - 1);
    // They are put down as if there were no letters, and take a moment to get round them.
    for (let step = 0; step < 45; step++) this.step();
  }

  get count(): number {
    return this.crowd.count;
  }

  /** Sends everyone to a place, given as shares of the picture's sides, or with none to the far side again. */
  follow(share: Point | undefined): void {
    const { grid } = this;
    // Region 1 is the largest, and so leaves out the holes in the letters.
    const cell = share && grid.nearestOpen({ x: share.x * grid.width, y: share.y * grid.height }, { region: 1 });
    this.isAimed &&= cell?.x === this.lure?.x && cell?.y === this.lure?.y;
    this.lure = cell ?? undefined;
  }

  step(): void {
    if (!this.isAimed) this.field.setGoals(this.goals());
    this.isAimed = true;
    if (this.crowd.count + LANES * INFLOW <= this.teams.length) this.enter(INFLOW, 1);
    this.crowd.step(STEP);
    this.seconds += STEP;
    this.crowd.takeArrivals();
  }

  draw(surface: Surface): void {
    const { grid, crowd, lure } = this;
    const { context } = surface;
    const scale = surface.width / grid.width;
    const [positions, kinds] = [crowd.positions(this.positions), crowd.teams(this.teams)];
    const dots = { count: crowd.count, positions, kinds, colors: COLORS, radius: RADIUS, glows: true };
    this.painter.draw(surface, { x: 0, y: 0 }, scale, undefined, dots);
    context.fillStyle = DARK.ink;
    write(context, scale * grid.width, scale * grid.height);
    if (!lure) return;
    circle(context, { x: scale * (lure.x + 0.5), y: scale * (lure.y + 0.5) }, scale * (GOAL_RADIUS + 0.5));
    fill(context, faded(DARK.background, 0.7));
    stroke(context, DARK.cyan, 2.5);
  }

  free(): void {
    for (const owned of [this.painter, this.crowd, this.field, this.grid]) owned.free();
  }

  private goals(): Point[] {
    const { grid, lure } = this;
    if (!lure) return Array.from({ length: grid.height }, (_, y) => ({ x: grid.width - 1, y }));
    return grid.reachable(lure, GOAL_RADIUS).map(({ x, y }) => ({ x, y }));
  }

  /** Adds up to `count` agents to each lane, within `depth` cells of the left side. */
  private enter(count: number, depth: number): void {
    const { grid, field, crowd } = this;
    for (let lane = 0; lane < LANES; lane++) {
      const places: number[] = [];
      for (let i = 0; i < count; i++) {
        const x = depth * Math.random();
        // Each lane's source swings up and down, so an agent that is farther in entered at an earlier height.
        const swing = Math.sin((this.seconds - x / SPEED) * (0.62 + 0.07 * (lane % 3)) + 1.9 * lane);
        const middle = grid.height * (0.19 + (0.62 * lane) / (LANES - 1) + 0.11 * swing);
        const y = middle + (LANE_WIDTH * (Math.random() - Math.random())) / 2;
        if (field.costAt(x, y) < Infinity) places.push(x, y);
      }
      crowd.spawn(field, places, { team: Math.floor((lane * COLORS.length) / LANES) });
    }
  }
}
