import { Grid, type SearchMethod } from '../../api/index.js';
import {
  at,
  type Box,
  counted,
  distance,
  figure,
  formatNumber,
  handle,
  pointsOf,
  slider,
  type Tone,
  times,
} from './base/index.js';
import { drawGrid, gridWith, openNear, shade } from './shared/cells.js';

const VIEW: Box = [0, 0, 38, 21];
/** A cup that opens toward the start, and some blocks. */
const WALLS: Box[] = [
  [17, 5, 7, 2],
  [22, 7, 2, 8],
  [16, 15, 8, 2],
  [7, 2, 3, 4],
  [6, 15, 4, 3],
  [28, 3, 3, 4],
  [29, 14, 2, 4],
  [12, 5, 2, 2],
  [12, 14, 2, 1],
  [19, 1, 1, 2],
  [26, 8, 2, 2],
  [26, 18, 1, 2],
  [31, 8, 1, 4],
];

/** Plays the record of one search, on the map that they all share. */
function replay(method: SearchMethod, tone: Tone, seconds: number, words: { title: string; alt: string }) {
  const isByCell = method === 'dijkstra' || method === 'a-star';
  return figure({
    ...words,
    view: VIEW,
    controls: {
      search: slider('Search', 100, [0, 100], { sweep: seconds, unit: '%' }),
      start: handle('The start', [10.5, 10.5], 'yellow', { snap: 1 }),
      goal: handle('The goal', [33.5, 9.5], 'green', { snap: 1 }),
    },
    start(values, own) {
      const grid = own(gridWith(38, 21, WALLS));
      const trace = grid.traceSearch(openNear(grid, values.start), openNear(grid, values.goal), { method });
      const [ends, corners] = [pointsOf(trace.steps), pointsOf(trace.areas)];
      const steps = times(ends.length / 2, (i) => ends.slice(2 * i, 2 * i + 2));
      const areas = times(corners.length / 4, (i) => corners.slice(4 * i, 4 * i + 4));
      const areasBefore = (step: number): number => trace.areasBefore[step] ?? areas.length;
      return {
        draw(pen) {
          const count = Math.min(steps.length, Math.ceil((steps.length * values.search) / 99));
          const [shown, isDone] = [steps.slice(0, count), values.search === 100];
          drawGrid(pen, grid);
          if (isByCell) {
            const glow = (age: number): number => (isDone ? 0 : Math.max(0, 0.5 - (4 * age) / steps.length));
            for (const [index, [cell]] of shown.entries()) shade(pen, cell, tone, 0.25 + glow(count - index));
          } else {
            for (const step of shown.keys()) {
              const alpha = step === count - 1 && !isDone ? 0.5 : 0.17;
              pen.polygons(areas.slice(areasBefore(step), areasBefore(step + 1)), tone, alpha);
            }
          }
          pen.lines(shown, tone, { width: isByCell ? 1 : 1.5, alpha: isByCell ? 0.5 : 0.9 });
          if (isDone) pen.line(trace.path, 'ink', { width: 3 });
          if (!isByCell)
            pen.dots(
              shown.map(([place]) => place),
              4,
              tone,
            );
          const work = counted(count, 'step');
          return isDone ? `${work}, and a path of length ${formatNumber(trace.cost, 1)}` : work;
        },
      };
    },
  });
}

export const dijkstra = replay('dijkstra', 'violet', 7, {
  title: "Dijkstra's stain",
  alt: 'A search spreads evenly from the start in every direction, and covers nearly the whole map before it touches the goal.',
});

export const guess = replay('a-star', 'blue', 6, {
  title: 'A* leans toward the goal',
  alt: 'On the same map, the search heads for the goal, fills a cup-shaped wall that is in the way, and spills round it. It covers far fewer cells.',
});

export const jumps = replay('jump-point', 'cyan', 8, {
  title: 'Only the turns are listed',
  alt: 'On the same map, the search scans along rows and diagonals, and stops at a handful of cells beside the corners of walls.',
});

export const light = replay('any-angle', 'red', 9, {
  title: 'Light round the corners',
  alt: 'Light spreads from the start, then in wedges from the corners that it grazes. The path is a taut string round the cup.',
});

export const zigzag = figure({
  title: 'The price of eight headings',
  alt: 'On open ground, the shortest path from cell to cell has a diagonal part and a straight part, and is longer than the straight line between its ends.',
  view: [0, 0, 21, 11],
  controls: { goal: handle('The goal', [19.5, 2.5], 'green', { snap: 1 }) },
  start({ goal }, own) {
    const [grid, start] = [own(new Grid(21, 11)), at(2.5, 9.5)];
    const { path, cost } = grid.traceSearch(start, goal, { method: 'a-star' });
    const straight = distance(start, goal);
    return {
      draw(pen) {
        drawGrid(pen, grid);
        for (const cell of path) shade(pen, cell, 'blue', 0.18);
        pen.line(path, 'blue', { width: 3 });
        pen.line(grid.findAnyAnglePath(start, goal).path, 'red', { width: 3 });
        pen.dots([start], 7, 'yellow');
        const excess = straight === 0 ? 0 : Math.max(0, 100 * (cost / straight - 1));
        return `${formatNumber(cost, 2)} against ${formatNumber(straight, 2)}, or ${formatNumber(excess, 1)}% longer`;
      },
    };
  },
});

export const radius = figure({
  title: 'A body with a width',
  alt: 'A wall has gaps of one, two and four cells. A round body takes the nearest gap that it fits through, and its path curves round circles on the corners.',
  view: [0, 0, 30, 17],
  controls: {
    radius: slider('Radius', 0.8, [0, 2.2, 0.05]),
    start: handle('The start', [4, 14], 'yellow', { within: [1, 1, 11, 15] }),
    goal: handle('The goal', [26, 14], 'green', { within: [18, 1, 11, 15] }),
  },
  start({ radius, ...ends }, own) {
    const walls: Box[] = [
      [13, 5, 4, 3],
      [13, 10, 4, 3],
      [13, 14, 4, 3],
      [13, 0, 4, 1],
    ];
    const grid = own(gridWith(30, 17, walls));
    const [start, goal] = [ends.start, ends.goal].map((end) => grid.nearestFit(end, { radius }) ?? end);
    const { path, length } = grid.findAnyAnglePath(start, goal, { radius });
    return {
      draw(pen) {
        drawGrid(pen, grid);
        for (const corner of [1, 5, 8, 10, 13, 14].flatMap((y) => [at(13, y), at(17, y)])) {
          pen.ring(corner, radius, 'ink', { width: 1, alpha: 0.45 });
        }
        pen.line(path, 'red', { width: Math.max(1, 2 * radius * pen.scale), alpha: 0.22 });
        pen.line(path, 'red', { width: 2.5 });
        pen.disc(start, radius, 'yellow', 0.5);
        return path.length > 0 ? `The way is ${formatNumber(length, 1)} long` : 'No gap is wide enough';
      },
    };
  },
});
