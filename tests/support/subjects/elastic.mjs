import { api, ball, floats, none, spot } from './common.mjs';

const springs = (r) =>
  r.some({
    numParticles: r.whole(3, 40),
    stiffness: r.real(0.05, 0.4),
    damping: r.real(0.5, 0.95),
    repulsionRadius: r.real(0.5, 4),
    repulsionStrength: r.pick(0, 4000),
  });

function band(obstacle, rotation) {
  const bounds = () => ({ min: { x: -12, y: -12, z: -12 }, max: { x: 12, y: 12, z: 12 } });
  const settings = (r) => ({ ...springs(r), ...r.some({ clearance: r.real(0, 0.5), bounds: bounds() }) });
  const scene = (r) => ({ start: spot(r), target: spot(r), obstacles: r.list(0, 5, () => obstacle(r)) });
  return {
    make: { new: (r) => [{ ...scene(r), ...settings(r) }] },
    reads: ['path', 'forces'],
    calls: {
      configure: (r) => [settings(r)],
      update: (r) => [r.some(scene(r))],
      addObstacle: (r) => [obstacle(r)],
      moveObstacle: (r) => [r.whole(0, 3), { translation: spot(r, 2), ...r.some({ rotation: rotation(r) }) }],
      removeObstacle: (r) => [r.whole(0, 5)],
      reset: none,
      step: (r) => [r.whole(0, 4)],
      settle: (r) => [r.whole(0, 30)],
      positions: floats,
      pointAt: (r) => [r.real(0, 1)],
      tangentAt: (r) => [r.real(0, 1)],
      cuts: (r) => [r.list(0, 4, () => spot(r)), r.real(0, 1)],
      obstaclesNear: (r) => [spot(r), r.real(0, 9)],
      raycast: (r) => [spot(r), spot(r)],
    },
  };
}

const pace = (r) => ({
  speed: r.real(0, 0.5),
  ...r.some({ topSpeed: r.real(0.5, 1), turnRate: r.real(0, 1), up: spot(r) }),
});

export const CLASSES = {
  Traveller: {
    make: {
      new(r, shared) {
        const Band = r.pick(api.ElasticBand, api.ElasticBand3d);
        shared.band = new Band({ start: spot(r), target: spot(r), obstacles: r.list(3, 3, () => ball(r)) });
        return [shared.band, pace(r)];
      },
    },
    meanwhile: (r, { band }) => band.moveObstacle(r.whole(0, 2), { translation: spot(r, 1) }),
    calls: { configure: (r) => [r.some(pace(r))], step: none },
  },

  ElasticPathfinder: {
    make: { new: (r) => [{ ...springs(r), forceFrom: r.pick('center', 'surface') }] },
    reads: ['getPath'],
    calls: {
      init: (r) => [spot(r), spot(r), r.list(0, 3, () => ball(r))],
      step: none,
      numParticles: (r) => [r.whole(2, 40)],
      stiffness: (r) => [r.real(0, 1)],
      damping: (r) => [r.real(0, 1)],
      repulsionRadius: (r) => [r.real(0, 9)],
      repulsionStrength: (r) => [r.real(0, 99)],
      forceFrom: (r) => [r.pick('center', 'surface')],
    },
  },

  ElasticBand: band(
    (r) =>
      r.pick(
        ball(r),
        { polygon: r.list(3, 5, () => spot(r, 5)) },
        { wall: r.list(2, 4, () => spot(r)), thickness: r.pick(0, 0.3) },
      ),
    (r) => r.real(-3, 3),
  ),

  ElasticBand3d: band(
    (r) =>
      r.pick(
        ball(r),
        { min: spot(r, 1), max: { x: 3, y: 2, z: 4 } },
        { vertices: r.list(12, 12, () => r.real(-4, 4)), triangles: [0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0] },
      ),
    (r) => r.list(4, 4, () => r.real(-1, 1)),
  ),
};
CLASSES.ElasticBand3d.calls.traceSearch = (r) => [r.pick(16, 16, 32)];

export const FUNCTIONS = {
  meshFromObj(r) {
    const vertices = r.list(3, 6, () => `v ${Object.values(spot(r)).join(' ')}`);
    const faces = r.list(1, 3, () => `f ${r.list(3, 6, () => r.whole(-1, 4)).join(' ')}`);
    return [[...vertices, ...faces].join('\n')];
  },
};
