// Runs a figure: starts it when it is first seen, steps it while it is in sight, and draws it when it has changed.

import { DARK, LIGHT } from '../../../render/palette.js';
import { STEP } from '../../../widget/demo.js';
import { Pace, wake } from '../../../widget/loop.js';
import type { Slider } from './controls.js';
import { moves, type Run } from './figure.js';
import { Panel, part } from './panel.js';
import type { State } from './state.js';

/** The steps for which the last picture of a run stays. */
const HOLD = 130;

export class Player {
  private readonly element: HTMLElement;
  private readonly state: State;
  private readonly panels: Panel[];
  private readonly sweep: [name: string, slider: Slider] | undefined;
  private readonly dark = matchMedia('(prefers-color-scheme: dark)');
  private readonly pace = new Pace();
  private owned: { free(): void }[] = [];
  /** Undefined when the next frame has to start one. */
  private run: Run | undefined;
  private time = 0;
  /** The steps since the run or the sweep came to its end. */
  private held = 0;
  /** How far the sweep has come, from 0 to 1. */
  private swept = 0;
  /** Steps to take at once, in the next frame. */
  private owed = 0;
  private isPlaying = false;
  private isSeen = false;
  private isStale = true;

  constructor(element: HTMLElement, state: State) {
    [this.element, this.state] = [element, state];
    this.sweep = Object.entries(state.figure.controls).find(([, control]) => 'sweep' in control) as [string, Slider];
    this.panels = [...element.querySelectorAll('.figure-panel')].map((panel, i) => new Panel(panel, state, i === 0));

    const calm = matchMedia('(prefers-reduced-motion: reduce)');
    this.play(!calm.matches);
    calm.addEventListener('change', () => calm.matches && this.play(false));
    this.dark.addEventListener('change', () => this.refresh());
    new ResizeObserver(() => this.refresh()).observe(this.panels[0].stage);
    new IntersectionObserver((entries) => {
      this.isSeen = entries[entries.length - 1].isIntersecting;
      this.refresh();
    }).observe(element);

    state.listen((name, cause) => cause === 'reader' && this.answer(name));
    part(element, 'play')?.addEventListener('click', () => this.play(!this.isPlaying));
    part(element, 'reset').addEventListener('click', () => {
      const { isPlaying } = this;
      state.reset();
      [this.run, this.swept] = [undefined, 0];
      this.play(isPlaying);
    });
  }

  private play(isWanted: boolean): void {
    this.isPlaying = isWanted && moves(this.state.figure);
    // Whoever presses Play on the last picture wants to see it from the start.
    this.held = HOLD;
    if (this.sweep && this.run && this.isPlaying) {
      const [name, { min, max }] = this.sweep;
      this.swept = ((this.state.values[name] as number) - min) / (max - min);
    }
    part(this.element, 'play')?.setAttribute('aria-label', this.isPlaying ? 'Pause figure' : 'Play figure');
    this.element.classList.toggle('figure-playing', this.isPlaying);
    // A screen reader should tell what a change has done, and not each frame.
    for (const { readout } of this.panels) readout.setAttribute('aria-live', this.isPlaying ? 'off' : 'polite');
    this.refresh();
  }

  private answer(name: string): void {
    const { controls, catchUp = 0 } = this.state.figure;
    if (name === this.sweep?.[0]) this.play(false);
    else if (!controls[name].live) this.run = undefined;
    else if (!this.isPlaying) this.owed = catchUp;
    this.refresh();
  }

  private refresh(): void {
    this.isStale = true;
    wake(this.frame);
  }

  private readonly frame = (elapsed: number): boolean => {
    if (!this.isSeen) return false;
    try {
      const run = this.run ?? this.restart();
      for (; this.owed > 0 && !run.isOver?.(this.time); this.owed--) run.step?.(this.time++);
      this.owed = 0;
      if (this.isPlaying) this.pace.advance(elapsed, () => this.step());
      if (this.isStale) this.draw();
    } catch (error) {
      // The loop serves every widget of the page, so a failure must end here. The next change tries again.
      [this.run, this.element.dataset.state] = [undefined, 'failed'];
      this.panels[0].readout.textContent = `This figure has stopped: ${(error as Error).message}`;
      reportError(error);
      return false;
    }
    return this.isPlaying;
  };

  private restart(): Run {
    const { figure, values } = this.state;
    for (const object of this.owned.splice(0).reverse()) object.free();
    [this.time, this.held, this.isStale] = [0, 0, true];
    this.owed = this.isPlaying ? 0 : (figure.still ?? 0);
    this.run = figure.start(values, (object) => {
      this.owned.push(object);
      return object;
    });
    return this.run;
  }

  private step(): void {
    if (this.sweep ? this.swept >= 1 : this.run?.isOver?.(this.time)) {
      if (++this.held < HOLD) return;
      if (this.sweep) this.swept = 0;
      else this.restart();
    }
    if (this.sweep) {
      const [name, { min, max, sweep = 1 }] = this.sweep;
      const before = this.state.values[name];
      this.swept += STEP / sweep;
      this.state.set(name, min + this.swept * (max - min), 'clock');
      this.isStale ||= this.state.values[name] !== before;
    } else {
      this.run?.step?.(this.time++);
      this.isStale = true;
    }
    this.held = 0;
  }

  private draw(): void {
    const palette = this.dark.matches ? DARK : LIGHT;
    for (const [index, panel] of this.panels.entries()) panel.draw(palette, (pen) => this.run?.draw(pen, index) ?? '');
    this.isStale = false;
    this.element.dataset.state = 'drawn';
  }
}
