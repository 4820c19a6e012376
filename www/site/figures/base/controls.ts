// What a reader can change in a figure. The build writes their HTML, and the page binds it.

import type { Point } from '../../../api/index.js';
import type { Tone } from './pen.js';

interface Common {
  label: string;
  /** The run reads it as it goes. A change to any other control starts the run again. */
  live?: boolean;
}

export interface Slider extends Common {
  kind: 'slider';
  initial: number;
  min: number;
  max: number;
  step: number;
  unit?: string;
  /** While the figure plays, the slider goes from end to end in this many seconds. That makes it live. */
  sweep?: number;
  /** Dragging sideways across the picture moves it too. */
  swipe?: boolean;
}

export interface Choice<Option extends string = string> extends Common {
  kind: 'choice';
  initial: Option;
  /** The label of each option. */
  options: Record<Option, string>;
}

/** A point that is dragged in the picture, or moved by the arrow keys. */
export interface Handle extends Common {
  kind: 'handle';
  initial: Point;
  tone: Tone;
  /** It stays a whole number of these steps from where it began. */
  snap?: number;
  /** The radius of what it moves, all of which a mouse can take hold of. */
  reach?: number;
  /** It keeps within this box, which by default is the figure's view. */
  within?: Box;
}

export type Box = readonly [left: number, top: number, width: number, height: number];
export type Control = Slider | Choice | Handle;
export type Controls = Record<string, Control>;
export type Value = Control['initial'];
export type Values<C extends Controls> = { [Name in keyof C]: C[Name]['initial'] };

export function slider(
  label: string,
  initial: number,
  [min, max, step = 1]: [min: number, max: number, step?: number],
  more: Pick<Slider, 'unit' | 'live' | 'sweep' | 'swipe'> = {},
): Slider {
  return { kind: 'slider', label, initial, min, max, step, live: more.sweep !== undefined, ...more };
}

/** The first option is the initial one. */
export function choice<Option extends string>(label: string, options: Record<Option, string>): Choice<Option> {
  return { kind: 'choice', label, options, initial: Object.keys(options)[0] as Option };
}

export function handle(
  label: string,
  [x, y]: [number, number],
  tone: Tone,
  more: Pick<Handle, 'snap' | 'reach' | 'within' | 'live'> = {},
): Handle {
  return { kind: 'handle', label, initial: { x, y }, tone, ...more };
}

/** The allowed value that is nearest to `value`. */
function onSteps(value: number, origin: number, step: number, min: number, max: number): number {
  const [fewest, most] = [Math.ceil((min - origin) / step - 1e-9), Math.floor((max - origin) / step + 1e-9)];
  const steps = Math.max(fewest, Math.min(most, Math.round((value - origin) / step)));
  return Number((origin + steps * step).toFixed(6));
}

export function nearestNumber({ min, max, step }: Slider, value: number): number {
  return onSteps(value, min, step, min, max);
}

export function nearestPoint({ initial, snap, within }: Handle, view: Box, { x, y }: Point): Point {
  const [left, top, width, height] = within ?? view;
  const step = snap ?? view[2] / 1000;
  return { x: onSteps(x, initial.x, step, left, left + width), y: onSteps(y, initial.y, step, top, top + height) };
}

export function formatNumber(value: number, digits = 0): string {
  return value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits }).replace('-', '−');
}

export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function sliderText({ step, unit = '' }: Slider, value: number): string {
  return formatNumber(value, String(step).split('.')[1]?.length) + unit;
}
