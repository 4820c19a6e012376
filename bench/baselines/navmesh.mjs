// Paths in recast-navigation and navcat, on the meshes that they make from a map of costs.
// Both get voxels of half a cell, no agent radius, and the libraries' usual settings for the rest.

const VOXEL = 0.5;

/** Each run of open cells, as two triangles of floor. */
export function floorOf({ width, height, costs }) {
  const [corners, triangles] = [[], []];
  for (let y = 0; y < height; y++) {
    for (let x = 0, from = 0; x <= width; x++) {
      if (x < width && costs[y * width + x] !== 255) continue;
      if (x > from) {
        triangles.push(...[0, 1, 2, 0, 2, 3].map((corner) => corners.length / 3 + corner));
        corners.push(from, 0, y, from, 0, y + 1, x, 0, y + 1, x, 0, y);
      }
      from = x + 1;
    }
  }
  return { corners, triangles };
}

/** The library must have been started. */
export function recastPaths(recast, generators, map) {
  const { corners, triangles } = floorOf(map);
  const { navMesh, error } = generators.generateSoloNavMesh(corners, triangles, { cs: VOXEL, walkableRadius: 0 });
  if (!navMesh) throw new Error(error);
  // The default of 2,048 nodes cuts long searches short.
  const query = new recast.NavMeshQuery(navMesh, { maxNodes: 65_535 });
  const limits = { halfExtents: { x: 2, y: 2, z: 2 }, maxPathPolys: 4096, maxStraightPathPoints: 1024 };
  const lift = ({ x, y }) => ({ x, y: 0, z: y });
  return (start, goal) => query.computePath(lift(start), lift(goal), limits).path.map(({ x, z }) => ({ x, y: z }));
}

export function navcatPaths(navcat, blocks, map) {
  const { corners, triangles } = floorOf(map);
  const { navMesh } = blocks.generateSoloNavMesh(
    { positions: Float32Array.from(corners), indices: Uint32Array.from(triangles) },
    {
      cellSize: VOXEL,
      cellHeight: 0.25,
      walkableRadiusWorld: 0,
      walkableRadiusVoxels: 0,
      walkableClimbWorld: 0.5,
      walkableClimbVoxels: 2,
      walkableHeightWorld: 2,
      walkableHeightVoxels: 8,
      walkableSlopeAngleDegrees: 45,
      borderSize: 0,
      minRegionArea: 8,
      mergeRegionArea: 20,
      maxSimplificationError: 1.3,
      maxEdgeLength: 12,
      maxVerticesPerPoly: 5,
      detailSampleDistance: 6 * VOXEL,
      detailSampleMaxError: 0.25,
    },
  );
  return (start, goal) =>
    navcat
      .findPath(navMesh, [start.x, 0, start.y], [goal.x, 0, goal.y], [2, 2, 2], navcat.DEFAULT_QUERY_FILTER)
      .path.map(({ position: [x, , y] }) => ({ x, y }));
}
