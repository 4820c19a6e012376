export type {
  AnyAngleOptions,
  AnyAnglePath,
  GridPath,
  NearestOpenOptions,
  PathOptions,
  PathStatus,
  RangeOptions,
  Regions,
  SearchMethod,
  SearchTrace,
  TraceOptions,
} from './answers.js';
export type { MapOptions } from './generate.js';
export { Grid, type GridFormat } from './grid.js';
export type { Scenario } from './scenarios.js';
export type { Pixels } from './sources.js';
export type { TableOptions } from './table-options.js';
