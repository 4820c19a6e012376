/// <reference lib="esnext.disposable" preserve="true" />

import { describe, invalid } from './arguments.js';
import { MotionlabError } from './error.js';

interface Handle {
  /** Drops the core object. */
  release(): void;
  /** Drops the few bytes of the binding around it. */
  free(): void;
}

// A symbol, where a private field would be out of reach of other classes, and of a framework's proxy.
const HANDLE = Symbol('handle');
/** Unlike `HANDLE`, it is the same in every copy of the API that a program has loaded. */
const BRAND = Symbol.for('motionlab.owned');

interface Holder {
  [BRAND]?: true;
  [HANDLE]?: Handle | null;
}

/** Holds wasm memory. Freeing twice is harmless, and a forgotten object is collected. */
export abstract class Owned {
  protected constructor(handle: Handle) {
    Object.defineProperty(this, HANDLE, { value: handle, writable: true });
  }

  free(): void {
    replaceHandle(this, null);
  }

  [Symbol.dispose](): void {
    this.free();
  }
}

// Where the engine has no Symbol.dispose, compilers and polyfills look for the method under this symbol.
Object.defineProperty(Owned.prototype, Symbol.for('Symbol.dispose'), {
  value: Owned.prototype[Symbol.dispose],
  writable: true,
  configurable: true,
});

Object.defineProperty(Owned.prototype, BRAND, { value: true });

/** @internal Frees the binding behind `owner`, and puts another in its place. */
export function replaceHandle(owner: Owned, handle: Handle | null): void {
  const holder = owner as Holder;
  const old = holder[HANDLE];
  holder[HANDLE] = handle;
  old?.release();
  try {
    old?.free();
  } catch {
    // After a trap in one of its calls, wasm-bindgen takes the binding to be still in use. It is empty by now.
  }
}

/** @internal */
export function isFreed(owner: Owned): boolean {
  return (owner as Holder)[HANDLE] === null;
}

/** @internal The binding behind `owner`, which must be of the public class `type`. The messages call it `name`. */
export function handleOf<T>(owner: unknown, type: { prototype: Owned }, name: string): T {
  const handle = (owner as Holder | null | undefined)?.[HANDLE];
  if (handle === null) throw new MotionlabError('freed', `${name} has been freed`);
  if (!handle || !(owner instanceof (type as ObjectConstructor & typeof type))) {
    if (!handle && (owner as Holder | null | undefined)?.[BRAND]) {
      throw invalid(name, 'comes from another copy of motionlab. Import everything from one entry');
    }
    throw invalid(name, `is of the wrong type: ${describe(owner)}`);
  }
  return handle as T;
}
