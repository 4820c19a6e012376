// A maze with its two ends: making one, reading one from a file, and keeping one in a scene.

import * as check from '../../api/arguments.js';
import { fromBase64, toBase64 } from '../../api/base64.js';
import { Maze, type MazeOptions, MotionlabError, type Point } from '../../api/index.js';
import type { MapEnds } from '../../widget/demo.js';
import { EDITS, fields, whole } from '../shared/edits.js';
import { DRAWN } from './drawn.js';
import type { Settings } from './parameters.js';

export interface Course {
  width: number;
  height: number;
  /** Row by row, 1 for a block. */
  cells: Uint8Array;
  start: Point;
  goal: Point;
  /** That of the file that it came from. */
  name?: string;
}

/** What a run starts from: a course of the visitor's own, or else the parameters' course of some lap. */
export interface Start {
  own?: Course;
  lap: number;
}

/** A course in a scene. */
interface SavedCourse {
  /** The parameters that it replaces the maze of. With others, it is dropped. */
  replaces: string;
  width: number;
  height: number;
  /** The cells in base64, eight to a byte, lowest bit first. */
  blocks: string;
  start: Point;
  goal: Point;
  name?: string;
}

/** With more, a cell would be smaller than a pixel. */
export const LONGEST_SIDE = 512;

const LONGEST_NAME = 255;
const SLOPES = [10, 4, -10, 1, 10, -5, -10];

const GENERATED: Record<string, MazeOptions> = {
  corridors: { kind: 'maze', loops: 0.06 },
  rooms: { kind: 'rooms', size: 4 },
  caves: { kind: 'caves', size: 4 },
  scatter: { kind: 'scatter', density: 0.3, size: 2 },
  empty: { kind: 'scatter', density: 0 },
  own: { kind: 'scatter', density: 0 },
};

export function same(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

export function indexOf({ width }: Course, { x, y }: Point): number {
  return y * width + x;
}

export function toMaze({ width, height, cells }: Course): Maze {
  const maze = new Maze(width, height);
  for (let i = 0; i < cells.length; i++) if (cells[i]) maze.addBlock(i % width, Math.floor(i / width));
  return maze;
}

/** Frees `maze` once `use` has finished with it. */
export function withMaze<T>(maze: Maze, use: (maze: Maze) => T): T {
  try {
    return use(maze);
  } finally {
    maze.free();
  }
}

/** Two open cells with a way between them, as far apart as may be along a direction that turns with `lap`. */
function farEnds(maze: Maze, lap: number): { start: Point; goal: Point } {
  const [x, y] = [2, 3].map((pace) => SLOPES[(lap * pace) % SLOPES.length]);
  const ends = maze.farEnds({ x, y });
  if (!ends) throw new MotionlabError('parse', 'The maze has no open cell');
  return ends;
}

function toCourse(maze: Maze, { start, goal }: { start: Point; goal: Point }): Course {
  return { width: maze.width, height: maze.height, cells: maze.cells(), start, goal };
}

/** The small drawn mazes make their point only with their own ends. */
export function hasLaps({ maze }: Settings): boolean {
  return maze === 'deep' || DRAWN[maze] === undefined;
}

/** Each later `lap` has other ends, and another maze if it is a generated one. */
export function makeCourse(settings: Settings, lap: number): Course {
  const { maze: name, size, seed } = settings;
  const drawn = DRAWN[name];
  const made = drawn ? Maze.fromText(drawn.text) : Maze.generate(size, size, { ...GENERATED[name], seed: seed + lap });
  const ends = lap === 0 || !hasLaps(settings) ? drawn : undefined;
  return withMaze(made, (maze) => toCourse(maze, ends ?? farEnds(maze, lap)));
}

/** A rendered maze, or any text that `Maze.fromText` reads. */
export function openCourse(content: string | Uint8Array, name?: string, ends?: MapEnds): Course {
  const text = check.text('file', content);
  const isJson = text.trimStart().startsWith('{');
  return withMaze(isJson ? Maze.fromJson(text) : Maze.fromText(text), (maze) => {
    if (Math.max(maze.width, maze.height) > LONGEST_SIDE) {
      const problem = `The maze is ${maze.width} × ${maze.height}, and this picture has room for ${LONGEST_SIDE} a side`;
      throw new MotionlabError('limit', `${problem}. The Maze and Bot classes take larger ones`);
    }
    const course = { ...toCourse(maze, farEnds(maze, 0)), name: name?.slice(0, LONGEST_NAME) };
    const { start = course.start, goal = course.goal } = isJson
      ? JSON.parse(text)
      : { start: ends?.start ?? undefined, goal: ends?.goals[0] };
    return { ...course, start: readEnd('json.start', start, course), goal: readEnd('json.goal', goal, course) };
  });
}

function hasDefaultEnds(maze: Maze, { start, goal }: Course): boolean {
  const found = farEnds(maze, 0);
  return same(found.start, start) && same(found.goal, goal);
}

/** The ends are marked `S` and `E`, unless opening the file would find them anyway. */
export function writeCourse(course: Course): string {
  return withMaze(toMaze(course), (maze) => {
    const symbols = [...maze.toText()];
    if (!hasDefaultEnds(maze, course)) {
      symbols[course.start.y * (maze.width + 1) + course.start.x] = 'S';
      symbols[course.goal.y * (maze.width + 1) + course.goal.x] = 'E';
    }
    return symbols.join('');
  });
}

/** The original's format has no ends, so they are added to it, unless opening the file would find them anyway. */
export function renderCourse(course: Course, viewRange: number): string {
  return withMaze(toMaze(course), (maze) => {
    const [json, { start, goal }] = [maze.renderToJson(viewRange), course];
    if (hasDefaultEnds(maze, course)) return json;
    return json.replace('{', `${JSON.stringify({ start, goal }).slice(0, -1)},`);
  });
}

function source({ maze, size, seed }: Settings): string {
  return DRAWN[maze] || maze === 'own' ? maze : `${maze} ${size} ${seed}`;
}

/** A later lap is known by its number. */
export function saveLap(lap: number, settings: Settings): object | undefined {
  return lap > 0 ? { replaces: source(settings), lap } : undefined;
}

export function saveCourse({ width, height, cells, start, goal, name }: Course, settings: Settings): SavedCourse {
  const bytes = new Uint8Array(Math.ceil(cells.length / 8));
  for (let i = 0; i < cells.length; i++) bytes[i >> 3] |= cells[i] << (i & 7);
  return { replaces: source(settings), width, height, blocks: toBase64(bytes), start, goal, name };
}

function readCells(text: unknown, count: number): Uint8Array {
  const length = Math.ceil(count / 8);
  const padding = (3 - (length % 3)) % 3;
  const pattern = new RegExp(`^[A-Za-z0-9+/]{${4 * Math.ceil(length / 3) - padding}}={${padding}}$`);
  if (typeof text !== 'string' || !pattern.test(text)) {
    throw check.invalid(`${EDITS}.blocks`, `must be ${length} bytes in base64, not ${check.describe(text)}`);
  }
  const bytes = fromBase64(text);
  return Uint8Array.from({ length: count }, (_, i) => (bytes[i >> 3] >> (i & 7)) & 1);
}

function readEnd(name: string, value: unknown, { width, height, cells }: Omit<Course, 'start' | 'goal'>): Point {
  const { x, y } = fields(name, value);
  const end = { x: whole(`${name}.x`, x, 0, width - 1), y: whole(`${name}.y`, y, 0, height - 1) };
  if (cells[end.y * width + end.x]) throw check.invalid(name, 'is on a block');
  return end;
}

function readText(name: string, value: unknown): string {
  if (typeof value !== 'string') throw check.invalid(name, `must be a string, not ${check.describe(value)}`);
  return value;
}

function readCourse(saved: Record<string, unknown>): Course {
  const [width, height] = ['width', 'height'].map((key) => whole(`${EDITS}.${key}`, saved[key], 1, LONGEST_SIDE));
  const ground = { width, height, cells: readCells(saved.blocks, width * height) };
  const [start, goal] = ['start', 'goal'].map((key) => readEnd(`${EDITS}.${key}`, saved[key], ground));
  const name = saved.name === undefined ? undefined : readText(`${EDITS}.name`, saved.name).slice(0, LONGEST_NAME);
  return { ...ground, start, goal, name };
}

/** What was saved for other settings is dropped. */
export function readStart(edits: unknown, settings: Settings): Start {
  if (edits === undefined) return { lap: 0 };
  const saved = fields(EDITS, edits);
  const start =
    saved.lap === undefined
      ? { own: readCourse(saved), lap: 0 }
      : { lap: whole(`${EDITS}.lap`, saved.lap, 0, 2 ** 32) };
  return readText(`${EDITS}.replaces`, saved.replaces) === source(settings) ? start : { lap: 0 };
}
