import assert from 'node:assert/strict';
import { test } from 'node:test';
import { planShip, ShipRules, shipThrusts } from '../../dist/package/esm/index.js';

/** Breadth-first search for a ship that is confined to one axis. */
function stoppingTime({ start, goal, width, height }, axis) {
  const [thrusts, side] = [shipThrusts(), axis === 'x' ? width : height];
  const queue = new Map([[`${start[axis]},${start[`v${axis}`]},${start.heading}`, 0]]);
  for (const [state, steps] of queue) {
    const [place, speed, heading] = state.split(',').map(Number);
    if (speed === 0 && Math.abs(place - goal[axis]) <= goal.radius) return steps;
    if (place + speed < 0 || place + speed > side) continue;
    for (const burn of [0, 1]) {
      for (const turn of [7, 0, 1]) {
        const next = `${place + speed},${speed + burn * thrusts[heading][axis]},${(heading + turn) % 8}`;
        if (!queue.has(next)) queue.set(next, steps + 1);
      }
    }
  }
  return Infinity;
}

test('no shadow takes longer than the ship, and those on the axes agree with a search along one line', () => {
  const times = new Set();
  for (let i = 0; i < 120; i++) {
    const start = { x: (7 * i) % 31, y: (11 * i) % 21, vx: (i % 7) - 3, vy: (i % 5) - 2, heading: i % 8 };
    const scene = { width: 30, height: 20, start, goal: { x: 22, y: 8, radius: 2 }, obstacles: [] };
    const shadows = new ShipRules(scene).shadowSteps();
    const plan = planShip(scene);
    assert.ok(Math.max(...shadows) <= (plan.status === 'found' ? plan.actions.length : Infinity), `scene ${i}`);
    assert.deepEqual(shadows.slice(0, 2), [stoppingTime(scene, 'x'), stoppingTime(scene, 'y')], `scene ${i}`);
    times.add(shadows[0]);
  }
  assert.ok(times.size > 8 && times.has(Infinity));
});
