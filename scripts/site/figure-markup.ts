// The HTML of a figure and of its controls. It is complete before any script runs, so nothing shifts as figures load.

import { type Control, type Slider, sliderText } from '../../www/site/figures/base/controls.js';
import { type Figure, moves } from '../../www/site/figures/base/figure.js';
import { escapeText, type Markup, template } from './template.js';

const NOTHING = { html: '' };

function part(name: string, values?: Parameters<typeof template>[1]): Markup {
  return template(`www/site/figures/templates/${name}.html`, values);
}

function sliderValues(key: string, slider: Slider): Record<string, string> {
  const { label, min, max, step, initial } = slider;
  const numbers = { min: String(min), max: String(max), step: String(step), value: String(initial) };
  // The value has room for its longest text, so that the slider keeps its length while it is dragged.
  const width = String(Math.max(...[min, max].map((end) => sliderText(slider, end).length)) + 0.5);
  return { key, label, width, text: sliderText(slider, initial), ...numbers };
}

/** A number in a sentence that can be dragged. `key` is the figure's id, a dot, and the slider's name. */
export function numberMarkup(key: string, slider: Slider): string {
  return part('number', sliderValues(key, slider)).html.trim();
}

function controlMarkup(key: string, control: Control): Markup {
  if (control.kind === 'slider') return part('slider', sliderValues(key, control));
  if (control.kind === 'handle') return NOTHING;
  const options = Object.entries(control.options).map(([value, label]) =>
    part('option', { key, value, label, checked: value === control.initial ? 'checked' : '' }),
  );
  return part('choice', { label: control.label, options });
}

/** With the address of its frame, it has a button that gives the snippet for that. */
export function figureMarkup(id: string, figure: Figure, caption: string, frame?: string): string {
  const { title, alt, view, panels = [''], narrowest = 280, controls } = figure;
  const picture = (index: number): string =>
    index === 0 ? `role="img" aria-label="${escapeText(alt)}"` : 'aria-hidden="true"';
  return part('figure', {
    id,
    title,
    alt,
    style: `--aspect: ${(view[2] / view[3]).toFixed(3)}; --narrowest: ${narrowest}px`,
    panels: panels.map((name, index) => part('panel', { name, picture: { html: picture(index) } })),
    play: moves(figure) ? part('play') : NOTHING,
    controls: Object.entries(controls).map(([name, control]) => controlMarkup(`${id}.${name}`, control)),
    embed: frame ? part('embed') : NOTHING,
    snippet: frame ? part('snippet', { frame }) : NOTHING,
    caption: { html: caption },
  }).html;
}
