// What a figure is. The build reads these for their HTML, so a definition must not touch the DOM or the wasm.

import type { Box, Controls, Values } from './controls.js';
import type { Pen } from './pen.js';

/** Gives back its argument, and frees it when the run ends. */
export type Own = <T extends { free(): void }>(object: T) => T;

export interface Run {
  /** Advances by 1/60 s. `time` is the number of steps taken before this one. */
  step?(time: number): void;
  /** Once this holds, the last picture stays for a moment, and then the run starts again. */
  isOver?(time: number): boolean;
  /** Draws one panel, and returns the line that goes under it. */
  draw(pen: Pen, panel: number): string;
}

export interface Figure<C extends Controls = Controls> {
  title: string;
  /** What it shows, for those who cannot see it. */
  alt: string;
  /** The part of the plane that each panel shows. y grows downward. */
  view: Box;
  /** The names of its panels, if it has several. */
  panels?: string[];
  /** The width in pixels below which panels go onto more rows. Default 280. */
  narrowest?: number;
  controls: C;
  /** For a run that has `step`: how many make a telling picture, for a reader who has turned motion off. */
  still?: number;
  /** The steps that answer a change to a live control while the figure is paused. */
  catchUp?: number;
  /** `values` always holds the present value of each control. */
  start(values: Values<C>, own: Own): Run;
}

/** A demo's figures, by the `id` of their element in its page.html. */
export type Figures = Record<string, Figure>;

export function figure<C extends Controls>(definition: Figure<C>): Figure {
  return definition as unknown as Figure;
}

/** Whether it moves by itself, and so has a button to pause it. */
export function moves({ still, controls }: Figure): boolean {
  return still !== undefined || Object.values(controls).some((control) => 'sweep' in control);
}
