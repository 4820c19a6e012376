// Small random arguments that several engines take.

import * as everything from '../../../dist/package/esm/index.js';

export const api = { ...everything };
export const SIDE = 12;
export const none = () => [];
export const seed = (r) => r.whole(0, 99);
export const cell = (r) => ({ x: r.whole(0, SIDE - 1), y: r.whole(0, SIDE - 1) });
export const pair = (r) => Object.values(cell(r));
export const cells = (r) => r.list(1, 3, () => cell(r));
export const cost = (r) => r.pick(0, 1, 1, 1, 7, 255);
export const costs = (r) => r.list(SIDE ** 2, SIDE ** 2, () => cost(r));
export const spot = (r, size = 10) => ({ x: r.real(-size, size), y: r.real(-size, size), z: r.real(-size, size) });
export const ball = (r) => ({ ...spot(r), radius: r.real(0.2, 3) });
export const out =
  (...types) =>
  (r) => [new (r.pick(...types))(r.pick(3, 2000, 2000))];
export const floats = out(Float64Array, Float32Array);
export const movement = (r) => r.some({ neighbors: r.pick(4, 8), unitSize: r.whole(1, 2) });
export const map = (r) => api.Grid.generate(SIDE, SIDE, { seed: seed(r), size: 1, density: 0.1 });
export const maze = (r) => api.Maze.generate(SIDE, SIDE, { kind: 'scatter', seed: seed(r) });

/** `shared` belongs to one object under test, and holds the grid and fields that it uses. */
export const gridIn = (shared, r) => Object.assign(shared, { grid: map(r) }).grid;
export const editGrid = (r, { grid }) => grid.set(...pair(r), cost(r));
