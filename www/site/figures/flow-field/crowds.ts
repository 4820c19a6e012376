// How agents move on a field.

import { Crowd, FlowField, Grid, type Point } from '../../../api/index.js';
import { at, choice, distance, extend, figure, formatNumber, handle, pointsOf, slider, times } from '../base/index.js';
import { cellOf, cellsOf, drawGrid, gridWith, shade } from '../shared/cells.js';

/** The x, y pairs of a block of agents, in slightly staggered rows. */
function ranks(count: number, rows: number, corner: Point, gap: number): number[] {
  const place = (i: number) => [corner.x + gap * Math.floor(i / rows) + 0.2 * (i % 2), corner.y + gap * (i % rows)];
  return times(count, place).flat();
}

/** Adds each agent's place to its trail. Ids count up from the first one's. */
function follow(crowd: Crowd, first: number, trails: Point[][], most = Infinity): void {
  const ids = crowd.ids();
  for (const [index, place] of pointsOf(crowd.positions()).entries()) extend(trails[ids[index] - first], place, most);
}

const lengthOf = (trail: Point[]): number => trail.slice(1).reduce((sum, to, i) => sum + distance(trail[i], to), 0);
const column = (x: number, height: number): Point[] => times(height, (y) => at(x, y));

export const rays = figure({
  title: 'A compass with eight points',
  alt: 'Agents walk from the rim of an empty map to a goal. With eight directions they walk straight until they meet a diagonal, and all crowd onto those. With any angle, each trail is nearly straight.',
  view: [0, 0, 45, 31],
  panels: ['Eight directions', 'Any angle'],
  controls: { goal: handle('The goal', [22.5, 15.5], 'green', { snap: 1 }) },
  still: 300,
  start({ goal }, own) {
    const grid = own(new Grid(45, 31));
    const rim = cellsOf(grid).filter(({ x, y }) => (x % 44 === 0 || y % 30 === 0) && (x + y) % 2 === 0);
    const walks = [false, true].map((smooth) => {
      const field = own(new FlowField(grid, { goals: [cellOf(goal)], smooth }));
      const crowd = own(new Crowd(grid, { speed: 7, separation: false }));
      const [first] = crowd.spawn(
        field,
        rim.flatMap(({ x, y }) => [x + 0.5, y + 0.5]),
      );
      return { crowd, first, trails: rim.map((): Point[] => []) };
    });
    return {
      step(time) {
        for (const { crowd, first, trails } of walks) {
          if (time % 4 === 0) follow(crowd, first, trails);
          crowd.step(1 / 60);
        }
      },
      isOver: () => walks.every(({ crowd }) => crowd.count === 0),
      draw(pen, panel) {
        const { crowd, trails } = walks[panel];
        for (const trail of trails) pen.line(trail, 'cyan', { width: 1.25, alpha: 0.55 });
        pen.dots(pointsOf(crowd.positions()), 2.5, 'ink');
        const detours = trails
          .filter((trail) => trail.length > 2)
          .map((trail) => lengthOf(trail) / distance(trail[0], trail[trail.length - 1]) - 1);
        return `The worst trail is ${formatNumber(100 * Math.max(0, ...detours), 1)}% too long`;
      },
    };
  },
});

export const bodies = figure({
  title: 'Three ways through a door',
  alt: 'A crowd of discs passes a door. Ghosts collapse into a line and overlap, soft agents form a queue and squeeze a little, and solid ones never overlap.',
  view: [0, 0, 26, 13],
  controls: { kind: choice('Agents', { ghosts: 'Ghosts', soft: 'Soft', solid: 'Solid' }) },
  still: 170,
  start({ kind }, own) {
    const [grid, radius] = [
      own(
        gridWith(26, 13, [
          [16, 0, 1, 5],
          [16, 8, 1, 5],
        ]),
      ),
      0.38,
    ];
    const field = own(new FlowField(grid, { goals: column(25, 13), smooth: true }));
    const crowd = own(new Crowd(grid, { radius, separation: kind !== 'ghosts', solid: kind === 'solid' }));
    crowd.spawn(field, ranks(110, 11, at(1, 1), 1.1));
    return {
      step: () => crowd.step(1 / 60),
      isOver: () => crowd.count === 0,
      draw(pen) {
        const places = pointsOf(crowd.positions());
        const isSunk = (a: Point): boolean => places.some((b) => a !== b && distance(a, b) < 0.9 * 2 * radius);
        const sunk = new Set(places.filter(isSunk));
        drawGrid(pen, grid);
        pen.box([25, 0, 1, 13], 'green', 0.5);
        for (const place of places) pen.disc(place, radius, sunk.has(place) ? 'red' : 'cyan', 0.8);
        if (places.length === 0) return 'All are through';
        return `${sunk.size} of ${places.length} are in someone else by more than a tenth of their width`;
      },
    };
  },
});

export const doors = figure({
  title: 'Two doors',
  alt: 'A hall with a narrow door near the crowd and a wide one far off. Without congestion all queue at the narrow door. With it, the back of the queue turns to the wide one, and the hall empties sooner.',
  view: [0, 0, 38, 22],
  panels: ['The shortest way', 'Crowded cells cost more'],
  controls: { count: slider('People', 200, [20, 240, 10]) },
  still: 130,
  start({ count }, own) {
    const grid = own(
      gridWith(38, 22, [
        [2, 0, 1, 10],
        [2, 12, 1, 10],
        [35, 0, 1, 9],
        [35, 13, 1, 9],
      ]),
    );
    const halls = [false, true].map((congestion) => {
      const field = own(
        new FlowField(grid, { goals: [...column(0, 22), ...column(37, 22)], smooth: true, congestion }),
      );
      // People of 0.4 m, at 1.34 m a second, on cells of half a metre.
      const crowd = own(new Crowd(grid, { radius: 0.4, speed: 2.68, solid: true, timeGap: 1 }));
      crowd.spawn(field, ranks(count, 18, at(4.5, 1.6), 1.1));
      return { field, crowd, seconds: 0 };
    });
    return {
      step() {
        for (const hall of halls) if (hall.crowd.count > 0) hall.seconds += hall.crowd.step(0.1);
      },
      isOver: () => halls.every(({ crowd }) => crowd.count === 0),
      draw(pen, panel) {
        const { field, crowd, seconds } = halls[panel];
        const sides: boolean[] = [];
        const leadsRight = ({ x, y }: Point): boolean => {
          const next = 38 * y + x in sides ? null : field.nextClosestTile(x, y);
          sides[38 * y + x] ??= next ? leadsRight(next) : x === 37;
          return sides[38 * y + x];
        };
        for (const cell of cellsOf(grid)) shade(pen, cell, leadsRight(cell) ? 'violet' : 'cyan', 0.16);
        drawGrid(pen, grid);
        for (const place of pointsOf(crowd.positions()))
          pen.disc(place, 0.4, leadsRight(cellOf(place)) ? 'violet' : 'cyan');
        return `${crowd.count > 0 ? `${crowd.count} still inside` : 'Empty'} after ${formatNumber(seconds)} s`;
      },
    };
  },
});

export const orders = figure({
  title: 'An order',
  alt: 'A squad walks round walls to a flag and gathers there. Bystanders step aside for it and go back, and guards who hold their ground do not move.',
  view: [0, 0, 30, 16],
  controls: { flag: handle('The flag', [25, 6], 'green', { live: true, within: [1, 1, 28, 14] }) },
  still: 420,
  catchUp: 600,
  start(values, own) {
    const grid = own(
      gridWith(30, 16, [
        [9, 0, 2, 7],
        [9, 11, 2, 5],
        [19, 3, 2, 5],
      ]),
    );
    const crowd = own(new Crowd(grid, { radius: 0.4, speed: 4, solid: true }));
    const squad = crowd.spawn(null, ranks(20, 5, at(2, 4), 1.1));
    crowd.spawn(null, ranks(8, 4, at(12.5, 7), 1.3), { team: 1 });
    crowd.change(crowd.spawn(null, [17, 9, 17, 7], { team: 2 }), { hold: true });
    const trails = times(crowd.count, (): Point[] => []);
    let ordered: Point | undefined;
    return {
      step(time) {
        if (ordered !== values.flag) crowd.moveTo(squad, values.flag);
        ordered = values.flag;
        crowd.step(1 / 60);
        if (time % 4 === 0) follow(crowd, squad[0], trails, 40);
        crowd.takeArrivals();
      },
      draw(pen) {
        const [teams, tones] = [crowd.teams(), ['cyan', 'yellow', 'red'] as const];
        drawGrid(pen, grid);
        pen.lines(trails.slice(0, squad.length), 'cyan', { width: 1.25, alpha: 0.4 });
        for (const [index, place] of pointsOf(crowd.positions()).entries()) pen.disc(place, 0.4, tones[teams[index]]);
        return `${crowd.within(values.flag, 3, { team: 0 }).length} of ${squad.length} are within 3 cells of the flag`;
      },
    };
  },
});
