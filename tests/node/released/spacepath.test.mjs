// What version 0.1 generated and accepted. Saved scenes and programs depend on it.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { planShip, randomShipScene, ShipPlanner, ShipRules } from '../../../dist/package/esm/index.js';

test('a seed gives the same scene', () => {
  assert.deepEqual(randomShipScene(1), {
    width: 100,
    height: 100,
    start: { x: 0, y: 0, vx: 0, vy: 0, heading: 1 },
    goal: { x: 100, y: 100, radius: 6 },
    obstacles: [
      { x: 15, y: 23, radius: 12 },
      { x: 14, y: 33, radius: 12 },
      { x: 78, y: 29, radius: 15 },
    ],
  });
  assert.deepEqual(randomShipScene(2 ** 32 - 1).obstacles.at(-1), { x: 89, y: 72, radius: 16 });
  const scenes = JSON.stringify(Array.from({ length: 200 }, (_, seed) => randomShipScene(seed)));
  assert.equal(createHash('sha256').update(scenes).digest('hex').slice(0, 12), 'aeeef7c699b1');
});

test('those scenes take as many steps', () => {
  const steps = Array.from({ length: 12 }, (_, seed) => planShip(randomShipScene(seed)).actions.length);
  assert.deepEqual(steps, [27, 22, 22, 24, 20, 21, 24, 20, 22, 20, 20, 23]);
});

test('odd arguments are still accepted', () => {
  const scene = randomShipScene(1);
  for (const options of [
    { maxExpanded: Infinity, maxMemory: Infinity, weight: undefined },
    { maxExpanded: 1e15, maxMemory: 1e15 },
    Object.create({ weight: 1 }),
  ]) {
    assert.equal(planShip(scene, options).actions.length, 22);
  }
  const named = { ...scene, name: 'One', obstacles: scene.obstacles.map((rock) => ({ ...rock, color: 'grey' })) };
  assert.equal(planShip(named).actions.length, 22);
  const sum = { ...scene, start: { ...scene.start, x: 0.1 + 0.2 } };
  assert.equal(planShip(sum, { headings: 16, weight: 3 }).states[0].x, 0.3);

  // One options object serves the planner, the rules and the generator.
  const options = { headings: 16, weight: 2, maxExpanded: 1e6 };
  const rules = new ShipRules(randomShipScene(1, options), options);
  assert.equal(rules.step(scene.start, { burn: true, turn: -0 }).vx, 0.9);
  rules.free();
});

test('a plan has the same fields, and is empty until it is found', () => {
  const planner = new ShipPlanner(randomShipScene(2), { headings: 32 });
  for (let plan = planner.step({ expansions: 0 }); plan.status === 'searching'; ) {
    assert.deepEqual(Object.keys(plan), ['status', 'actions', 'states', 'bound', 'expanded', 'precomputed']);
    assert.deepEqual([plan.actions, plan.states], [[], []]);
    plan = planner.step({ expansions: 20_000 });
  }
  planner.free();
});
