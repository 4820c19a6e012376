// Plays a session in a shell: the frames, the drawing and the panel.

import { MotionlabError } from '../api/error.js';
import { DARK, LIGHT, type Palette } from '../render/palette.js';
import { openSurface } from '../render/surface.js';
import type { Stats } from './contract.js';
import type { Demo, Host } from './demo.js';
import { type FileTarget, listenForFiles, pickFile, sceneIn } from './files.js';
import { listen, listenForUndo } from './input.js';
import { Pace, sleep, wake } from './loop.js';
import { type Commands, renderPanel, type ShareView } from './panel.js';
import type { Values } from './parameters.js';
import type { Plots } from './plots.js';
import { Session } from './session.js';
import type { ShareDialog } from './share/dialog.js';
import type { Shell } from './shell.js';
import { Undo } from './undo.js';

/** What a player needs from its element. */
export interface Owner {
  readonly element: HTMLElement;
  paused: boolean;
  getAttribute(name: string): string | null;
  /** Returns to the scene that the page gave. */
  restore(): void;
  /** Opens the text of a scene that the visitor brought. */
  openText(text: string): Promise<void>;
  report(error: unknown): void;
  emit(type: 'change' | 'finish'): void;
}

/** Readouts that changed faster than this could not be read. */
const PANEL_SECONDS = 0.2;
const SEARCH_MILLISECONDS = 10;
/** In radians a second: once round in a minute. */
const TURNING = Math.PI / 30;

export class Player {
  session: Session | undefined;
  private readonly shell: Shell;
  private readonly owner: Owner;
  private readonly pace = new Pace();
  private readonly prefersDark = matchMedia('(prefers-color-scheme: dark)');
  private readonly resizing = new ResizeObserver(() => this.act(() => this.draw()));
  private readonly scrolling = new IntersectionObserver((entries) => {
    this.visible = entries.at(-1)?.isIntersecting ?? false;
    this.invalidate();
  });
  private plots: Plots | undefined;
  private dialog: ShareDialog | undefined;
  private undo: Undo | undefined;
  private unfolded = false;
  private visible = true;
  private stale = false;
  private panelAge = 0;

  private readonly host: Host = {
    set: (values, options) => {
      this.undo?.set(values, options?.restart);
      this.owner.emit('change');
    },
    edited: () => {
      this.undo?.edited();
      this.owner.emit('change');
    },
    finished: () => this.owner.emit('finish'),
  };

  private readonly commands: Commands = {
    togglePause: () => {
      this.owner.paused = !this.owner.paused;
    },
    step: () => {
      this.owner.paused = true;
      this.act(() => this.session?.step());
    },
    restart: () => this.act(() => this.session?.restart()),
    restore: () => this.owner.restore(),
    seek: (position) => {
      this.owner.paused = true;
      this.act(() => this.session?.run.timeline?.()?.seek(position));
    },
    pickFile: () => pickFile(this.files),
    undo: () => this.act(() => this.undo?.back() && this.owner.emit('change')),
    redo: () => this.act(() => this.undo?.forward() && this.owner.emit('change')),
    share: (view) => this.share(view).catch((error) => this.owner.report(error)),
    toggleFullScreen: () => {
      const { element } = this.owner;
      const change = element.matches(':fullscreen') ? document.exitFullscreen() : element.requestFullscreen();
      change.catch((error) => this.owner.report(error));
    },
    toggleFold: () => this.unfold(!this.unfolded),
    set: (values) => this.act(() => this.host.set(values)),
    act: (action) => this.act(action),
  };

  private readonly files: FileTarget = {
    open: (reading) => {
      reading
        .then((content) => this.openContent(content))
        .catch((error) => this.owner.report(error))
        .finally(this.invalidate);
    },
  };

  constructor(shell: Shell, owner: Owner) {
    this.shell = shell;
    // Once the visitor carries on, a message about an earlier mistake has done its work.
    shell.frame.addEventListener('pointerdown', () => this.session && shell.tell(''));
    this.owner = owner;
    listenForFiles(shell.frame, this.files);
    listenForUndo(shell.frame, this.commands);
    // The keyboard must not reach a control that cannot be seen.
    shell.panel.addEventListener('focusin', ({ target }) => {
      const hidden = (target as Element).getBoundingClientRect().bottom > shell.panel.getBoundingClientRect().bottom;
      if ((hidden || shell.panel.scrollTop > 0) && (target as Element).matches(':focus-visible')) this.unfold(true);
    });
    listen(shell.canvas, {
      ...this.commands,
      run: () => this.session?.run,
      isGreedy: () => owner.getAttribute('gestures') === 'greedy',
    });
  }

  /** If the new session cannot start, the old one goes on. */
  open(name: string, demo: Demo, values: Values, edits: unknown): void {
    const session = new Session(name, demo, values, edits, this.host);
    this.dialog?.close();
    const earlier = this.session?.name === name ? this.undo : undefined;
    this.session?.run.free();
    this.session = session;
    this.undo = new Undo(session, earlier);
    this.shell.canvas.setAttribute('aria-label', demo.description);
    this.shell.frame.style.setProperty('--narrow-aspect', String(demo.narrowAspect));
    this.resizing.observe(this.shell.stage);
    this.scrolling.observe(this.shell.frame);
    this.prefersDark.addEventListener('change', this.invalidate);
    document.addEventListener('visibilitychange', this.invalidate);
    try {
      this.present();
    } catch (error) {
      this.close();
      throw error;
    }
    this.invalidate();
  }

  /** Leaves nothing running, and nothing outside that refers to this player. */
  close(): void {
    sleep(this.tick);
    this.resizing.disconnect();
    this.scrolling.disconnect();
    this.prefersDark.removeEventListener('change', this.invalidate);
    document.removeEventListener('visibilitychange', this.invalidate);
    this.dialog?.close();
    this.session?.run.free();
    this.session = this.undo = undefined;
    this.plots?.clear();
    this.shell.canvas.width = this.shell.canvas.height = 0;
    renderPanel(this.shell, undefined, this.commands);
  }

  /** Sets parameters for the page. The visitor cannot undo that. */
  impose(values: Values): void {
    this.session?.set(values);
    this.undo?.accept();
  }

  stats(): Stats {
    return { steps: 0, ...this.session?.stats(), fps: this.owner.paused ? 0 : this.pace.framesPerSecond };
  }

  /** Shows the present state in the next frame. */
  readonly invalidate = (): void => {
    this.stale = true;
    if (this.session && this.visible) wake(this.tick);
  };

  /** Shows the present state now. */
  present(): void {
    this.draw();
    this.updatePanel();
  }

  private async openContent(content: Uint8Array | string): Promise<void> {
    const [scene, run] = [sceneIn(content), this.session?.run];
    this.shell.tell('');
    if (scene !== undefined) await this.owner.openText(scene);
    else if (run?.open) run.open(content);
    else throw new MotionlabError('parse', 'That is not a motionlab scene, nor a link to one');
  }

  private async share(view: ShareView): Promise<void> {
    const { ShareDialog } = await import('./share/dialog.js');
    this.dialog ??= new ShareDialog(this.shell, {
      pickFile: this.commands.pickFile,
      isPaused: () => this.owner.paused,
      closed: this.invalidate,
    });
    if (this.session) await this.dialog.show(view, this.session, this.palette());
  }

  private unfold(unfolded: boolean): void {
    this.unfolded = unfolded;
    this.shell.panel.scrollTop = 0;
    this.act(() => this.updatePanel());
  }

  private act(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.owner.report(error);
    }
    this.invalidate();
  }

  private readonly tick = (elapsed: number): boolean => {
    const { session, stale } = this;
    // The dialog shares the scene as it stands, and takes its own steps when it records.
    if (!session || !this.visible || document.hidden || this.dialog?.isOpen) return false;
    this.stale = false;
    try {
      const searched = session.run.search?.(SEARCH_MILLISECONDS) ?? false;
      const stepped = !this.owner.paused && this.pace.advance(elapsed, () => session.step());
      if (!this.owner.paused && this.owner.getAttribute('auto-rotate') !== null) session.run.turn?.(TURNING * elapsed);
      if (stale || searched || stepped) this.draw();
      this.panelAge += elapsed;
      if (stale || searched || this.panelAge > PANEL_SECONDS) this.updatePanel();
      return searched || this.stale || !this.owner.paused;
    } catch (error) {
      this.owner.report(error);
      return false;
    }
  };

  private palette(): Palette {
    const theme = this.owner.getAttribute('theme');
    return theme === 'dark' || (theme !== 'light' && this.prefersDark.matches) ? DARK : LIGHT;
  }

  private draw(): void {
    const surface = openSurface(this.shell.canvas, this.palette());
    if (surface) this.session?.run.draw(surface);
  }

  private updatePanel(): void {
    const { session, shell } = this;
    this.panelAge = 0;
    const controls = this.owner.getAttribute('controls');
    if (!session || !this.undo) return;
    const bare = controls === 'none';
    const { canUndo, canRedo } = this.undo;
    // Full screen is for the picture, so the controls fold there even if the page shows them all.
    const isFullScreen = (this.owner.element.getRootNode() as Document).fullscreenElement === this.owner.element;
    const folded = controls === 'full' && !isFullScreen ? undefined : !this.unfolded;
    const state = { session, stats: this.stats(), paused: this.owner.paused, canUndo, canRedo, folded, bare };
    renderPanel(shell, state, this.commands);
    if (bare) return;
    if (this.plots) this.plots.update(session, this.palette());
    else if (session.demo.plots) this.loadPlots().catch((error) => this.owner.report(error));
  }

  private async loadPlots(): Promise<void> {
    const { Plots } = await import('./plots.js');
    this.plots ??= new Plots(this.shell.plots);
    this.invalidate();
  }
}
