// Both strategies beside a plain replanner, at view range 5. `--seed=N` picks other mazes, and `--mazes=N` how many
// of each kind the distances are summed over. `--only=rounds` runs one table of `distances`, `times`, `rounds` and `memory`.

import type { Context, Maze, MazeOptions, Point } from '../www/api/index.js';
import { Replanner } from './baselines/replanner.mjs';
import { figure, type Motionlab, memoryGrowth, race, table, time } from './harness.js';

const RANGE = 5;
const ROUNDS = 16_000;
const KINDS: Record<string, MazeOptions> = {
  'sparse blocks': { kind: 'scatter', density: 0.15 },
  'dense blocks': { kind: 'scatter', density: 0.33 },
  rooms: { kind: 'rooms' },
  caves: { kind: 'caves' },
  'corridors with loops': { kind: 'maze', loops: 0.1 },
  'corridors without loops': { kind: 'maze' },
};

interface Course {
  maze: Maze;
  start: Point;
  end: Point;
}

interface Walker {
  position: Point;
  status: string;
  distance: number;
  runRound(context: Context): Point;
  free?(): void;
}

type Rival = 'plain' | 'replan' | 'heuristic';
type Totals<K extends string> = Record<K, number>;

/** From the open cell nearest one corner to that nearest the opposite one. The seed picks the corner. */
export function course({ Maze }: Motionlab, side: number, options: MazeOptions, seed: number): Course {
  const maze = Maze.generate(side, side, { ...options, seed });
  const along = ({ x, y }: Point): number => (seed & 1 ? x : -x) + (seed & 2 ? y : -y);
  const open = maze.getFullContext().surroundings;
  const [start, end] = [1, -1].map((sign) => open.reduce((a, b) => (sign * along(b) < sign * along(a) ? b : a)));
  return { maze, start, end };
}

/** The distance walked. */
export function walk({ Bot }: Motionlab, rival: Rival, { maze, start, end }: Course): number {
  const walker: Walker =
    rival === 'plain' ? new Replanner(maze.width, maze.height, start, end) : new Bot(start, end, { strategy: rival });
  while (walker.status === 'exploring') walker.runRound(maze.getSurroundings(walker.position, RANGE));
  const { status, distance } = walker;
  walker.free?.();
  if (status !== 'arrived') throw new Error(`${rival} did not arrive`);
  return distance;
}

function distances(motionlab: Motionlab, firstSeed: number, count: number): void {
  const print = table('The maze bot: distance walked on 63 × 63');
  const nothing = (): Totals<Rival | 'shortest'> => ({ shortest: 0, plain: 0, replan: 0, heuristic: 0 });
  const describe = ({ shortest, plain, replan, heuristic }: Totals<Rival | 'shortest'>): string =>
    `replan ÷ plain ${(replan / plain).toFixed(3)}; against the shortest, replan ${figure(replan / shortest)}, ` +
    `plain ${figure(plain / shortest)}, heuristic ${figure(heuristic / shortest)}`;
  const all = nothing();
  for (const [name, options] of Object.entries(KINDS)) {
    const kind = nothing();
    for (let seed = firstSeed; seed < firstSeed + count; seed++) {
      const one = course(motionlab, 63, options, seed);
      for (const key of ['shortest', 'plain', 'replan', 'heuristic'] as const) {
        const distance = key === 'shortest' ? one.maze.shortestDistance(one.start, one.end) : walk(motionlab, key, one);
        kind[key] += distance;
        all[key] += distance;
      }
      one.maze.free();
    }
    print({ work: `${count} mazes, ${name}`, measured: describe(kind) });
  }
  const work = `All ${count * Object.keys(KINDS).length}`;
  print({ work, measured: describe(all) });
}

function times(motionlab: Motionlab, firstSeed: number): void {
  const print = table('The maze bot: time on 256 × 256, sight included');
  const describe = ({ plain, replan }: Totals<'plain' | 'replan'>): string =>
    `replan ÷ plain ${figure(replan / plain)} (${figure(replan)} ms against ${figure(plain)} ms)`;
  const all = { plain: 0, replan: 0 };
  for (const [name, options] of Object.entries(KINDS)) {
    const kind = { plain: 0, replan: 0 };
    // The plain replanner takes seconds over one maze without loops.
    const count = options.kind === 'maze' && !options.loops ? 1 : 6;
    for (let seed = firstSeed; seed < firstSeed + count; seed++) {
      const one = course(motionlab, 256, options, seed);
      for (const rival of ['plain', 'replan'] as const) {
        const milliseconds = time(() => walk(motionlab, rival, one));
        kind[rival] += milliseconds / count;
        all[rival] += milliseconds / count;
      }
      one.maze.free();
    }
    print({
      work: `A run, ${name}`,
      measured: describe(kind),
    });
  }
  print({ work: 'One run of each', measured: describe(all) });

  const { maze, start, end } = course(motionlab, 256, KINDS.rooms, firstSeed);
  const [bot, context] = [new motionlab.Bot(start, end), maze.getFullContext()];
  const plain = new Replanner(256, 256, start, end);
  const full = race(
    { plain: () => plain.runRound(context), replan: () => bot.runRound(context), make: () => maze.getFullContext() },
    5,
    20,
  );
  print({
    work: 'A round with a full context, rooms',
    measured: `${describe(full)}; making it takes ${figure(full.make)} ms`,
  });
}

/** Each round is timed in three runs, which are alike, and its least time counts. That leaves out the machine's own pauses. */
function rounds({ Bot, Maze }: Motionlab, seed: number): void {
  const print = table(`The maze bot: rounds on 1023 × 1023, up to ${ROUNDS.toLocaleString('en')} of them`);
  for (const [name, options] of Object.entries(KINDS)) {
    const maze = Maze.generate(1023, 1023, { ...options, seed });
    const { start, goal } = maze.farEnds() as { start: Point; goal: Point };
    const results = (['replan', 'heuristic'] as const).map((strategy) => {
      const times: number[] = [];
      let thoughts = 0;
      for (let run = 0; run < 3; run++) {
        const bot = new Bot(start, goal, { strategy });
        for (let round = 0; round < ROUNDS && bot.status === 'exploring'; round++) {
          const context = maze.getSurroundings(bot.position, RANGE);
          times[round] = Math.min(
            times[round] ?? Number.POSITIVE_INFINITY,
            time(() => bot.runRound(context)),
          );
          if (run === 0 && bot.thinking) thoughts++;
        }
        bot.free();
      }
      return `${strategy}: slowest ${figure(Math.max(...times))} ms, ${figure((100 * thoughts) / times.length)}% without a move`;
    });
    print({ work: name[0].toUpperCase() + name.slice(1), measured: results.join('; ') });
    maze.free();
  }
}

function memory(): void {
  const print = table('The maze bot: memory of a maze and a bot, 512 × 512');
  for (const strategy of ['replan', 'heuristic'] as const) {
    for (const isFull of [false, true]) {
      const bytes = memoryGrowth(
        ({ Maze, Bot }, { strategy, isFull }) => {
          const maze = Maze.generate(512, 512, { loops: 0.1 });
          const bot = new Bot({ x: 0, y: 0 }, { x: 510, y: 510 }, { strategy });
          if (isFull) bot.runRound(maze.getFullContext());
          while (bot.status === 'exploring') bot.runRound(maze.getSurroundings(bot.position, 5));
        },
        { strategy, isFull },
      );
      print({
        work: `${strategy}, ${isFull ? 'told everything' : 'by sight'}`,
        measured: `${figure(bytes / 512 ** 2)} bytes a cell`,
      });
    }
  }
}

export function run(
  motionlab: Motionlab,
  { seed = '1', mazes = '60', only }: Record<string, string | undefined>,
): void {
  const parts = {
    distances: () => distances(motionlab, Number(seed), Number(mazes)),
    times: () => times(motionlab, Number(seed)),
    rounds: () => rounds(motionlab, Number(seed)),
    memory,
  };
  for (const [name, part] of Object.entries(parts)) if ((only ?? name) === name) part();
}
