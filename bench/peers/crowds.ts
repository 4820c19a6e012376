// Agents that keep apart on their way to the middle of a map, 0.38 to a cell. All begin at the same places.

import { recastCrowd } from '../baselines/crowd-recast.mjs';
import { Grid as Baseline } from '../baselines/grid.mjs';
import { rng } from '../baselines/sphere-scene.mjs';
import { axes, crowdedShare, DT, RADIUS, SPEED } from '../crowds.js';
import { figure, importPeer } from '../harness.js';
import type { Contest } from './contest.js';

function verdict([xs, ys]: Float32Array[]): string {
  return `${figure(100 * crowdedShare(xs, ys))}% within 1.5 radii of another`;
}

export const crowds: Contest = {
  title: 'A step of a crowd',
  sizes: { '10,000 agents': 10_000, '100,000 agents': 100_000 },
  rounds: [11, 5],
  calls: 10,
  prepare({ Crowd, FlowField, Grid }, count) {
    const side = Math.round(512 * Math.sqrt(count / 100_000));
    const grid = Grid.generate(side, side, { kind: 'scatter', size: 12, density: 0.1 });
    const goal = { x: side >> 1, y: side >> 1 };
    while (grid.get(goal.x, goal.y) === 255) goal.x++;
    const costs = grid.costs();
    const baseline = (): Baseline => {
      const map = new Baseline({ w: side, h: side, cost: costs });
      map.field(goal.x, goal.y);
      return map;
    };
    // The baseline's map has a border of one cell.
    const placed = (): ReturnType<Baseline['spawn']> => baseline().spawn(count, rng(1));
    const { x, y } = placed();
    const starts = Float32Array.from({ length: 2 * count }, (_, i) => (i % 2 ? y : x)[i >> 1] - 1);
    return {
      motionlab() {
        const crowd = new Crowd(grid, { onArrive: 'respawn' });
        crowd.spawn(new FlowField(grid, { goals: [goal] }), starts);
        const positions = crowd.positions();
        const work = (): unknown => [crowd.step(DT), crowd.positions(positions)];
        return { work, verdict: () => verdict(axes(positions)), free: () => crowd.free() };
      },
      'Plain JavaScript'() {
        const [map, agents] = [baseline(), placed()];
        const work = (): unknown => [map.separate(agents), map.steer(agents, SPEED * DT)];
        return { work, verdict: () => verdict([agents.x, agents.y]) };
      },
      async 'recast-navigation'() {
        const [core, generators] = await Promise.all(
          ['', '/generators'].map((path) => importPeer(`recast-navigation${path}`)),
        );
        const scene = { side, costs, goal, starts, radius: RADIUS, speed: SPEED, dt: DT };
        const { step, read, free } = await recastCrowd(core, generators, scene);
        return { work: step, verdict: () => verdict(read()), free };
      },
    };
  },
};
