// Checks of type and shape, for callers that no compiler has checked. The cores check the values.

import { MotionlabError } from './error.js';
import * as limits from './limits.js';
import type { Floats, Point, Point3 } from './types.js';

const MAX_SNAPSHOT_BYTES = 2 ** 29;

export function invalid(name: string, problem: string): MotionlabError {
  return new MotionlabError('invalid-argument', `${name} ${problem}`);
}

export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (Array.isArray(value)) return 'an array';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

function mistyped(name: string, wanted: string, value: unknown): MotionlabError {
  return invalid(name, `must be ${wanted}, not ${describe(value)}`);
}

export function number(name: string, value: unknown): number {
  if (typeof value !== 'number') throw mistyped(name, 'a number', value);
  return value;
}

export function boolean(name: string, value: unknown): boolean {
  if (typeof value !== 'boolean') throw mistyped(name, 'true or false', value);
  return value;
}

export function string(name: string, value: unknown): string {
  if (typeof value !== 'string') throw mistyped(name, 'a string', value);
  return value;
}

export function object<T>(name: string, value: T): T & object {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw mistyped(name, 'an object', value);
  return value;
}

/** Applies `check` unless the value was left out. */
export function optional<T>(name: string, value: unknown, check: (name: string, value: unknown) => T): T | undefined {
  return value === undefined ? undefined : check(name, value);
}

type Check<T> = (name: string, value: unknown) => T;
type Checked<C> = { [K in keyof C]?: C[K] extends Check<infer T> ? T : never };

/** A program that makes up new mistakes without end is told only of the first ones. */
const MOST_WARNINGS = 100;
const warned = /* @__PURE__ */ new Set<string>();

export function warnOnce(warning: string): void {
  if (warned.has(warning) || warned.size >= MOST_WARNINGS) return;
  warned.add(warning);
  console.warn(`motionlab: ${warning}`);
}

/** Warns once of each property of `value` that `known` lacks. Throwing would break programs that work today. */
export function warnOfUnknown(name: string, value: object, known: object): void {
  for (const key in value) {
    if (Object.hasOwn(known, key) || !Object.hasOwn(value, key)) continue;
    warnOnce(
      `${describe(key)} in ${name} is unknown, and is ignored. The options are: ${Object.keys(known).join(', ')}`,
    );
  }
}

/**
 * A new plain object with the options that were given, each passed through its check. The bindings read it by name,
 * and supply the defaults.
 */
export function options<C extends Record<string, Check<unknown>>>(name: string, value: unknown, checks: C): Checked<C> {
  const given = object(name, value) as Record<string, unknown>;
  warnOfUnknown(name, given, checks);
  const checked: Record<string, unknown> = {};
  for (const key in checks) {
    const option = given[key];
    if (option !== undefined) checked[key] = checks[key](key, option);
  }
  return checked as Checked<C>;
}

/** A check that a value is one of these words. */
export function oneOf<const T extends string>(...choices: T[]): Check<T> {
  return (name, value) => choices[choice(name, value, choices)];
}

/** The index of `value` among `choices`. */
export function choice(name: string, value: unknown, choices: readonly string[]): number {
  const index = choices.indexOf(value as string);
  if (index < 0) throw mistyped(name, `one of ${choices.map((text) => `'${text}'`).join(', ')}`, value);
  return index;
}

export function point(name: string, value: unknown): Point {
  const { x, y } = object(name, value) as Partial<Point>;
  return { x: number(`${name}.x`, x), y: number(`${name}.y`, y) };
}

/** A `Point3`, as the bindings take it. */
export function triple(name: string, value: unknown): Float64Array {
  const { x, y } = point(name, value);
  return Float64Array.of(x, y, number(`${name}.z`, (value as Partial<Point3>).z));
}

export function fromTriple(values: ArrayLike<number>, at = 0): Point3 {
  return { x: values[at], y: values[at + 1], z: values[at + 2] };
}

function checkLength(name: string, length: number, limit: number, unit = 'entries'): void {
  if (length > limit) throw new MotionlabError('limit', `${name} has ${length} ${unit}, and the limit is ${limit}`);
}

/** An array that is no longer than `limit`. */
export function list<T>(name: string, value: readonly T[], limit: number): readonly T[] {
  if (!Array.isArray(value)) throw mistyped(name, 'an array', value);
  checkLength(name, value.length, limit);
  return value;
}

/** By name, because an array from another frame or a test sandbox is not an instance of our constructor. */
export function isA<A>(type: new (length: number) => A, value: unknown): value is A {
  return ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === type.name;
}

/** Checks only the length, so that a huge one allocates nothing. */
export function arrayLike(name: string, value: unknown, limit: number): ArrayLike<unknown> {
  const source = value as ArrayLike<unknown>;
  if (typeof value !== 'object' || value === null || !Number.isInteger(source.length) || source.length < 0) {
    throw mistyped(name, 'an array of numbers', value);
  }
  checkLength(name, source.length, limit);
  return source;
}

/** A file's content as text. Bytes are UTF-8, unless their byte order mark says UTF-16. */
export function text(name: string, value: unknown): string {
  if (typeof value !== 'string' && !isA(Uint8Array, value)) throw mistyped(name, 'a string or a Uint8Array', value);
  checkLength(name, value.length, limits.grid.MAX_TEXT_BYTES, typeof value === 'string' ? 'characters' : 'bytes');
  if (typeof value === 'string') return value.replace(/^\ufeff/, '');
  const mark = (value[0] << 8) | value[1];
  const encoding = mark === 0xfeff ? 'utf-16be' : mark === 0xfffe ? 'utf-16le' : 'utf-8';
  // Some engines refuse to decode shared or detached memory.
  return value.length > 0 ? new TextDecoder(encoding).decode(value.slice()) : '';
}

/** The bytes of a snapshot. Detached ones count as none, which the core calls cut short. */
export function snapshot(value: unknown): Uint8Array {
  if (!isA(Uint8Array, value)) throw mistyped('snapshot', 'a Uint8Array', value);
  checkLength('snapshot', value.length, MAX_SNAPSHOT_BYTES, 'bytes');
  return value.length > 0 ? value : new Uint8Array();
}

/** Any array-like of numbers. */
export function numbers(name: string, value: unknown, limit: number): Float64Array {
  const source = arrayLike(name, value, limit);
  if (value instanceof Float64Array && value.length > 0) return value;
  const copy = new Float64Array(source.length);
  for (let i = 0; i < copy.length; i++) {
    const item = source[i];
    copy[i] = typeof item === 'number' ? item : number(`${name}[${i}]`, item);
  }
  return copy;
}

function isDetached({ buffer }: ArrayBufferView): boolean {
  try {
    new Uint8Array(buffer, 0, 0);
    return false;
  } catch {
    return true;
  }
}

/** The caller's `out` if it is of one of `types` and long enough, or else a new array of the first type. */
export function output<A extends ArrayBufferView & { length: number }>(
  out: A | undefined,
  length: number,
  ...types: (new (
    length: number,
  ) => A)[]
): A {
  if (out === undefined) return new types[0](length);
  if (!types.some((type) => isA(type, out))) {
    throw mistyped('out', `a ${types.map((type) => type.name).join(' or ')}`, out);
  }
  if (out.length < length) throw invalid('out', `has room for ${out.length} numbers, but needs ${length}`);
  if (length === 0 && isDetached(out)) throw invalid('out', 'has been transferred elsewhere');
  return out;
}

export function floatOutput<A extends Floats>(out: A | undefined, length: number): A {
  return output<Floats>(out, length, Float64Array, Float32Array) as A;
}
