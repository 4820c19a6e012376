// What docs/limits.md promises. The calls run in a process of their own, under caps on memory and time.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Grid, SphereWorld } from '../../dist/package/esm/index.js';

const PACKAGE = new URL('../../dist/package/esm/index.js', import.meta.url);

/** `calls` is sent as text. For each function that it returns: the error's code, and how far the memory grew. */
function underCaps(megabytes, calls) {
  const script = `import * as api from '${PACKAGE}';
    await api.init();
    console.log(JSON.stringify((${calls})(api).map((call) => {
      const before = api.memorySize();
      try {
        call();
        return { call: String(call), code: 'none' };
      } catch (error) {
        return { call: String(call), code: error.code ?? String(error), growth: api.memorySize() - before };
      }
    })));`;
  const caps = [`--wasm-max-mem-pages=${16 * megabytes}`, '--max-old-space-size=64'];
  return JSON.parse(
    execFileSync(process.execPath, [...caps, '--input-type=module', '-e', script], { timeout: 120_000 }),
  );
}

test('the limits that the TypeScript checks are those of the cores', () => {
  const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
  const mirrors = [...read('www/api/limits.ts').matchAll(/const (\w+) = \{(.*?)\}/gs)];
  assert.equal(mirrors.length, 7);
  for (const [, crate, fields] of mirrors) {
    const files = readdirSync(new URL(`../../crates/${crate}/src`, import.meta.url), { recursive: true });
    const source = files.filter((path) => path.endsWith('.rs')).map((path) => read(`crates/${crate}/src/${path}`));
    const value = (text) => (/^[A-Z]/.test(text) ? constant(text) : Number(text.replaceAll('_', '')));
    const constant = (name) => {
      const [, product] = new RegExp(`^pub const ${name}: \\w+ = (.*);`, 'm').exec(source.join('\n'));
      return product.split(' * ').reduce((all, factor) => all * value(factor), 1);
    };
    for (const [, name, text] of fields.matchAll(/(\w+): (\w+)/g)) assert.equal(value(text), constant(name), name);
  }
});

test('past a limit, a call is refused before it allocates', () => {
  const outcomes = underCaps(16, (api) => {
    const [point, many] = [{ x: 0, y: 0, z: 0 }, (length) => new Array(length)];
    const ends = { start: point, target: { x: 1, y: 1, z: 1 } };
    const grid = new api.Grid(8, 8);
    const [field, crowd] = [new api.FlowField(grid, { goals: [point] }), new api.Crowd(grid)];
    const [maze, scene] = [new api.Maze(2049, 2048), api.randomShipScene(1)];
    const container = { cube: 1 };
    return [
      () => new api.Grid(4097, 4096),
      () => new api.Grid(16_385, 1),
      () => new api.Grid(1e15, 1e15),
      () => api.Grid.generate(4097, 4096),
      () => api.Grid.parse('type octile\nheight 9000\nwidth 9000\nmap\n'),
      () => api.Grid.parse(new Uint8Array(151e6)),
      () => field.setGoals(many(2 ** 31)),
      () => crowd.spawn(field, 2_000_001),
      () => crowd.spawn(field, { length: 2 ** 40 }),
      () => new api.Maze(4097, 4096),
      () => api.Maze.generate(4097, 4096),
      () => api.Maze.fromJson('{"dimensions":{"x":1e9,"y":1e9},"blocks":[]}'),
      () => maze.getFullContext(),
      () => maze.renderToJson(5),
      () => new api.Bot(point, point).runRound({ width: 4097, height: 4096, surroundings: [], blocks: [] }),
      () => new api.ElasticBand({ ...ends, obstacles: many(10_001) }),
      () => new api.ElasticBand({ ...ends, obstacles: [{ polygon: many(1e6) }] }),
      () => new api.ElasticBand({ ...ends, numParticles: 10_001 }),
      () => new api.ElasticBand3d({ ...ends, obstacles: [{ vertices: [], triangles: { length: 600_003 } }] }),
      () => new api.ElasticPathfinder({ numParticles: 10_001 }),
      () => new api.ElasticPathfinder().init(point, point, many(10_001)),
      () => api.planShip({ ...scene, width: 1001 }),
      () => api.planShip({ ...scene, obstacles: many(1001) }),
      () => api.SphereWorld.collisions({ count: 200_001 }),
      () => api.SphereWorld.repulsion({ count: 2001, layout: 'best' }),
      () => new api.SphereWorld({ container, positions: [], radii: { length: 200_001 } }),
      () => new api.SphereWorld({ container, positions: [], radii: [], coupling: many(65) }),
      () => api.solveThomson(2001),
      () => api.solveThomson(500, { starts: 1e6 }),
      () => api.hullEdges({ length: 6003 }),
    ];
  });
  for (const { call, ...outcome } of outcomes) assert.deepEqual(outcome, { code: 'limit', growth: 0 }, call);
});

test('what is within the limits, but too large for the memory that is left, is refused too', () => {
  const outcomes = underCaps(16, (api) => {
    const [grid, point] = [new api.Grid(2048, 2048), { x: 0, y: 0 }];
    const small = new api.Grid(8, 8);
    return [
      () => new api.Grid(4096, 4096),
      () => new api.Maze(4096, 4096),
      () => api.Maze.generate(4096, 4096),
      () => new api.FlowField(grid, { goals: [point] }),
      () => new api.Crowd(small).spawn(new api.FlowField(small, { goals: [point] }), 2_000_000),
      () => new api.Bot(point, point).runRound({ width: 4096, height: 4096, surroundings: [], blocks: [] }),
      () => api.SphereWorld.collisions({ count: 200_000 }),
    ];
  });
  for (const { call, code } of outcomes) assert.equal(code, 'limit', call);
});

test('a huge time, count or speed does a bounded amount of work', () => {
  const outcomes = underCaps(64, (api) => {
    const grid = new api.Grid(16, 16);
    const crowd = new api.Crowd(grid, { speed: 10_000, onArrive: 'respawn' });
    crowd.spawn(new api.FlowField(grid, { goals: [{ x: 0, y: 0 }] }), 100);
    const fast = api.SphereWorld.collisions();
    fast.change(0, { velocity: { x: 1e15, y: 1, z: 0 } });
    const band = new api.ElasticBand({ start: { x: 0, y: 0 }, target: { x: 9, y: 0 } });
    return [
      () => crowd.step(1e300),
      () => fast.step(1),
      () => api.SphereWorld.attraction().step(1e9),
      () => band.step(1e15),
    ];
  });
  for (const { call, code } of outcomes) assert.equal(code, 'none', call);
});

test('a world holds 200,000 spheres, and all-pairs forces name the tree', () => {
  const world = SphereWorld.collisions({ count: 200_000 });
  const energy = world.kineticEnergy;
  assert.equal(world.step(1 / 60), 1 / 60);
  assert.ok(Math.abs(world.kineticEnergy / energy - 1) < 1e-9 && world.collisionCount > 0);
  assert.throws(() => world.configure({ coupling: [[1]] }), { code: 'limit', message: /'tree'/ });
  assert.throws(() => world.add({ position: { x: 0, y: 0, z: 0 }, radius: 1e-3 }), { code: 'limit' });
});

test('a grid of 4096 × 4096 is written and read back', () => {
  const grid = Grid.generate(4096, 4096);
  assert.ok(Buffer.from(Grid.parse(grid.toText('maze')).costs()).equals(grid.costs()));
});
