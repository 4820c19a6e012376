export { ElasticBand, ElasticBand3d } from './band.js';
export { type ChainOptions, ElasticPathfinder } from './pathfinder.js';
export type {
  BandChange,
  BandCut,
  BandForces,
  BandOptions,
  BandSettings,
  BandStatus,
  MeshGeometry,
  Obstacle,
  Obstacle3,
  Obstacle3Input,
  ObstaclePose,
  QuaternionPose,
  VertexAttribute,
} from './types.js';
