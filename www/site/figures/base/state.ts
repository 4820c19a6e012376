// The values of one figure's controls, which every input that shows them shares.

import type { Point } from '../../../api/index.js';
import { nearestNumber, nearestPoint, type Value } from './controls.js';
import type { Figure } from './figure.js';

export type Listener = (name: string, cause: 'reader' | 'clock') => void;

export class State {
  readonly figure: Figure;
  readonly values: Record<string, Value>;
  private readonly listeners: Listener[] = [];

  constructor(figure: Figure) {
    this.figure = figure;
    this.values = Object.fromEntries(Object.entries(figure.controls).map(([name, { initial }]) => [name, initial]));
  }

  listen(listener: Listener): void {
    this.listeners.push(listener);
  }

  /** Takes the nearest value that the control allows. */
  set(name: string, given: Value, cause: 'reader' | 'clock' = 'reader'): void {
    const control = this.figure.controls[name];
    let value = given;
    if (control.kind === 'slider') value = nearestNumber(control, given as number);
    if (control.kind === 'handle') value = nearestPoint(control, this.figure.view, given as Point);
    if (textOf(value) === textOf(this.values[name])) return;
    this.values[name] = value;
    for (const listener of this.listeners) listener(name, cause);
  }

  reset(): void {
    for (const [name, { initial }] of Object.entries(this.figure.controls)) this.set(name, initial);
  }

  /** The values that the reader has changed, as the query of an address. */
  toQuery(): string {
    return Object.entries(this.figure.controls)
      .filter(([name, control]) => !('sweep' in control) && textOf(control.initial) !== textOf(this.values[name]))
      .map(([name]) => `${name}=${textOf(this.values[name])}`)
      .join('&');
  }

  /** Anyone can write an address, so what makes no sense in it is passed over. */
  readQuery(query: string): void {
    const given = new URLSearchParams(query);
    for (const [name, control] of Object.entries(this.figure.controls)) {
      const text = given.get(name);
      if (!text) continue;
      const [x, y] = text.split(',').map(Number);
      if (control.kind === 'choice' && Object.hasOwn(control.options, text)) this.set(name, text);
      if (control.kind === 'slider' && Number.isFinite(x)) this.set(name, x);
      if (control.kind === 'handle' && Number.isFinite(x + y)) this.set(name, { x, y });
    }
  }
}

function textOf(value: Value): string {
  return typeof value === 'object' ? `${value.x},${value.y}` : String(value);
}
