import { cell, out, SIDE, seed } from './common.mjs';

const ship = (r) => ({ ...cell(r), vx: r.whole(-1, 1), vy: r.whole(-1, 1), heading: r.whole(0, 7), spin: 0 });
const arena = (r) => ({
  width: SIDE,
  height: SIDE,
  start: ship(r),
  goal: { ...cell(r), radius: 2 },
  obstacles: r.list(0, 2, () => ({
    ...cell(r),
    radius: r.real(0, 2),
    ...r.some({ vx: r.real(-1, 1), vy: r.real(-1, 1) }),
  })),
});
const model = (r) => r.some({ headings: r.pick(8, 8, 8, 16), angularMomentum: r.whole(0, 3) === 0 });
const search = (r) => [
  arena(r),
  {
    ...model(r),
    ...r.some({ algorithm: r.pick('astar', 'bfs'), weight: r.real(1, 2) }),
    maxExpanded: 500,
    maxMemory: 2 ** 22,
  },
];

export const CLASSES = {
  ShipPlanner: {
    make: { new: search },
    calls: { step: (r) => [{ expansions: r.whole(0, 300) }], footprint: out(Uint32Array) },
    reads: ['footprint', 'bestSoFar'],
  },

  ShipRules: {
    make: { new: (r) => [arena(r), model(r)] },
    calls: {
      step: (r) => [ship(r), { burn: r.flag(), turn: r.whole(-1, 1) }, r.whole(0, 9)],
      hasArrived: (r) => [ship(r)],
      shadowSteps: () => [],
    },
  },
};

export const FUNCTIONS = {
  planShip: search,
  randomShipScene: (r) => [seed(r), { ...model(r), ...r.some({ drifting: r.flag() }) }],
  shipThrusts: (r) => [r.pick(8, 16, 32)],
};
