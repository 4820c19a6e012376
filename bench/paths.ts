// Paths at any angle, weighted paths and movement ranges. `--maps=folder` is as in grids.ts.

import type { Grid, MapOptions, Point } from '../www/entries/index.js';
import { Grid as Baseline } from './baselines/grid.mjs';
import { openCells, type Sample, samples, timedQueries } from './grids.js';
import { figure, type Motionlab, median, memoryGrowth, race, table } from './harness.js';

const RADIUS = 0.4;
/** The least milliseconds of a timed round of edits. In a shorter one, a pause of the compiler outweighs the work. */
const LEAST_ROUND = 30;

const middle = ({ x, y }: Point): Point => ({ x: x + 0.5, y: y + 0.5 });

interface MapWithQueries {
  width: number;
  height: number;
  costs: number[];
  queries: { start: Point; goal: Point }[];
}

/** What the queries add to the memory, beyond the grid's own byte a cell. */
function bytesForEachCell(map: MapWithQueries): number {
  const run = ({ Grid }: Motionlab, { width, height, costs, queries }: MapWithQueries): void => {
    const grid = new Grid(width, height, costs);
    for (const { start, goal } of queries) grid.findAnyAnglePath(start, goal);
  };
  return (memoryGrowth(run, map) - memoryGrowth(run, { ...map, queries: [] })) / map.costs.length;
}

function measureAnyAngle(sample: Sample): Record<string, number> {
  const { grid } = sample;
  const { width, height } = grid;
  const baseline = new Baseline({ w: width, h: height, cost: grid.costs() });
  const cells = timedQueries(sample);
  const queries = cells.map(({ start, goal }) => ({ start: middle(start), goal: middle(goal) }));
  const edited = openCells(grid, queries.length);
  const plain = () => queries.map(({ start, goal }) => grid.findAnyAnglePath(start, goal));
  const times = race(
    {
      plain,
      round: () => queries.map(({ start, goal }) => grid.findAnyAnglePath(start, goal, { radius: RADIUS })),
      theirs: () => cells.map(({ start, goal }) => baseline.astar(start.x, start.y, goal.x, goal.y)),
    },
    3,
  );
  // A wall comes and goes, so that the bits are patched and the search is the same.
  const afterEdit = () =>
    queries.map(({ start, goal }, i) => {
      const { x, y } = edited[i];
      for (const cost of [255, grid.get(x, y)]) grid.set(x, y, cost);
      return grid.findAnyAnglePath(start, goal);
    });
  const edits = race({ plain, afterEdit }, 3, Math.ceil(LEAST_ROUND / times.plain));
  return {
    time: times.plain / queries.length,
    ratio: times.theirs / times.plain,
    afterEdit: edits.afterEdit / edits.plain,
    round: times.round / times.plain,
    bytes: bytesForEachCell({ width, height, costs: [...grid.costs()], queries }),
  };
}

/** The longest query of a map, which is from corner to corner, against a new field for its goal. */
function weightedAgainstField({ FlowField }: Motionlab, grid: Grid): string {
  const [start, goal] = [0, grid.width].map((at) => grid.nearestOpen({ x: at, y: at }) as Point);
  const times = race(
    { path: () => grid.findPath(start, goal), field: () => new FlowField(grid, { goals: [goal] }).free() },
    3,
  );
  grid.free();
  return `${figure(times.path)} ms, ${figure(times.path / times.field)}× a whole field`;
}

export function run(motionlab: Motionlab, options: Record<string, string | undefined>): void {
  const { Grid } = motionlab;
  const folder = options.maps ?? process.env.MOVINGAI;
  const mapRow = table(`Paths at any angle on ${folder ? 'Moving AI' : 'generated'} maps`);
  const results = samples(motionlab, folder).map((sample) => {
    const result = measureAnyAngle(sample);
    const { time, ratio, round, bytes } = result;
    const measured = `${figure(time)} ms, ${figure(ratio)}× faster than the baseline; ${figure(round)}× as long with a radius; ${figure(bytes)} bytes a cell`;
    mapRow({ work: sample.name, measured });
    return result;
  });

  const row = table('Paths');
  const over = (key: string, worst = Math.max): string[] => {
    const values = results.map((result) => result[key]);
    return [median(values), worst(...values)].map(figure);
  };
  const [ratio, afterEdit, round, bytes] = [over('ratio', Math.min), over('afterEdit'), over('round'), over('bytes')];
  row({
    work: 'At any angle',
    measured: `${ratio[0]}× faster than the baseline's A* at the median; ${ratio[1]}× on the worst map`,
  });
  row({
    work: '… after an edit',
    measured: `${afterEdit[0]}× as long at the median; ${afterEdit[1]}× on the worst map`,
  });
  row({
    work: `… with a radius of ${RADIUS}`,
    measured: `${round[0]}× as long at the median; ${round[1]}× on the worst map`,
  });
  row({ work: '… memory', measured: `${bytes[0]} bytes a cell at the median; ${bytes[1]} on the worst map` });

  const side = 2048;
  const generated = (options: MapOptions): Grid => Grid.generate(side, side, options);
  const noise = Uint8Array.from({ length: side * side }, (_, i) => 1 + ((i * i * 0.618_033_988_75) % 1) * 254);
  const mudded = (grid: Grid): Grid => {
    const { x, y } = openCells(grid, 1)[0];
    grid.set(x, y, 9);
    return grid;
  };
  for (const [name, make] of Object.entries({
    'hills of cost': () => generated({ kind: 'rough', size: 32 }),
    'random costs': () => new Grid(side, side, noise),
    'a maze with one dear cell': () => mudded(generated({ kind: 'maze' })),
  })) {
    row({ work: `Across ${side} × ${side} of ${name}`, measured: weightedAgainstField(motionlab, make()) });
  }

  const [small, large] = [128, 4096].map((side) => new Grid(side, side));
  const range = (grid: Grid) => () => grid.reachable({ x: 64, y: 64 }, 20);
  const times = race({ small: range(small), large: range(large) }, 9, 50);
  row({
    work: `A range of ${range(small)().length.toLocaleString('en')} cells`,
    measured: `${figure(times.small)} ms on 128 × 128, and ${figure(times.large / times.small)}× that on 4096 × 4096`,
  });
}
