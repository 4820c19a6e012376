// Readers of other programs' maps. Their libraries are large, so nothing else imports this folder.

export { gridFromOccupancy, type OccupancyOptions } from './occupancy.js';
export { describeTiled, gridFromTiled, type TiledOptions, type TiledSummary } from './tiled/index.js';
