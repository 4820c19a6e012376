// A* against our own breadth-first search on the reference scenes, the finer models on the demo's scenes, moving
// obstacles, and a wall in the largest arena.

import { readFileSync } from 'node:fs';
import type { ShipOptions, ShipScene } from '../www/api/index.js';
import { figure, type Motionlab, median, race, table, time } from './harness.js';

type Known = ShipScene & { optimalSteps: number | null };

const FINER_MODELS: ShipOptions[] = [
  { headings: 16 },
  { headings: 32 },
  { angularMomentum: true },
  { headings: 16, angularMomentum: true },
  { headings: 32, angularMomentum: true },
];
const DEMO_SCENES = 10;
const DRIFTING_SCENES = 30;

interface Duel {
  isRight: boolean;
  isSolvable: boolean;
  /** A*'s expansions over breadth-first's, in percent. */
  share: number;
  astar: number;
  bfs: number;
}

/** Each A* call builds its tables afresh. Breadth-first search is too slow to run twice. */
function duel({ planShip }: Motionlab, scene: Known): Duel {
  const plan = planShip(scene);
  const { astar } = race({ astar: () => planShip(scene) }, 3);
  let baseline = plan;
  const bfs = time(() => {
    baseline = planShip(scene, { algorithm: 'bfs' });
  });
  const { optimalSteps } = scene;
  return {
    isRight: [plan, baseline].every(({ status, actions }) =>
      optimalSteps === null ? status === 'no-path' : status === 'found' && actions.length === optimalSteps,
    ),
    isSolvable: optimalSteps !== null,
    share: plan.expanded === 0 ? 0 : (100 * plan.expanded) / baseline.expanded,
    astar,
    bfs,
  };
}

function nameOf({ headings = 8, angularMomentum }: ShipOptions): string {
  return `${headings} headings${angularMomentum ? ' with spin' : ''}`;
}

/** The demo's course of that name. */
function closingGate(): ShipScene {
  const wall = [0, 13, 26, 74, 87, 100].map((y) => ({ x: 56, y, radius: 8 }));
  const doors = [19, 30, 70, 81].map((y) => ({ x: 56, y, radius: 7, vy: y < 50 ? 1 : -1 }));
  const start = { x: 6, y: 84, vx: 0, vy: 0, heading: 7 };
  return { width: 100, height: 100, start, goal: { x: 88, y: 82, radius: 6 }, obstacles: [...doors, ...wall] };
}

function moving({ planShip, randomShipScene }: Motionlab): void {
  const report = table('Spacepath: obstacles that move');
  const gate = closingGate();
  const courses: Record<string, ShipScene[]> = {
    [`The demo's first ${DRIFTING_SCENES} fields of drifting asteroids`]: Array.from(
      { length: DRIFTING_SCENES },
      (_, i) => randomShipScene(i + 1, { drifting: true }),
    ),
    'The closing gate': [gate],
    'The same from too far away, so that the ship must wait': [
      { ...gate, start: { ...gate.start, x: 0, y: 0, heading: 5 } },
    ],
  };
  for (const [work, scenes] of Object.entries(courses)) {
    const shortest = scenes
      .map((scene) => planShip(scene))
      .filter(({ status, bound }) => status === 'found' && bound === 1);
    const times = scenes.map((scene) => race({ plan: () => planShip(scene) }, 3).plan);
    const spread = times.length > 1 ? `median ${figure(median(times))} ms, slowest ` : '';
    report({ work, measured: `${shortest.length} proven shortest; ${spread}${figure(Math.max(...times))} ms` });
  }
}

function wall({ planShip }: Motionlab): void {
  const report = table('Spacepath: a wall with a gap at its end, in 1,000 × 1,000');
  const scene = {
    width: 1000,
    height: 1000,
    start: { x: 100, y: 100, vx: 0, vy: 0, heading: 0 },
    goal: { x: 900, y: 100, radius: 6 },
    obstacles: Array.from({ length: 9 }, (_, i) => ({ x: 500, y: 100 * i, radius: 60 })),
  };
  for (const model of [{}, ...FINER_MODELS]) {
    const [plain, weighted] = [undefined, 2].map((weight) => {
      const { status, actions, bound } = planShip(scene, { ...model, weight });
      const milliseconds = time(() => planShip(scene, { ...model, weight }));
      return `${status === 'found' ? `${actions.length} steps, bound ${figure(bound)}` : status}, ${figure(milliseconds)} ms`;
    });
    report({ work: nameOf(model), measured: `${plain}; with weight 2, ${weighted}` });
  }
}

function waits({ planShip }: Motionlab): void {
  const report = table('Spacepath: long waits, and a wall that drifts');
  const start = { x: 8, y: 80, vx: 0, vy: 0, heading: 0 };
  const wall = [0, 14, 28, 72, 86, 100].map((y) => ({ x: 60, y, radius: 9 }));
  const door = [...wall, { x: 60, y: 50, radius: 22, vy: 0.03 }];
  const drifting = Array.from({ length: 9 }, (_, i) => ({ x: 500, y: 100 * i, radius: 60, vx: 1 }));
  const courses: [string, ShipScene, number?][] = [
    [
      'A door that opens at step 300',
      { width: 100, height: 100, start, goal: { x: 90, y: 20, radius: 6 }, obstacles: door },
    ],
    [
      'A wall that drifts by 1 a step in 1,000 × 1,000, with weight 2',
      {
        width: 1000,
        height: 1000,
        start: { ...start, x: 100, y: 100 },
        goal: { x: 900, y: 100, radius: 6 },
        obstacles: drifting,
      },
      2,
    ],
  ];
  for (const [name, scene, weight] of courses) {
    for (const model of [{}, { headings: 16 }, { headings: 32, angularMomentum: true }] as ShipOptions[]) {
      const begun = performance.now();
      const { status, actions, bound } = planShip(scene, { ...model, weight });
      const result = status === 'found' ? `${actions.length} steps, bound ${figure(bound)}` : status;
      report({ work: `${name}, ${nameOf(model)}`, measured: `${result}, ${figure(performance.now() - begun)} ms` });
    }
  }
}

function standing(motionlab: Motionlab): void {
  const report = table('Spacepath');
  const scenes: Known[] = JSON.parse(readFileSync('data/ship-scenes.json', 'utf8'));
  const duels = scenes.map((scene) => duel(motionlab, scene));

  const right = duels.filter(({ isRight }) => isRight).length;
  report({
    work: 'The fewest steps, or no path',
    measured: `${right} of ${duels.length} scenes`,
  });

  const shares = duels.filter(({ isSolvable }) => isSolvable).map(({ share }) => share);
  report({
    work: "States expanded, as a share of breadth-first's",
    measured: `Median ${Number(median(shares).toPrecision(2))}%, worst ${figure(Math.max(...shares))}%`,
  });
  const few = shares.filter((share) => share <= 0.1).length;
  report({
    work: 'Solvable scenes with a share of 0.1% or less',
    measured: `${few} of ${shares.length}`,
  });

  const gain = ({ astar, bfs }: Duel): number => bfs / astar;
  const typical = median(duels.map(gain));
  const [astar, bfs] = (['astar', 'bfs'] as const).map((side) => figure(median(duels.map((one) => one[side]))));
  report({
    work: 'Time with table building, at the median',
    measured: `${figure(typical)}× faster: ${astar} ms against ${bfs} ms`,
  });
  // A fast machine may have no scene over a second, so the ten slowest always count.
  const slow = duels.toSorted((a, b) => b.bfs - a.bfs).filter((one, rank) => rank < 10 || one.bfs > 1000);
  const least = Math.min(...slow.map(gain));
  report({
    work: `The ${slow.length} scenes slowest for breadth-first, with all those over a second`,
    measured: `At least ${figure(least)}× faster`,
  });

  for (const model of FINER_MODELS) {
    const bounds: number[] = [];
    const times = Array.from({ length: DEMO_SCENES }, (_, i) =>
      time(() => {
        const { status, bound } = motionlab.planShip(motionlab.randomShipScene(i + 1, model), model);
        if (status === 'found') bounds.push(bound);
      }),
    );
    const slowest = Math.max(...times);
    report({
      work: `${nameOf(model)}, the demo's first ${DEMO_SCENES} scenes`,
      measured: `${bounds.length} planned; median ${figure(median(times))} ms, slowest ${figure(slowest)} ms; worst bound ${figure(Math.max(...bounds))}`,
    });
  }
}

/** `--only=moving` runs one table of `standing`, `moving`, `wall` and `waits`. */
export function run(motionlab: Motionlab, { only }: Record<string, string | undefined>): void {
  for (const [name, part] of Object.entries({ standing, moving, wall, waits }))
    if ((only ?? name) === name) part(motionlab);
}
