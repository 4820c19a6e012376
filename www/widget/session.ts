import * as check from '../api/arguments.js';
import { Archive } from './archive.js';
import type { Scene, Stats } from './contract.js';
import type { Demo, Hints, Host, Run, Timeline, View } from './demo.js';
import { History } from './history.js';
import { type Moment, misfit, readMoment, writeMoment } from './moment.js';
import type { Values } from './parameters.js';
import { type Checkpoint, Rewind } from './rewind.js';
import { SCENE_VERSION } from './scene.js';

/** A scene and the moves of a game, in parts that can be compared. The texts are JSON. */
export interface State {
  name: string;
  demo: Demo;
  values: Values;
  edits: string | undefined;
  view: string | undefined;
  moves: string | undefined;
  origin: Checkpoint | undefined;
}

/** What a scene holds beyond its parameters, unchecked. The view is among the edits. */
export interface Saved {
  edits?: unknown;
  moment?: unknown;
}

/** What a run tells the page. */
export interface Listener {
  /** Runs a change that the run has asked for. */
  changing(change: () => void): void;
  movedOn(): void;
  notify(text: string): void;
  finished(): void;
}

const NOBODY: Listener = { changing: (change) => change(), movedOn() {}, notify() {}, finished() {} };

function unlessEmpty(fields: object): object | undefined {
  return Object.values(fields).some((value) => value !== undefined) ? fields : undefined;
}

/** Equal edits must give equal text, in whatever order a run has set their fields. */
function withSortedKeys(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  // A large map is a list of millions of numbers, which need no copy.
  if (Array.isArray(value)) return typeof value[0] === 'number' ? value : value.map(withSortedKeys);
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, field]) => [key, withSortedKeys(field)]));
}

/** Reads a part of a `State`. */
export function parse(json: string | undefined): object | undefined {
  return json === undefined ? undefined : JSON.parse(json);
}

/** One demo with its parameters and its current run. It holds the one scene, and knows nothing of the page. */
export class Session {
  readonly name: string;
  readonly demo: Demo;
  values: Values;
  run: Run;
  steps = 0;
  history = new History(this);
  /** Whether a time slider is on show, and so needs the past. */
  keepsPast = false;
  /** The moment that the scene came with. A run begins there for as long as it fits the edits and the parameters. */
  origin: Checkpoint | undefined;
  private readonly past = new Rewind({
    steps: () => this.steps,
    edits: () => this.writtenEdits(),
    save: () => this.checkpoint(),
    load: (checkpoint) => {
      if (checkpoint.edits !== this.writtenEdits()) this.start(this.values, parse(checkpoint.edits));
      this.load(checkpoint);
    },
  });
  private readonly host: Host;
  /** Writing the edits of a large map takes longer than a frame, so they are kept until the run may have changed. */
  private written: { edits: string | undefined } | undefined;

  constructor(name: string, demo: Demo, values: Values, { edits, moment }: Saved, listener: Listener = NOBODY) {
    this.name = name;
    this.demo = demo;
    this.values = values;
    this.host = {
      set: (change, options) => listener.changing(() => this.set(change, options)),
      movedOn: (change) => {
        Object.assign(this.values, change);
        this.written = undefined;
        listener.movedOn();
      },
      notify: listener.notify,
      finished: listener.finished,
    };
    const saved: Record<string, unknown> = edits === undefined ? {} : { ...check.object('scene.edits', edits) };
    const { camera, focus, ...own } = saved;
    const origin = moment === undefined ? undefined : readMoment(moment, name, demo, values);
    this.run = demo.start(values, this.host, unlessEmpty(own));
    try {
      this.run.view?.restore({ camera, focus }[this.run.view.field]);
      this.origin = origin && { ...origin, edits: this.writtenEdits() };
      if (origin) this.load(origin);
    } catch (error) {
      this.run.free();
      throw error;
    }
    this.record();
  }

  /** The view that gestures may move. */
  get view(): View | undefined {
    return this.run.view?.isHidden ? undefined : this.run.view;
  }

  get hints(): Hints {
    return this.run.input?.hints ?? this.demo.hints;
  }

  step(): void {
    if (this.keepsPast && !this.run.timeline) this.past.record();
    this.run.step();
    this.steps++;
    this.record();
  }

  timeline(): Timeline | undefined {
    return this.run.timeline ? this.run.timeline() : this.past.timeline();
  }

  /** Runs something that may change the run's edits. */
  edit<T>(action: () => T): T {
    try {
      return action();
    } finally {
      this.written = undefined;
    }
  }

  restart(): void {
    this.replace(this.values, this.run.edits?.(), this.origin);
  }

  /** Begins again with a new run, at `origin` if that fits it. If the run cannot start, the old one goes on. */
  replace(values: Values, edits: object | undefined, origin: Checkpoint | undefined): void {
    this.start(values, edits);
    [this.steps, this.history, this.origin] = [0, new History(this), origin];
    this.past.clear();
    const { beginning } = this;
    if (beginning) this.load(beginning);
    this.record();
  }

  set(change: Partial<Values>, { restart = false, edits }: { restart?: boolean; edits?: object } = {}): void {
    const changed = Object.keys(change).filter((key) => change[key] !== this.values[key]);
    if (restart || edits || changed.some((key) => this.demo.parameters[key].restarts)) {
      // A demo that asks for a restart wants its own start, even if no parameter has changed.
      const origin = restart ? undefined : this.origin;
      this.replace({ ...this.values, ...change } as Values, edits ?? this.run.edits?.(), origin);
    } else if (changed.length > 0) {
      Object.assign(this.values, change);
      this.edit(() => this.run.configure?.());
    }
  }

  stats(): Stats {
    return { ...this.run.stats(), steps: this.steps };
  }

  /** With `fromNow`, the scene begins at the moment that is on show. */
  scene(fromNow = false): Scene {
    const { view } = this.run;
    const moment = fromNow ? this.checkpoint() : this.beginning;
    const edits = unlessEmpty({ ...this.run.edits?.(), ...(view && { [view.field]: view.save() }) });
    const scene = { version: SCENE_VERSION, demo: this.name, parameters: this.values, edits };
    return JSON.parse(JSON.stringify({ ...scene, moment: moment && writeMoment(moment) }));
  }

  state(): State {
    const { name, demo, run, origin } = this;
    const [view, moves] = [run.view?.save(), run.moves?.()].map((part) => JSON.stringify(part));
    return { name, demo, values: { ...this.values }, edits: this.writtenEdits(), view, moves, origin };
  }

  /** A session of the scene on show, which tells the page nothing. The caller frees its run. */
  fork(fromNow: boolean): Session {
    const copy = new Session(this.name, this.demo, { ...this.values }, this.scene());
    if (fromNow) copy.load(this.checkpoint());
    return copy;
  }

  private get beginning(): Moment | undefined {
    const { origin } = this;
    return origin && origin.edits === this.writtenEdits() && !misfit(this.demo, origin.values, this.values)
      ? origin
      : undefined;
  }

  /** The new run is looked at as the old one was. */
  private start(values: Values, edits: object | undefined): void {
    const [run, earlier] = [this.demo.start(values, this.host, edits), this.run.view];
    if (earlier && run.view?.continues(earlier)) run.view.restore(earlier.save());
    this.run.free();
    Object.assign(this, { run, values, written: undefined });
  }

  private checkpoint(): Checkpoint {
    const contents = { parts: new Map(), decor: new Map() };
    this.run.keep(new Archive('save', contents));
    return { ...contents, steps: this.steps, values: { ...this.values }, edits: this.writtenEdits() };
  }

  /** The moment is loaded under its own parameters. The present ones then apply, as if they had just been chosen. */
  private load(moment: Moment): void {
    const present = { ...this.values };
    this.set(moment.values);
    this.run.keep(new Archive('load', moment));
    this.steps = moment.steps;
    this.set(present);
  }

  private writtenEdits(): string | undefined {
    this.written ??= { edits: JSON.stringify(withSortedKeys(this.run.edits?.())) };
    return this.written.edits;
  }

  private record(): void {
    if (this.history.wants(this.steps)) this.history.add();
  }
}
