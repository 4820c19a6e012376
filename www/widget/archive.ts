// Saves and loads how far a run has come. A run names each part of its state once, in `Run.keep`, and the same lines
// serve both directions: `this.turns = archive.whole('turns', this.turns)`.

import * as check from '../api/arguments.js';

export type Part = number | Float64Array | Uint8Array;
type Decor = Float32Array | readonly unknown[];

/** The state of a run. The names of its parts are stored in scene files, so they must stay readable. */
export interface Contents {
  parts: Map<string, Part>;
  /** What only adorns the picture, such as trails. Files leave it out. */
  decor: Map<string, Decor>;
}

interface Rewindable {
  snapshot(): Uint8Array;
  restore(snapshot: Uint8Array): void;
}

const LARGEST = Number.MAX_SAFE_INTEGER;

/** When saving, each method returns the value that it was given. When loading, it returns the saved one, checked. */
export class Archive {
  readonly isLoading: boolean;
  private readonly contents: Contents;
  private readonly prefix: string;

  constructor(direction: 'save' | 'load', contents: Contents, prefix = '') {
    this.isLoading = direction === 'load';
    this.contents = contents;
    this.prefix = prefix;
  }

  /** The archive of one piece of the run, whose names cannot clash with another's. */
  section(name: string): Archive {
    return new Archive(this.isLoading ? 'load' : 'save', this.contents, `${this.prefix}${name}.`);
  }

  /** Refuses a saved part that does not belong to this run. */
  require(holds: boolean, name: string): void {
    if (holds || !this.isLoading) return;
    const problem = this.contents.parts.has(this.prefix + name) ? 'does not fit this scene' : 'is missing';
    throw check.invalid(`scene.moment.state.${this.prefix}${name}`, problem);
  }

  number(name: string, value: number, min = -LARGEST, max = LARGEST): number {
    const part = this.exchange(name, () => value);
    this.require(typeof part === 'number' && part >= min && part <= max, name);
    return part as number;
  }

  whole(name: string, value: number, min = 0, max = LARGEST): number {
    const number = this.number(name, value, min, max);
    this.require(Number.isInteger(number), name);
    return number;
  }

  flag(name: string, value: boolean): boolean {
    return this.whole(name, Number(value), 0, 1) === 1;
  }

  /** Up to `most` rows, each of `width` finite numbers. */
  rows(name: string, rows: number[][], width: number, most: number): number[][] {
    const part = this.exchange(name, () => Float64Array.from(rows.flat())) as Float64Array;
    if (!this.isLoading) return rows;
    this.require(part instanceof Float64Array && part.length % width === 0 && part.length <= width * most, name);
    return Array.from({ length: part.length / width }, (_, i) => [...part.subarray(width * i, width * (i + 1))]);
  }

  /** An array of fixed length, which is loaded in place. */
  array(name: string, array: Float64Array | Uint8Array): void {
    const part = this.exchange(name, () => array.slice()) as typeof array;
    this.require(part?.constructor === array.constructor && part.length === array.length, name);
    if (this.isLoading) array.set(part);
  }

  /** An engine's object, which is rewound in place. */
  engine(name: string, engine: Rewindable): void {
    const part = this.exchange(name, () => engine.snapshot());
    this.require(part instanceof Uint8Array, name);
    if (this.isLoading) engine.restore(part as Uint8Array);
  }

  /** The items are shared with the copy, so they must not change. From a file, this gives `value` back. */
  decor<T extends Decor>(name: string, value: T): T {
    const { decor } = this.contents;
    if (this.isLoading) return (decor.get(this.prefix + name)?.slice() ?? value) as T;
    decor.set(this.prefix + name, value.slice());
    return value;
  }

  private exchange(name: string, save: () => Part): Part | undefined {
    const { parts } = this.contents;
    if (!this.isLoading) parts.set(this.prefix + name, save());
    return parts.get(this.prefix + name);
  }
}

/** Roughly, in bytes. */
export function sizeOf({ parts, decor }: Contents): number {
  const size = (part: Part | Decor): number =>
    ArrayBuffer.isView(part) ? part.byteLength : 8 * (typeof part === 'number' ? 1 : part.length);
  return [...parts.values(), ...decor.values()].reduce<number>((sum, part) => sum + size(part), 0);
}
