// One picture of a figure, with the handles that lie on it and the line of text under it.

import type { Point } from '../../../api/index.js';
import type { Palette } from '../../../render/palette.js';
import type { Handle } from './controls.js';
import { onDrag, scrubWith } from './inputs.js';
import { Pen } from './pen.js';
import { at, plus } from './plane.js';
import type { State } from './state.js';

const ARROWS: Record<string, Point> = {
  ArrowLeft: at(-1, 0),
  ArrowRight: at(1, 0),
  ArrowUp: at(0, -1),
  ArrowDown: at(0, 1),
};
/** The presses of an arrow key that take a free handle across the picture. */
const KEY_STEPS = 50;

export function part<T extends HTMLElement>(parent: Element, name: string): T {
  return parent.querySelector(`.figure-${name}`) as T;
}

export class Panel {
  readonly stage: HTMLElement;
  readonly readout: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly state: State;
  private readonly grips = new Map<string, HTMLElement>();
  private scale = 1;

  /** Every panel shows the handles, but only the first offers them to the keyboard. */
  constructor(element: Element, state: State, isFirst: boolean) {
    [this.stage, this.readout, this.state] = [part(element, 'stage'), part(element, 'readout'), state];
    this.canvas = this.stage.querySelector('canvas') as HTMLCanvasElement;
    for (const [name, control] of Object.entries(state.figure.controls)) {
      if (control.kind === 'handle') this.addGrip(name, control, isFirst);
      if (control.kind === 'slider' && control.swipe) {
        this.canvas.classList.add('figure-swipe');
        scrubWith(this.canvas, state, name);
      }
    }
  }

  draw(palette: Palette, picture: (pen: Pen) => string): void {
    const { canvas, state } = this;
    const { clientWidth: width, clientHeight: height } = this.stage;
    const context = canvas.getContext('2d');
    if (!context || width === 0 || height === 0) return;
    const [across, down] = [width, height].map((side) => Math.round(side * Math.min(devicePixelRatio, 3)));
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    const pen = new Pen(context, width, height, palette, state.figure.view);
    const text = picture(pen);
    if (this.readout.textContent !== text) this.readout.textContent = text;
    this.scale = pen.scale;
    for (const [name, grip] of this.grips) {
      const [x, y] = pen.toPixels(state.values[name] as Point);
      const { reach = 0, tone } = state.figure.controls[name] as Handle;
      grip.hidden = !pen.showsView;
      grip.style.cssText = `left: ${x}px; top: ${y}px; color: ${pen.color(tone)}; --reach: ${2 * reach * pen.scale}px`;
    }
  }

  private addGrip(name: string, { label, snap }: Handle, isOffered: boolean): void {
    const { state } = this;
    const grip = Object.assign(document.createElement(isOffered ? 'button' : 'div'), { className: 'figure-grip' });
    if (isOffered) grip.setAttribute('aria-label', `${label}: drag it, or use the arrow keys`);
    grip.hidden = true;
    onDrag(grip, () => {
      const from = state.values[name] as Point;
      return (dx, dy) => state.set(name, plus(from, at(dx, dy), 1 / this.scale));
    });
    (grip as HTMLElement).addEventListener('keydown', (event) => {
      if (!(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      state.set(name, plus(state.values[name] as Point, ARROWS[event.key], snap ?? state.figure.view[2] / KEY_STEPS));
    });
    this.grips.set(name, grip);
    this.stage.append(grip);
  }
}
