import * as check from '../api/arguments.js';
import type { Scene, Stats } from './contract.js';
import type { Demo, Hints, Host, Run, View } from './demo.js';
import { History } from './history.js';
import type { Values } from './parameters.js';
import { SCENE_VERSION } from './scene.js';

/** A scene and the moves of a game, in parts that can be compared. The texts are JSON. */
export interface State {
  name: string;
  demo: Demo;
  values: Values;
  edits: string | undefined;
  view: string | undefined;
  moves: string | undefined;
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

/** One demo with its parameters and its current run. It holds the one scene, and knows nothing of the page. */
export class Session {
  readonly name: string;
  readonly demo: Demo;
  values: Values;
  run: Run;
  steps = 0;
  /** The steps since the scene on show began. It is less than `steps` once the run has gone on to another. */
  age = 0;
  history = this.newHistory();
  private readonly host: Host;
  /** Writing the edits of a large map takes longer than a frame, so they are kept until the run may have changed. */
  private written: { edits: string | undefined } | undefined;

  /** `edits` is as a scene holds them, with the view among them. */
  constructor(name: string, demo: Demo, values: Values, edits: unknown, listener: Listener = NOBODY) {
    this.name = name;
    this.demo = demo;
    this.values = values;
    this.host = {
      set: (change, options) => listener.changing(() => this.set(change, options)),
      movedOn: (change) => {
        Object.assign(this.values, change);
        [this.age, this.written] = [0, undefined];
        listener.movedOn();
      },
      notify: listener.notify,
      finished: listener.finished,
    };
    const saved: Record<string, unknown> = edits === undefined ? {} : { ...check.object('scene.edits', edits) };
    const { camera, focus, ...own } = saved;
    this.run = demo.start(values, this.host, unlessEmpty(own));
    try {
      this.run.view?.restore({ camera, focus }[this.run.view.field]);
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
    this.age++;
    this.run.step();
    this.steps++;
    this.record();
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
    this.replace(this.values, this.run.edits?.());
  }

  /** Starts a new run, which is looked at as the old one was. If it cannot start, the old one goes on. */
  replace(values: Values, edits: object | undefined): void {
    const [run, earlier] = [this.demo.start(values, this.host, edits), this.run.view];
    if (earlier && run.view?.continues(earlier)) run.view.restore(earlier.save());
    this.run.free();
    Object.assign(this, { run, values, steps: 0, age: 0, history: this.newHistory(), written: undefined });
    this.record();
  }

  set(change: Partial<Values>, { restart = false, edits }: { restart?: boolean; edits?: object } = {}): void {
    const changed = Object.keys(change).filter((key) => change[key] !== this.values[key]);
    if (restart || edits || changed.some((key) => this.demo.parameters[key].restarts)) {
      this.replace({ ...this.values, ...change } as Values, edits ?? this.run.edits?.());
    } else if (changed.length > 0) {
      Object.assign(this.values, change);
      this.edit(() => this.run.configure?.());
    }
  }

  stats(): Stats {
    return { ...this.run.stats(), steps: this.steps };
  }

  scene(): Scene {
    const { view } = this.run;
    const edits = unlessEmpty({ ...this.run.edits?.(), ...(view && { [view.field]: view.save() }) });
    return JSON.parse(JSON.stringify({ version: SCENE_VERSION, demo: this.name, parameters: this.values, edits }));
  }

  state(): State {
    const { name, demo, run } = this;
    this.written ??= { edits: JSON.stringify(run.edits?.()) };
    const [view, moves] = [run.view?.save(), run.moves?.()].map((part) => JSON.stringify(part));
    return { name, demo, values: { ...this.values }, edits: this.written.edits, view, moves };
  }

  /** A session at the start of the scene on show, which tells the page nothing. The caller frees its run. */
  fork(): Session {
    return new Session(this.name, this.demo, { ...this.values }, this.scene().edits);
  }

  private newHistory(): History {
    return new History(() => this.stats());
  }

  private record(): void {
    if (this.history.wants(this.steps)) this.history.add();
  }
}
