// How the bands' routes scale, and their worst steps while things move.

import type { Point3 } from '../www/api/index.js';
import { coast, maze, type Scene, town } from './band-scenes.js';
import { rng } from './baselines/sphere-scene.mjs';
import { figure, type Motionlab, median, memoryGrowth, type Row, table, time } from './harness.js';

function scaling({ ElasticBand }: Motionlab, row: (row: Row) => void): void {
  const kinds: [string, (size: number) => Scene, number[]][] = [
    ['A town with a long wall, by buildings', town, [50, 500, 5000]],
    ['The same with small circles', (circles) => town(circles, 0.2), [50, 500, 5000]],
    ['A maze, by walls', maze, [200, 2000, 9800]],
    ['A smooth coast, by corners', coast, [5000, 50_000, 200_000]],
    ['A fractal coast, by corners', (corners) => coast(corners, true), [5000, 50_000, 200_000]],
  ];
  for (const [work, make, sizes] of kinds) {
    const cells = sizes.map((size) => {
      const scene = make(size);
      const route = (): void => {
        const band = new ElasticBand(scene);
        if (band.count === 0) throw new Error(`${work}: ${size} has no path`);
        band.free();
      };
      const milliseconds = median(Array.from({ length: 8 }, () => time(route)).slice(1));
      const bytes = memoryGrowth(({ ElasticBand }, options) => new ElasticBand(options), scene);
      return `${figure(size)}: ${figure(milliseconds)} ms, ${figure(bytes / 2 ** 20)} MB`;
    });
    row({ work, measured: cells.join('; ') });
  }
}

/** The time of each step. A run gives the same steps every time, so each takes its least time of three, free of noise. */
function stepTimes(run: () => number[]): string {
  const runs = [run(), run(), run()];
  const times = runs[0].map((_, step) => Math.min(...runs.map((each) => each[step])));
  const [middle, worst] = [median(times), Math.max(...times)];
  return `Median ${figure(middle)} ms, worst ${figure(worst)} ms: ${figure(worst / middle)}× the median`;
}

/** Squares that cover 30% of the room, and drift and spin. Only `step` is timed, and not the moves before it. */
function amongSquares({ ElasticBand }: Motionlab, count: number): number[] {
  const [random, size] = [rng(1), Math.sqrt((2 * count) / 0.3)];
  const spread = (width: number): number => width * (random() - 0.5);
  const squares = Array.from({ length: count }, () => [
    size * random(),
    size * random(),
    ...[0.1, 0.1, 0.05].map(spread),
  ]);
  const polygon = [1, 0, -1, 0].map((x, i) => ({ x, y: [0, 1, 0, -1][i] }));
  const band = new ElasticBand({
    start: { x: -8, y: size / 2 },
    target: { x: size + 8, y: size / 2 },
    bounds: { min: { x: -10, y: 0 }, max: { x: size + 10, y: size } },
    clearance: 0.1,
    obstacles: squares.map(() => ({ polygon })),
  });
  const times = Array.from({ length: 151 }, (_, step) => {
    for (const [id, [x, y, vx, vy, spin]] of squares.entries()) {
      band.moveObstacle(id, { translation: { x: x + step * vx, y: y + step * vy }, rotation: step * spin });
    }
    return time(() => band.step());
  });
  band.free();
  // The first step puts the squares in their places, and so finds the first route.
  return times.slice(1);
}

/** A thin wall with a shut door cuts the room in two, and a sphere rolls to and fro beside it. */
function behindDoor({ ElasticBand3d }: Motionlab): number[] {
  const at = (x: number, y: number, z: number): Point3 => ({ x, y, z });
  const band = new ElasticBand3d({
    start: at(-8, 0, 1),
    target: at(8, 0, 1),
    bounds: { min: at(-10, -5, 0), max: at(10, 5, 4) },
    obstacles: [
      ...[-5, -1, 1].map((y, i) => ({ min: at(0, y, 0), max: at(0.05, [-1, 1, 5][i], 4) })),
      { ...at(-3, 0, 1), radius: 1 },
    ],
  });
  const times = Array.from({ length: 200 }, (_, step) => {
    band.moveObstacle(3, { translation: at(1.9 * Math.sin(step / 15), 3 * Math.sin(step / 25), 0) });
    return time(() => band.step());
  });
  if (band.status !== 'no-path') throw new Error('The door is open');
  band.free();
  return times;
}

/** A traveller crosses a field of circles that bounce to and fro. The time includes the band's step. */
function onTrip({ ElasticBand, Traveller }: Motionlab): number[] {
  const random = rng(1);
  const circles = Array.from({ length: 100 }, () => ({ x: 100 + 800 * random(), y: 600 * random(), radius: 12 }));
  const swings = circles.map(() => [2 * Math.PI * random(), 2 * Math.PI * random()]);
  const band = new ElasticBand({
    start: { x: 0, y: 300 },
    target: { x: 1000, y: 300 },
    obstacles: circles,
    clearance: 4,
  });
  const [traveller, times] = [new Traveller(band, { speed: 2, topSpeed: 3 }), [] as number[]];
  while (traveller.status !== 'arrived' && times.length < 3000) {
    for (const [id, [way, phase]] of swings.entries()) {
      const offset = 40 * (Math.sin(phase + times.length / 30) - Math.sin(phase));
      band.moveObstacle(id, { translation: { x: offset * Math.cos(way), y: offset * Math.sin(way) } });
    }
    times.push(time(() => traveller.step()));
  }
  for (const owner of [traveller, band]) owner.free();
  return times;
}

export function run(motionlab: Motionlab): void {
  const row = table('Routes and worst steps');
  scaling(motionlab, row);
  row({ work: 'A step among 5,000 moving squares', measured: stepTimes(() => amongSquares(motionlab, 5000)) });
  row({
    work: 'A step in 3D behind a shut door, beside a moving sphere',
    measured: stepTimes(() => behindDoor(motionlab)),
  });
  row({ work: "A traveller's step among 100 moving circles", measured: stepTimes(() => onTrip(motionlab)) });
}
