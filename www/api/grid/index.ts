export type { MapOptions } from './generate.js';
export { Grid, type GridFormat, type GridPath, type PathOptions, type PathStatus } from './grid.js';
export type { Scenario } from './scenarios.js';
