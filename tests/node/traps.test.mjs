// A call that is cut short, by a full memory or by an exception from below, harms at most its own object.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Grid, MotionlabError, SphereWorld, ThomsonSearch } from '../../dist/package/esm/index.js';
import { inOwnProcess } from '../support/own-process.mjs';

test('in a full memory every engine throws MotionlabErrors, spares other objects, and can be freed', () => {
  const reports = inOwnProcess(['--wasm-max-mem-pages=192'], (api) => {
    const at = (x, y) => ({ x, y });
    const circles = Array.from({ length: 400 }, (_, i) => ({
      x: 5 + (i % 20) * 3,
      y: Math.floor(i / 20) * 3,
      radius: 1,
    }));
    let held = [];
    const hold = (object) => held[held.push(object) - 1];
    // Each makes objects, and returns a call that has them allocate.
    const engines = {
      grid(size) {
        const grid = hold(api.Grid.generate(size, size, { kind: 'rough' }));
        return () => grid.findPath(at(0, 0), at(size - 1, 9)).cost;
      },
      crowd(size) {
        const grid = hold(new api.Grid(size, size));
        const [field, crowd] = [hold(new api.FlowField(grid, { goals: [at(0, 0)] })), hold(new api.Crowd(grid))];
        return () => [crowd.spawn(field, 100 * size), crowd.step(0.02), crowd.count];
      },
      maze(size) {
        const [maze, bot] = [hold(api.Maze.generate(size, size)), hold(new api.Bot(at(0, 0), at(size - 1, size - 1)))];
        return () => bot.runRound(maze.getSurroundings(bot.position, 40));
      },
      band(size) {
        const band = hold(new api.ElasticBand({ start: at(0, 0), target: at(70, 50), numParticles: 20 * size }));
        return () => [band.update({ obstacles: circles.slice(0, size) }), band.step(), band.length];
      },
      ship(size) {
        const planner = hold(new api.ShipPlanner(api.randomShipScene(1), { algorithm: 'bfs' }));
        return () => planner.step({ expansions: 100 * size }).expanded;
      },
      spheres(size) {
        const world = hold(api.SphereWorld.collisions({ count: 10 * size }));
        return () => [world.step(0.02), world.kineticEnergy];
      },
    };
    const freeAll = (objects) => {
      for (const object of objects.splice(0)) object.free();
    };
    return Object.entries(engines).map(([name, make]) => {
      const expected = JSON.stringify(make(11)());
      freeAll(held);
      const [bystander, spared, errors] = [make(11), held, []];
      held = [];
      for (let tries = 0; errors.length < 12 && tries < 100; tries++) {
        try {
          make(errors.length > 3 ? 61 : 301)();
        } catch (error) {
          errors.push(error instanceof api.MotionlabError ? error.code : String(error));
        }
      }
      freeAll(held);
      const found = JSON.stringify(bystander());
      freeAll(spared);
      return { name, errors, expected, found };
    });
  });
  for (const { name, errors, expected, found } of reports) {
    assert.ok(
      errors.every((code) => code === 'limit'),
      `${name}: ${errors}`,
    );
    assert.equal(found, expected, name);
  }
  assert.ok(reports.filter(({ errors }) => errors.length > 0).length >= 4, JSON.stringify(reports));
});

test('calls that fail while not a byte is left lock no cache, and all work once there is room', () => {
  const reports = inOwnProcess(['--wasm-max-mem-pages=48'], ({ Crowd, FlowField, Grid, SphereWorld }) => {
    const [near, far] = [
      { x: 0.5, y: 0.5 },
      { x: 30.5, y: 20.5 },
    ];
    const ray = [
      { x: 0, y: 0, z: 0 },
      { x: 1, y: 0, z: 0 },
    ];
    const scene = () => {
      const [grid, world] = [new Grid(40, 40), SphereWorld.collisions({ count: 99 })];
      const crowd = new Crowd(grid);
      crowd.spawn(new FlowField(grid, { goals: [near] }), 99);
      return {
        path: () => grid.findPath(near, far).cost,
        snapshot: () => crowd.snapshot().length,
        nearest: () => crowd.nearest(far, { count: 5 }).join(),
        agent: () => crowd.get(70).x,
        generate: () => Grid.generate(20, 20, { kind: 'caves' }).toText(),
        raycast: () => world.raycast(...ray)?.id,
        world: () => SphereWorld.collisions({ count: 2, seed: 3 }).kineticEnergy,
      };
    };
    // A crowd builds its index only once it has been asked many times.
    const attempts = (call) =>
      Array.from({ length: 200 }, () => {
        try {
          return call();
        } catch (error) {
          return error.code;
        }
      });
    const [calls, untouched, ballast] = [scene(), scene(), []];
    const sizes = [300, 30, 1];
    for (const make of [(size) => new Grid(size, size), (count) => SphereWorld.collisions({ count })]) {
      for (const size of sizes) attempts(() => ballast.push(make(size)));
    }
    const whenFull = Object.values(calls).map((call) => attempts(call).pop());
    for (const object of ballast) object.free();
    return Object.keys(calls).map((name, i) => [name, whenFull[i], calls[name](), untouched[name]()]);
  });
  assert.ok(reports.filter(([, whenFull]) => whenFull === 'limit').length >= 5, JSON.stringify(reports));
  for (const [name, , found, expected] of reports) assert.equal(found, expected, name);
});

test('an object that was being changed is lost, says so, and can be freed', (context) => {
  const [grid, other] = [Grid.parse('...'), new ThomsonSearch(4)];
  let calls = 0;
  context.after(() => delete performance.now);
  for (let i = 0; i < 3; i++) {
    const search = new ThomsonSearch(14, { starts: 40 });
    calls = 0;
    performance.now = () => {
      if (++calls > 1) throw new Error('The clock broke');
      return 0;
    };
    assert.throws(() => search.step({ milliseconds: 1 }), { code: 'internal', message: /clock broke/ });
    delete performance.now;
    assert.throws(
      () => search.step({ milliseconds: 1 }),
      (error) => error instanceof MotionlabError && error.code === 'lost',
    );
    search.free();
    assert.throws(() => search.step({ milliseconds: 1 }), { code: 'freed' });
  }
  assert.equal(other.step({ milliseconds: 60_000 }).energy.toFixed(6), '3.674235');
  assert.equal(grid.findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost, 2);
});

test('an object that was only being read is unharmed, however often a call is cut short', () => {
  const world = SphereWorld.collisions({ count: 2 });
  const before = world.positions();
  const broken = Object.assign(new Float64Array(6), { set: () => assert.fail('The array broke') });
  // Enough times to use up the wasm stack, if it were not put back.
  for (let i = 0; i < 2000; i++)
    assert.throws(() => world.positions(broken), { code: 'internal', message: /array broke/ });
  assert.deepEqual(world.positions(), before);
  assert.equal(world.step(0.1), 0.1);
  world.free();
});
