// The recent moments of a run, for its time slider, in a fixed amount of memory.

import { sizeOf } from './archive.js';
import { STEP, type Timeline } from './demo.js';
import type { Moment } from './moment.js';

export interface Checkpoint extends Moment {
  /** The scene's edits then, as JSON. */
  edits: string | undefined;
}

export interface Subject {
  steps(): number;
  edits(): string | undefined;
  save(): Checkpoint;
  load(checkpoint: Checkpoint): void;
}

/** Checkpoints are spread out to fit the whole past in the first, and the oldest are dropped to stay within the second. */
const [USUAL_BYTES, MOST_BYTES] = [32 * 2 ** 20, 128 * 2 ** 20];
/** Half a minute. */
const MOST_STEPS = 1800;
/** The steps between checkpoints. A large world has fewer of them, and then a shorter past. */
const [STRIDES, LONGEST_STRIDE] = [[6, 15], 30];

const seconds = (steps: number): string => (steps * STEP).toFixed(1);

export class Rewind {
  private readonly subject: Subject;
  private checkpoints: (Checkpoint & { size: number })[] = [];
  /** The checkpoint that the slider was left at, until the run goes on from it. */
  private cursor: number | undefined;

  constructor(subject: Subject) {
    this.subject = subject;
  }

  clear(): void {
    [this.checkpoints, this.cursor] = [[], undefined];
  }

  /** Call it before each step, so that a checkpoint holds whatever was done since the last. */
  record(): void {
    const { checkpoints, subject } = this;
    checkpoints.length = this.cursor ?? checkpoints.length;
    this.cursor = undefined;
    const last = checkpoints.at(-1);
    const stride = STRIDES.find((each) => (last?.size ?? 0) * MOST_STEPS <= each * USUAL_BYTES) ?? LONGEST_STRIDE;
    if (last && subject.steps() % stride !== 0) return;
    // Room is kept for the present, which joins the others when the slider is first moved.
    let bytes = this.add();
    for (const { size } of checkpoints) bytes += size;
    while (checkpoints.length > 1 && (bytes > MOST_BYTES || subject.steps() - checkpoints[0].steps > MOST_STEPS)) {
      bytes -= checkpoints.shift()?.size ?? 0;
    }
  }

  timeline(): Timeline {
    const { checkpoints, position } = this;
    const length = this.isOnCheckpoint ? checkpoints.length - 1 : position;
    const now = seconds(this.subject.steps());
    const text = position < length ? `${now} of ${seconds(checkpoints[length].steps)} s` : `${now} s`;
    return { unit: 'Time', position, length, text, seek: (to) => this.seek(to) };
  }

  /** After a step or an edit, the present is a new moment at the slider's end. */
  private get isOnCheckpoint(): boolean {
    return this.cursor !== undefined && this.checkpoints[this.cursor].edits === this.subject.edits();
  }

  private get position(): number {
    return this.cursor === undefined ? this.checkpoints.length : this.cursor + Number(!this.isOnCheckpoint);
  }

  private seek(to: number): void {
    const { checkpoints, position } = this;
    if (to === position) return;
    if (!this.isOnCheckpoint) {
      checkpoints.length = position;
      this.add();
    }
    this.cursor = Math.min(to, checkpoints.length - 1);
    this.subject.load(checkpoints[this.cursor]);
  }

  /** Returns the size of the new checkpoint. Edits that have not changed share their text with the one before. */
  private add(): number {
    const [checkpoint, last] = [this.subject.save(), this.checkpoints.at(-1)];
    const isShared = last !== undefined && last.edits === checkpoint.edits;
    const size = sizeOf(checkpoint) + (isShared ? 0 : (checkpoint.edits?.length ?? 0));
    this.checkpoints.push({ ...checkpoint, edits: isShared ? last.edits : checkpoint.edits, size });
    return size;
  }
}
