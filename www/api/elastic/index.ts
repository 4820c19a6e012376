export { ElasticBand, ElasticBand3d } from './band.js';
export { type ChainOptions, ElasticPathfinder } from './pathfinder.js';
export type {
  BandChange,
  BandCut,
  BandForces,
  BandOptions,
  BandSettings,
  BandStatus,
  Obstacle,
  Obstacle3,
  ObstaclePose,
} from './types.js';
