// Gives each gesture and key to the run's input or else to its view, and makes it one step to undo.

import type { Point } from '../api/index.js';
import { ARROWS, type Drag, type Pointer, SIZE_KEYS, type View } from './demo.js';
import { type Gestures, type Pinch, type Press, Recognizer } from './gestures.js';
import type { Session } from './session.js';
import type { Undo } from './undo.js';

export interface InputTarget {
  /** The session, once its run has been drawn and so knows where things are in the picture. */
  drawnSession(): Session | undefined;
  isGreedy(): boolean;
  /** Runs something that may change the picture, or throw. */
  attempt(action: () => void): void;
  togglePause(): void;
}

/** Turns of the wheel that follow each other this closely are one gesture. */
const WHEEL_MILLISECONDS = 500;
const KEY_ZOOM = 1.25;

function steerView(view: View, key: string, shift: boolean): boolean {
  const [arrow, size] = [ARROWS[key], SIZE_KEYS[key]];
  if (arrow) return view.steer(arrow, shift);
  if (size) view.zoom(KEY_ZOOM ** size);
  else if (key === '0') view.restore(undefined);
  else return false;
  return true;
}

export class InputRouter implements Gestures {
  /** Stands for the button or key that is down in the widget. What changes meanwhile, as by a slider, is one step. */
  held: object | undefined;
  private readonly target: InputTarget;
  private readonly undo: Undo;
  private readonly recognizer: Recognizer;
  private lastTap = {};
  private wheeling = { time: Number.NEGATIVE_INFINITY };

  constructor({ frame, canvas }: { frame: HTMLElement; canvas: HTMLCanvasElement }, undo: Undo, target: InputTarget) {
    this.target = target;
    this.undo = undo;
    this.recognizer = new Recognizer(canvas, this);
    const hold = (event: Event): void => {
      if (!(event as KeyboardEvent).repeat) this.held = {};
    };
    const release = (): void => {
      this.held = undefined;
    };
    for (const type of ['pointerdown', 'keydown']) frame.addEventListener(type, hold, { capture: true });
    for (const type of ['pointerup', 'pointercancel', 'keyup']) frame.addEventListener(type, release);
    frame.addEventListener('keydown', (event) => target.attempt(() => this.key(event, event.target === canvas)));
  }

  isGreedy(): boolean {
    return this.target.isGreedy();
  }

  hasView(): boolean {
    return this.target.drawnSession()?.view !== undefined;
  }

  press(at: Point, pointer: Pointer, isSecondary: boolean): Press {
    const during = this.begin();
    let own: Drag | undefined;
    during((session) => {
      const { input } = session.run;
      const isBeside = pointer.touch && session.view?.isMargin?.(at) && !input?.holds?.(at);
      own = isSecondary || isBeside ? undefined : input?.grab?.(at, pointer);
    });
    return {
      isClaimed: own !== undefined,
      move: (to, by) =>
        during((session) => {
          if (own) session.edit(() => own?.move(to, by));
          else session.view?.drag(by, at, isSecondary || pointer.shift);
        }),
      end: () => {
        if (own) during((session) => session.edit(() => own?.end?.()));
        this.target.attempt(() => this.undo.commit());
      },
      cancel: () => {
        if (own) during((session) => session.edit(() => own?.cancel?.()));
        this.target.attempt(() => this.undo.rollBack());
      },
    };
  }

  tap(at: Point, pointer: Pointer, isDouble: boolean): void {
    if (!isDouble) this.lastTap = {};
    this.record(this.lastTap, (session) => {
      const { input } = session.run;
      if (!isDouble) session.edit(() => input?.tap?.(at, pointer));
      else if (input?.doubleTap) session.edit(() => input.doubleTap?.(at, pointer));
      else session.view?.restore(undefined);
    });
  }

  pinch(a: Point, b: Point): Pinch {
    const during = this.begin();
    let resize: ((factor: number) => void) | undefined;
    let total = 1;
    during((session) => {
      resize = session.run.input?.pinch?.(a, b);
    });
    return {
      move: (at, by, factor) =>
        during((session) => {
          total *= factor;
          if (resize) return session.edit(() => resize?.(total));
          // Zooming first, about where the fingers were, makes room for a pan that the edges would otherwise stop.
          session.view?.zoom(factor, { x: at.x - by.x, y: at.y - by.y });
          session.view?.pan(by, at);
        }),
      end: () => this.target.attempt(() => this.undo.commit()),
    };
  }

  wheel(factor: number, at: Point): void {
    const time = performance.now();
    if (time - this.wheeling.time > WHEEL_MILLISECONDS) this.wheeling = { time };
    this.wheeling.time = time;
    this.record(this.wheeling, (session) => session.view?.zoom(factor, at));
  }

  hover(at: Point | undefined): boolean {
    const input = this.target.drawnSession()?.run.input;
    if (input?.hover) this.target.attempt(() => input.hover?.(at));
    return (at && input?.holds?.(at)) ?? false;
  }

  private key(event: KeyboardEvent, isOnPicture: boolean): void {
    const { key, shiftKey, target } = event;
    if (event.altKey || (target instanceof HTMLInputElement && target.type === 'number')) return;
    if (event.ctrlKey || event.metaKey) {
      const letter = key.toLowerCase();
      if (letter !== 'z' && letter !== 'y') return;
      event.preventDefault();
      if (this.recognizer.cancel()) return;
      if (letter === 'y' || shiftKey) this.undo.forward();
      else this.undo.back();
      return;
    }
    if (key === 'Escape' && this.recognizer.cancel()) return;
    // A button has no use for the keys that a game is played with, but needs its own Enter and Space.
    const isPlayed = target instanceof HTMLButtonElement && key !== 'Enter' && key !== ' ';
    this.record(this.held, (session) => {
      const { input } = session.run;
      if (!isOnPicture && !(isPlayed && input?.isGame)) return;
      const isUsed =
        session.edit(() => input?.key?.(key, shiftKey)) || (session.view && steerView(session.view, key, shiftKey));
      if (!isUsed && key === ' ') this.target.togglePause();
      if (isUsed || key === ' ') event.preventDefault();
    });
  }

  private record(gesture: object | undefined, action: (session: Session) => void): void {
    this.target.attempt(() => {
      const session = this.target.drawnSession();
      if (session) this.undo.record(() => action(session), gesture);
    });
  }

  /** Opens a step, and returns what runs the parts of its gesture. They are dropped once their run has ended. */
  private begin(): (action: (session: Session) => void) => void {
    const run = this.target.drawnSession()?.run;
    if (run) this.undo.begin();
    return (action) =>
      this.target.attempt(() => {
        const session = this.target.drawnSession();
        if (session && session.run === run) action(session);
      });
  }
}
