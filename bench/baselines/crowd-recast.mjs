// A crowd in recast-navigation (DetourCrowd), with its default steering, on a mesh made from a map of costs.

import { floorOf } from './navmesh.mjs';

export async function recastCrowd(recast, generators, { side, costs, goal, starts, radius, speed, dt }) {
  await recast.init();
  const { corners, triangles } = floorOf({ width: side, height: side, costs });
  const { navMesh, error } = generators.generateSoloNavMesh(corners, triangles, { cs: 0.5, walkableRadius: 0 });
  if (!navMesh) throw new Error(error);

  const crowd = new recast.Crowd(navMesh, { maxAgents: starts.length / 2, maxAgentRadius: radius });
  const settings = { radius, maxSpeed: speed, collisionQueryRange: 5 * radius, separationWeight: 1 };
  const agents = Array.from({ length: starts.length / 2 }, (_, i) => {
    const agent = crowd.addAgent({ x: starts[2 * i], y: 0, z: starts[2 * i + 1] }, settings);
    agent.requestMoveTarget({ x: goal.x + 0.5, y: 0, z: goal.y + 0.5 });
    return agent;
  });
  return {
    step: () => crowd.update(dt),
    read: () => ['x', 'z'].map((axis) => Float32Array.from(agents, (agent) => agent.position()[axis])),
    free() {
      crowd.destroy();
      navMesh.destroy();
    },
  };
}
