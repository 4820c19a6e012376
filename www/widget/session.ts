import type { Scene, Stats } from './contract.js';
import type { Demo, Host, Run } from './demo.js';
import { History } from './history.js';
import type { Values } from './parameters.js';
import { SCENE_VERSION } from './scene.js';

/** One demo with its parameters and its current run. It knows nothing of the page. */
export class Session {
  readonly name: string;
  readonly demo: Demo;
  values: Values;
  run: Run;
  steps = 0;
  history = new History();
  private readonly host: Host;

  constructor(name: string, demo: Demo, values: Values, edits: unknown, host: Host) {
    this.name = name;
    this.demo = demo;
    this.host = host;
    this.values = values;
    this.run = demo.start(values, host, edits);
    this.record();
  }

  step(): void {
    this.run.step();
    this.steps++;
    this.record();
  }

  restart(): void {
    this.replace(this.values, this.run.edits?.());
  }

  /** If the new run cannot start, the old one goes on. */
  replace(values: Values, edits: unknown): void {
    const run = this.demo.start(values, this.host, edits);
    this.run.free();
    Object.assign(this, { run, values, steps: 0, history: new History() });
    this.record();
  }

  set(change: Partial<Values>, restart = false): void {
    const changed = Object.keys(change).filter((key) => change[key] !== this.values[key]);
    if (restart || changed.some((key) => this.demo.parameters[key].restarts)) {
      this.replace({ ...this.values, ...change } as Values, this.run.edits?.());
    } else if (changed.length > 0) {
      Object.assign(this.values, change);
      this.run.configure?.();
    }
  }

  /** The steps since the scene on show began. */
  get age(): number {
    return this.steps;
  }

  /** A private session at the start of this scene. Free its run when done. */
  fork(): Session {
    return new Session(this.name, this.demo, { ...this.values }, this.run.edits?.(), {
      set() {},
      edited() {},
      finished() {},
    });
  }

  stats(): Stats {
    return { ...this.run.stats(), steps: this.steps };
  }

  scene(): Scene {
    const scene = { version: SCENE_VERSION, demo: this.name, parameters: this.values, edits: this.run.edits?.() };
    return JSON.parse(JSON.stringify(scene));
  }

  private record(): void {
    if (this.history.wants(this.steps)) this.history.add(this.steps, this.run.stats());
  }
}
