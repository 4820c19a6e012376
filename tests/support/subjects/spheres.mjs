import { floats, none, out, seed, spot } from './common.mjs';

const laws = (r) =>
  r.some({
    restitution: r.pick(0, 0.5, 1),
    wallRestitution: r.pick(0, 0.5, 1),
    drag: r.real(0, 2),
    friction: r.pick(0, 0.5),
    gravity: spot(r),
    coupling: [
      [1, -2],
      [-2, 0.5],
    ],
    forces: r.pick('exact', 'fast', 'tree'),
    stepper: r.pick('careful', 'careful', 'naive'),
    recordContacts: r.flag(),
  });
const preset = (r) => [{ count: r.whole(2, 8), seed: seed(r) }];
const charges = (r) => [r.whole(1, 12), { seed: seed(r), starts: r.whole(1, 4) }];

export const CLASSES = {
  SphereWorld: {
    make: {
      new: (r) => {
        const each = (count, make) => r.list(4 * count, 4 * count, make);
        const container = r.pick({ cube: 5 }, { sphere: 7 }, { box: { x: 4, y: 5, z: 6 } });
        const [positions, velocities] = [3, 9].map((size) => each(3, () => r.real(-size, size)));
        const extras = {
          velocities,
          masses: each(1, () => r.pick(1, 5, Infinity)),
          kinds: each(1, () => r.whole(0, 1)),
        };
        return [{ container, positions, radii: each(1, () => r.real(0.2, 1)), ...r.some(extras), ...laws(r) }];
      },
      collisions: preset,
      attraction: preset,
      orbits: preset,
      repulsion: (r) => [{ ...preset(r)[0], layout: r.pick('random', 'fibonacci', 'platonic') }],
    },
    reads: ['ids', 'positions', 'velocities', 'spins', 'orientations', 'radii', 'masses'],
    calls: {
      step: (r) => [r.real(0, 0.2)],
      configure: (r) => [laws(r)],
      add: (r) => [
        { position: spot(r, 3), radius: 0.4, ...r.some({ velocity: spot(r), mass: 2, kind: r.whole(0, 1) }) },
      ],
      remove: (r) => [r.whole(0, 8)],
      change: (r) => [
        r.whole(0, 5),
        r.some({ position: spot(r, 3), velocity: spot(r), impulse: spot(r, 1), spin: spot(r) }),
      ],
      addScenery: (r) => [
        r.pick(
          { min: spot(r, 2), max: { x: 3, y: 3, z: 3 } },
          { from: spot(r, 3), to: spot(r, 3), radius: r.real(0, 1) },
          { vertices: r.list(9, 9, () => r.real(-4, 4)), ...r.some({ triangles: [0, 2, 1] }) },
        ),
        ...(r.flag() ? [{ translation: spot(r, 1), rotation: [r.real(-1, 1), 0, 0, 1] }] : []),
      ],
      moveScenery: (r) => [
        r.whole(0, 1),
        { translation: spot(r, 1), ...r.some({ rotation: [0, 0, r.real(-1, 1), 1] }) },
      ],
      removeScenery: (r) => [r.whole(0, 3)],
      raycast: (r) => [spot(r), spot(r)],
      get: (r) => [r.whole(0, 8)],
      forceSources: (r) => [r.whole(0, 8)],
      takeContacts: none,
      positions: floats,
      velocities: floats,
      spins: floats,
      orientations: floats,
      radii: floats,
      masses: floats,
      ids: out(Uint32Array),
    },
  },

  // Enough time to finish, so that the clock decides nothing.
  ThomsonSearch: { make: { new: charges }, calls: { step: () => [{ milliseconds: 60_000 }] }, isTimed: true },
};

export const FUNCTIONS = {
  solveThomson: charges,
  hullEdges: (r) => [r.list(0, 8, () => Object.values(spot(r))).flat()],
};
