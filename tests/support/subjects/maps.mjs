import { pgm, tiledJson, tmx } from '../map-files.mjs';

function tiled(r) {
  const layers = [{ name: 'A', tiles: r.list(16, 16, () => r.whole(0, 2)) }];
  return r.pick(tmx, tiledJson)({ width: 4, height: 4, layers, format: r.pick('csv', 'zlib') });
}

export const CLASSES = {};

export const FUNCTIONS = {
  describeTiled: (r) => [tiled(r)],
  gridFromTiled: (r) => [tiled(r), r.some({ layer: 'A', property: 'solid' })],
  gridFromOccupancy: (r) => [
    new Uint8Array(
      pgm(
        2,
        2,
        r.list(4, 4, () => r.whole(0, 255)),
        'binary',
      ),
    ),
    r.some({ yaml: 'negate: 1', unknown: 'open' }),
  ],
};
