// Elastic bands: their paths on the recorded scenes, and their speed beside the original chain's.

import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Circle, ElasticBand, Point } from '../www/api/index.js';
import type * as Chain from './baselines/chain.mjs';
import { rng } from './baselines/sphere-scene.mjs';
import { figure, type Motionlab, median, memoryGrowth, type Row, race, table, time } from './harness.js';

const CHAIN = pathToFileURL('bench/baselines/chain.mjs').href;
const tuned: typeof Chain = await import(CHAIN);
const literal: typeof Chain = await import(`${CHAIN}?hypot`);

export const START = { x: 30, y: 300 };
export const TARGET = { x: 970, y: 300 };
/** The steps after which the obstacles are back where they began. */
export const PERIOD = 480;

interface Scene {
  start: Point;
  target: Point;
  obstacles: Circle[];
  shortest: number | null;
}

/** Circles that cover about an eighth of a field of 1,000 by 600, and leave the ends free as they move. */
function scatter(count: number, seed: number): Circle[] {
  const [random, size] = [rng(seed), 155 / Math.sqrt(count)];
  return Array.from({ length: count }, () => ({
    x: 130 + 740 * random(),
    y: 600 * random(),
    radius: size * (0.6 + 0.8 * random()),
  }));
}

/** For each step of a period, the x and y by which each circle has left its place as it goes round. */
function orbits(count: number, seed: number): Float64Array {
  const [random, shifts] = [rng(seed + 100), new Float64Array(2 * count * PERIOD)];
  for (let i = 0; i < count; i++) {
    const [phase, sense, reach] = [random(), random() < 0.5 ? -1 : 1, 100 / Math.sqrt(count)];
    for (let step = 0; step < PERIOD; step++) {
      const angle = 2 * Math.PI * (phase + (sense * step) / PERIOD);
      shifts.set([reach * Math.cos(angle), reach * Math.sin(angle)], 2 * (count * step + i));
    }
  }
  return shifts;
}

export function room(path: Point[], circles: Circle[]): number {
  let least = Infinity;
  for (const [i, b] of path.slice(1).entries()) {
    const [a, dx, dy] = [path[i], b.x - path[i].x, b.y - path[i].y];
    for (const { x, y, radius } of circles) {
      const t = Math.min(1, Math.max(0, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1)));
      least = Math.min(least, Math.hypot(a.x + t * dx - x, a.y + t * dy - y) - radius);
    }
  }
  return least;
}

function paths({ ElasticBand }: Motionlab, row: (row: Row) => void): void {
  const scenes: Scene[] = JSON.parse(readFileSync('data/elastic-scenes.json', 'utf8'));
  const [taut, usual] = [0, undefined].map((repulsionStrength) =>
    scenes.map(({ start, target, obstacles, shortest }) => {
      const band = new ElasticBand({ start, target, obstacles, repulsionStrength });
      let [steps, isCut] = [0, room(band.path(), obstacles) <= 0];
      for (; band.status === 'settling' && steps < 2000; steps++) {
        band.step();
        isCut ||= room(band.path(), obstacles) <= 0;
      }
      const isWrong = band.status !== (shortest === null ? 'no-path' : 'settled');
      const result = {
        steps,
        isCut,
        isWrong,
        ratio: band.length / (shortest ?? NaN),
        room: room(band.path(), obstacles),
      };
      band.free();
      return result;
    }),
  );
  const all = [...taut, ...usual];
  const [cuts, wrong] = [all.filter((run) => run.isCut).length, all.filter((run) => run.isWrong).length];
  const steps = all.map((run) => run.steps);
  const worst = Math.max(...taut.map((run) => run.ratio).filter(Number.isFinite));
  const solved = usual.filter((run) => Number.isFinite(run.ratio));
  const middle = median(solved.map((run) => run.ratio));
  row({
    work: `${scenes.length} scenes, taut and with the defaults`,
    measured: `${cuts} cuts, ${wrong} wrong verdicts`,
  });
  row({
    work: 'Steps to settle',
    measured: `Median ${median(steps)}, most ${Math.max(...steps)}`,
  });
  row({ work: 'Length ÷ shortest, taut', measured: `Worst ${worst.toFixed(4)}` });
  row({
    work: 'Length ÷ shortest, defaults',
    measured: `Median ${middle.toFixed(3)}, with a median of ${figure(median(solved.map((run) => run.room)))} units of room`,
  });
}

export interface MovingCircles {
  homes: Circle[];
  /** Where `place` last put them. */
  circles: Circle[];
  place(step: number): void;
  /** Moves the obstacles of a band that was made from `homes`, and steps it. */
  stepPosed(band: ElasticBand, step: number): void;
}

export function movingCircles(count: number, seed: number): MovingCircles {
  const [homes, shifts] = [scatter(count, seed), orbits(count, seed)];
  const circles = homes.map((circle) => ({ ...circle }));
  const pose = { translation: { x: 0.5, y: 0.5 } };
  return {
    homes,
    circles,
    place(step) {
      for (let i = 0, at = 2 * count * step; i < count; i++, at += 2) {
        circles[i].x = homes[i].x + shifts[at];
        circles[i].y = homes[i].y + shifts[at + 1];
      }
    },
    stepPosed(band, step) {
      for (let i = 0, at = 2 * count * step; i < count; i++, at += 2) {
        pose.translation.x = shifts[at];
        pose.translation.y = shifts[at + 1];
        band.moveObstacle(i, pose);
      }
      band.step();
    },
  };
}

/** Milliseconds for a period of steps with all their moves, repairs and searches. Each rival pays for moving its obstacles. */
function stepTimes({ ElasticBand }: Motionlab, count: number, seed: number, rounds: number) {
  const { homes, circles, place, stepPosed } = movingCircles(count, seed);
  const make = (): ElasticBand => new ElasticBand({ start: START, target: TARGET, obstacles: homes });
  const [posed, listed] = [make(), make()];

  // The chain gets as many particles as the band has on average.
  let particles = 0;
  for (let step = 0; step < PERIOD; step++) {
    stepPosed(posed, step);
    if (posed.count === 0) throw new Error(`Scene ${seed} of ${count} circles has no path`);
    particles += posed.count / PERIOD;
  }
  const [chain, slowChain] = [tuned, literal].map(({ makeChain }) => makeChain(START, TARGET, Math.round(particles)));
  const periods = {
    moved: () => {
      for (let step = 0; step < PERIOD; step++) stepPosed(posed, step);
    },
    listed: () => {
      for (let step = 0; step < PERIOD; step++) {
        place(step);
        listed.update({ obstacles: circles });
        listed.step();
      }
    },
    chain: () => {
      for (let step = 0; step < PERIOD; step++) {
        place(step);
        tuned.stepChain(chain, circles);
      }
    },
    original: () => {
      for (let step = 0; step < PERIOD; step++) {
        place(step);
        literal.stepChain(slowChain, circles);
      }
    },
  };
  const times = race(periods, rounds);
  for (const band of [posed, listed]) band.free();
  return { particles, ...times };
}

function steps(motionlab: Motionlab, row: (row: Row) => void): void {
  // Until the engine has optimized both sides.
  stepTimes(motionlab, 30, 1, 40);
  for (const { count, rounds } of [
    { count: 12, rounds: 31 },
    { count: 100, rounds: 9 },
    { count: 1000, rounds: 1 },
  ]) {
    const runs = [1, 2, 3, 4, 5].map((seed) => stepTimes(motionlab, count, seed, rounds));
    const mean = (key: keyof (typeof runs)[0]): number => runs.reduce((sum, run) => sum + run[key], 0) / runs.length;
    const [moved, listed, chain, original] = (['moved', 'listed', 'chain', 'original'] as const).map(
      (key) => (1000 * mean(key)) / PERIOD,
    );
    const against = (ours: number): string =>
      `${figure(ours)} µs: ${figure(chain / ours)}× the speed of the chain with \`Math.sqrt\` (${figure(chain)} µs), ` +
      `${figure(original / ours)}× with the original's \`Math.hypot\` (${figure(original)} µs)`;
    row({
      work: `A step of ${Math.round(mean('particles'))} particles, ${figure(count)} circles moved by \`moveObstacle\``,
      measured: against(moved),
    });
    row({ work: 'The same, with the whole list sent by `update`', measured: against(listed) });
  }
}

export function run(motionlab: Motionlab): void {
  const row = table('Elastic bands');
  paths(motionlab, row);
  steps(motionlab, row);

  const routes = Array.from({ length: 50 }, (_, seed) => {
    const options = { start: START, target: TARGET, obstacles: scatter(100, seed + 1) };
    return median([1, 2, 3].map(() => time(() => new motionlab.ElasticBand(options).free())));
  });
  row({
    work: 'A first route among 100 circles, in 50 scenes',
    measured: `Median ${figure(median(routes))} ms, worst ${figure(Math.max(...routes))} ms`,
  });

  const [few, many] = [2500, 10_000].map((count) => {
    const grown = memoryGrowth(
      ({ ElasticBand }, options) => {
        const band = new ElasticBand(options);
        for (let step = 0; step < 100; step++) {
          options.obstacles.forEach((_, id) => {
            band.moveObstacle(id, { translation: { x: 0, y: 0.01 * step * ((id % 3) - 1) } });
          });
          band.step();
        }
      },
      // A short band, since the search for a long route takes more than any stepping.
      { start: START, target: { x: 100, y: START.y }, obstacles: scatter(count, 1) },
    );
    return grown / count;
  });
  row({
    work: 'Memory for 100 steps',
    measured: `${figure(few)} bytes an obstacle among 2,500, and ${figure(many)} among 10,000`,
  });
}
