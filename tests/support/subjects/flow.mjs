import { api, cell, cells, editGrid, floats, gridIn, movement, none, out, pair, SIDE, seed } from './common.mjs';

const walker = (r) => r.some({ speed: r.real(0, 6), radius: r.real(0.1, 0.5) });
const manners = (r) => r.some({ separation: r.flag(), onArrive: r.pick('leave', 'gather', 'respawn') });
const ids = (r) => r.list(0, 4, () => r.whole(0, 30));
const fieldIn = (shared, r) => {
  shared.fields ??= [0, SIDE - 1].map((x) => new api.FlowField(shared.grid, { goals: [{ x, y: 5 }] }));
  return r.pick(...shared.fields);
};

export const CLASSES = {
  FlowField: {
    make: { new: (r, shared) => [gridIn(shared, r), { ...movement(r), ...r.some({ goals: cells(r), smooth: true }) }] },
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
    reads: ['ids', 'positions', 'velocities', 'radii', 'groups'],
    calls: {
      configure: (r) => [manners(r)],
      spawn: (r, shared) => [fieldIn(shared, r), r.pick(r.whole(0, 9), [...pair(r), ...pair(r)]), walker(r)],
      remove: (r) => [ids(r)],
      change: (r, shared) => [ids(r), r.some({ field: fieldIn(shared, r), speed: r.real(0, 5), position: cell(r) })],
      step: (r) => [r.real(0, 0.5)],
      takeArrivals: none,
      within: (r) => [cell(r), r.real(0, 6)],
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
