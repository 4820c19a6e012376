import { cell, cells, floats, maze, out, pair, SIDE, seed } from './common.mjs';

export const CLASSES = {
  Maze: {
    make: {
      new: () => [SIDE, SIDE],
      fromText: (r) => [maze(r).toText(), { origin: r.pick('top-left', 'bottom-left') }],
      fromJson: (r) => [maze(r).renderToJson(1)],
      generate: (r) => [
        SIDE,
        SIDE,
        { kind: r.pick('maze', 'rooms', 'caves', 'scatter'), size: 2, loops: 0.1, density: 0.2, seed: seed(r) },
      ],
    },
    reads: ['cells', 'getFullContext'],
    calls: {
      addBlock: pair,
      removeBlock: pair,
      isBlock: pair,
      cells: out(Uint8Array),
      getSurroundings: (r) => [cell(r), r.real(1, 9)],
      shortestDistance: (r) => [cell(r), cell(r)],
      farEnds: (r) => [{ x: r.real(-1, 1), y: r.real(-1, 1) }],
      renderToJson: (r) => [r.real(1, 3)],
      toText: (r) => [{ origin: r.pick('top-left', 'bottom-left') }],
    },
  },

  Bot: {
    make: { new: (r) => [cell(r), cell(r), { strategy: r.pick('replan', 'heuristic') }] },
    reads: ['route', 'knownCells', 'dynamicScores'],
    calls: {
      // The cells are news from nowhere, so blocks come and go, even under the bot.
      runRound: (r) => [{ width: SIDE, height: SIDE, surroundings: r.list(0, 150, () => cell(r)), blocks: cells(r) }],
      setDestination: (r) => [cell(r)],
      knownCells: out(Uint8Array),
      staticScores: floats,
      dynamicScores: floats,
      costsToGo: floats,
    },
  },
};

export const FUNCTIONS = {};
