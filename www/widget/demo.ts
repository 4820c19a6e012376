// What a demo gives the widget, and what it gets from it.

import type { Point } from '../api/index.js';
import type { Engine } from '../api/runtime/index.js';
import type { Surface } from '../render/surface.js';
import type { Archive } from './archive.js';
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
  hints: Hints;
  /** The picture's width over its height, where space is narrow. */
  narrowAspect: number;
  /** The demo takes maps. Every kind then reaches `Run.open` as text for `Grid.parse`, and a picture is shrunk to this. */
  maps?: { longestSide: number };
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
   * `values` stays current while the run lasts. `edits` is what `Run.edits` gave, or any object at all
   * from a scene file: throw a `MotionlabError` if it is damaged.
   */
  start(values: Values<P>, host: Host<P>, edits: unknown): Run;
}

/** What to do with a mouse, with a finger where that differs, and with the keyboard. */
export interface Hints {
  pointer: string;
  touch?: string;
  keyboard: string;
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
  /** Changes parameters, as their controls would. With `edits`, a new run starts from those. This may end the caller. */
  set(values: Partial<Values<P>>, options?: { restart?: boolean; edits?: object }): void;
  /**
   * The run has gone on to another scene by itself, such as its next course. With these values and the run's present
   * edits, `Demo.start` must give that scene. The run goes on, and there is nothing to undo.
   */
  movedOn(values?: Partial<Values<P>>): void;
  /** Tells the visitor why something was not done. */
  notify(text: string): void;
  /** A search has ended. */
  finished(): void;
}

/**
 * The picture is redrawn after any of these that is not a query. A run never reports an edit: the widget compares the
 * scene before and after each gesture, key and button, and makes the difference one step to undo.
 */
export interface Run {
  /** How the scene is looked at. The widget steers it, and saves it with the scene. */
  readonly view?: View;
  /** What the pointer and the keys do to the scene. What it leaves alone goes to the view. */
  readonly input?: Input;
  /** They replace the demo's own, which it must have too. */
  readonly plots?: Plot[];
  step(): void;
  draw(surface: Surface): void;
  stats(): Record<string, number | string>;
  free(): void;
  /**
   * Saves or loads how far the run has come, for the time slider and for scene files. When loading, the run has the
   * parameters and edits that it had when it saved.
   */
  keep(archive: Archive): void;
  /** A parameter that does not restart the run has changed. */
  configure?(): void;
  /** Plain JSON: all that the world on show has beyond its parameters. `camera` and `focus` are the view's fields. */
  edits?(): object | undefined;
  /** Plain JSON: the visitor's moves in a game. Undo takes them back through `replay`, but no scene holds them. */
  moves?(): unknown;
  replay?(moves: unknown): void;
  /** Searches for about this long, also while paused. Returns false when there was nothing to do. */
  search?(milliseconds: number): boolean;
  status?(): { text: string; progress?: number } | undefined;
  legend?(): { label: string; color: string }[];
  actions?(): Action[];
  downloads?(): Download[];
  /** For a run that knows its own future. It replaces the slider that the widget makes from `keep`. */
  timeline?(): Timeline | undefined;
  /** Takes a file or pasted text that is not a scene, and passes its edits to `Host.set`. Its error is shown. */
  open?(content: Uint8Array | string, name?: string, ends?: MapEnds): void | Promise<void>;
  /** Columns by key, with `x` among them. */
  table?(name: string): Record<string, number[]>;
}

/** Where a text maze has its `S`, and each `E` and `G`. */
export interface MapEnds {
  start: Point | null;
  goals: Point[];
}

export interface Pointer {
  /** A finger or a pen, rather than a mouse. */
  touch: boolean;
  shift: boolean;
}

/** Points are in CSS pixels of the canvas. */
export interface Input {
  /** They replace the demo's own. */
  readonly hints?: Hints;
  /** It is played with the keys, so they reach it from anywhere in the widget, and a restart gives it the focus. */
  readonly isGame?: boolean;
  /** Whether the mouse is over something that can be dragged. */
  holds?(at: Point): boolean;
  /** A press, which must not yet edit. Without a `Drag`, the press scrolls the page or moves the view. */
  grab?(at: Point, pointer: Pointer): Drag | undefined;
  /** A press that never moved. Its drag has been cancelled first. */
  tap?(at: Point, pointer: Pointer): void;
  /** Comes in place of a second `tap`. Without this method, a double tap recentres the view. */
  doubleTap?(at: Point, pointer: Pointer): void;
  /** Two fingers have landed. Returns what takes their spread as a share of the first, or nothing to zoom the view. */
  pinch?(a: Point, b: Point): ((factor: number) => void) | undefined;
  /** The mouse is here with no button down, or has left. */
  hover?(at: Point | undefined): void;
  /** Returns whether the key meant something. If Space did not, it pauses. */
  key?(key: string, shift: boolean): boolean;
  /** Large buttons by the picture, which do by touch what keys do. */
  pad?(): Action[];
}

export interface Drag {
  move(to: Point, by: Point): void;
  end?(): void;
  /** Comes in place of `end`, and takes back what `move` did. If an edit remains, the widget restarts without it. */
  cancel?(): void;
}

/** A camera or a viewport. Points are in CSS pixels of the canvas. */
export interface View {
  /** Its field in a scene's edits. */
  readonly field: 'camera' | 'focus';
  /** Something else is on show, so gestures leave it alone. */
  readonly isHidden?: boolean;
  /** Whether a point is in the blank beside the scene, where a finger scrolls even with a tool in hand. */
  isMargin?(at: Point): boolean;
  save(): object | undefined;
  /** Takes what `save` gave, or anything at all from a scene file. `undefined` recentres it. */
  restore(saved: unknown): void;
  /** Whether what `earlier` saved makes sense here too, after a change of parameters. */
  continues(earlier: View): boolean;
  /** One finger or button. A secondary drag is by the right or the middle button, or with a modifier key. */
  drag(by: Point, at: Point, isSecondary: boolean): void;
  /** Two fingers. */
  pan(by: Point, at: Point): void;
  zoom(factor: number, at?: Point): void;
  /** An arrow key. Returns whether it meant something. */
  steer(arrow: Point, shift: boolean): boolean;
  /** Turns round the scene, in radians. */
  turn?(angle: number): void;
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
  /** Shown beside it, in place of the position and the length. */
  text?: string;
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
