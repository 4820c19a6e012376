// How a field is made and mended.

import { Crowd, FlowField, Grid, type Point } from '../../../api/index.js';
import { scatterer } from '../../../demos/shared/waves.js';
import { at, choice, counted, figure, formatNumber, handle, pointsOf, slider, times } from '../base/index.js';
import {
  cellOf,
  cellsOf,
  drawArrow,
  drawGrid,
  gridWith,
  middleOf,
  openNear,
  paint,
  shade,
  WALL,
} from '../shared/cells.js';

/** The cells that a field leads through, from `cell` to a goal. */
function wayFrom(field: FlowField, cell: Point | null): Point[] {
  return cell ? [middleOf(cell), ...wayFrom(field, field.nextClosestTile(cell.x, cell.y))] : [];
}

export const searches = figure({
  title: 'The same work, over and over',
  alt: 'Two copies of a map. On the first, many searches pile up on the cells near their common goal. On the second, one search has left an arrow in every cell.',
  view: [0, 0, 27, 18],
  panels: ['A search for each', 'One field for all'],
  controls: {
    count: slider('Travellers', 100, [1, 1000]),
    goal: handle('The goal', [22.5, 8.5], 'green', { snap: 1 }),
  },
  start({ count, goal: wanted }, own) {
    const grid = own(
      gridWith(27, 18, [
        [5, 3, 2, 8],
        [10, 11, 5, 2],
        [11, 2, 3, 4],
        [18, 4, 2, 10],
      ]),
    );
    const [goal, random] = [openNear(grid, wanted), scatterer(7919)];
    const starts = times(count, () => openNear(grid, at(27 * random(), 18 * random())));
    const traces = starts.map((start) => grid.traceSearch(start, goal, { method: 'a-star' }));
    const visits = new Uint32Array(27 * 18);
    for (const { x, y } of traces.flatMap(({ steps }) => pointsOf(steps, 4).map(cellOf))) visits[27 * y + x]++;
    const [total, most] = [visits.reduce((sum, each) => sum + each), Math.max(...visits, 1)];
    const field = own(new FlowField(grid, { goals: [cellOf(goal)] }));
    return {
      draw(pen, panel) {
        drawGrid(pen, grid);
        for (const [index, cell] of cellsOf(grid).entries()) {
          if (panel === 0) shade(pen, cell, 'violet', 0.9 * Math.sqrt(visits[index] / most));
          else drawArrow(pen, cell, field.directionAt(cell.x, cell.y), 'cyan', 0.7);
        }
        pen.dots(starts, 0.2 * pen.scale, 'ink', 0.85);
        return panel === 0
          ? `${formatNumber(total)} cells searched, the busiest ${counted(most, 'time')}`
          : `${field.integration().filter(Number.isFinite).length} cells searched, each once`;
      },
    };
  },
});

const TABLE = [
  [1, 1, WALL, 1, 1],
  [1, 5, WALL, 5, 1],
  [1, 1, WALL, 1, 1],
  [1, 2, 2, 2, 1],
  [1, 1, 1, 1, 0],
];

export const wave = figure({
  title: 'The wave, a cell at a time',
  alt: 'A table of five by five costs beside the table of their totals, which fills in from the goal at the lower right, cheapest first.',
  view: [-0.1, -0.1, 5.2, 5.2],
  panels: ['Costs', 'Totals'],
  narrowest: 140,
  controls: {
    cells: slider('Cells done', 22, [1, 22], { sweep: 24 }),
    moves: choice('Moves', { eight: '8 moves', four: '4 moves' }),
  },
  start(values, own) {
    const grid = own(Grid.from(TABLE));
    const field = own(new FlowField(grid, { neighbors: values.moves === 'four' ? 4 : 8 }));
    const total = ({ x, y }: Point): number => field.costAt(x, y);
    const text = (cell: Point): string => String(Number(total(cell).toFixed(2)));
    // Dijkstra's algorithm settles the cells in the order of their totals.
    const open = cellsOf(grid).filter((cell) => total(cell) < Infinity);
    const order = open.sort((a, b) => total(a) - total(b));
    return {
      draw(pen, panel) {
        const [done, last] = [order.slice(0, values.cells), order[values.cells - 1]];
        const [next, size] = [field.nextClosestTile(last.x, last.y), Math.min(20, 0.32 * pen.scale)];
        drawGrid(pen, grid, panel === 0);
        if (panel === 1) for (const cell of done) shade(pen, cell, 'cyan', 0.14, 1);
        shade(pen, order[0], 'green', 0.45, 1);
        if (next) shade(pen, last, 'violet', 0.45, 1);
        for (const cell of panel === 0 ? open : done) {
          const label = panel === 0 ? String(TABLE[cell.y][cell.x]) : text(cell);
          pen.text(middleOf(cell), label, 'ink', { size, bold: cell === last, halo: false });
          const to = field.nextClosestTile(cell.x, cell.y);
          if (panel === 0 || !to) continue;
          const along = (share: number): Point =>
            at(cell.x + 0.5 + share * (to.x - cell.x), cell.y + 0.5 + share * (to.y - cell.y));
          pen.arrow(along(0.36), along(0.66), cell === last ? 'violet' : 'cyan', { width: pen.scale / 34 });
        }
        if (!next) return panel === 0 ? 'The goal is marked 0' : 'Its total is 0';
        const length = next.x !== last.x && next.y !== last.y ? '√2' : '1';
        const cost = TABLE[last.y][last.x];
        return panel === 0 ? `This cell costs ${cost}` : `${text(next)} + ${length} × ${cost} = ${text(last)}`;
      },
    };
  },
});

export const arrows = figure({
  title: 'Arrows in the wake of the wave',
  alt: 'A wave spreads from a goal round walls and slowly through mud, and leaves arrows behind it. A walker follows them round the mud to the goal.',
  view: [0, 0, 25, 14],
  controls: {
    wave: slider('Wave', 100, [0, 100], { sweep: 7, unit: '%' }),
    mud: slider('Cost of mud', 6, [1, 9]),
    goal: handle('The goal', [21.5, 7.5], 'green', { snap: 1 }),
    walker: handle('The walker', [2.5, 4.5], 'blue', { snap: 1, live: true }),
  },
  start(values, own) {
    const grid = own(
      gridWith(25, 14, [
        [6, 2, 1, 6],
        [17, 0, 1, 4],
        [17, 10, 4, 1],
      ]),
    );
    paint(grid, [11, 0, 2, 12], values.mud);
    const field = own(new FlowField(grid, { goals: [cellOf(openNear(grid, values.goal))] }));
    const totals = field.integration();
    const highest = Math.max(...totals.filter(Number.isFinite));
    return {
      draw(pen) {
        const [front, walker] = [(highest * values.wave) / 100, cellOf(openNear(grid, values.walker))];
        drawGrid(pen, grid);
        for (const [index, cell] of cellsOf(grid).entries()) {
          if (totals[index] > front + 1e-9) continue;
          if (values.wave < 100) shade(pen, cell, 'violet', 0.6 - (front - totals[index]) / 6);
          drawArrow(pen, cell, field.directionAt(cell.x, cell.y), 'cyan');
        }
        const cost = field.costAt(walker.x, walker.y);
        if (cost > front + 1e-9) return `The wave has reached every total up to ${formatNumber(front, 1)}`;
        pen.line(wayFrom(field, walker), 'blue', { width: 3.5 });
        return `The walker's way costs ${formatNumber(cost, 1)}`;
      },
    };
  },
});

export const repair = figure({
  title: 'A wall casts a shadow',
  alt: 'A field of arrows with one new wall in it. Only the cells in a patch behind the wall, as seen from the goal, are marked as changed.',
  view: [0, 0, 29, 16],
  controls: {
    length: slider('Length of the wall', 5, [1, 13, 2]),
    wall: handle('The wall', [9.5, 7.5], 'red', { snap: 1, within: [0, 0, 25, 16] }),
  },
  start({ length, wall }, own) {
    const grid = own(
      gridWith(29, 16, [
        [18, 0, 1, 6],
        [18, 9, 1, 7],
      ]),
    );
    const field = own(new FlowField(grid, { goals: [at(26, 7)] }));
    const box = [wall.x - 0.5, wall.y - length / 2, 1, length] as const;
    const before = field.integration();
    paint(grid, box);
    const [after, costs] = [field.integration(), grid.costs()];
    const changed = cellsOf(grid).filter((_, index) => costs[index] !== WALL && after[index] !== before[index]);
    return {
      draw(pen) {
        drawGrid(pen, grid);
        for (const cell of changed) shade(pen, cell, 'violet', 0.4);
        for (const cell of cellsOf(grid)) drawArrow(pen, cell, field.directionAt(cell.x, cell.y), 'cyan', 0.85);
        pen.box(box, 'red');
        pen.disc(at(26.5, 7.5), 0.45, 'green');
        return `${changed.length} of ${costs.filter((cost) => cost !== WALL).length} totals have changed`;
      },
    };
  },
});

export const gradual = figure({
  title: 'The news travels outward',
  alt: 'A map of rooms whose goal has just moved. The cells that know of the new goal spread out from it, over a few frames.',
  view: [0, 0, 160, 88],
  controls: {
    frames: slider('Frames', 2, [0, 7], { sweep: 5 }),
    goal: handle('The new goal', [50.5, 40.5], 'green', { snap: 2 }),
  },
  start(values, own) {
    const grid = own(Grid.generate(160, 88, { kind: 'rooms', size: 16, door: 5 }));
    const old = openNear(grid, at(140, 70));
    const field = own(new FlowField(grid, { goals: [cellOf(old)], smooth: true, gradual: true }));
    const crowd = own(new Crowd(grid));
    field.update();
    crowd.spawn(field, 1, { speed: 0 });
    field.setGoals([cellOf(openNear(grid, values.goal))]);
    const frames = times(8, (frame) => {
      if (frame > 0) crowd.step(1 / 60);
      return field.integration();
    });
    field.update();
    const [final, cells] = [field.integration(), cellsOf(grid)];
    const open = [...final.keys()].filter((index) => final[index] < Infinity);
    const walls = cells.filter((_, index) => final[index] === Infinity);
    return {
      draw(pen) {
        const isRight = (frame: number, index: number): boolean => frames[frame]?.[index] === final[index];
        const right = open.filter((index) => isRight(values.frames, index));
        for (const wall of walls) shade(pen, wall, 'wall');
        for (const index of right) {
          if (isRight(values.frames - 1, index)) shade(pen, cells[index], 'cyan', 0.3);
          else shade(pen, cells[index], 'violet', 0.6);
        }
        pen.ring(old, 2, 'ink');
        pen.text(old, 'old goal', 'ink', { by: [0, -20] });
        return `${formatNumber(right.length)} of ${formatNumber(open.length)} cells are up to date`;
      },
    };
  },
});
