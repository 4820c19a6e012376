// The public API, but for the map readers in ./maps, which a page loads only when it needs them. It touches no DOM.

export * from './elastic/index.js';
export { type ErrorCode, MotionlabError } from './error.js';
export * from './flow/index.js';
export * from './grid/index.js';
export * from './maze/index.js';
export { memorySize } from './runtime/index.js';
export { init, type WasmSource } from './runtime/init.js';
export * from './spacepath/index.js';
export * from './spheres/index.js';
export * from './thomson/index.js';
export type { Circle, Floats, Point, Point3, Snapshots } from './types.js';
