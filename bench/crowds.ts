// Crowds with the default radius and speed, walking to the middle of a map of scattered blocks.

import type { Crowd } from '../www/entries/index.js';
import { Grid as Baseline } from './baselines/grid.mjs';
import { runOrders } from './crowd-orders.js';
import { figure, type Motionlab, memoryGrowth, race, table, time } from './harness.js';

export const DT = 1 / 60;
export const SPEED = 3;
export const RADIUS = 0.25;
/** The steps in which the overlaps of a random start clear, before any timing. */
const WARM_UP = 60;

function scene({ Crowd, FlowField, Grid }: Motionlab, count: number) {
  const side = Math.round(512 * Math.sqrt(count / 100_000));
  const grid = Grid.generate(side, side, { kind: 'scatter', density: 0.1 });
  const goal = { x: side >> 1, y: side >> 1 };
  while (grid.get(goal.x, goal.y) === 255) goal.x++;
  const crowd = new Crowd(grid, { onArrive: 'respawn' });
  crowd.spawn(new FlowField(grid, { goals: [goal] }), count);
  const positions = new Float32Array(2 * count);
  const step = (): void => {
    crowd.step(DT);
    crowd.positions(positions);
  };
  return { grid, goal, crowd, step };
}

/** The share of the agents that are nearer to another than 1.5 radii. */
export function crowdedShare(xs: Float32Array, ys: Float32Array): number {
  const order = Array.from(xs.keys()).sort((a, b) => xs[a] - xs[b]);
  const crowded = new Set<number>();
  order.forEach((a, i) => {
    for (let j = i + 1; j < order.length && xs[order[j]] - xs[a] < 1.5 * RADIUS; j++) {
      const b = order[j];
      if ((xs[a] - xs[b]) ** 2 + (ys[a] - ys[b]) ** 2 < (1.5 * RADIUS) ** 2) crowded.add(a).add(b);
    }
  });
  return crowded.size / xs.length;
}

/** The xs and the ys of x, y pairs. */
export function axes(pairs: Float32Array): Float32Array[] {
  return [0, 1].map((axis) => pairs.filter((_, i) => i % 2 === axis));
}

function quality(crowd: Crowd): { crowded: number; fastest: number } {
  const [positions, velocities] = [crowd.positions(), crowd.velocities()];
  let fastest = 0;
  for (let i = 0; i < velocities.length; i += 2) {
    fastest = Math.max(fastest, Math.hypot(velocities[i], velocities[i + 1]) / SPEED);
  }
  const [xs, ys] = axes(positions);
  return { crowded: crowdedShare(xs, ys), fastest };
}

/** What a million agents add to the memory of their grid and field. */
function bytesForEachAgent(): number {
  const run = ({ Crowd, FlowField, Grid }: Motionlab, count: number): void => {
    const grid = new Grid(1619, 1619);
    const crowd = new Crowd(grid, { onArrive: 'respawn' });
    crowd.spawn(new FlowField(grid, { goals: [{ x: 800, y: 800 }] }), count);
    for (let i = 0; i < 10; i++) crowd.step(1 / 60);
    crowd.positions();
    crowd.get(0);
  };
  return (memoryGrowth(run, 1_000_000) - memoryGrowth(run, 0)) / 1_000_000;
}

export async function run(motionlab: Motionlab): Promise<void> {
  const row = table('Crowds');
  const [ours, large] = [scene(motionlab, 100_000), scene(motionlab, 1_000_000)];
  const baseline = new Baseline({ w: 512, h: 512, cost: ours.grid.costs() });
  baseline.field(ours.goal.x, ours.goal.y);
  let state = 1;
  const agents = baseline.spawn(100_000, () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  });
  const theirs = (): void => {
    baseline.separate(agents);
    baseline.steer(agents, SPEED * DT);
  };
  race({ ours: ours.step, theirs, large: large.step }, 0, WARM_UP);
  const times = race({ ours: ours.step, theirs, large: large.step }, 15, 6);

  row({
    work: 'A step of 100,000 with separation, positions read out',
    measured: `${figure(times.ours)} ms, ${figure(times.theirs / times.ours)}× faster than the baseline`,
    target: '5× faster',
    met: times.theirs / times.ours >= 5,
  });
  const { crowded, fastest } = quality(ours.crowd);
  const steps = Array.from({ length: 120 }, () => time(ours.step));
  const mean = steps.reduce((sum, step) => sum + step) / steps.length;
  row({
    work: `… the next ${steps.length} steps`,
    measured: `${figure(mean)} ms on average, and ${figure(Math.max(...steps))} at worst`,
  });
  row({
    work: '… nearer to another than 1.5 radii',
    measured: `${figure(100 * crowded)}%; the baseline has ${figure(100 * crowdedShare(agents.x, agents.y))}%`,
  });
  row({
    work: '… the fastest',
    measured: `${figure(fastest)}× its speed`,
  });
  const scaling = times.large / 10 / times.ours;
  row({
    work: 'A step of 1,000,000 at the same density',
    measured: `${figure(times.large)} ms, ${figure(scaling)}× the time for each agent`,
  });
  const bytes = bytesForEachAgent();
  row({ work: 'Peak memory', measured: `${figure(bytes)} bytes an agent` });
  await runOrders(motionlab);
}
