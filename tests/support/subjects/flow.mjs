import { api, cell, cells, editGrid, floats, gridIn, movement, none, out, pair, SIDE, seed } from './common.mjs';

const walker = (r) => r.some({ speed: r.real(0, 6), radius: r.real(0.1, 0.5) });
const team = (r) => r.some({ team: r.whole(0, 2) });
const vector = (r) => ({ x: r.real(-9, 9), y: r.real(-9, 9) });
const manners = (r) =>
  r.some({
    separation: r.flag(),
    onArrive: r.pick('leave', 'gather', 'respawn'),
    solid: r.flag(),
    timeGap: r.real(0, 2),
  });
const ids = (r) => r.list(0, 4, () => r.whole(0, 30));
const fieldIn = (shared, r) => {
  shared.fields ??= [0, SIDE - 1].map((x) => new api.FlowField(shared.grid, { goals: [{ x, y: 5 }] }));
  return r.pick(...shared.fields);
};

export const CLASSES = {
  FlowField: {
    make: {
      new: (r, shared) => [
        gridIn(shared, r),
        {
          ...movement(r),
          ...r.some({ goals: cells(r), smooth: true, nearest: true, gradual: true, congestion: true }),
        },
      ],
    },
    meanwhile: editGrid,
    reads: ['integration', 'directions'],
    calls: {
      setGoals: (r) => [cells(r)],
      update: none,
      costAt: pair,
      integration: floats,
      nextClosestTile: pair,
      directionAt: pair,
      directions: out(Float32Array),
    },
  },

  Crowd: {
    make: { new: (r, shared) => [gridIn(shared, r), { ...walker(r), ...manners(r), seed: seed(r) }] },
    meanwhile: editGrid,
    reads: ['ids', 'positions', 'velocities', 'radii', 'groups', 'teams'],
    calls: {
      configure: (r) => [manners(r)],
      spawn: (r, shared) => [
        r.pick(fieldIn(shared, r), null),
        r.pick(r.whole(0, 9), [...pair(r), ...pair(r)]),
        { ...walker(r), ...team(r) },
      ],
      remove: (r) => [ids(r)],
      change: (r, shared) => [
        ids(r),
        {
          ...walker(r),
          ...team(r),
          ...r.some({ position: cell(r), hold: r.flag(), impulse: vector(r) }),
          ...r.pick({}, { field: fieldIn(shared, r) }, { field: null }, { velocity: vector(r) }),
        },
      ],
      moveTo: (r) => r.pick([ids(r), cell(r)], [[r.whole(0, 9)], pair(r)]),
      nearest: (r) => [cell(r), { ...team(r), ...r.some({ count: r.whole(0, 4), within: r.real(0, 9) }) }],
      teams: out(Uint8Array),
      step: (r) => [r.real(0, 0.5)],
      takeArrivals: none,
      fields: none,
      within: (r) => [cell(r), r.real(0, 6), team(r)],
      get: (r) => [r.whole(0, 30)],
      groupOf: (r, shared) => [fieldIn(shared, r)],
      positions: out(Float32Array),
      velocities: out(Float32Array),
      radii: out(Float32Array),
      ids: out(Uint32Array),
      groups: out(Uint16Array),
    },
  },
};

export const FUNCTIONS = {};
