// Crowds against published figures for pedestrians. The maps have two cells to a metre.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Crowd, FlowField, Grid } from '../../dist/package/esm/index.js';
import { at, column, runUntil, scatter } from './crowd-scenes.mjs';

const M = 2;
/** The longest step that is not divided. */
const DT = 1 / 16;
const people = (grid) => new Crowd(grid, { radius: 0.2 * M, speed: 1.34 * M, solid: true, timeGap: 1 });
const emptyingTime = (crowd, watch = () => {}) => runUntil(crowd, 700, (step) => watch(step) || crowd.count === 0, DT);

function wall(grid, x, ...doors) {
  grid.fill(at(x, 0), at(x, grid.height), 255);
  for (const [top, metres] of doors) grid.fill(at(x, top), at(x, top + metres * M - 1), 1);
}

test('a door passes 1.1 to 2.1 people a metre a second', (t) => {
  for (const metres of [1, 1.5, 2]) {
    const grid = new Grid(14 * M, 12 * M);
    wall(grid, 11 * M, [5 * M, metres]);
    const crowd = people(grid);
    const field = new FlowField(grid, { goals: column(grid.width - 1, grid.height), smooth: true });
    crowd.spawn(field, scatter(150, at(0.5, 0.5), at(11 * M - 0.5, 12 * M - 0.5), 0.4 * M));
    runUntil(crowd, 100, () => crowd.arrived >= 15, DT);
    const flow = 120 / runUntil(crowd, 300, () => crowd.arrived >= 135, DT) / metres;
    t.diagnostic(`${metres} m: ${flow.toFixed(2)}`);
    assert.ok(flow >= 1.1 && flow <= 2.1, `${metres} m: ${flow}`);
  }
});

test("speeds in a corridor are within 0.25 m/s of Weidmann's", (t) => {
  for (const [density, expected] of [
    [0.5, 1.3],
    [1, 1.06],
    [2, 0.61],
    [3, 0.33],
  ]) {
    const grid = new Grid(120 * M, 3 * M);
    const crowd = people(grid);
    const field = new FlowField(grid, { goals: column(grid.width - 1, grid.height) });
    crowd.spawn(field, scatter(density * 70 * 3, at(0.4, 0.4), at(70 * M, 3 * M - 0.4), 0.4 * M));
    crowd.step(12);
    const middle = Array.from(crowd.ids(), (id) => crowd.get(id)).filter(({ x }) => x > 20 * M && x < 45 * M);
    const speed = middle.reduce((sum, { vx }) => sum + vx, 0) / middle.length / M;
    t.diagnostic(`${density} a m²: ${speed.toFixed(2)} m/s`);
    assert.ok(Math.abs(speed - expected) <= 0.25, `${density} a m²: ${speed}`);
  }
});

test('in single file, each stays the time gap behind the one ahead', () => {
  const grid = new Grid(200, 1);
  const [crowd, field] = [people(grid), new FlowField(grid, { goals: [at(199, 0)] })];
  const [leader] = crowd.spawn(field, [10, 0.5], { speed: 1.5 });
  const [follower] = crowd.spawn(field, [1, 0.5]);
  crowd.step(40);
  const gap = (crowd.get(leader).x - crowd.get(follower).x - 0.4 * M) / crowd.get(follower).vx;
  assert.ok(Math.abs(gap - 1) < 0.1, `${gap}`);
});

test('a hall of 1,000 takes 1.5 to 2.5 times as long with two exits as with four', (t) => {
  const [four, two] = [true, false].map((hasFour) => {
    const grid = new Grid(20 * M + 4, 30 * M);
    const doors = [7 * M, 22 * M].map((top) => [top, 1]);
    wall(grid, 1, ...doors);
    wall(grid, grid.width - 2, ...(hasFour ? doors : []));
    const crowd = people(grid);
    const field = new FlowField(grid, {
      goals: [0, grid.width - 1].flatMap((x) => column(x, grid.height)),
      smooth: true,
    });
    crowd.spawn(field, scatter(1000, at(2.5, 0.5), at(20 * M + 1.5, 30 * M - 0.5), 0.4 * M));
    return emptyingTime(crowd);
  });
  t.diagnostic(`${four} s and ${two} s`);
  assert.ok(two / four >= 1.5 && two / four <= 2.5, `${four} s and ${two} s`);
});

test('with congestion both doors are used, few change their minds twice, and the hall empties much sooner', (t) => {
  const [without, withIt] = [false, true].map((congestion) => {
    const grid = new Grid(30 * M + 4, 20 * M);
    wall(grid, 1, [10 * M, 1]);
    wall(grid, grid.width - 2, [9 * M, 2]);
    const crowd = people(grid);
    const goals = [0, grid.width - 1].flatMap((x) => column(x, grid.height));
    const field = new FlowField(grid, { goals, smooth: true, congestion });
    crowd.spawn(field, scatter(1000, at(2.5, 0.5), at(15 * M, 20 * M - 0.5), 0.4 * M));
    // An agent has turned round when it has come back 4 m from the furthest that it got, and its field leads it that way.
    // So dense a crowd also pushes some people back as it spreads out.
    const walks = new Map();
    const watch = (step) => {
      if (step % 16 !== 0) return;
      const positions = crowd.positions();
      crowd.ids().forEach((id, i) => {
        const [x, y] = positions.subarray(2 * i);
        const walk = walks.get(id) ?? { way: -1, furthest: x, turns: 0 };
        if ((x - walk.furthest) * walk.way > 0) walk.furthest = x;
        else if (Math.abs(x - walk.furthest) > 4 * M && field.directionAt(x, y).x * walk.way < 0)
          Object.assign(walk, { way: -walk.way, furthest: x, turns: walk.turns + 1 });
        walks.set(id, walk);
      });
    };
    const seconds = emptyingTime(crowd, watch);
    const all = [...walks.values()];
    return {
      seconds,
      far: all.filter(({ way }) => way > 0).length,
      swung: all.filter(({ turns }) => turns > 1).length,
    };
  });
  t.diagnostic(JSON.stringify({ without, withIt }));
  assert.ok(without.far === 0 && withIt.far > 333 && withIt.far < 833);
  assert.ok(withIt.seconds <= 0.6 * without.seconds && withIt.swung < 50, JSON.stringify(withIt));
});
