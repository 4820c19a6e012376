import { cell, cells, cost, costs, map, movement, out, pair, SIDE, seed } from './common.mjs';

const place = (r) => ({ x: r.pick(r.whole(0, SIDE), r.real(0, SIDE)), y: r.pick(r.whole(0, SIDE), r.real(0, SIDE)) });
const body = (r) => r.some({ radius: r.pick(0, 0.5, r.real(0, 2)) });

export const CLASSES = {
  Grid: {
    make: {
      new: (r) => [SIDE, SIDE, costs(r)],
      parse: (r) => [map(r).toText(r.pick('table', 'maze', 'movingai'))],
      generate: (r) => [
        SIDE,
        SIDE,
        r.pick(
          { kind: 'scatter', size: 2, density: 0.2, seed: seed(r) },
          { kind: 'rooms', size: 3, door: 1 },
          { kind: 'caves', size: 3 },
          { kind: 'maze', corridor: 1, loops: 0.2 },
          { kind: 'rough', size: 4, maxCost: 5 },
        ),
      ],
    },
    reads: ['costs'],
    calls: {
      get: pair,
      set: (r) => [...pair(r), cost(r)],
      fill: (r) => [cell(r), cell(r), cost(r)],
      costs: out(Uint8Array),
      setCosts: (r) => [costs(r)],
      toText: (r) => [r.pick('table', 'maze', 'movingai')],
      lineOfSight: (r) => [cell(r), cell(r)],
      wouldBlock: (r) => [cells(r), cells(r), cells(r)],
      findPath: (r) => [cell(r), cell(r), { ...movement(r), nearest: r.flag() }],
      findAnyAnglePath: (r) => [place(r), place(r), { ...body(r), nearest: r.flag() }],
      isClear: (r) => [place(r), place(r), body(r)],
      nearestFit: (r) => [place(r), body(r)],
      reachable: (r) => [cell(r), r.real(0, 30), movement(r)],
      regions: (r) => [r.some({ unitSize: r.whole(1, 3) })],
      nearestOpen: (r) => [place(r), r.some({ region: r.whole(1, 2), except: cells(r), gap: r.real(0, 3) })],
      traceSearch: (r) => [place(r), place(r), { ...body(r), method: 'any-angle', record: r.flag() }],
    },
  },
};

export const FUNCTIONS = {};
