import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ElasticBand3d } from '../../dist/package/esm/index.js';

const AXES = ['x', 'y', 'z'];
const at = (x, y, z) => ({ x, y, z });
const ends = { start: at(-5, 0, 0), target: at(5, 0, 0) };
const bounds = { min: at(-6, -3, -2), max: at(6, 3, 2) };

test("a traced route is clear, and turns only in expanded cubes, which don't overlap", () => {
  for (let i = 0; i < 12; i++) {
    const obstacles = [-2, 0, 2].map((x) => ({ ...at(x, Math.sin(i * x), 0.3 * Math.cos(i)), radius: 0.9 }));
    const [band, twin] = [0, 1].map(() => new ElasticBand3d({ ...ends, obstacles, bounds, clearance: 0.1 }));
    for (const each of [band, twin]) each.moveObstacle(1, { translation: at(0, 0.1, 0) });
    const { route, cubes } = band.traceSearch(i % 2 ? 16 : 32);
    assert.deepEqual(band.snapshot(), twin.snapshot());
    assert.deepEqual([route[0], route.at(-1), band.cuts(route, 0.1)], [ends.start, ends.target, []]);
    assert.ok(route.length > 2);
    for (const corner of route.slice(1, -1)) {
      const around = cubes.filter(({ min, max }) => AXES.every((a) => min[a] < corner[a] && corner[a] < max[a]));
      assert.deepEqual(
        around.map(({ isExpanded }) => isExpanded),
        [true],
      );
    }
  }
});

test('a trace has no route past a shut wall or from a blocked end, and takes only the four resolutions', () => {
  const band = new ElasticBand3d({ ...ends, bounds });
  assert.deepEqual(band.traceSearch(), { route: [ends.start, ends.target], cubes: [] });
  band.addObstacle({ min: at(0, -9, -9), max: at(1, 9, 9) });
  const { route, cubes } = band.traceSearch();
  const expanded = cubes.filter(({ isExpanded }) => isExpanded);
  assert.ok(route.length === 0 && expanded.length > 0 && expanded.every(({ min }) => min.x < 0));
  band.update({ start: at(0.5, 0, 0) });
  assert.deepEqual(band.traceSearch(), { route: [], cubes: [] });
  for (const bad of [0, 17, NaN, '16']) assert.throws(() => band.traceSearch(bad), /resolution must be/);
});
