// What passes between the page and the Worker that runs a visitor's program.

/** The size that a program's `canvas` has at first, in pixels. */
export const CANVAS = { width: 800, height: 500 };

/** The most lines of output that are kept. */
export const MOST_LINES = 100;

/** A program as a classic script, with each line where it was. It sets `self.program` to an async function. */
export interface Compiled {
  script: string;
  /** What it imports from the package, and on which line. */
  imports: { name: string; line: number }[];
}

/** Why a program ended, and where in its text, if that is known. */
export interface Fault {
  message: string;
  line?: number;
}

export type Order =
  | { kind: 'run'; program: Compiled }
  | { kind: 'frame' }
  | { kind: 'pointer'; type: string; offsetX: number; offsetY: number; buttons: number };

export type Report =
  | { kind: 'started' }
  | { kind: 'lines'; lines: string[] }
  | { kind: 'picture'; picture?: ImageBitmap; isAnimating: boolean }
  | ({ kind: 'fault' } & Fault);
