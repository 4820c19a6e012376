// Paths and fields. `--maps=folder`, or $MOVINGAI, names a folder of Moving AI maps with their scenario
// files. Without one the maps are generated.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Grid, MapOptions, Point } from '../www/entries/index.js';
import { Grid as Baseline } from './baselines/grid.mjs';
import { figure, type Motionlab, median, memoryGrowth, race, table, time } from './harness.js';

interface Query {
  start: Point;
  goal: Point;
  optimal?: number;
}

export interface Sample {
  name: string;
  grid: Grid;
  queries: Query[];
}

/** Each map is timed on this many of its queries, evenly spread over their lengths. */
const TIMED = 40;

const GENERATED: Record<string, MapOptions> = {
  scatter: { kind: 'scatter', size: 1, density: 0.1 },
  blocks: { kind: 'scatter', size: 24, density: 0.3 },
  rooms: { kind: 'rooms', size: 7, door: 1 },
  caves: { kind: 'caves', size: 24 },
  'narrow maze': { kind: 'maze' },
  'wide maze': { kind: 'maze', corridor: 32 },
  rough: { kind: 'rough', size: 32 },
};

export function openCells(grid: Grid, count: number): Point[] {
  const costs = grid.costs();
  const open = Uint32Array.from(costs.keys()).filter((index) => costs[index] !== 255);
  return Array.from({ length: count }, (_, i) => {
    const index = open[Math.floor((((i + 1) ** 2 * 0.618_033_988_75) % 1) * open.length)];
    return { x: index % grid.width, y: Math.floor(index / grid.width) };
  });
}

export function samples({ Grid }: Motionlab, folder: string | undefined): Sample[] {
  if (folder) {
    const names = readdirSync(folder).filter((name) => name.endsWith('.map'));
    return names.map((name) => ({
      name,
      grid: Grid.parse(readFileSync(join(folder, name))),
      queries: Grid.parseScenarios(readFileSync(join(folder, `${name}.scen`))),
    }));
  }
  return Object.entries(GENERATED).map(([name, options]) => {
    const grid = Grid.generate(512, 512, options);
    const cells = openCells(grid, 2 * TIMED);
    return { name, grid, queries: cells.slice(TIMED).map((goal, i) => ({ start: cells[i], goal })) };
  });
}

export function timedQueries({ queries }: Sample): Query[] {
  return Array.from({ length: TIMED }, (_, i) => queries[Math.floor(((i + 0.5) * queries.length) / TIMED)]);
}

/** The largest difference from the file's answers, or else from the baseline's field. */
function worstError({ grid, queries }: Sample, baseline: Baseline): number {
  return queries.reduce((worst, { start, goal, optimal }) => {
    if (optimal === undefined) baseline.field(goal.x, goal.y);
    const known = optimal ?? baseline.dist[baseline.at(start.x, start.y)];
    return Math.max(worst, Math.abs(grid.findPath(start, goal).cost - known));
  }, 0);
}

function measure({ FlowField }: Motionlab, sample: Sample): Record<string, number> {
  const { grid } = sample;
  const baseline = new Baseline({ w: grid.width, h: grid.height, cost: grid.costs() });
  const error = worstError(sample, baseline);
  const timed = timedQueries(sample);
  const paths = race(
    {
      ours: () => timed.map(({ start, goal }) => grid.findPath(start, goal)),
      theirs: () => timed.map(({ start, goal }) => baseline.astar(start.x, start.y, goal.x, goal.y)),
    },
    3,
  );

  const goals = [timed[TIMED - 1].goal, timed[TIMED - 2].start];
  const field = new FlowField(grid, { goals: [goals[1]] });
  const fields = race(
    {
      rebuilt: () => goals.map((goal) => field.setGoals([goal])),
      made: () => goals.map((goal) => new FlowField(grid, { goals: [goal] }).free()),
      smooth: () => goals.map((goal) => new FlowField(grid, { goals: [goal], smooth: true }).free()),
      theirs: () => goals.map(({ x, y }) => baseline.field(x, y)),
    },
    9,
  );

  const repairs = openCells(grid, 50).flatMap(({ x, y }) =>
    [255, grid.get(x, y)].map((cost) =>
      time(() => {
        grid.set(x, y, cost);
        field.update();
      }),
    ),
  );
  field.free();
  return {
    error,
    path: paths.ours / TIMED,
    pathRatio: paths.theirs / paths.ours,
    field: fields.made / 2,
    fieldRatio: fields.theirs / fields.made,
    rebuildRatio: fields.theirs / fields.rebuilt,
    smoothRatio: fields.smooth / fields.made,
    repair: median(repairs),
    repairRatio: fields.rebuilt / 2 / median(repairs),
  };
}

function bytesForEachCell(smooth: boolean): number {
  const run = ({ FlowField, Grid }: Motionlab, smooth: boolean): void => {
    const grid = new Grid(1024, 1024);
    for (let i = 0; i < 4; i++) new FlowField(grid, { goals: [{ x: 200 * i, y: 500 }], smooth }).costAt(0, 0);
  };
  return memoryGrowth(run, smooth) / (4 * 1024 * 1024);
}

export async function run(motionlab: Motionlab, options: Record<string, string | undefined>): Promise<void> {
  const folder = options.maps ?? process.env.MOVINGAI;
  const all = samples(motionlab, folder);
  const mapRow = table(`Paths and fields on ${folder ? 'Moving AI' : 'generated'} maps`);
  const results = all.map((sample) => {
    const result = measure(motionlab, sample);
    const [path, field, repair] = ['path', 'field', 'repair'].map(
      (key) => `${key} ${figure(result[key])} ms (${figure(result[`${key}Ratio`])}×)`,
    );
    mapRow({ work: sample.name, measured: `${path}, ${field}, ${repair}` });
    return result;
  });

  const row = table('Grids and fields');
  const error = Math.max(...results.map((result) => result.error));
  row({
    work: `All ${all.reduce((sum, { queries }) => sum + queries.length, 0).toLocaleString('en')} queries`,
    measured: `Within ${figure(error)} of the known cost`,
    target: 'Within 0.01',
    met: error <= 0.01,
  });
  for (const [work, key, rival, target] of [
    ['One path', 'pathRatio', 'the baseline', 20],
    ['A new field', 'fieldRatio', 'the baseline', 5],
    ['A field for another goal', 'rebuildRatio', 'the baseline', 5],
    ['Repair after one cell changes', 'repairRatio', 'our rebuild', 20],
  ] as const) {
    const ratio = median(results.map((result) => result[key]));
    row({
      work: `${work}, median over the maps`,
      measured: `${figure(ratio)}× faster than ${rival}`,
      target: `${target}× faster`,
      met: ratio >= target,
    });
  }
  const smoothRatio = median(results.map((result) => result.smoothRatio));
  row({
    work: 'A new smooth field, median over the maps',
    measured: `${figure(smoothRatio)}× the time of a plain one`,
    target: 'At most 2×',
    met: smoothRatio <= 2,
  });
  const [plain, smooth] = [false, true].map(bytesForEachCell);
  row({
    work: 'Memory of a field',
    measured: `${figure(plain)} bytes a cell, or ${figure(smooth)} if smooth`,
    target: 'At most 16',
    met: Math.max(plain, smooth) <= 16,
  });
}
