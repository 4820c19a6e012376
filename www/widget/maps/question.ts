// The dialog that asks how a map is to be read, beside a picture of what each answer gives.

import { html, nothing, render, type TemplateResult } from 'lit-html';
import { messageOf } from '../../api/error.js';
import { WALL } from '../../api/grid/sources.js';
import type { Grid } from '../../api/index.js';
import { adoptStyles, type Shell } from '../shell.js';
import dialogCss from '../styles/dialog.css';
import questionCss from '../styles/question.css';

export interface Choice {
  legend: string;
  /** With only one, there is nothing to ask, and it is not shown. */
  options: string[];
  /** The indices of the options that are chosen. */
  chosen: number[];
  /** Any number of them may be. */
  many?: boolean;
}

/** Walls take the colour of the text, and the ground a tint that deepens with its cost. Returns the picture in words. */
function paint(canvas: HTMLCanvasElement, grid: Grid): string {
  const { width, height } = grid;
  const image = new ImageData(width, height);
  let walls = 0;
  grid.costs().forEach((cost, i) => {
    image.data[4 * i + 3] = cost === WALL ? 255 : Math.min(140, 10 + 12 * cost);
    if (cost === WALL) walls++;
  });
  const context = Object.assign(canvas, { width, height }).getContext('2d');
  if (context) {
    context.putImageData(image, 0, 0);
    context.globalCompositeOperation = 'source-in';
    context.fillStyle = getComputedStyle(canvas).color;
    context.fillRect(0, 0, width, height);
  }
  return `${width} × ${height}, with ${walls.toLocaleString('en')} ${walls === 1 ? 'wall' : 'walls'}`;
}

/** Resolves to the grid that `read` makes of the chosen options, which the caller frees, or to nothing on Cancel. */
export function ask(
  shell: Shell,
  title: string,
  choices: Choice[],
  read: (chosen: number[][]) => Grid,
): Promise<Grid | undefined> {
  for (const css of [dialogCss, questionCss]) adoptStyles(shell.root, css);
  shell.root.querySelector<HTMLDialogElement>('dialog.question')?.close();
  const dialog = Object.assign(document.createElement('dialog'), { className: 'question' });
  dialog.setAttribute('part', 'dialog');
  dialog.setAttribute('aria-label', title);
  const canvas = document.createElement('canvas');
  canvas.setAttribute('aria-hidden', 'true');
  let grid: Grid | undefined;

  const fieldset = (choice: Choice, group: number): TemplateResult | typeof nothing => {
    if (choice.options.length < 2 && !choice.many) return nothing;
    const toggle = (index: number, isOn: boolean): void => {
      const others = choice.many ? choice.chosen.filter((other) => other !== index) : [];
      choice.chosen = isOn ? [...others, index] : others;
      update();
    };
    const option = (label: string, index: number): TemplateResult =>
      html`<label><input type=${choice.many ? 'checkbox' : 'radio'} name="group-${group}"
        .checked=${choice.chosen.includes(index)}
        @change=${(event: Event) => toggle(index, (event.target as HTMLInputElement).checked)}>${label}</label>`;
    return html`<fieldset><legend>${choice.legend}</legend>${choice.options.map(option)}</fieldset>`;
  };

  const update = (): void => {
    grid?.free();
    grid = undefined;
    let caption: string;
    try {
      grid = read(choices.map(({ chosen }) => chosen));
      caption = paint(canvas, grid);
    } catch (error) {
      canvas.width = 0;
      caption = messageOf(error);
    }
    const sheet = html`<div class="sheet">
      <header><h2>${title}</h2></header>
      <div class="body">
        <figure>${canvas}<figcaption role="status" class=${grid ? '' : 'error'}>${caption}</figcaption></figure>
        <div>${choices.map(fieldset)}</div>
      </div>
      <footer>
        <button type="button" @click=${() => dialog.close()}>Cancel</button>
        <button type="button" autofocus ?disabled=${!grid} @click=${() => dialog.close('open')}>Open</button>
      </footer>
    </div>`;
    render(sheet, dialog);
  };

  shell.root.append(dialog);
  // The canvas takes its colour from the page, and so is put there before it is painted.
  dialog.append(canvas);
  update();
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      if (dialog.returnValue !== 'open') grid?.free();
      resolve(dialog.returnValue === 'open' ? grid : undefined);
    });
  });
}
