export type { Band } from './band.js';
export { ElasticBand, ElasticBand3d } from './dimensions.js';
export { meshFromObj, type TriangleMesh } from './obj.js';
export { type ChainOptions, ElasticPathfinder } from './pathfinder.js';
export { Traveller, type TravellerOptions, type TravellerStatus } from './traveller.js';
export type {
  BandChange,
  BandCut,
  BandForces,
  BandOptions,
  BandSettings,
  BandStatus,
  BandTrace,
  MeshGeometry,
  Obstacle,
  Obstacle3,
  Obstacle3Input,
  ObstacleHit,
  ObstaclePose,
  QuaternionPose,
  VertexAttribute,
} from './types.js';
