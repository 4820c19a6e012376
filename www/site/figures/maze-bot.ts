import { Bot, type BotStrategy, Maze, type Point } from '../../api/index.js';
import {
  at,
  type Box,
  counted,
  distance,
  figure,
  formatNumber,
  handle,
  type Own,
  type Pen,
  slider,
} from './base/index.js';
import { cellOf, cellsOf, drawLattice, middleOf, shade } from './shared/cells.js';

const [UNKNOWN, BLOCK] = [0, 2];

function mazeWith(width: number, height: number, walls: Box[]): Maze {
  const maze = new Maze(width, height);
  for (const [left, top, across, down] of walls) {
    for (const { x, y } of cellsOf({ width: across, height: down })) maze.addBlock(left + x, top + y);
  }
  return maze;
}

/** What a bot knows and means to do after each round of a whole journey. */
function journey(own: Own, maze: Maze, [start, goal]: Point[], strategy: BotStrategy, range: number) {
  const bot = own(new Bot(start, goal, { strategy }));
  const [rounds, trail] = [[], [middleOf(start)]] as [Round[], Point[]];
  while (bot.status === 'exploring') {
    trail.push(middleOf(bot.runRound(maze.getSurroundings(bot.position, range))));
    rounds.push({
      trail: [...trail],
      route: [bot.position, ...bot.route()].map(middleOf),
      walked: bot.distance,
      known: bot.knownCells(),
      scores: [bot.staticScores(), bot.dynamicScores()],
    });
  }
  return rounds;
}

interface Round {
  trail: Point[];
  route: Point[];
  walked: number;
  known: Uint8Array;
  scores: Float64Array[];
}

const roundAt = (percent: number, count: number): number => Math.round((percent / 100) * (count - 1));

/** Fog where the bot has not looked, with the walls that it hides drawn faintly. */
function drawMemory(pen: Pen, maze: Maze, { known }: Round): void {
  const blocks = maze.cells();
  drawLattice(pen, maze);
  for (const [index, cell] of cellsOf(maze).entries()) {
    if (known[index] === BLOCK) shade(pen, cell, 'ink', 0.8);
    else if (known[index] === UNKNOWN) shade(pen, cell, 'muted', blocks[index] ? 0.38 : 0.16);
  }
}

function drawBot(pen: Pen, { trail, route }: Round, goal: Point): void {
  pen.line(trail, 'blue', { alpha: 0.9 });
  pen.line(route, 'red', { dashed: true });
  pen.disc(middleOf(goal), 0.4, 'green');
  pen.disc(route[0], 0.52, 'background');
  pen.disc(route[0], 0.4, 'yellow');
}

export const sight = figure({
  title: 'What the bot sees',
  alt: 'A bot among scattered blocks. The cells within its range are lit, except for a wedge of shadow behind each block.',
  view: [0, 0, 31, 17],
  controls: {
    range: slider('Range', 8, [1, 20]),
    bot: handle('The bot', [14.5, 8.5], 'yellow', { snap: 1 }),
  },
  start({ range, bot }, own) {
    const walls: Box[] = [
      [17, 7, 1, 2],
      [11, 5, 1, 1],
      [10, 11, 3, 1],
      [17, 12, 1, 1],
      [15, 3, 4, 1],
      [4, 3, 1, 6],
      [24, 9, 1, 5],
      [25, 3, 2, 2],
      [5, 13, 2, 2],
    ];
    const [maze, cell] = [own(mazeWith(31, 17, walls)), cellOf(bot)];
    // A block gives way to a bot that is put on it.
    maze.removeBlock(cell.x, cell.y);
    const { surroundings, blocks } = maze.getSurroundings(cell, range);
    const inRange = cellsOf(maze).filter((other) => distance(other, cell) <= Math.max(range, Math.SQRT2));
    return {
      draw(pen) {
        for (const each of cellsOf(maze)) shade(pen, each, 'muted', maze.isBlock(each.x, each.y) ? 0.5 : 0.16);
        for (const each of surroundings) shade(pen, each, 'background');
        for (const each of surroundings) shade(pen, each, 'yellow', 0.36);
        drawLattice(pen, maze);
        for (const each of blocks) shade(pen, each, 'ink', 0.85);
        pen.ring(bot, range, 'yellow', { width: 1.5, dashed: true });
        return `It sees ${surroundings.length + blocks.length} of the ${inRange.length} cells within its range`;
      },
    };
  },
});

const CUP: Box[] = [
  [8, 3, 8, 1],
  [15, 4, 1, 7],
  [8, 11, 8, 1],
];
const CUP_ENDS = [at(2, 7), at(20, 7)];

export const scores = figure({
  title: 'Two scores',
  alt: 'Two heat maps of the cells that a bot knows, inside a cup-shaped wall. The static score is best toward the goal. The dynamic score is best between the bot and the goal, and fades where the bot has been.',
  view: [0, 0, 23, 15],
  panels: ['Static', 'Dynamic'],
  controls: { journey: slider('Journey', 25, [0, 100], { sweep: 16, unit: '%' }) },
  start(values, own) {
    const maze = own(mazeWith(23, 15, CUP));
    const rounds = journey(own, maze, CUP_ENDS, 'heuristic', 5);
    return {
      draw(pen, panel) {
        const round = rounds[roundAt(values.journey, rounds.length)];
        const scores = round.scores[panel];
        const best = Math.min(...scores);
        drawMemory(pen, maze, round);
        for (const [index, cell] of cellsOf(maze).entries())
          shade(pen, cell, 'violet', 0.9 * Math.exp((best - scores[index]) / 5));
        drawBot(pen, round, CUP_ENDS[1]);
        const [here, aim] = [round.route[0], round.route[round.route.length - 1]].map(cellOf);
        return panel === 0
          ? `The bot is ${formatNumber(scores[23 * here.y + here.x], 1)} from the goal`
          : `The cell that it aims at scores ${formatNumber(scores[23 * aim.y + aim.x], 1)}`;
      },
    };
  },
});

export const cup = figure({
  title: 'Two bots in a cup',
  alt: 'Two bots walk into a cup-shaped wall. The one that goes by scores treads most of its floor. The one that replans turns back as soon as it has seen the bottom.',
  view: [0, 0, 23, 15],
  panels: ['Scores', 'Replan'],
  controls: { journey: slider('Journey', 100, [0, 100], { sweep: 12, unit: '%' }), range: slider('Range', 5, [1, 12]) },
  start(values, own) {
    const maze = own(mazeWith(23, 15, CUP));
    const walks = (['heuristic', 'replan'] as const).map((strategy) =>
      journey(own, maze, CUP_ENDS, strategy, values.range),
    );
    const shortest = maze.shortestDistance(CUP_ENDS[0], CUP_ENDS[1]);
    return {
      draw(pen, panel) {
        const [rounds, index] = [walks[panel], roundAt(values.journey, Math.max(walks[0].length, walks[1].length))];
        const round = rounds[Math.min(index, rounds.length - 1)];
        drawMemory(pen, maze, round);
        drawBot(pen, round, CUP_ENDS[1]);
        const walked = formatNumber(round.walked, 1);
        if (index < rounds.length - 1) return `It has walked ${walked}`;
        return `It walked ${walked}, or ${formatNumber(round.walked / shortest, 1)} times the shortest way`;
      },
    };
  },
});

export const mend = figure({
  title: 'What D* Lite mends',
  alt: 'A small maze with the cost to go written in each cell that the search has reached. A new block lies on the route near the bot, and only a few of the numbers beside it are marked as changed.',
  view: [0, 0, 17, 10],
  controls: { block: handle('The new block', [4.5, 8.5], 'red', { snap: 1, within: [3, 0, 12, 10] }) },
  start({ block }, own) {
    const maze = own(
      mazeWith(17, 10, [
        [4, 3, 1, 5],
        [8, 0, 1, 7],
        [12, 2, 1, 8],
        [15, 5, 2, 1],
      ]),
    );
    const [cells, goal] = [cellsOf(maze), at(15, 8)];
    const bot = own(new Bot(at(0, 4), goal));
    const fresh = own(new Bot(bot.runRound(maze.getFullContext()), goal));
    const [before, old] = [bot.costsToGo(), [bot.position, ...bot.route()].map(middleOf)];
    maze.addBlock(cellOf(block).x, cellOf(block).y);
    for (const each of [bot, fresh]) each.runRound(maze.getFullContext());
    const [costs, route] = [bot.costsToGo(), [old[0], ...[bot.position, ...bot.route()].map(middleOf)]];
    const open = [...cells.keys()].filter((i) => !maze.isBlock(cells[i].x, cells[i].y));
    const changed = open.filter((i) => costs[i] !== before[i]);
    return {
      draw(pen) {
        drawLattice(pen, maze);
        for (const cell of cells) if (maze.isBlock(cell.x, cell.y)) shade(pen, cell, 'wall');
        for (const i of changed) shade(pen, cells[i], 'violet', 0.45, 1);
        shade(pen, block, 'red');
        pen.line(route, 'blue', { width: 0.5 * pen.scale, alpha: 0.22 });
        pen.disc(middleOf(goal), 0.42, 'green');
        pen.disc(route[0], 0.42, 'yellow');
        const digits = pen.scale > 36 ? 1 : 0;
        for (const i of open.filter(
          (i) => costs[i] < Infinity && costs[i] > 0 && distance(middleOf(cells[i]), route[0]) > 0,
        )) {
          pen.text(middleOf(cells[i]), formatNumber(costs[i], digits), 'ink', { size: digits ? 13 : 11, halo: false });
        }
        return `The repair changed ${counted(changed.length, 'cost')}, where a fresh search works out ${fresh.costsToGo().filter(Number.isFinite).length}`;
      },
    };
  },
});
