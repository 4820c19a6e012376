import type { RawMaze } from '#bindings';
import * as check from '../arguments.js';
import { TABLE_CHECKS, type TableOptions } from '../grid/table-options.js';
import { handleOf, Owned } from '../owned.js';
import { wasm } from '../runtime/index.js';
import type { Point } from '../types.js';
import { type Context, unpack, unpackContext } from './context.js';

export interface MazeTextOptions {
  /** With 'bottom-left' the last line is y = 0, as in the original's files. */
  origin?: 'top-left' | 'bottom-left';
}

export interface MazeOptions {
  /** Default 'maze'. */
  kind?: 'maze' | 'rooms' | 'caves' | 'scatter';
  /** The width of a corridor (default 1), a room's least side (6), a cavern's width (6) or a block's largest side (1). */
  size?: number;
  /** For 'maze', the chance from 0 to 1 that a wall is opened to make a loop. Default 0. */
  loops?: number;
  /** For 'scatter', the share that blocks cover, from 0 to 0.9. Default 0.25. */
  density?: number;
  /** Default 1. */
  seed?: number;
}

/** A binding that the next constructor call takes over. */
let adopted: RawMaze | undefined;

function adopt(handle: RawMaze): Maze {
  adopted = handle;
  return new Maze(handle.width(), handle.height());
}

function raw(maze: Maze): RawMaze {
  return handleOf(maze, Maze, 'This Maze');
}

const TEXT_CHECKS = { origin: check.oneOf('top-left', 'bottom-left') };

/** A rectangle of open cells and blocks, which tells a `Bot` what it can see. */
export class Maze extends Owned {
  /** A maze without blocks. */
  constructor(width: number, height: number) {
    super(adopted ?? new (wasm('maze').RawMaze)(check.number('width', width), check.number('height', height)));
    adopted = undefined;
  }

  /** Reads a text maze, or anything else that `Grid.parse` does. The first line is y = 0. */
  static fromText(input: string | Uint8Array, options: MazeTextOptions & TableOptions = {}): Maze {
    const checked = check.options('options', options, { ...TEXT_CHECKS, ...TABLE_CHECKS });
    return adopt(wasm('maze').RawMaze.fromText(check.text('input', input), checked));
  }

  /** Reads a rendered maze. Views are worked out from its blocks when they are asked for, so none goes stale. */
  static fromJson(json: string | Uint8Array): Maze {
    return adopt(wasm('maze').RawMaze.fromJson(check.text('json', json)));
  }

  /** A maze that depends only on the arguments, in which every open cell can reach every other. */
  static generate(width: number, height: number, options: MazeOptions = {}): Maze {
    const checked = check.options('options', options, {
      kind: check.oneOf('maze', 'rooms', 'caves', 'scatter'),
      size: check.number,
      loops: check.number,
      density: check.number,
      seed: check.number,
    });
    return adopt(wasm('maze').RawMaze.generate(check.number('width', width), check.number('height', height), checked));
  }

  get width(): number {
    return raw(this).width();
  }

  get height(): number {
    return raw(this).height();
  }

  addBlock(x: number, y: number): void {
    raw(this).addBlock(check.number('x', x), check.number('y', y));
  }

  removeBlock(x: number, y: number): void {
    raw(this).removeBlock(check.number('x', x), check.number('y', y));
  }

  isBlock(x: number, y: number): boolean {
    return raw(this).isBlock(check.number('x', x), check.number('y', y));
  }

  /** Row by row, 1 for a block and 0 for an open cell. */
  cells(out?: Uint8Array): Uint8Array {
    const cells = check.output<Uint8Array>(out, this.width * this.height, Uint8Array);
    raw(this).cells(cells);
    return cells;
  }

  /**
   * The open cells and blocks that can be seen from `position`, which always include its cell and the 8 round it.
   * `viewRange` is measured between centres. It is at least 1, and may be Infinity.
   */
  getSurroundings(position: Point, viewRange: number): Context {
    const maze = raw(this);
    const { x, y } = check.point('position', position);
    return unpackContext(maze.width(), maze.height(), maze.surroundings(x, y, check.number('viewRange', viewRange)));
  }

  /** Every cell, hidden or not. */
  getFullContext(): Context {
    return unpackContext(this.width, this.height, raw(this).fullContext());
  }

  /** The length of the shortest way, or Infinity if there is none. */
  shortestDistance(from: Point, to: Point): number {
    const maze = raw(this);
    const [a, b] = [check.point('from', from), check.point('to', to)];
    return maze.shortestDistance(a.x, a.y, b.x, b.y);
  }

  /**
   * A start and a goal that lie far apart along `direction`, with a way between them if there are such cells.
   * Null if no cell is open.
   */
  farEnds(direction: Point = { x: 1, y: 1 }): { start: Point; goal: Point } | null {
    const maze = raw(this);
    const { x, y } = check.point('direction', direction);
    const [start, goal] = Array.from(maze.farEnds(x, y), unpack);
    return start ? { start, goal } : null;
  }

  /** The original's rendered format: the blocks, every open cell's view, and the wall edges. */
  renderToJson(viewRange: number): string {
    return raw(this).renderToJson(check.number('viewRange', viewRange));
  }

  /** Lines of `-` for an open cell and `x` for a block. */
  toText(options: MazeTextOptions = {}): string {
    return raw(this).toText(check.options('options', options, TEXT_CHECKS));
  }
}
