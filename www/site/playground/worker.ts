// Runs a visitor's program, after motionlab.js, in a Worker. It gives the program a canvas, frames and a console.

import { describe } from './describe.js';
import { CANVAS, type Compiled, MOST_LINES, type Order, type Report } from './messages.js';

declare function importScripts(address: string): void;
declare const motionlab: Record<string, unknown> & { init(): Promise<void> };
declare const program: () => Promise<void>;

const LONGEST_LINE = 1000;

const canvas = new OffscreenCanvas(CANVAS.width, CANVAS.height);
const callbacks = new Map<number, FrameRequestCallback>();
const timers = new Map<string, number>();
let lastCallback = 0;
let port: MessagePort;
/** The program's address, by which its lines are known in a stack trace. */
let address = '';
/** The lines printed since the last frame. Only the first go out at once, so that a loop cannot flood the page. */
let printed = 0;
let held: string[] = [];

function report(message: Report, transfer: Transferable[] = []): void {
  port.postMessage(message, transfer);
}

function print(...values: unknown[]): void {
  const line = values
    .map((value) => describe(value))
    .join(' ')
    .slice(0, LONGEST_LINE);
  if (printed++ < MOST_LINES) report({ kind: 'lines', lines: [line] });
  else if (held.push(line) > MOST_LINES) held.shift();
}

function flush(): void {
  if (held.length > 0) report({ kind: 'lines', lines: held });
  [printed, held] = [0, []];
}

function fail(error: unknown, knownLine?: number): void {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const line = Number.parseInt(stack.split(`${address}:`)[1], 10) || knownLine;
  flush();
  report({ kind: 'fault', message: describe(error).slice(0, LONGEST_LINE), line });
}

async function run({ script, imports }: Compiled): Promise<void> {
  await motionlab.init();
  const missing = imports.find(({ name }) => !Object.hasOwn(motionlab, name));
  if (missing) return fail(`motionlab has no export named '${missing.name}'`, missing.line);
  address = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  importScripts(address);
  report({ kind: 'started' });
  await program();
}

async function frame(): Promise<void> {
  const time = performance.now();
  for (const id of [...callbacks.keys()]) {
    const callback = callbacks.get(id);
    callbacks.delete(id);
    callback?.(time);
  }
  flush();
  // A canvas has no picture until it has a context, and the program may yet ask for one of any kind.
  const picture = await createImageBitmap(canvas).catch(() => undefined);
  report({ kind: 'picture', picture, isAnimating: callbacks.size > 0 }, picture ? [picture] : []);
}

function obey(order: Order): void {
  if (order.kind === 'run') run(order.program).catch(fail);
  else if (order.kind === 'frame') frame().catch(fail);
  else {
    const { offsetX, offsetY, buttons } = order;
    canvas.dispatchEvent(Object.assign(new Event(order.type), { offsetX, offsetY, buttons }));
  }
}

// The engines' calls are several frames deep, and V8 keeps only ten.
Error.stackTraceLimit = 50;
for (const name of ['log', 'info', 'debug', 'warn', 'error', 'dir', 'table'] as const) console[name] = print;
Object.assign(console, {
  assert: (holds: unknown, ...values: unknown[]) => holds || print('Assertion failed', ...values),
  time: (label = 'default') => timers.set(label, performance.now()),
  timeEnd(label = 'default'): void {
    const start = timers.get(label);
    timers.delete(label);
    print(
      start === undefined ? `No timer is named '${label}'` : `${label}: ${(performance.now() - start).toFixed(1)} ms`,
    );
  },
});
Object.assign(self, {
  canvas,
  requestAnimationFrame(callback: FrameRequestCallback): number {
    callbacks.set(++lastCallback, callback);
    return lastCallback;
  },
  cancelAnimationFrame: (id: number) => callbacks.delete(id),
});
addEventListener('error', (event) => {
  event.preventDefault();
  fail(event.error ?? event.message, event.filename === address ? event.lineno : undefined);
});
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  fail(event.reason);
});
addEventListener(
  'message',
  ({ ports }) => {
    [port] = ports;
    port.onmessage = ({ data }) => obey(data);
  },
  { once: true },
);
