// Paths at any angle, beside the navigation meshes that a user would otherwise build from the same map.

import type { Point } from '../../www/entries/index.js';
import { navcatPaths, recastPaths } from '../baselines/navmesh.mjs';
import { openCells } from '../grids.js';
import { figure, importPeer, median } from '../harness.js';
import type { Contest, Rival } from './contest.js';

const QUERIES = 40;

type Finder = (start: Point, goal: Point) => Point[];

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export const anyAnglePaths: Contest = {
  title: 'A path at any angle',
  sizes: { '256 × 256': 256, '810 × 810': 810 },
  rounds: [9, 3],
  batch: QUERIES,
  prepare({ Grid }, side) {
    const judge = Grid.generate(side, side, { kind: 'scatter', size: 12, density: 0.25 });
    const map = { width: side, height: side, costs: judge.costs() };
    const ends = openCells(judge, 2 * QUERIES).map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }));
    const queries = ends.slice(QUERIES).map((goal, i) => ({ start: ends[i], goal }));

    /** Set-up is all that comes before the first answer, and must be done again after an edit, except for ours. */
    const rival = (setUp: () => Finder): Rival => {
      const began = performance.now();
      const find = setUp();
      find(ends[0], ends[0]);
      const setUpTime = performance.now() - began;
      const work = (): Point[][] => queries.map(({ start, goal }) => find(start, goal));
      const verdict = (): string => {
        const excesses = work().flatMap((path, i) => {
          const { start, goal } = queries[i];
          // A mesh stops short of the walls, so an end may move a little to get onto it.
          if (path.length === 0 || distance(path[path.length - 1], goal) > 2) return [];
          const length = [...path, goal].reduce((sum, point, k) => sum + distance(path[k - 1] ?? start, point), 0);
          return [100 * (length / judge.findAnyAnglePath(start, goal).length - 1)];
        });
        const [typical, worst] = [median(excesses), Math.max(...excesses)].map((share) => share.toFixed(1));
        const lengths = `${typical}% longer than the shortest at the median, and up to ${worst}%`;
        return `Set-up ${figure(setUpTime)} ms; ${excesses.length} of ${QUERIES} arrive, ${lengths}`;
      };
      return { work, verdict };
    };

    return {
      motionlab: () =>
        rival(() => {
          const grid = new Grid(side, side, map.costs);
          return (start, goal) => grid.findAnyAnglePath(start, goal).path;
        }),
      async navcat() {
        // Its entries are for `import` only, so they cannot be resolved by name from here.
        const files = ['index', 'blocks'].map((entry) => `./node_modules/navcat/dist/${entry}.js`);
        const [navcat, blocks] = await Promise.all(files.map(importPeer));
        return rival(() => navcatPaths(navcat, blocks, map));
      },
      async 'recast-navigation'() {
        const [recast, generators] = await Promise.all(
          ['recast-navigation', 'recast-navigation/generators'].map(importPeer),
        );
        await (recast.init as () => Promise<void>)();
        return rival(() => recastPaths(recast, generators, map));
      },
    };
  },
};
