// A mission in numbers and words.

import type { ShipPlan } from '../../api/index.js';
import type { Palette } from '../../render/palette.js';
import type { Readout, Timeline } from '../../widget/demo.js';
import { formatNumber, formatPercent } from '../../widget/format.js';
import type { Mission } from './mission.js';

const TROUBLES: Partial<Record<ShipPlan['status'], string>> = {
  'no-path': 'Proven: no flight can stop in the goal.',
  'start-blocked': 'The ship is in a rock. Drag it out.',
  'budget-spent': 'The search gave up. A greater weight or a shorter wait may help.',
};

export const readouts: Readout[] = [
  { key: 'planSteps', label: 'Plan', format: (steps) => `${steps} steps` },
  {
    key: 'bound',
    label: 'Proven',
    format: (bound) => (bound === 1 ? 'The fewest' : `Within ${Math.ceil(100 * bound - 100.000001)}%`),
  },
  { key: 'expanded', label: 'A* expanded' },
  { key: 'precomputed', label: 'Table entries' },
  { key: 'bfsExpanded', label: 'Breadth-first' },
  { key: 'share', label: 'A* ÷ breadth-first', format: (share) => `${Number((100 * share).toPrecision(2))}%` },
  { key: 'flown', label: 'Your steps' },
  { key: 'bestFromHere', label: 'Best from here', format: (steps) => `${steps} steps` },
  { key: 'score', label: 'Score', format: formatPercent },
];

export function statsOf({
  search,
  beat,
  plan,
  route,
  census,
  pilot,
  time,
  flight,
}: Mission): Record<string, number | string> {
  const { expanded } = search.beats[beat];
  const { x, y, vx, vy } = flight.states[pilot ? pilot.actions.length : Math.floor(time)];
  const stats = {
    status: plan?.status ?? 'searching',
    planSteps: route?.actions.length ?? '–',
    bound: route && plan ? plan.bound : '–',
    expanded,
    precomputed: plan?.precomputed ?? '–',
    time,
    x,
    y,
    vx,
    vy,
    bfsExpanded: census?.plan.expanded,
    share: census?.isDone && census.plan.expanded > 0 ? expanded / census.plan.expanded : undefined,
    pilot: pilot?.state,
    flown: pilot?.actions.length,
    bestFromHere: pilot && (pilot.bestFromHere ?? '–'),
    score: plan && pilot?.score(plan),
  };
  return Object.fromEntries(Object.entries(stats).filter(([, value]) => value !== undefined)) as Record<
    string,
    number | string
  >;
}

export function statusOf({
  search,
  plan,
  route,
  census,
  pilot,
}: Mission): { text: string; progress?: number } | undefined {
  if (census && !census.isDone) {
    const steps = route?.actions.length;
    const text = `Breadth-first search is at step ${census.depth}${steps ? ` of ${steps}` : ''}`;
    return { text, progress: steps ? census.depth / steps : undefined };
  }
  const trouble = plan && TROUBLES[plan.status];
  if (pilot && !(trouble && pilot.actions.length === 0)) return { text: pilot.advice(search.plan) };
  if (trouble) return { text: trouble };
  if (!plan) return { text: 'Searching…' };
  if (!census) return undefined;
  const [astar, bfs] = [plan.expanded, census.plan.expanded].map(formatNumber);
  return { text: `A* expanded ${astar} states, and breadth-first ${bfs}.` };
}

export function legendOf(
  { census, pilot }: Mission,
  palette: Palette,
  showSearch: boolean,
): { label: string; color: string }[] {
  const entries: [unknown, string, string][] = [
    [true, 'Burn', palette.yellow],
    [!pilot, 'Left', palette.red],
    [!pilot, 'Right', palette.blue],
    [pilot?.state === 'landed', 'The planner', palette.green],
    [showSearch && !pilot, 'A*', palette.violet],
    [census, 'Breadth-first', palette.muted],
  ];
  return entries.flatMap(([shown, label, color]) => (shown ? [{ label, color }] : []));
}

/** Burns in the upper row, and turns in the lower. */
export function timelineOf(mission: Mission, palette: Palette): Timeline {
  const { actions } = mission.flight;
  return {
    unit: 'Step',
    position: Math.floor(mission.time),
    length: actions.length,
    marks: [
      actions.map(({ burn }) => (burn ? palette.yellow : undefined)),
      actions.map(({ turn }) => [palette.red, undefined, palette.blue][turn + 1]),
    ],
    seek: (step) => mission.seek(Math.min(step, actions.length)),
  };
}
