// What one bot believes, as three bitmaps: the maze in fog, and two heat maps.

import { type Palette, rampTable } from '../../render/palette.js';
import { Bitmap, pixel, pixelOf } from '../shared/bitmap.js';
import { indexOf } from './course.js';
import type { Journey, Runner } from './journey.js';

/** As `Bot.knownCells` numbers them. */
const UNKNOWN = 0;
const BLOCK = 2;

const SHADES = 64;
const table = rampTable(SHADES);
/** Low scores draw the bot, so they are the bright end. */
const RAMP = Uint32Array.from({ length: SHADES }, (_, i) => pixel(table.subarray(3 * i, 3 * i + 3))).reverse();

export function groundColors({ isDark }: Palette): Record<'fog' | 'hidden' | 'floor' | 'wall' | 'lit', string> {
  return isDark
    ? { fog: '#121a2e', hidden: '#283452', floor: '#2f4168', wall: '#b4c0da', lit: '#5876b8' }
    : { fog: '#d5dce8', hidden: '#bac4d6', floor: '#ffffff', wall: '#2b3650', lit: '#ffeaa0' };
}

export class Maps {
  /** The maze, then the heat maps. */
  readonly bitmaps: Bitmap[];
  /** The lowest and highest score on each heat map. */
  ranges: [number, number][] = [];
  private readonly known: Uint8Array;
  private readonly scores: Float32Array;

  constructor(width: number, height: number) {
    this.bitmaps = [0, 1, 2].map(() => new Bitmap(width, height));
    this.known = new Uint8Array(width * height);
    this.scores = new Float32Array(width * height);
  }

  update(journey: Journey, { bot, strategy }: Runner, palette: Palette, heatMaps: boolean): void {
    const { course } = journey;
    const colors = groundColors(palette);
    const [fog, hidden, floor, wall, lit] = Object.values(colors).map(pixelOf);
    const known = bot.knownCells(this.known);
    const { pixels } = this.bitmaps[0];
    // The true maze shows through. A wall that the bot has not seen is faint, and one that has gone unseen leaves fog.
    for (let i = 0; i < known.length; i++) {
      if (course.cells[i]) pixels[i] = known[i] === BLOCK ? wall : hidden;
      else pixels[i] = known[i] === UNKNOWN || known[i] === BLOCK ? fog : floor;
    }
    const sight = journey.sight(bot);
    for (const cell of sight?.surroundings ?? []) pixels[indexOf(course, cell)] = lit;
    for (const cell of sight?.blocks ?? []) pixels[indexOf(course, cell)] = wall;
    this.bitmaps[0].commit();
    if (!heatMaps) return;
    // Walls must not be taken for either end of the ramp.
    const heatWall = pixelOf(palette.isDark ? '#4a5570' : colors.wall);
    const second = strategy === 'replan' ? bot.costsToGo : bot.dynamicScores;
    this.ranges = [bot.staticScores, second].map((read, i) => {
      read.call(bot, this.scores);
      return this.paintScores(this.bitmaps[1 + i], (cell) => (course.cells[cell] ? hidden : fog), heatWall);
    });
  }

  /** A cell without a score takes the colour of the `ground`, whose faint walls tie the map to the maze. */
  private paintScores(bitmap: Bitmap, ground: (cell: number) => number, wall: number): [number, number] {
    const { known, scores } = this;
    let [low, high] = [Number.POSITIVE_INFINITY, 0];
    for (const score of scores) {
      if (score < low) low = score;
      if (score > high && Number.isFinite(score)) high = score;
    }
    const toShade = (SHADES - 1) / Math.max(high - low, 1e-6);
    for (let i = 0; i < scores.length; i++) {
      if (known[i] === BLOCK) bitmap.pixels[i] = wall;
      else bitmap.pixels[i] = Number.isFinite(scores[i]) ? RAMP[Math.round((scores[i] - low) * toShade)] : ground(i);
    }
    bitmap.commit();
    return [low, high];
  }
}
