// The dialog behind Share, Embed and Save. It is loaded when it is first opened.

import { html, nothing, render, type TemplateResult } from 'lit-html';
import { messageOf } from '../../api/error.js';
import type { Palette } from '../../render/palette.js';
import { control } from '../controls.js';
import { downloadNotice, save } from '../files.js';
import { bringIntoSight } from '../framed.js';
import { home } from '../home.js';
import type { ShareView } from '../panel.js';
import type { Parameters, Values } from '../parameters.js';
import type { Session } from '../session.js';
import { adoptStyles, type Shell } from '../shell.js';
import css from '../styles/dialog.css';
import { catchUp, type Recording, recordGif, recordPng, recordVideo, type Take } from './recording.js';
import { findSite, isLocal } from './site.js';
import { type Attributes, describeScene, frameSnippet, link, offlinePage, scriptSnippet } from './snippets.js';

interface Owner {
  pickFile(): void;
  isPaused(): boolean;
  closed(): void;
}

interface Subject {
  view: ShareView;
  session: Session;
  palette: Palette;
  code: string;
  attributes: Attributes;
}

const TITLES = { Share: 'Share this scene', Embed: 'Put this scene in your page', Save: 'Save a picture or a film' };
/** Chat programs cut a link that is much longer. */
const LONG_LINK = 8000;
/** Browsers refuse an address that is much longer. */
const LONGEST_LINK = 500_000;
/** The dialog opens without its links rather than wait longer for a slow host. They appear when it answers. */
const PATIENCE_MILLISECONDS = 1000;

const CHOICES = {
  fromNow: { kind: 'toggle', label: 'Begin at this moment', about: '', default: false },
  controls: { kind: 'toggle', label: 'Show the controls', about: '', default: true },
  paused: { kind: 'toggle', label: 'Start paused', about: '', default: false },
  theme: {
    kind: 'choice',
    label: 'Theme',
    about: '',
    default: 'auto',
    options: { auto: "The reader's", light: 'Light', dark: 'Dark' },
  },
  seconds: { kind: 'number', label: 'Length in seconds', about: '', default: 5, min: 1, max: 30, step: 1 },
  fromStart: { kind: 'toggle', label: 'Film from the start', about: '', default: false },
} as const satisfies Parameters;

/** The text of motionlab.js. A browser's own word for a failed request, such as "Failed to fetch", names nothing. */
async function scriptText(source: () => Promise<string>): Promise<string> {
  try {
    return await source();
  } catch (error) {
    const cause =
      error instanceof TypeError ? 'the site could not be reached. Check your connection' : messageOf(error);
    throw new Error(`Nothing was downloaded. The file needs motionlab.js, but ${cause}.`);
  }
}

function localWarning(address: string | undefined): TemplateResult | typeof nothing {
  if (!address || !isLocal(address)) return nothing;
  return html`<p>${new URL(address).host} is this computer, so others cannot open it. A file works anywhere.</p>`;
}

export class ShareDialog {
  private readonly dialog = document.createElement('dialog');
  private readonly canvas = document.createElement('canvas');
  private readonly shell: Shell;
  private readonly owner: Owner;
  private readonly chosen = Object.fromEntries(
    Object.entries(CHOICES).map(([key, choice]) => [key, choice.default]),
  ) as Values<typeof CHOICES>;
  private subject: Subject | undefined;
  private preview: HTMLElement | undefined;
  private recording: { stop: AbortController; progress: number } | undefined;
  private notice: { text: string; failed?: boolean } = { text: '' };

  constructor(shell: Shell, owner: Owner) {
    this.shell = shell;
    this.owner = owner;
    adoptStyles(shell.root, css);
    const { dialog } = this;
    dialog.setAttribute('part', 'dialog');
    dialog.setAttribute('aria-labelledby', 'title');
    // Its content fills it, so a press on the dialog itself is on the backdrop.
    dialog.addEventListener('pointerdown', ({ target }) => target === dialog && !this.recording && this.close());
    dialog.addEventListener('close', () => dialog.open || this.close());
    shell.root.append(dialog);
  }

  get isOpen(): boolean {
    return this.subject !== undefined;
  }

  /** Learns what `view` can offer. The session may end meanwhile, so it is given only afterwards, to `show`. */
  async prepare(view: ShareView): Promise<void> {
    if (view === 'Save') return;
    const found = findSite().then(() => this.update());
    await Promise.race([found, new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS))]);
  }

  async show(view: ShareView, session: Session, palette: Palette): Promise<void> {
    this.chosen.fromNow = false;
    this.subject = { view, session, palette, ...(await describeScene(session, false)) };
    this.notice = { text: '' };
    if (view === 'Save') this.copyPicture();
    this.update();
    if (!this.dialog.open) this.dialog.showModal();
  }

  close(): void {
    this.recording?.stop.abort();
    this.dialog.close();
    this.subject = this.preview = undefined;
    this.canvas.width = this.canvas.height = 0;
    this.update();
    this.owner.closed();
  }

  private copyPicture(): void {
    const { canvas } = this.shell;
    Object.assign(this.canvas, { width: canvas.width, height: canvas.height });
    this.canvas.getContext('2d')?.drawImage(canvas, 0, 0);
  }

  private update(): void {
    const { subject, recording, notice } = this;
    const views = { Share: this.shareView, Embed: this.embedView, Save: this.saveView };
    const content =
      subject &&
      html`<div class="sheet">
        <header>
          <h2 id="title">${TITLES[subject.view]}</h2>
          <button type="button" @click=${() => this.close()}>Close</button>
        </header>
        <div class="body">${views[subject.view].call(this, subject)}</div>
        <div class="working" ?hidden=${!recording}>
          <span>Recording</span>
          <progress aria-label="Recording" .value=${recording?.progress ?? 0}></progress>
          <button type="button" id="cancel" @click=${() => recording?.stop.abort()}>Cancel</button>
        </div>
        <p class="notice ${notice.failed ? 'error' : ''}" role="status">${notice.text}</p>
      </div>`;
    render(content, this.dialog);
  }

  /** A button whose outcome, good or bad, is told in the dialog. */
  private button(label: string, perform: () => Promise<string> | string): TemplateResult {
    const press = async (): Promise<void> => {
      try {
        this.notice = { text: await perform() };
      } catch (error) {
        const cancelled = error instanceof DOMException && error.name === 'AbortError';
        this.notice = cancelled ? { text: 'Cancelled.' } : { text: messageOf(error), failed: true };
      }
      this.update();
      bringIntoSight(this.dialog.querySelector('.notice'));
    };
    return html`<button type="button" ?disabled=${this.recording !== undefined} @click=${press}>${label}</button>`;
  }

  private copyable(id: string, label: string, text: string): TemplateResult {
    const copy = async (): Promise<string> => {
      this.dialog.querySelector<HTMLTextAreaElement>(`#${id}`)?.select();
      try {
        await navigator.clipboard.writeText(text);
      } catch {
        // Frames, and pages without https, are denied the clipboard.
        if (!document.execCommand('copy')) return 'The text is selected. Copy it with your keyboard or menu.';
      }
      return 'Copied.';
    };
    return html`<div class="copyable">
      <label for=${id}>${label}</label>
      <textarea id=${id} readonly rows="5" spellcheck="false" .value=${text}></textarea>
      ${this.button(`Copy ${id}`, copy)}
    </div>`;
  }

  private choices(...keys: (keyof typeof CHOICES)[]): TemplateResult {
    const one = (key: keyof typeof CHOICES): TemplateResult =>
      control(`share-${key}`, CHOICES[key], this.chosen[key], (value) => {
        Object.assign(this.chosen, { [key]: value });
        this.preview = undefined;
        if (key === 'fromNow') this.describeAgain();
        else this.update();
      });
    return html`<div class="controls">${keys.map(one)}</div>`;
  }

  private async describeAgain(): Promise<void> {
    const [{ subject }, { fromNow }] = [this, this.chosen];
    if (!subject) return;
    try {
      const shared = await describeScene(subject.session, fromNow);
      if (this.chosen.fromNow === fromNow) Object.assign(subject, shared);
    } catch (error) {
      this.chosen.fromNow = false;
      this.notice = { text: `This moment cannot be kept: ${messageOf(error)}`, failed: true };
    }
    this.preview = undefined;
    this.update();
  }

  private offlineButton({ session, code }: Subject, extras: Attributes = {}): TemplateResult | typeof nothing {
    const { source } = home;
    if (!source) return nothing;
    return this.button('Download as one HTML file', async () => {
      const attributes = { demo: session.name, ...extras, scene: code };
      const page = offlinePage(session.demo.title, attributes, await scriptText(source));
      return `${downloadNotice(save(session.name, 'html', page))} The file runs with no connection.`;
    });
  }

  private shareView(subject: Subject): TemplateResult {
    const { session, code } = subject;
    const address = home.site && code.length <= LONGEST_LINK && link(home.site, session.name, code);
    const saveScene = (): string => {
      const file = save(session.name, 'json', `${JSON.stringify(session.scene(this.chosen.fromNow))}\n`);
      return `${downloadNotice(file)} To open the file, drop it on the picture.`;
    };
    const openScene = (): string => {
      this.close();
      this.owner.pickFile();
      return '';
    };
    return html`<p>All your settings and edits go with it, so it runs the same way for everyone.</p>
      ${this.choices('fromNow')}
      ${code.length > LONGEST_LINK ? html`<p>This scene is too large for a link. Save it as a file.</p>` : nothing}
      ${address ? this.copyable('link', 'Link', address) : nothing}
      ${localWarning(address || undefined)}
      ${address && address.length > LONG_LINK ? html`<p>This link is very long. A file will travel more safely.</p>` : nothing}
      <div class="actions">
        ${this.button('Save scene file', saveScene)} ${this.button('Open scene file', openScene)}
        ${this.offlineButton(subject)}
      </div>`;
  }

  private embedView(subject: Subject): TemplateResult {
    const { controls, paused, theme } = this.chosen;
    const extras: Attributes = {
      ...(controls ? {} : { controls: 'none' }),
      ...(paused ? { paused: '' } : {}),
      ...(theme === 'auto' ? {} : { theme }),
    };
    const attributes = { ...subject.attributes, ...extras };
    if (!this.preview) {
      this.preview = Object.assign(document.createElement('motion-lab'), { inert: true });
      for (const [name, value] of Object.entries(attributes)) this.preview.setAttribute(name, value);
    }
    const isTooLarge = (attributes.scene?.length ?? 0) > LONGEST_LINK;
    const frame = home.site && !isTooLarge && frameSnippet(home.site, subject.session.demo.title, attributes);
    const { script, source } = home;
    const saveScript = source && (async () => downloadNotice(save('motionlab', 'js', await scriptText(source))));
    const need = saveScript
      ? 'The page needs motionlab.js in its own folder. Download it below.'
      : "The page must import 'motionlab/element', as this one does.";
    return html`<div class="columns">
      <div>
        ${this.choices('controls', 'paused', 'fromNow', 'theme')}
        ${this.copyable('script', 'Paste this into your HTML', scriptSnippet(attributes))}
        ${script ? nothing : html`<p>${need}</p>`}
        ${frame ? this.copyable('iframe', 'Or this, where scripts are not allowed', frame) : nothing}
        ${home.site && isTooLarge ? html`<p>This scene is too large for the address of an iframe.</p>` : nothing}
        ${localWarning(script)}
        <div class="actions">
          ${!script && saveScript ? this.button('Download motionlab.js', saveScript) : nothing}
          ${this.offlineButton(subject, extras)}
        </div>
      </div>
      <figure><figcaption>Preview</figcaption>${this.preview}</figure>
    </div>`;
  }

  private saveView(subject: Subject): TemplateResult {
    const record = (label: string, how: (take: Take) => Promise<Recording>): TemplateResult =>
      this.button(label, () => this.record(subject, how));
    return html`<div class="monitor" role="img" aria-label=${subject.session.demo.description}>${this.canvas}</div>
      ${this.choices('seconds', 'fromStart')}
      <div class="actions">${record('PNG', recordPng)} ${record('GIF', recordGif)} ${record('Video', recordVideo)}</div>`;
  }

  private async record({ session, palette }: Subject, how: (take: Take) => Promise<Recording>): Promise<string> {
    const recording = { stop: new AbortController(), progress: 0 };
    const pressed = this.shell.root.activeElement as HTMLElement | null;
    const { seconds, fromStart } = this.chosen;
    // A film steps what it records. That may be the scene on show only if it would have run on anyway.
    const copy = how !== recordPng && (fromStart || this.owner.isPaused()) ? session.fork(!fromStart) : undefined;
    Object.assign(this, { recording, notice: { text: '' } });
    this.update();
    this.dialog.querySelector<HTMLElement>('#cancel')?.focus();
    try {
      const { clientWidth: width, clientHeight: height } = this.shell.canvas;
      const { signal } = recording.stop;
      const progress = (share: number): void => {
        recording.progress = share;
        this.update();
      };
      const take = { session: copy ?? session, palette, width, height, canvas: this.canvas, seconds, signal, progress };
      if (copy && !fromStart) await catchUp(take);
      const { extension, content } = await how(take);
      signal.throwIfAborted();
      return downloadNotice(save(session.name, extension, content));
    } finally {
      copy?.run.free();
      if (copy && this.isOpen) this.copyPicture();
      this.recording = undefined;
      this.update();
      if (this.isOpen) pressed?.focus();
    }
  }
}
