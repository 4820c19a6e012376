// Plays a session in a shell: the frames, the drawing and the panel.

import { MotionlabError } from '../api/error.js';
import { DARK, LIGHT, type Palette } from '../render/palette.js';
import { openSurface } from '../render/surface.js';
import type { Stats } from './contract.js';
import type { Demo, Run } from './demo.js';
import { type Brought, type FileTarget, listenForFiles, pickFile, sceneIn } from './files.js';
import { InputRouter } from './input.js';
import { Pace, sleep, wake } from './loop.js';
import type { OpenedMap } from './maps/open.js';
import { type Commands, renderPanel, type ShareView } from './panel.js';
import type { Values } from './parameters.js';
import type { Plots } from './plots.js';
import { type Listener, type Saved, Session } from './session.js';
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
  /** Undo has gone back to another demo. */
  reflect(name: string): void;
  report(error: unknown): void;
  emit(type: 'change' | 'advance' | 'finish'): void;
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
  /** Asking a media query is too slow for every frame. */
  private isSystemDark = false;
  private readonly resizing = new ResizeObserver(() => this.attempt(() => this.draw()));
  private readonly scrolling = new IntersectionObserver((entries) => {
    this.visible = entries.at(-1)?.isIntersecting ?? false;
    this.invalidate();
  });
  private plots: Plots | undefined;
  private dialog: ShareDialog | undefined;
  private readonly input: InputRouter;
  /** The run that the picture shows. */
  private drawn: Run | undefined;
  private unfolded = false;
  private visible = true;
  private stale = false;
  private panelAge = 0;

  private readonly undo = new Undo({
    session: () => this.session,
    open: (name, demo, values, edits) => {
      this.show(name, demo, values, { edits });
      this.owner.reflect(name);
    },
    changed: () => this.owner.emit('change'),
  });

  private readonly listener: Listener = {
    // A run that opens a file asks for its change outside any gesture.
    changing: (change) => (this.undo.isRecording ? change() : this.undo.recordQuietly(change)),
    movedOn: () => {
      this.undo.movedOn();
      // The page's listener may end the run, which is still in the middle of a step.
      queueMicrotask(() => this.owner.emit('advance'));
    },
    notify: (text) => this.shell.note(text),
    finished: () => this.owner.emit('finish'),
  };

  private readonly commands: Commands = {
    togglePause: () => {
      this.owner.paused = !this.owner.paused;
    },
    step: () => {
      this.owner.paused = true;
      this.attempt(() => this.session?.step());
    },
    restart: () => {
      this.act(() => this.session?.restart());
      this.focusGame();
    },
    restore: () => this.owner.restore(),
    seek: (position) => {
      this.owner.paused = true;
      this.act(() => this.session?.timeline()?.seek(position));
      // A screen reader reads the slider's text before the next frame.
      this.attempt(() => this.updatePanel());
    },
    zoom: (factor) => this.act(() => this.session?.view?.zoom(factor)),
    pickFile: () => pickFile(this.files),
    undo: () => this.attempt(() => this.undo.back()),
    redo: () => this.attempt(() => this.undo.forward()),
    share: (view) => this.share(view).catch((error) => this.owner.report(error)),
    toggleFullScreen: () => {
      const change = this.isFullScreen ? document.exitFullscreen() : this.owner.element.requestFullscreen();
      change.catch((error) => this.owner.report(error));
    },
    toggleFold: () => this.unfold(!this.unfolded),
    set: (values) => this.act(() => this.session?.set(values)),
    act: (action) => {
      const wasGame = this.session?.run.input?.isGame;
      this.act(() => this.session?.edit(action));
      if (!wasGame) this.focusGame();
    },
  };

  private readonly files: FileTarget = {
    open: (reading) => {
      reading
        .then((files) => this.openFiles(files))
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
    // The keyboard must not reach a control that cannot be seen.
    shell.panel.addEventListener('focusin', ({ target }) => {
      const hidden = (target as Element).getBoundingClientRect().bottom > shell.panel.getBoundingClientRect().bottom;
      if ((hidden || shell.panel.scrollTop > 0) && (target as Element).matches(':focus-visible')) this.unfold(true);
    });
    this.input = new InputRouter(shell, this.undo, {
      drawnSession: () => {
        if (this.drawn !== this.session?.run) this.attempt(() => this.draw());
        return this.session;
      },
      isGreedy: () => owner.getAttribute('gestures') === 'greedy' || this.isFullScreen,
      attempt: (action) => this.attempt(action),
      togglePause: this.commands.togglePause,
    });
  }

  private get isFullScreen(): boolean {
    const { element } = this.owner;
    return (element.getRootNode() as Document | ShadowRoot).fullscreenElement === element;
  }

  /**
   * If the new session cannot start, the old one goes on. The visitor can undo their own change of scene, and the page's
   * if it keeps to the same demo.
   */
  open(name: string, demo: Demo, values: Values, saved: Saved, byVisitor: boolean): void {
    const canBeUndone = byVisitor || this.session?.name === name;
    this.undo.recordQuietly(() => this.show(name, demo, values, saved));
    if (!canBeUndone) this.undo.clear();
  }

  /** A game is played with the keys, so they must not be left to scroll the page. */
  focusGame(): void {
    if (this.session?.run.input?.isGame) this.shell.canvas.focus({ preventScroll: true });
  }

  private show(name: string, demo: Demo, values: Values, saved: Saved): void {
    const session = new Session(name, demo, values, saved, this.listener);
    this.dialog?.close();
    this.session?.run.free();
    this.session = session;
    this.shell.canvas.setAttribute('aria-label', demo.description);
    this.shell.frame.style.setProperty('--narrow-aspect', String(demo.narrowAspect));
    this.resizing.observe(this.shell.stage);
    this.scrolling.observe(this.shell.frame);
    this.isSystemDark = this.prefersDark.matches;
    this.prefersDark.addEventListener('change', this.followSystem);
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
    this.prefersDark.removeEventListener('change', this.followSystem);
    document.removeEventListener('visibilitychange', this.invalidate);
    this.dialog?.close();
    this.session?.run.free();
    this.session = this.drawn = undefined;
    this.undo.clear();
    this.plots?.clear();
    this.shell.canvas.width = this.shell.canvas.height = 0;
    renderPanel(this.shell, undefined, this.commands);
  }

  /** Sets parameters for the page. The visitor cannot undo that. */
  impose(values: Values): void {
    this.session?.set(values);
    this.undo.impose(values);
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

  private async openFiles(files: Brought[]): Promise<void> {
    const [scene, session] = [sceneIn(files[0].content), this.session];
    this.shell.tell('');
    if (scene !== undefined) return this.owner.openText(scene);
    if (!session?.run.open) throw new MotionlabError('parse', 'That is not a motionlab scene, nor a link to one');
    const { maps } = session.demo;
    const opened: OpenedMap | undefined = maps
      ? await (await import('./maps/open.js')).openMap(this.shell, files, maps.longestSide)
      : files[0];
    // The page may have changed the demo while the visitor was answering a question.
    if (!opened || this.session !== session) return;
    const { run } = session;
    await run.open?.(opened.content, opened.name, opened.ends);
    if (this.session?.run !== run) this.owner.emit('change');
    if (opened.note) this.shell.note(opened.note);
  }

  private async share(view: ShareView): Promise<void> {
    const { ShareDialog } = await import('./share/dialog.js');
    this.dialog ??= new ShareDialog(this.shell, {
      pickFile: this.commands.pickFile,
      isPaused: () => this.owner.paused,
      closed: this.invalidate,
    });
    await this.dialog.prepare(view);
    if (this.session) await this.dialog.show(view, this.session, this.palette());
  }

  private unfold(unfolded: boolean): void {
    this.unfolded = unfolded;
    this.shell.panel.scrollTop = 0;
    this.attempt(() => this.updatePanel());
  }

  /** Runs something that the visitor asked for, as one step to undo. */
  private act(action: () => void): void {
    this.attempt(() => this.undo.record(action, this.input.held));
  }

  private attempt(action: () => void): void {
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
      const turns = !this.owner.paused && !this.undo.isRecording && this.owner.getAttribute('auto-rotate') !== null;
      if (turns) session.view?.turn?.(TURNING * elapsed);
      if (stale || searched || stepped) this.draw();
      this.panelAge += elapsed;
      if (stale || searched || this.panelAge > PANEL_SECONDS) this.updatePanel();
      return searched || this.stale || !this.owner.paused;
    } catch (error) {
      this.owner.report(error);
      return false;
    }
  };

  private readonly followSystem = (): void => {
    this.isSystemDark = this.prefersDark.matches;
    this.invalidate();
  };

  private palette(): Palette {
    const theme = this.owner.getAttribute('theme');
    return theme === 'dark' || (theme !== 'light' && this.isSystemDark) ? DARK : LIGHT;
  }

  private draw(): void {
    const surface = openSurface(this.shell.canvas, this.palette());
    this.drawn = this.session?.run;
    if (surface) this.drawn?.draw(surface);
  }

  private updatePanel(): void {
    const { session, shell } = this;
    this.panelAge = 0;
    const controls = this.owner.getAttribute('controls');
    if (!session) return;
    const bare = controls === 'none';
    session.keepsPast = !bare;
    const { canUndo, canRedo } = this.undo;
    // Full screen is for the picture, so the controls fold there even if the page shows them all.
    const folded = controls === 'full' && !this.isFullScreen ? undefined : !this.unfolded;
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
