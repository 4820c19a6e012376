// Binds a figure's sliders and choices, and the numbers in the text that stand for its sliders.

import { type Slider, sliderText } from './controls.js';
import type { State } from './state.js';

/** A drag of this many pixels takes a number through its whole range, unless it has only a few steps. */
const SCRUB_PIXELS = 260;
const MOST_PIXELS_A_STEP = 24;

/**
 * Follows drags that begin on `element`. `begin` gives the function that is told how far the pointer has gone. If the
 * browser takes the gesture for a scroll, that is told that it has not moved at all.
 */
export function onDrag(element: HTMLElement, begin: () => (dx: number, dy: number) => void): void {
  element.addEventListener('pointerdown', (down) => {
    if (down.button !== 0 || !down.isPrimary) return;
    const [move, ended] = [begin(), new AbortController()];
    const on = (type: 'pointermove' | 'pointercancel' | 'lostpointercapture', act: (event: PointerEvent) => void) =>
      element.addEventListener(type, (event) => event.pointerId === down.pointerId && act(event), ended);
    element.setPointerCapture(down.pointerId);
    on('pointermove', ({ clientX, clientY }) => move(clientX - down.clientX, clientY - down.clientY));
    on('pointercancel', () => move(0, 0));
    on('lostpointercapture', () => ended.abort());
  });
}

/** Lets a sideways drag on `element` move a slider. Its CSS leaves vertical drags to the page. */
export function scrubWith(element: HTMLElement, state: State, name: string): void {
  const { min, max, step } = state.figure.controls[name] as Slider;
  const perPixel = Math.max((max - min) / SCRUB_PIXELS, step / MOST_PIXELS_A_STEP);
  onDrag(element, () => {
    const from = state.values[name] as number;
    return (dx) => state.set(name, from + dx * perPixel);
  });
}

function bindNumberInText(element: HTMLElement, state: State, name: string): () => void {
  const control = state.figure.controls[name] as Slider;
  const { min, max, step } = control;
  const leap = Math.max(step, (max - min) / 10);
  const changes: Record<string, number> = {
    ...{ ArrowRight: step, ArrowUp: step, PageUp: leap, End: max - min },
    ...{ ArrowLeft: -step, ArrowDown: -step, PageDown: -leap, Home: min - max },
  };
  scrubWith(element, state, name);
  element.addEventListener('keydown', (event) => {
    if (!(event.key in changes) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    state.set(name, (state.values[name] as number) + changes[event.key]);
  });
  return () => {
    const value = state.values[name] as number;
    element.textContent = sliderText(control, value);
    element.setAttribute('aria-valuenow', String(value));
    element.setAttribute('aria-valuetext', element.textContent);
  };
}

function bindInput(input: HTMLInputElement, state: State, name: string): () => void {
  const control = state.figure.controls[name];
  input.addEventListener('input', () => state.set(name, control.kind === 'slider' ? input.valueAsNumber : input.value));
  return () => {
    const value = state.values[name];
    if (control.kind !== 'slider') input.checked = input.value === value;
    else if (input.nextElementSibling) {
      input.valueAsNumber = value as number;
      input.nextElementSibling.textContent = sliderText(control, value as number);
    }
  };
}

export function bindInputs(id: string, state: State): void {
  for (const name of Object.keys(state.figure.controls)) {
    for (const element of document.querySelectorAll<HTMLElement>(`[data-control="${id}.${name}"]`)) {
      const show =
        element instanceof HTMLInputElement ? bindInput(element, state, name) : bindNumberInText(element, state, name);
      state.listen((changed) => changed === name && show());
      show();
    }
  }
}
