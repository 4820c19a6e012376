// All that a figure's definition needs.

export { type Box, choice, counted, formatNumber, handle, slider } from './controls.js';
export { figure, type Own } from './figure.js';
export type { Pen, Stroke, Tone } from './pen.js';
export * from './plane.js';
export { plot } from './plot.js';
