// What a demo gives the widget, and what it gets from it.

import type { Point } from '../api/index.js';
import type { Engine } from '../api/runtime/index.js';
import type { Surface } from '../render/surface.js';
import type { Parameters, Values } from './parameters.js';

/** A fixed step, in seconds. */
export const STEP = 1 / 60;

/** How near a finger must come to what it grabs, in CSS pixels. */
export const REACH = 22;

export type Registry = Record<string, (() => Promise<{ default: Demo }>) & { engine: Engine }>;

export interface Demo<P extends Parameters = Parameters> {
  title: string;
  /** A sentence for the gallery. */
  summary: string;
  /** The picture in words. */
  description: string;
  /** What to do with a pointer, and with the keyboard. */
  hints: { pointer: string; keyboard: string };
  /** The picture's width over its height, where space is narrow. */
  narrowAspect: number;
  /** Controls, attributes, validation and the table on the demo's page all come from these. */
  parameters: P;
  /** Values for its picture in the gallery. */
  preview?: Partial<Values<P>>;
  /** Values for the idle screen, where they differ from `preview`. */
  idle?: Partial<Values<P>>;
  /** Which of the run's stats to show. One that the run leaves out is not shown. */
  readouts: Readout[];
  plots?: Plot[];
  /**
   * `values` stays current while the run lasts. `edits` is what `Run.edits` gave, or anything at all
   * from a scene file: throw a `MotionlabError` if it is damaged.
   */
  start(values: Values<P>, host: Host<P>, edits: unknown): Run;
}

/** Ties the type of `values` to the parameters. */
export function defineDemo<const P extends Parameters>(demo: Demo<P>): Demo<P> {
  return demo;
}

export interface Readout {
  key: string;
  label: string;
  format?: (value: number) => string;
}

export interface Plot {
  title: string;
  xLabel: string;
  series: { label: string; key: string; bars?: boolean; dashed?: boolean }[];
  /** Without this the series are stats, plotted against time. With it they come from `Run.table`. */
  table?: string;
  /** Keeps zero on the y axis, so that a constant looks constant. */
  fromZero?: boolean;
}

export interface Host<P extends Parameters = Parameters> {
  /** Changes parameters, as their controls would. This may end the run that calls it. */
  set(values: Partial<Values<P>>, options?: { restart?: boolean }): void;
  /** The visitor has finished an edit. */
  edited(): void;
  /** A search has ended. */
  finished(): void;
}

/** The picture is redrawn after any of these that is not a query. Points are in CSS pixels of the canvas. */
export interface Run {
  step(): void;
  draw(surface: Surface): void;
  stats(): Record<string, number | string>;
  free(): void;
  /** A parameter that does not restart the run has changed. */
  configure?(): void;
  edits?(): unknown;
  /** Turns the camera round the scene, in radians. */
  turn?(angle: number): void;
  /** Searches for about this long, also while paused. Returns false when there was nothing to do. */
  search?(milliseconds: number): boolean;
  status?(): { text: string; progress?: number } | undefined;
  legend?(): { label: string; color: string }[];
  actions?(): Action[];
  downloads?(): Download[];
  /** Large buttons over the picture, for playing by touch. */
  pad?(): Action[];
  timeline?(): Timeline | undefined;
  /** Takes a file or pasted text that is not a scene. A `MotionlabError` from it is shown. */
  open?(content: Uint8Array | string): void;
  /** Columns by key, with `x` among them. */
  table?(name: string): Record<string, number[]>;

  /** Whether something that can be dragged is here. A touch on it does not scroll the page. */
  holds?(at: Point): boolean;
  grab?(at: Point, options: { secondary: boolean }): Drag | undefined;
  doubleClick?(at: Point): void;
  /** A wheel, a pinch or a zoom button. */
  zoom?(factor: number, at?: Point): void;
  /** Two fingers. */
  pan?(by: Point): void;
  /** The mouse is here with no button down, or has left. */
  hover?(at: Point | undefined): void;
  /** Returns whether the key meant something. If Space did not, it pauses. */
  key?(key: string, shift: boolean): boolean;
}

export interface Drag {
  move(to: Point, by: Point): void;
  end?(): void;
}

export interface Action {
  label: string;
  disabled?: boolean;
  /** For a button that stays down. */
  pressed?: boolean;
  perform(): void;
}

/** A slider under the picture. Using it pauses the widget. */
export interface Timeline {
  /** What one unit is called, such as 'Round'. */
  unit: string;
  position: number;
  length: number;
  /** A coloured stripe along it: for each row, a colour or nothing for each unit. */
  marks?: (string | undefined)[][];
  seek(position: number): void;
}

export interface Download {
  label: string;
  extension: string;
  text(): string;
}

/** The direction of each arrow key. */
export const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The keys that make something larger or smaller. */
export const SIZE_KEYS: Record<string, number | undefined> = { '+': 1, '=': 1, '-': -1, _: -1 };
