import {
  type Point,
  planShip,
  type ShipAction,
  ShipPlanner,
  ShipRules,
  type ShipScene,
  type ShipState,
} from '../../api/index.js';
import {
  at,
  between,
  figure,
  formatNumber,
  handle,
  type Pen,
  plot,
  plus,
  polar,
  slider,
  type Tone,
  times,
} from './base/index.js';
import { cellsOf } from './shared/cells.js';

const atRest = ({ x, y }: Point, heading: number): ShipState => ({ x, y, vx: 0, vy: 0, heading });

/** `heading` is in eighths of a turn, and `size` is half of the ship's length. */
function drawShip(pen: Pen, place: Point, heading: number, size: number, tone: Tone, burns = false, alpha = 1): void {
  const angle = (heading * Math.PI) / 4;
  const outline = (...corners: [number, number][]): Point[] =>
    corners.map(([ahead, aside]) =>
      plus(plus(place, polar(angle, size * ahead)), polar(angle + Math.PI / 2, size * aside)),
    );
  if (burns) pen.polygon(outline([-0.5, 0.36], [-1.9, 0], [-0.5, -0.36]), 'yellow', alpha);
  pen.polygon(outline([1.1, 0], [-0.85, 0.7], [-0.45, 0], [-0.85, -0.7]), tone, alpha);
}

function drawArena(pen: Pen, { goal, obstacles }: ShipScene, time = 0): void {
  pen.disc(goal, goal.radius, 'green', 0.25);
  pen.ring(goal, goal.radius, 'green');
  for (const { x, y, radius, vx = 0, vy = 0 } of obstacles) {
    const place = plus(at(x, y), at(vx, vy), time);
    pen.disc(place, radius, 'wall');
    pen.arrow(place, plus(place, at(vx, vy), 2), 'background');
  }
}

/** The start, and the state after each action up to the first that crashes. */
function fly(rules: ShipRules, start: ShipState, actions: ShipAction[]): ShipState[] {
  const states = [start];
  for (const [time, action] of actions.entries()) {
    const next = rules.step(states[time], action, time);
    if (!next) break;
    states.push(next);
  }
  return states;
}

export const moves = figure({
  title: 'The six moves',
  alt: 'Six small pictures of one step: coasting or burning, while turning left, not at all, or right. The ship lands on the same spot in all six. Only its new velocity and heading differ.',
  view: [0, 0, 27, 14],
  controls: { speed: slider('Speed', 2, [0, 3]), heading: slider('Heading', 7, [0, 7]) },
  start({ speed, heading }, own) {
    const ship = { x: 1, y: 4, vx: speed, vy: 0, heading };
    const rules = own(
      new ShipRules({ width: 9, height: 7, start: ship, goal: { x: 0, y: 0, radius: 0 }, obstacles: [] }),
    );
    const actions = [false, true].flatMap((burn) => ([-1, 0, 1] as const).map((turn) => ({ burn, turn })));
    const after = actions.map((action) => rules.step(ship, action) ?? ship);
    return {
      draw(pen) {
        pen.lines(
          [
            [at(9, 0), at(9, 14)],
            [at(18, 0), at(18, 14)],
            [at(0, 7), at(27, 7)],
          ],
          'grid',
          { width: 1.5 },
        );
        for (const [index, { burn, turn }] of actions.entries()) {
          const [corner, next] = [at(9 * (index % 3) + 0.5, burn ? 7 : 0), after[index]];
          const [from, to] = [plus(corner, ship), plus(corner, next)];
          const lattice = cellsOf({ width: 9, height: 5 }).map((point) => plus(plus(corner, point), at(0, 2)));
          pen.dots(lattice, 1, 'muted', 0.5);
          drawShip(pen, from, heading, 0.8, 'muted', burn, 0.6);
          pen.arrow(to, plus(to, at(next.vx, next.vy)), 'blue');
          drawShip(pen, to, next.heading, 0.8, 'ink');
          const label = `${burn ? 'Burn' : 'Coast'}${[', left', '', ', right'][turn + 1]}`;
          pen.text(plus(corner, at(4, 1)), label, 'ink', { bold: true });
        }
        const [coasting, burning] = [after[0], after[3]].map(
          ({ vx, vy }) => `(${formatNumber(vx)}, ${formatNumber(vy)})`,
        );
        return `Coasting keeps the velocity at ${coasting}, and burning makes it ${burning}`;
      },
    };
  },
});

export const stopping = figure({
  title: 'The stopping distance',
  alt: 'A ship speeds up along a line, drifts while it turns round, and brakes. Having burned for half of the way, it stops far beyond the goal. Bars show its speed in each step.',
  view: [0, 0, 90, 34],
  controls: { burns: slider('Steps of burning', 7, [1, 8]) },
  start({ burns }, own) {
    const scene = {
      width: 88,
      height: 34,
      start: atRest(at(5, 7), 0),
      goal: { x: 50, y: 7, radius: 4 },
      obstacles: [],
    };
    const legs = [
      [burns, true, 0, 'cyan'],
      [4, false, 1, 'violet'],
      [burns, true, 0, 'red'],
    ] as const;
    const actions = legs.flatMap(([count, burn, turn, tone]) => times(count, () => ({ burn, turn, tone })));
    const rules = own(new ShipRules(scene));
    const states = fly(rules, scene.start, actions);
    const last = states[states.length - 1];
    return {
      draw(pen) {
        drawArena(pen, scene);
        pen.line([at(88, 2), at(88, 31)], 'muted', { width: 3 });
        pen.line([at(2, 31), at(88, 31)], 'muted', { width: 1 });
        for (const [index, state] of states.slice(0, -1).entries()) {
          const { tone, burn } = actions[index];
          drawShip(pen, state, state.heading, 1.3, tone, burn, 0.85);
          if (state.vx > 0) pen.box([state.x, 31 - 2 * state.vx, state.vx, 2 * state.vx], tone, 0.55, 0.5);
          if (state.vx * pen.scale > 10)
            pen.text(at(state.x + state.vx / 2, 31), String(state.vx), 'ink', { by: [0, -9], size: 12, halo: false });
        }
        drawShip(pen, last, last.heading, 1.7, 'ink');
        pen.text(at(2, 16), 'speed', 'muted', { align: 'left' });
        if (states.length <= actions.length) return `It hits the wall at a speed of ${last.vx}`;
        const miss = last.x - scene.goal.x;
        const verdict = rules.hasArrived(last) ? 'in the goal' : `${Math.abs(miss)} ${miss > 0 ? 'too far' : 'short'}`;
        return `It stops after a distance of ${last.x - scene.start.x}, ${verdict}`;
      },
    };
  },
});

export const race = figure({
  title: 'Every state, or a thin trail of them',
  alt: 'Two searches of one arena. Breadth-first search covers all of it, many times over. A* touches only a narrow band along the flight, and finds a plan of the same length.',
  view: [-1, -1, 50, 34],
  panels: ['Breadth-first search', 'A*'],
  controls: { rock: handle('The large rock', [20, 13], 'ink', { snap: 1, reach: 7, within: [11, 0, 22, 32] }) },
  still: 400,
  start({ rock }, own) {
    const obstacles = [
      { ...rock, radius: 7 },
      { x: 37, y: 8, radius: 4 },
    ];
    const scene = { width: 48, height: 32, start: atRest(at(2, 2), 1), goal: { x: 44, y: 28, radius: 3 }, obstacles };
    const planners = (['bfs', 'astar'] as const).map((algorithm) => own(new ShipPlanner(scene, { algorithm })));
    let plans = planners.map((planner) => planner.step({ expansions: 1 }));
    return {
      step() {
        // Breadth-first search is shown at a pace that grows with its layers.
        plans = planners.map((planner, i) => planner.step({ expansions: 30 + Math.min(plans[i].expanded >> 5, 4000) }));
      },
      isOver: () => plans.every(({ status }) => status !== 'searching'),
      draw(pen, panel) {
        const [{ columns, rows, counts }, { status, states, actions, expanded }] = [
          planners[panel].footprint(),
          plans[panel],
        ];
        for (const [index, { x, y }] of cellsOf({ width: columns, height: rows }).entries()) {
          if (counts[index] > 0) pen.box([x - 0.5, y - 0.5, 1, 1], 'violet', 0.25 + 0.065 * Math.log(counts[index]));
        }
        drawArena(pen, scene);
        pen.line(states, 'ink', { width: 1.25 });
        for (const [index, { burn }] of actions.entries())
          drawShip(pen, states[index], states[index].heading, 0.9, 'ink', burn);
        const work = `${formatNumber(expanded)} states`;
        return status === 'found' ? `${work}, and a plan of ${actions.length} steps` : work;
      },
    };
  },
});

export const shadows = figure({
  title: 'Add the shadows, or take the slowest',
  alt: "A ship and its shadows on two axes, beside bars of the shadows' stopping times. The sum of the two axes is well above the true number of steps. The slowest of four shadows is at or just below it.",
  view: [-4, -4, 50, 36],
  panels: ['The ship and two of its shadows', 'Steps to come to rest'],
  controls: {
    heading: slider('Heading', 1, [0, 7]),
    ship: handle('The ship', [8, 7], 'ink', { snap: 1, within: [0, 0, 44, 30] }),
  },
  start({ heading, ship }, own) {
    const scene = {
      width: 44,
      height: 30,
      start: atRest(ship, heading),
      goal: { x: 37, y: 24, radius: 2 },
      obstacles: [],
    };
    const [[across, down, ...slanted], { states, actions }] = [
      own(new ShipRules(scene)).shadowSteps(),
      planShip(scene),
    ];
    const [sum, slowest] = [across + down, Math.max(across, down, ...slanted)];
    const bars = [
      ['→', across, 'blue'],
      ['↓', down, 'cyan'],
      ['↘', slanted[0], 'muted'],
      ['↗', slanted[1], 'muted'],
      ['max', slowest, 'violet'],
      ['sum', sum, 'red'],
    ] as const;
    return {
      draw(pen, panel) {
        if (panel === 1) {
          plot(
            pen,
            { label: '', range: [0, 6], marks: bars.map(([name], i) => [i + 0.5, name]) },
            { label: '', range: [0, 26] },
          );
          for (const [i, [, steps, tone]] of bars.entries()) pen.box([i + 0.15, steps, 0.7, -steps], tone, 0.6);
          pen.line([at(0, actions.length), at(6, actions.length)], 'green', { dashed: true });
          pen.text(at(0, actions.length), `the truth: ${actions.length}`, 'green', {
            align: 'left',
            by: [0, -12],
            bold: true,
          });
          for (const [i, [, steps]] of bars.entries())
            pen.text(at(i + 0.5, steps), String(steps), 'ink', {
              by: [0, steps > 3 ? 13 : -10],
              bold: true,
              halo: false,
            });
          return `The axes add up to ${sum}, and the slowest takes ${slowest}`;
        }
        drawArena(pen, scene);
        for (const [tone, cast] of [
          ['blue', ({ x }: Point) => at(x, -2)],
          ['cyan', ({ y }: Point) => at(-2, y)],
        ] as const) {
          pen.line([at(0, 0), at(44, 30)].map(cast), tone, { width: 1 });
          pen.line(
            [-2, 2].map((by) => cast(plus(scene.goal, at(by, by)))),
            'green',
            { width: 7 },
          );
          pen.line([ship, cast(ship)], tone, { width: 1, dashed: true });
          pen.dots(states.map(cast), 2.5, tone);
          pen.dots([cast(ship)], 5.5, tone);
        }
        pen.line(states, 'muted', { width: 1.25 });
        pen.dots(states, 2.5, 'ink');
        drawShip(pen, ship, heading, 3.2, 'ink');
        return `The quickest flight takes ${actions.length} steps`;
      },
    };
  },
});

export const asteroids = figure({
  title: 'Where the rocks will be',
  alt: 'Two ships cross the paths of drifting rocks. One planned for where the rocks were at the start, and crashes. The other planned with time, and slips between them.',
  view: [0, 0, 60, 40],
  panels: ['Planned as if they stood still', 'Planned with time'],
  controls: {
    time: slider('Time', 9, [0, 22, 0.05], { sweep: 8 }),
    speed: slider('Speed of the rocks', 2, [0, 3, 0.25]),
  },
  start(values, own) {
    const still = [
      { x: 27, y: 6, radius: 5 },
      { x: 43, y: 36, radius: 5 },
    ];
    const obstacles = still.map((rock, i) => ({ ...rock, vy: values.speed * [1, -0.75][i] }));
    const scene = { width: 60, height: 40, start: atRest(at(4, 20), 0), goal: { x: 55, y: 20, radius: 3 }, obstacles };
    const rules = own(new ShipRules(scene));
    const flights = [{ ...scene, obstacles: still }, scene].map((believed) => {
      const { actions, states } = planShip(believed);
      return { actions, states, survived: fly(rules, scene.start, actions).length - 1 };
    });
    return {
      draw(pen, panel) {
        const { actions, states, survived } = flights[panel];
        const crashes = survived < actions.length;
        const time = Math.min(values.time, crashes ? survived + 0.999 : survived);
        const [step, isOver] = [Math.floor(time), values.time > time];
        const place = between(states[step], states[step + 1] ?? states[step], time - step);
        for (const rock of still) pen.ring(rock, rock.radius, 'muted', { width: 1, dashed: true });
        drawArena(pen, scene, crashes ? time : values.time);
        pen.line(states, 'cyan', { width: 1.5 });
        pen.dots(states, 2.5, 'cyan');
        if (crashes && isOver) pen.cross(place, 'red', 9);
        else
          drawShip(
            pen,
            place,
            states[step].heading + (actions[step]?.turn ?? 0) * (time - step),
            1.7,
            'ink',
            actions[step]?.burn,
          );
        return `A plan of ${actions.length} steps, which ${crashes ? `crashes in step ${survived + 1}` : 'arrives'}`;
      },
    };
  },
});
