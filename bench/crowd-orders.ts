// What a game asks of a crowd: orders, a goal that moves, the nearest enemy, and solid bodies.

import type { Crowd, Grid, Point } from '../www/entries/index.js';
import { recastCrowd } from './baselines/crowd-recast.mjs';
import { rng } from './baselines/sphere-scene.mjs';
import { figure, importPeer, type Motionlab, median, memoryGrowth, race, table, time } from './harness.js';

const DT = 1 / 60;
type Report = ReturnType<typeof table>;

function openPoints(grid: Grid, count: number, seed: number): Point[] {
  const next = rng(seed);
  const point = (): Point => ({ x: next() * grid.width, y: next() * grid.height });
  return Array.from({ length: count }, () => {
    const { x, y } = grid.nearestOpen(point(), { region: 1 }) as Point;
    return { x: x + 0.5, y: y + 0.5 };
  });
}

const flat = (points: Point[]): number[] => points.flatMap(({ x, y }) => [x, y]);

/** Steps until every agent has set off, and returns the time of each step. */
function setOff(crowd: Crowd): number[] {
  const times: number[] = [];
  const moving = (): number => crowd.velocities().filter((part, i, all) => i % 2 === 0 && (part || all[i + 1])).length;
  while (moving() + crowd.arrived < crowd.count && times.length < 3600) times.push(time(() => crowd.step(DT)));
  return times;
}

function orders({ Crowd, Grid }: Motionlab, row: Report): void {
  const grid = Grid.generate(512, 512, { kind: 'scatter', density: 0.1, size: 8 });
  const [starts, targets] = [1, 2].map((seed) => openPoints(grid, 500, seed));
  let steps: number[] = [];
  const times = race(
    {
      cells: () => starts.map((start, i) => grid.findPath(start, targets[i])),
      anyAngle: () => starts.map((start, i) => grid.findAnyAnglePath(start, targets[i], { radius: 0.25 })),
      orders() {
        const crowd = new Crowd(grid);
        crowd.moveTo(crowd.spawn(null, flat(starts)), flat(targets));
        steps = setOff(crowd);
        crowd.free();
      },
    },
    3,
  );
  const ratios = `${figure(times.orders / times.anyAngle)}× their any-angle paths, ${figure(times.orders / times.cells)}× \`findPath\``;
  row({ work: '500 orders on 512 × 512, until all have set off', measured: `${figure(times.orders)} ms: ${ratios}` });
  row({ work: '… spread over', measured: `${steps.length} steps, the worst ${figure(Math.max(...steps))} ms` });
  const bytes = memoryGrowth(
    ({ Crowd, Grid }, [from, to]) => {
      const crowd = new Crowd(Grid.generate(512, 512, { kind: 'scatter', density: 0.1, size: 8 }));
      crowd.moveTo(crowd.spawn(null, from), to);
      crowd.step(20);
    },
    [flat(starts), flat(targets)],
  );
  row({ work: '… memory, with the grid', measured: `${figure(bytes / 1e6)} MB` });
}

/** A frame's time is its least in three runs, which keeps the machine's own pauses out of the worst. */
function chase({ Crowd, FlowField, Grid }: Motionlab, row: Report, smooth: boolean): void {
  const grid = Grid.generate(2048, 2048, { kind: 'scatter', density: 0.1, size: 8 });
  const runs = [0, 1, 2].map(() => {
    const field = new FlowField(grid, { goals: [{ x: 700, y: 1024 }], smooth, gradual: true, nearest: true });
    const crowd = new Crowd(grid, { onArrive: 'gather' });
    crowd.spawn(field, 20_000);
    const frames = Array.from({ length: 700 }, (_, frame) =>
      time(() => {
        if (frame >= 100) field.setGoals([{ x: 600 + frame, y: 1024 }]);
        crowd.step(DT);
      }),
    );
    for (const owned of [crowd, field]) owned.free();
    return frames;
  });
  grid.free();
  const frames = runs[0].map((_, frame) => Math.min(...runs.map((run) => run[frame])));
  const [still, worst] = [median(frames.slice(20, 100)), Math.max(...frames.slice(100))];
  row({
    work: `20,000 chase a goal that moves in every frame, on a ${smooth ? 'smooth' : 'plain'} gradual field of 2048 × 2048`,
    measured: `Worst frame ${figure(worst)} ms, ${figure(worst / still)}× one with a still goal`,
  });
}

function nearest({ Crowd, FlowField, Grid }: Motionlab, row: Report): void {
  const grid = new Grid(229, 229);
  const [crowd, field] = [
    new Crowd(grid, { onArrive: 'respawn' }),
    new FlowField(grid, { goals: [{ x: 114, y: 114 }] }),
  ];
  for (const team of [0, 1]) crowd.spawn(field, 10_000, { team });
  const queries = (): void => {
    const positions = crowd.positions();
    crowd
      .teams()
      .forEach((team, i) => void crowd.nearest({ x: positions[2 * i], y: positions[2 * i + 1] }, { team: 1 - team }));
  };
  const times = race({ step: () => crowd.step(DT), queries }, 41);
  row({
    work: 'The nearest enemy of each of 20,000',
    measured: `${figure(times.queries)} ms, ${figure(times.queries / times.step)}× a plain step`,
  });
}

/** The scene is that of the peers' crowd. */
async function everything({ Crowd, FlowField, Grid }: Motionlab, row: Report): Promise<void> {
  const [side, radius, speed] = [162, 0.25, 3];
  const grid = Grid.generate(side, side, { kind: 'scatter', size: 12, density: 0.1 });
  const goal = grid.nearestOpen({ x: 81, y: 81 }, { region: 1 }) as Point;
  const crowd = new Crowd(grid, { solid: true, timeGap: 1, onArrive: 'respawn' });
  crowd.spawn(
    new FlowField(grid, { goals: [goal], smooth: true, nearest: true, radius, gradual: true, congestion: true }),
    10_000,
  );
  const starts = crowd.positions();
  const [core, generators] = await Promise.all(
    ['', '/generators'].map((path) => importPeer(`recast-navigation${path}`)),
  );
  const peer = await recastCrowd(core, generators, { side, costs: grid.costs(), goal, starts, radius, speed, dt: DT });
  const times = race({ ours: () => crowd.step(DT), theirs: peer.step }, 5, 30);
  peer.free();
  row({
    work: 'A step of 10,000 with `solid`, `timeGap` and every option of the field',
    measured: `${figure(times.ours)} ms, ${figure(times.theirs / times.ours)}× faster than recast-navigation`,
  });
}

export async function runOrders(motionlab: Motionlab): Promise<void> {
  const row = table('Orders, bodies and moving goals');
  orders(motionlab, row);
  for (const smooth of [false, true]) chase(motionlab, row, smooth);
  nearest(motionlab, row);
  await everything(motionlab, row);
}
