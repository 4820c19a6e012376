// A short run of every engine, whose last bits are known. A Rust test of each crate, named `..._same_bits_...`,
// holds the same numbers for the native build.

export const PINNED = {
  chain: -84.4781798150696,
  bands: [10.36932958774781, 10.704632144973864],

  ship: 3_290_251_143,

  crowd: 1_032_786_263,

  maze: 2_075_868_380,

  spheres: [0.6684895617114244, 4.600597081931513, -2.4649718948655384],
  thomson: ['4098f7c46f22bc2c', '40d4480365c2ac0b'],
};

/** It is sent to browsers as text, so it uses nothing from outside itself. */
export function runPinned(api) {
  const fold = (words) => words.reduce((hash, word) => (Math.imul(hash, 31) + word) >>> 0, 0);
  const origin = { x: 0, y: 0, z: 0 };
  const runs = {
    chain() {
      const chain = new api.ElasticPathfinder();
      chain.init(origin, { x: 600, y: 0 }, [{ x: 280, y: 20, radius: 40 }]);
      for (let i = 0; i < 500; i++) chain.step();
      return chain.getPath()[14].y;
    },

    bands() {
      const ends = { start: origin, target: { x: 10, y: 0, z: 0 } };
      const circles = [
        { x: 3, y: 0.25, radius: 1 },
        { x: 6, y: -0.5, radius: 1.5 },
      ];
      const box = { min: { x: 4, y: -1, z: -2 }, max: { x: 5, y: 2, z: 1.5 } };
      const flat = new api.ElasticBand({ ...ends, obstacles: circles });
      const rail = new api.ElasticBand3d({ ...ends, obstacles: [box] });
      for (let frame = 0; frame < 200; frame++) {
        flat.moveObstacle(0, { translation: { x: 0, y: frame / -64 } });
        rail.moveObstacle(0, { translation: { x: 0, y: frame / -512, z: 0 } });
        flat.step();
        rail.step();
      }
      return [flat.length, rail.length];
    },

    ship() {
      const { actions, expanded } = api.planShip(api.randomShipScene(3));
      return fold([expanded, ...actions.map(({ burn, turn }) => 3 * burn + turn + 1)]);
    },

    crowd() {
      const grid = api.Grid.generate(48, 48, { kind: 'rough', size: 8 });
      const crowd = new api.Crowd(grid, { onArrive: 'respawn', seed: 0 });
      for (const x of [2, 45]) crowd.spawn(new api.FlowField(grid, { goals: [{ x, y: 24 }], smooth: x === 2 }), 1000);
      crowd.step(10);
      return fold(new Uint32Array(crowd.positions().buffer));
    },

    maze() {
      let hash = 0x811c9dc5;
      for (const strategy of ['replan', 'heuristic']) {
        const maze = api.Maze.generate(41, 31, { loops: 0.02, seed: 7 });
        const bot = new api.Bot(origin, { x: 40, y: 30 }, { strategy });
        for (let round = 1; bot.status === 'exploring'; round++) {
          if (round % 50 === 0) maze.removeBlock(round % 41, round % 31);
          const { x, y } = bot.runRound(maze.getSurroundings(bot.position, 4.5));
          const words = new Uint32Array(Float64Array.of(y * 41 + x, bot.distance, bot.dynamicScores()[0]).buffer);
          for (let i = 0; i < 6; i += 2) hash = Math.imul(hash ^ words[i] ^ words[i + 1], 0x01000193) >>> 0;
        }
      }
      return hash;
    },

    spheres: () =>
      Object.entries({ collisions: 'exact', attraction: 'tree', repulsion: 'fast' }).map(([preset, forces]) => {
        const world = api.SphereWorld[preset]({ count: 200 });
        world.configure({ forces });
        for (let i = 0; i < 300; i++) world.step(1 / 60);
        return world.get(7).position.x;
      }),

    thomson: () =>
      [61, 212].map((n, i) => {
        const { energy } = api.solveThomson(n, { seed: i + 1, starts: 30 });
        return new BigUint64Array(Float64Array.of(energy).buffer)[0].toString(16);
      }),
  };
  return Object.fromEntries(Object.entries(runs).map(([name, run]) => [name, run()]));
}
