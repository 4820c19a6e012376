// The visitor's changes, and the way back through them. A step is the difference between the states before and after
// a gesture. Only that difference is taken back, so a course that the demo went on to by itself stays on show.

import { sizeOf } from './archive.js';
import type { Demo } from './demo.js';
import type { Values } from './parameters.js';
import { parse, type Session, type State } from './session.js';

export interface Stage {
  session(): Session | undefined;
  /** Shows another demo. */
  open(name: string, demo: Demo, values: Values, edits: unknown): void;
  changed(): void;
}

interface Step {
  before: State;
  after: State;
  /** Changes that belong to the same gesture are joined. */
  gesture: object | undefined;
}

const MOST_STEPS = 200;
const MOST_CHARACTERS = 32 * 2 ** 20;

function changedValues(from: State, to: State): Values {
  return Object.fromEntries(Object.entries(to.values).filter(([key, value]) => value !== from.values[key]));
}

function isSameScene(a: State, b: State): boolean {
  const parts = ['name', 'edits', 'view', 'origin'] as const;
  return parts.every((part) => a[part] === b[part]) && Object.keys(changedValues(a, b)).length === 0;
}

function isSame(a: State, b: State): boolean {
  return isSameScene(a, b) && a.moves === b.moves;
}

/** A step that leaves the edits alone shares their text with its neighbours. */
function charactersIn({ before, after }: Step): number {
  const origin = before.origin && before.origin !== after.origin ? sizeOf(before.origin) : 0;
  return origin + (before.edits === after.edits ? 0 : (before.edits?.length ?? 0));
}

export class Undo {
  private readonly stage: Stage;
  private past: Step[] = [];
  private future: Step[] = [];
  /** The state when the gesture that is under way began. */
  private before: State | undefined;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  get isRecording(): boolean {
    return this.before !== undefined;
  }

  clear(): void {
    [this.past, this.future, this.before] = [[], [], undefined];
  }

  begin(): void {
    this.before = this.stage.session()?.state();
  }

  /** Makes a step of what has changed since `begin`. */
  commit(gesture?: object): void {
    if (this.addStep(gesture)) this.stage.changed();
  }

  /** Returns whether the scene has changed. */
  private addStep(gesture: object | undefined): boolean {
    const [{ before, past }, after] = [this, this.stage.session()?.state()];
    this.before = undefined;
    if (!before || !after || isSame(before, after)) return false;
    const joined = gesture && past.at(-1)?.gesture === gesture ? past.pop() : undefined;
    const step = { before: joined?.before ?? before, after, gesture };
    if (!isSame(step.before, after)) past.push(step);
    this.future = [];
    let characters = past.reduce((sum, each) => sum + charactersIn(each), 0);
    while (past.length > MOST_STEPS || (past.length > 1 && characters > MOST_CHARACTERS)) {
      characters -= charactersIn(past.shift() as Step);
    }
    return !isSameScene(before, after);
  }

  /** Takes back what has changed since `begin`. */
  rollBack(): void {
    const [{ before }, now] = [this, this.stage.session()?.state()];
    this.before = undefined;
    if (before && now) this.travel(now, before);
  }

  /** Makes a step of what `action` changes. During a drag, that joins the drag's step. */
  record(action: () => void, gesture?: object): void {
    const isOwn = !this.isRecording;
    if (isOwn) this.begin();
    try {
      action();
    } finally {
      if (isOwn) this.commit(gesture);
    }
  }

  /** For opening a scene, which the caller announces. A drag that is under way ends with the step. */
  recordQuietly(action: () => void): void {
    if (!this.isRecording) this.begin();
    try {
      action();
    } finally {
      this.addStep(undefined);
    }
  }

  /** The scene has changed through no act of the visitor's, so the gesture under way must not take that back. */
  private accept(): void {
    const now = this.before && this.stage.session()?.state();
    if (now) this.before = { ...now, view: this.before?.view };
  }

  /** The demo has gone on to its next course, which Redo would replace for good. */
  movedOn(): void {
    this.future = [];
    this.accept();
  }

  /** The page has set these parameters, and no step may take that back. Older edits may not fit a run that restarted. */
  impose(values: Values): void {
    const session = this.stage.session();
    if (Object.keys(values).some((key) => session?.demo.parameters[key]?.restarts)) [this.past, this.future] = [[], []];
    for (const state of [...this.past, ...this.future].flatMap(({ before, after }) => [before, after])) {
      if (state.name === session?.name) Object.assign(state.values, values);
    }
    this.accept();
  }

  back(): void {
    const step = this.past.at(-1);
    if (!step || this.isRecording) return;
    this.travel(step.after, step.before);
    this.future.push(...this.past.splice(-1));
    if (!isSameScene(step.before, step.after)) this.stage.changed();
  }

  forward(): void {
    const step = this.future.at(-1);
    if (!step || this.isRecording) return;
    this.travel(step.before, step.after);
    this.past.push(...this.future.splice(-1));
    if (!isSameScene(step.before, step.after)) this.stage.changed();
  }

  private travel(from: State, to: State): void {
    const isSameDemo = from.name === to.name;
    if (!isSameDemo) this.stage.open(to.name, to.demo, { ...to.values }, parse(to.edits));
    const session = this.stage.session();
    if (!session) return;
    const restarts = session.origin !== to.origin || (isSameDemo && from.edits !== to.edits);
    // Edits make sense only with the values that they were made under. Where they are the same, the motion goes on.
    if (restarts) session.replace({ ...to.values }, parse(to.edits), to.origin);
    else if (isSameDemo) session.set(changedValues(from, to));
    const { run } = session;
    if (from.view !== to.view || !isSameDemo) run.view?.restore(parse(to.view));
    if (from.moves !== to.moves) run.replay?.(parse(to.moves));
  }
}
