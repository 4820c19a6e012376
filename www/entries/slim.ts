export * from '../api/index.js';
export * from '../api/maps/index.js';
