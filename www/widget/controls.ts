// Native controls: one for each kind of parameter, and the timeline.

import { html, nothing, svg, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import type { Timeline } from './demo.js';
import type { ChoiceParameter, NumberParameter, Parameter, Value } from './parameters.js';

type Setter = (value: Value) => void;

function inputOf(event: Event): HTMLInputElement {
  return event.target as HTMLInputElement;
}

const stops = new WeakMap<NumberParameter, number[]>();

/** Every whole number at first, and then round ones about a tenth apart. */
function logarithmicStops(parameter: NumberParameter): number[] {
  const known = stops.get(parameter);
  if (known) return known;
  const values: number[] = [];
  for (let value = parameter.min; value < parameter.max; ) {
    values.push(value);
    const power = 10 ** Math.floor(Math.log10(value));
    value += Math.max(1, value < 2 * power ? power / 10 : value < 5 * power ? power / 5 : power / 2);
  }
  values.push(parameter.max);
  stops.set(parameter, values);
  return values;
}

function slider(key: string, parameter: NumberParameter, value: number, set: Setter): TemplateResult {
  const { label, min, max, step } = parameter;
  const values = parameter.logarithmic ? logarithmicStops(parameter) : undefined;
  const range = values ? { min: 0, max: values.length - 1, step: 1 } : parameter;
  const place = values ? values.findIndex((stop) => stop >= value) : value;
  const slid = (event: Event): void => set(values?.[inputOf(event).valueAsNumber] ?? inputOf(event).valueAsNumber);
  const typed = (event: Event): void => {
    const input = inputOf(event);
    const wish = Number.isNaN(input.valueAsNumber) ? value : input.valueAsNumber;
    const allowed = Math.min(max, Math.max(min, step === 1 ? Math.round(wish) : wish));
    input.value = String(allowed);
    set(allowed);
  };
  return html`<div class="slider">
    <label for=${key}>${label}</label>
    <input id=${key} type="range" min=${range.min} max=${range.max} step=${range.step} .value=${live(String(place))}
      aria-valuetext=${value} @input=${slid}>
    <input type="number" aria-label="${label}, exact value" min=${min} max=${max} step=${step} .value=${String(value)}
      @change=${typed}>
  </div>`;
}

function choice(key: string, { label, options }: ChoiceParameter, value: Value, set: Setter): TemplateResult {
  const option = ([name, text]: [string, string]): TemplateResult =>
    html`<option value=${name} .selected=${name === value}>${text}</option>`;
  return html`<div class="choice">
    <label for=${key}>${label}</label>
    <select id=${key} @change=${(event: Event) => set(inputOf(event).value)}>${Object.entries(options).map(option)}</select>
  </div>`;
}

function buttons(key: string, { label, options }: ChoiceParameter, value: Value, set: Setter): TemplateResult {
  const option = ([name, text]: [string, string]): TemplateResult =>
    html`<label><input type="radio" name=${key} .checked=${live(name === value)} @change=${() => set(name)}>${text}</label>`;
  return html`<div class="buttons" role="radiogroup" aria-label=${label}>${Object.entries(options).map(option)}</div>`;
}

export function timeline(line: Timeline, seek: (to: number) => void): TemplateResult {
  const { unit, position, length, marks = [], text = `${unit} ${position} of ${length}` } = line;
  const stripe = marks.flatMap((row, y) =>
    row.map((color, x) => color && svg`<rect x=${x + 0.06} y=${y + 0.1} width="0.88" height="0.8" fill=${color} />`),
  );
  return html`<div class="timeline">
    <div>
      ${marks.length > 0 ? html`<svg viewBox="0 0 ${Math.max(1, length)} ${marks.length}" preserveAspectRatio="none" aria-hidden="true">${stripe}</svg>` : nothing}
      <input type="range" aria-label=${unit} min="0" max=${length} .value=${live(String(position))}
        aria-valuetext=${text} @input=${(event: Event) => seek(inputOf(event).valueAsNumber)}>
    </div>
    <span>${text}</span>
  </div>`;
}

export function control(key: string, parameter: Parameter, value: Value, set: Setter): TemplateResult {
  if (parameter.kind === 'number') return slider(key, parameter, Number(value), set);
  if (parameter.kind === 'choice') return (parameter.buttons ? buttons : choice)(key, parameter, value, set);
  return html`<label class="toggle">
    ${parameter.label}
    <input type="checkbox" .checked=${live(value === true)} @change=${(event: Event) => set(inputOf(event).checked)}>
  </label>`;
}
