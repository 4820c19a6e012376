// Everything round the picture: toolbar, readouts, buttons and controls.

import { html, nothing, render, svg, type TemplateResult } from 'lit-html';
import { keyed } from 'lit-html/directives/keyed.js';
import type { Stats } from './contract.js';
import { control, timeline } from './controls.js';
import type { Action, Download, Readout, Run } from './demo.js';
import { downloadNotice, save } from './files.js';
import { formatNumber } from './format.js';
import { isFramed } from './framed.js';
import { type IconName, icon } from './icons.js';
import type { Values } from './parameters.js';
import type { Session } from './session.js';
import type { Shell } from './shell.js';

export type ShareView = 'Share' | 'Embed' | 'Save';

export interface Commands {
  togglePause(): void;
  step(): void;
  restart(): void;
  restore(): void;
  seek(position: number): void;
  zoom(factor: number): void;
  pickFile(): void;
  undo(): void;
  redo(): void;
  share(view: ShareView): void;
  toggleFullScreen(): void;
  toggleFold(): void;
  set(values: Partial<Values>): void;
  act(action: () => void): void;
}

export interface PanelState {
  session: Session;
  stats: Stats;
  paused: boolean;
  canUndo: boolean;
  canRedo: boolean;
  /** Whether the panel is cut off at the widget's height. Nothing where the page shows all of it. */
  folded: boolean | undefined;
  /** Whether the page has asked for the picture alone. */
  bare: boolean;
}

const FRAME_RATE: Readout = {
  key: 'fps',
  label: 'Frame rate',
  format: (rate) => (rate ? `${Math.round(rate)} fps` : '–'),
};

function iconButton(label: IconName, press: () => void, enabled = true): TemplateResult {
  // A button that was really disabled would lose the keyboard's focus.
  return html`<button type="button" class="icon" part="button" aria-label=${label} title=${label}
    aria-disabled=${enabled ? nothing : 'true'} @click=${press}>${icon(label)}</button>`;
}

function readout({ key, label, format = formatNumber }: Readout, stats: Stats): TemplateResult | typeof nothing {
  const value = stats[key];
  if (value === undefined) return nothing;
  return html`<div><dt>${label}</dt><dd>${typeof value === 'number' ? format(value) : value}</dd></div>`;
}

function actionButton({ label, disabled, pressed, perform }: Action, commands: Commands): TemplateResult {
  return html`<button type="button" part="button" ?disabled=${disabled} aria-pressed=${pressed ?? nothing}
    @click=${() => commands.act(perform)}>${label}</button>`;
}

function legend(run: Run): TemplateResult | typeof nothing {
  const entries = run.legend?.() ?? [];
  // An SVG fill, because a strict content security policy forbids style attributes.
  const entry = ({ label, color }: { label: string; color: string }): TemplateResult =>
    html`<li><svg viewBox="0 0 2 2" aria-hidden="true">${svg`<circle cx="1" cy="1" r="1" fill=${color} />`}</svg>${label}</li>`;
  return entries.length > 0 ? html`<ul class="legend" aria-label="Legend">${entries.map(entry)}</ul>` : nothing;
}

/** What comes and goes, such as a status or the use of the zoom buttons, keeps its place, so that nothing jumps. */
function overlay({ session: { run, view } }: PanelState, commands: Commands): TemplateResult {
  const status = run.status?.();
  const pad = run.input?.pad?.() ?? [];
  const zoom = (label: IconName, factor: number) => iconButton(label, () => commands.zoom(factor), view !== undefined);
  return html`<div class="captions">
      ${pad.length > 0 ? html`<div class="pad">${pad.map((action) => actionButton(action, commands))}</div>` : legend(run)}
      ${
        run.status
          ? html`<p class="status" role="status" ?hidden=${!status}>
            ${status?.text}
            ${status?.progress === undefined ? nothing : html`<progress aria-label="Progress" .value=${status.progress}></progress>`}
          </p>`
          : nothing
      }
    </div>
    ${run.view ? html`<div class="zoom">${zoom('Zoom out', 0.8)}${zoom('Zoom in', 1.25)}</div>` : nothing}`;
}

/** The widgets whose corner button has been pressed. A visitor who could start the motion must be able to stop it. */
const startedByHand = new WeakSet<Commands>();

function corner({ paused }: PanelState, commands: Commands): TemplateResult | typeof nothing {
  const press = (): void => {
    startedByHand.add(commands);
    commands.togglePause();
  };
  return paused || startedByHand.has(commands) ? iconButton(paused ? 'Play' : 'Pause', press) : nothing;
}

function toolbar({ session, paused, canUndo, canRedo }: PanelState, commands: Commands): TemplateResult {
  const { pointer, touch = pointer, keyboard } = session.hints;
  const line = session.timeline();
  return html`${iconButton(paused ? 'Play' : 'Pause', commands.togglePause)}
    ${iconButton('Step', commands.step)} ${iconButton('Restart', commands.restart)}
    ${iconButton('Undo', commands.undo, canUndo)} ${iconButton('Redo', commands.redo, canRedo)}
    ${document.fullscreenEnabled ? iconButton('Full screen', commands.toggleFullScreen) : nothing}
    ${line ? timeline(line, commands.seek) : nothing}
    <p class="hint for-pointer"><span class="for-mouse">${pointer}</span><span class="for-finger">${touch}</span></p>
    <p class="hint for-keyboard" id="keys">${keyboard}</p>`;
}

function panel({ session, stats }: PanelState, commands: Commands, shell: Shell): TemplateResult {
  const { demo, run, values, name } = session;
  const shown = Object.entries(demo.parameters).filter(
    ([, { hidden }]) => !(typeof hidden === 'function' ? hidden(values) : hidden),
  );
  const downloads = [
    { label: 'Readouts', extension: 'csv', text: () => session.history.toCsv() },
    ...(run.downloads?.() ?? []),
  ];
  const download = ({ extension, text }: Download): void => {
    const file = save(name, extension, text());
    // Elsewhere the browser shows the download itself.
    if (isFramed()) shell.note(downloadNotice(file));
  };
  return html`<div class="actions" part="actions">
      ${run.actions?.().map((action) => actionButton(action, commands))}
      ${run.open ? actionButton({ label: 'Open a file', perform: commands.pickFile }, commands) : nothing}
      <button type="button" part="button" title="Go back to the first scene" @click=${commands.restore}>Reset</button>
    </div>
    <div class="controls" part="controls">
      ${shown.map(([key, parameter]) =>
        keyed(
          parameter,
          control(key, parameter, values[key], (value) => commands.set({ [key]: value })),
        ),
      )}
    </div>
    <dl class="readouts" part="readouts">${[...demo.readouts, FRAME_RATE].map((entry) => readout(entry, stats))}</dl>
    <div class="downloads" part="downloads">
      ${downloads.map(
        (entry) =>
          html`<button type="button" @click=${() => commands.act(() => download(entry))}>
            ${icon('Download')} ${entry.label} (${entry.extension.toUpperCase()})
          </button>`,
      )}
    </div>`;
}

function footer({ folded }: PanelState, commands: Commands): TemplateResult {
  const fold = html`<button type="button" class="fold" aria-expanded=${!folded} @click=${commands.toggleFold}>
    ${folded ? 'Show all' : 'Show less'}</button>`;
  const open = (view: ShareView): TemplateResult =>
    html`<button type="button" part="share" aria-haspopup="dialog" @click=${() => commands.share(view)}>${view}</button>`;
  return html`${folded === undefined ? nothing : fold} ${open('Share')} ${open('Embed')} ${open('Save')}`;
}

/** A control that is disabled or removed drops the focus to the page, where the widget's keys are not heard. */
function passFocusOn(from: Element, { root, frame, canvas }: Shell): void {
  if (root.activeElement && !root.activeElement.matches(':disabled')) return;
  const controls = [...frame.querySelectorAll<HTMLElement>('button, input, select')];
  const later = from.isConnected ? controls.slice(controls.indexOf(from as HTMLElement) + 1) : [];
  (later.find((each) => each.offsetParent && !each.matches(':disabled')) ?? canvas).focus({ preventScroll: true });
}

export function renderPanel(shell: Shell, state: PanelState | undefined, commands: Commands): void {
  const focused = shell.root.activeElement;
  const full = state?.bare ? undefined : state;
  shell.frame.classList.toggle('running', state !== undefined);
  shell.frame.classList.toggle('open', full !== undefined && full.folded !== true);
  render(state?.bare ? corner(state, commands) : undefined, shell.corner);
  render(full && overlay(full, commands), shell.overlay);
  render(full && toolbar(full, commands), shell.toolbar);
  render(full && panel(full, commands, shell), shell.panel);
  render(full && footer(full, commands), shell.footer);
  if (state && focused) passFocusOn(focused, shell);
}
