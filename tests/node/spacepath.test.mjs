import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  memorySize,
  planShip,
  randomShipScene,
  ShipPlanner,
  ShipRules,
  shipThrusts,
} from '../../dist/package/esm/index.js';
import { assertRefused } from '../support/errors.mjs';

const known = JSON.parse(readFileSync(new URL('../../data/ship-scenes.json', import.meta.url), 'utf8'));
const MODELS = [8, 16, 32].flatMap((headings) =>
  [false, true].map((angularMomentum) => ({ headings, angularMomentum })),
);

/** Whether a segment comes within a circle, its rim included. All in whole numbers. */
function touches([ax, ay], [bx, by], [x, y, radius]) {
  const [dx, dy, ox, oy] = [bx - ax, by - ay, x - ax, y - ay];
  const along = ox * dx + oy * dy;
  if (along <= 0) return ox * ox + oy * oy <= radius ** 2;
  if (along >= dx * dx + dy * dy) return (x - bx) ** 2 + (y - by) ** 2 <= radius ** 2;
  return (dx * oy - dy * ox) ** 2 <= radius ** 2 * (dx * dx + dy * dy);
}

/** Flies a plan in tenths, by rules written out again here. */
function assertLegal(scene, plan, { headings = 8, angularMomentum = false } = {}) {
  const tenths = (...values) => values.map((value) => Math.round(10 * value));
  const thrusts = shipThrusts(headings).map(({ x, y }) => tenths(x, y));
  let { heading, spin = 0 } = scene.start;
  let [x, y, vx, vy] = tenths(scene.start.x, scene.start.y, scene.start.vx, scene.start.vy);
  assert.equal(plan.states.length, plan.actions.length + 1);
  plan.actions.forEach(({ burn, turn }, step) => {
    for (const rock of scene.obstacles) {
      // Seen from the rock, the ship is moved back by as far as the rock has come.
      const [ux, uy] = tenths(rock.vx ?? 0, rock.vy ?? 0);
      const from = [x - step * ux, y - step * uy];
      assert(!touches(from, [from[0] + vx - ux, from[1] + vy - uy], tenths(rock.x, rock.y, rock.radius)));
    }
    [x, y] = [x + vx, y + vy];
    assert(x >= 0 && y >= 0 && x <= 10 * scene.width && y <= 10 * scene.height);
    if (burn) [vx, vy] = [vx + thrusts[heading][0], vy + thrusts[heading][1]];
    heading = (heading + (angularMomentum ? spin : turn) + headings) % headings;
    if (angularMomentum) spin += turn;
    const state = { x: x / 10, y: y / 10, vx: vx / 10, vy: vy / 10, heading, ...(angularMomentum && { spin }) };
    assert.deepEqual(plan.states[step + 1], state);
  });
  assert.deepEqual([vx, vy, spin], [0, 0, 0]);
  assert(touches([x, y], [x, y], tenths(scene.goal.x, scene.goal.y, scene.goal.radius)));
}

test('every reference scene gets a legal plan of the fewest steps, or no path', () => {
  for (const scene of known) {
    const plan = planShip(scene);
    assert.equal(plan.status, scene.optimalSteps === null ? 'no-path' : 'found', scene.kind);
    if (plan.status !== 'found') continue;
    assert.deepEqual([plan.actions.length, plan.bound], [scene.optimalSteps, 1], scene.kind);
    assertLegal(scene, plan);
  }
});

test('breadth-first search expands exactly the states of smaller depth', () => {
  for (const scene of known.filter(({ bfsExpanded }) => bfsExpanded < 600_000)) {
    const plan = planShip(scene, { algorithm: 'bfs' });
    assert.deepEqual([plan.actions.length, plan.expanded], [scene.optimalSteps ?? 0, scene.bfsExpanded], scene.kind);
  }
});

test('a weighted plan keeps to its bound, and the bound to the weight', () => {
  for (const scene of known.slice(0, 12)) {
    for (const weight of [1.02, 1.5]) {
      const plan = planShip(scene, { weight });
      assert(plan.bound <= weight && plan.actions.length <= plan.bound * scene.optimalSteps);
      assertLegal(scene, plan);
    }
  }
});

test('every model gives a legal plan, which ShipRules flies alike', () => {
  for (const model of MODELS) {
    const scene = randomShipScene(1, model);
    assert.equal(scene.start.heading, model.headings / 8);
    const plan = planShip(scene, model);
    assertLegal(scene, plan, model);
    const rules = new ShipRules(scene, model);
    for (const [step, action] of plan.actions.entries()) {
      assert(!rules.hasArrived(plan.states[step]));
      assert.deepEqual(rules.step(plan.states[step], action), plan.states[step + 1]);
    }
    assert(rules.hasArrived(plan.states.at(-1)));
    rules.free();
  }
});

test('among drifting rocks of any size, every model gives a legal plan, which ShipRules flies alike', () => {
  for (const [seed, model] of MODELS.entries()) {
    const still = randomShipScene(seed, model);
    const drift = (rock, i) => ({ ...rock, radius: rock.radius - 0.3, vx: (i % 3) - 0.7, vy: 0.4 - (i % 2) });
    const scene = { ...still, goal: { x: 97.5, y: 98.1, radius: 5.5 }, obstacles: still.obstacles.map(drift) };
    const plan = planShip(scene, { ...model, maxExpanded: 30_000 });
    assertLegal(scene, plan, model);
    const rules = new ShipRules(scene, model);
    const end = plan.actions.reduce((state, action, time) => rules.step(state, action, time), scene.start);
    assert.deepEqual(end, plan.states.at(-1));
    rules.free();
  }
});

test('the ship waits until a rock has drifted off the goal, and no longer', () => {
  const goal = { x: 12, y: 1, radius: 0 };
  const start = { x: 2, y: 1, vx: 0, vy: 0, heading: 0 };
  // The rim passes the goal at time 40, and the ship moves in during the step that follows.
  const scene = { width: 14, height: 2, start, goal, obstacles: [{ ...goal, radius: 4, vx: 0.1 }] };
  const plan = planShip(scene);
  assertLegal(scene, plan);
  assert.deepEqual([plan.actions.length, plan.bound], [41, 1]);
  assert.equal(planShip(scene, { algorithm: 'bfs' }).actions.length, 41);
});

test('a plan is there to fly while the search goes on, and is returned when a budget ends', () => {
  const obstacles = Array.from({ length: 9 }, (_, i) => ({ x: 250, y: 50 * i, radius: 30 }));
  const start = { x: 50, y: 50, vx: 0, vy: 0, heading: 0 };
  const scene = { width: 500, height: 500, start, goal: { x: 450, y: 50, radius: 6 }, obstacles };
  const planner = new ShipPlanner(scene);
  while (!planner.bestSoFar()) assert.equal(planner.step({ expansions: 1000 }).status, 'searching');
  const early = planner.bestSoFar();
  planner.free();
  assertLegal(scene, early);

  const maxExpanded = early.expanded + 5000;
  const settled = planShip(scene, { maxExpanded });
  assertLegal(scene, settled);
  assert(settled.bound > 1 && settled.bound <= early.bound && settled.actions.length <= early.actions.length);
  assert.equal(planShip(scene, { maxExpanded, weight: 1 }).status, 'budget-spent');
});

test('the finer thrusts are of nearly equal strength, and evenly spread', () => {
  assert.deepEqual(shipThrusts().flatMap(Object.values), [1, 0, 1, 1, 0, 1, -1, 1, -1, 0, -1, -1, 0, -1, 1, -1]);
  for (const headings of [16, 32]) {
    shipThrusts(headings).forEach(({ x, y }, heading) => {
      const angle = (2 * Math.PI * heading) / headings;
      assert(Math.abs(Math.hypot(x, y) - 1) < 0.02 && Math.hypot(x - Math.cos(angle), y - Math.sin(angle)) < 0.06);
    });
  }
});

test('a step cannot jump a thin obstacle, leave the arena or spin too fast', () => {
  const scene = { ...known[0], obstacles: [{ x: 5, y: 0, radius: 0 }] };
  const rules = new ShipRules(scene, { angularMomentum: true });
  const coast = { burn: false, turn: 0 };
  assert.equal(rules.step({ ...scene.start, vx: 9 }, coast), null);
  assert.equal(rules.step({ ...scene.start, vy: -1 }, coast), null);
  assert.equal(rules.step({ ...scene.start, spin: 3 }, { burn: false, turn: 1 }), null);
  assert.equal(rules.step({ ...scene.start, spin: 3 }, coast).heading, 4);
});

test('a search in slices keeps each budget, and ends with the same plan', () => {
  const scene = randomShipScene(2);
  const whole = planShip(scene);
  for (const budget of [{ expansions: 7 }, { milliseconds: 0 }, { expansions: 300, milliseconds: 1e6 }]) {
    const planner = new ShipPlanner(scene);
    let plan = planner.step({ expansions: 0 });
    assert.deepEqual([plan.status, plan.expanded, plan.precomputed], ['searching', 0, 0]);
    let slices = 0;
    for (; plan.status === 'searching'; slices++) {
      const before = plan.expanded;
      plan = planner.step(budget);
      assert(plan.expanded - before <= (budget.expansions ?? 256));
    }
    assert(slices > 10);
    assert.deepEqual(plan, whole);
    plan.states.length = 0;
    assert.deepEqual(planner.step({}), whole);
    planner.free();
  }
});

test('the footprint adds up to the states expanded', () => {
  const planner = new ShipPlanner({ ...known[0], width: 300 }, { algorithm: 'bfs' });
  const { expanded } = planner.step({ expansions: 5000 });
  const { columns, rows, cellSize, counts } = planner.footprint();
  assert.deepEqual([columns, rows, cellSize, expanded], [101, 34, 3, 5000]);
  assert.equal(
    counts.reduce((sum, count) => sum + count),
    expanded,
  );
  assert(planner.depth > 3);
  const out = new Uint32Array(counts.length + 1);
  assert.equal(planner.footprint(out).counts, out);
  assertRefused(() => planner.footprint(new Uint32Array(3)), 'out');
  planner.free();
});

test('a blocked start and spent budgets are statuses', () => {
  assert.equal(planShip({ ...known[0], obstacles: [{ x: 3, y: 4, radius: 5 }] }).status, 'start-blocked');
  const short = planShip(known[0], { maxExpanded: 5 });
  assert.deepEqual([short.status, short.expanded, short.actions], ['budget-spent', 5, []]);
  const before = memorySize();
  assert.equal(planShip(known[0], { algorithm: 'bfs', headings: 32, maxMemory: 8e6 }).status, 'budget-spent');
  assert(memorySize() - before < 16e6);
});

test('a bad scene or option is refused by name', () => {
  const [scene] = known;
  const start = (change) => ({ start: { ...scene.start, ...change } });
  for (const [change, options, name, code] of [
    [{ width: 0 }, {}, 'scene.width'],
    [{ height: Number.NaN }, {}, 'scene.height'],
    [{ width: 1e9 }, {}, 'scene.width', 'limit'],
    [{ obstacles: new Array(1e9) }, {}, 'scene.obstacles', 'limit'],
    [{ obstacles: [null] }, {}, 'scene.obstacles[0]'],
    [{ obstacles: [{ x: 1, y: 1, radius: -1 }] }, {}, 'scene.obstacles[0].radius'],
    [{ obstacles: [{ x: 1, y: 1, radius: 1, vx: '1' }] }, {}, 'scene.obstacles[0].vx'],
    [{ obstacles: [{ x: 1, y: 1, radius: 1, vy: Infinity }] }, {}, 'scene.obstacles[0].vy'],
    [{ goal: { x: 1, y: 1 } }, {}, 'scene.goal.radius'],
    [start({ x: 0.5 }), {}, 'scene.start.x'],
    [start({ x: 0.55 }), { headings: 16 }, 'scene.start.x'],
    [start({ vy: '1' }), {}, 'scene.start.vy'],
    [start({ heading: 1.5 }), {}, 'scene.start.heading'],
    [start({ heading: 8 }), {}, 'scene.start.heading'],
    [start({ spin: 1 }), {}, 'scene.start.spin must be 0 without angular momentum'],
    [start({ spin: Number.NaN }), { angularMomentum: true }, 'scene.start.spin'],
    [{}, null, 'options'],
    [{}, { headings: 12 }, 'headings'],
    [{}, { angularMomentum: 1 }, 'angularMomentum'],
    [{}, { algorithm: 'dfs' }, 'algorithm'],
    [{}, { weight: 0.9 }, 'weight'],
    [{}, { maxExpanded: -1 }, 'maxExpanded'],
    [{}, { maxMemory: 10 }, 'maxMemory'],
  ]) {
    assertRefused(() => planShip({ ...scene, ...change }, options), name, code);
  }
  assertRefused(() => planShip(), 'scene');
  assertRefused(() => randomShipScene(0.5), 'seed');
  assertRefused(() => shipThrusts(1e9), 'headings');
});

test('a refused call changes nothing, and a freed object says so', () => {
  const [scene] = known;
  const [planner, rules] = [new ShipPlanner(scene), new ShipRules(scene)];
  assertRefused(() => planner.step(), 'budget');
  assertRefused(() => planner.step({ expansions: 2.5 }), 'expansions');
  assertRefused(() => planner.step({ expansions: 9, milliseconds: -1 }), 'milliseconds');
  assertRefused(() => rules.step(scene.start, { burn: true, turn: 2 }), 'turn');
  assertRefused(() => rules.step(scene.start, { burn: true, turn: 0 }, 0.5), 'time');
  assertRefused(() => rules.hasArrived({ ...scene.start, x: 101 }), 'state.x');
  assert.equal(planner.step({ expansions: 0 }).precomputed, 0);
  assert.deepEqual(planner.step({}), planShip(scene));
  for (const owned of [planner, planner, rules]) owned.free();
  assertRefused(() => planner.step({}), 'This ShipPlanner', 'freed');
  assertRefused(() => planner.footprint(), 'This ShipPlanner', 'freed');
  assertRefused(() => rules.hasArrived(scene.start), 'This ShipRules', 'freed');
});
