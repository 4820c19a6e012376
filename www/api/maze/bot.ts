import type { RawBot } from '#bindings';
import * as check from '../arguments.js';
import { handleOf, Owned, replaceHandle } from '../owned.js';
import { wasm } from '../runtime/index.js';
import type { Floats, Point } from '../types.js';
import { type Context, packContext, unpack } from './context.js';

export type BotStrategy = 'replan' | 'heuristic';
export type BotStatus = 'exploring' | 'arrived' | 'unreachable';

export interface BotOptions {
  /** 'heuristic' is the original's static and dynamic scoring. 'replan', the default, is D* Lite. */
  strategy?: BotStrategy;
}

function raw(bot: Bot): RawBot {
  return handleOf(bot, Bot, 'This Bot');
}

function scores<A extends Floats>(bot: Bot, kind: 'staticScores' | 'dynamicScores' | 'costsToGo', out?: A): A {
  const values = check.floatOutput(out, raw(bot).cellCount());
  raw(bot)[kind](values);
  return values;
}

/**
 * An explorer that knows only what contexts have told it. It moves to any of 8 neighbours, and never enters a block
 * or cuts a corner. Its maps run row by row, and are empty until its first round.
 */
export class Bot extends Owned {
  constructor(position: Point, destination: Point, options: BotOptions = {}) {
    const [from, to] = [check.point('position', position), check.point('destination', destination)];
    const checked = check.options('options', options, { strategy: check.oneOf('replan', 'heuristic') });
    super(new (wasm('maze').RawBot)(from.x, from.y, to.x, to.y, checked));
  }

  /** A new, independent bot. */
  static fromSnapshot(snapshot: Uint8Array): Bot {
    const binding = wasm('maze').RawBot.fromSnapshot(check.snapshot(snapshot));
    const bot = new Bot({ x: 0, y: 0 }, { x: 0, y: 0 });
    replaceHandle(bot, binding);
    return bot;
  }

  get position(): Point {
    return unpack(raw(this).position());
  }

  get destination(): Point {
    return unpack(raw(this).destination());
  }

  /** A new destination, or a context that shows a way, takes an ended journey up again. */
  get status(): BotStatus {
    return raw(this).status();
  }

  /**
   * Whether the last round ended in the middle of a search, and so without a move. Above 256 × 256 cells, a round does
   * a bounded amount of searching, and the next rounds go on with the rest.
   */
  get thinking(): boolean {
    return raw(this).isThinking();
  }

  /** The length of all its moves. */
  get distance(): number {
    return raw(this).distance();
  }

  /** The cell that it is making for, or has just reached. With 'replan', the destination. Null unless exploring. */
  get aim(): Point | null {
    const aim = raw(this).aim();
    return aim === undefined ? null : unpack(aim);
  }

  /** Learns from `context`, which is all that it knows of the maze, and makes at most one move. */
  runRound(context: Context): Point {
    return unpack(raw(this).runRound(...packContext(context)));
  }

  /** It keeps what it knows. */
  setDestination(destination: Point): void {
    const bot = raw(this);
    const { x, y } = check.point('destination', destination);
    bot.setDestination(x, y);
  }

  /** The cells that it means to walk, from the next one to its aim. None while it is thinking. */
  route(): Point[] {
    return Array.from(raw(this).route(), unpack);
  }

  /** For each cell, 0 if it is unknown, 1 if it is open and 2 if it is a block. */
  knownCells(out?: Uint8Array): Uint8Array {
    const cells = check.output<Uint8Array>(out, raw(this).cellCount(), Uint8Array);
    raw(this).knownCells(cells);
    return cells;
  }

  /** The straight distance from each known open cell to the destination. Infinity elsewhere. */
  staticScores<A extends Floats = Float64Array>(out?: A): A {
    return scores(this, 'staticScores', out);
  }

  /** (The static score + the straight distance from the bot) × 1.1 for each visit. Infinity elsewhere. */
  dynamicScores<A extends Floats = Float64Array>(out?: A): A {
    return scores(this, 'dynamicScores', out);
  }

  /**
   * With 'replan', the cost from each cell to the destination, where the search has been. Infinity elsewhere.
   * Off the route, a cost is repaired only when it comes to matter.
   */
  costsToGo<A extends Floats = Float64Array>(out?: A): A {
    return scores(this, 'costsToGo', out);
  }

  /** All that it knows and means to do, with any unfinished search. A bot holds no `Maze`, so there is none in it. */
  snapshot(): Uint8Array {
    return raw(this).snapshot();
  }

  /** Rewinds this bot, and no `Maze`. Given the same contexts, it then makes the same moves as it did. */
  restore(snapshot: Uint8Array): void {
    raw(this);
    replaceHandle(this, wasm('maze').RawBot.fromSnapshot(check.snapshot(snapshot)));
  }
}
