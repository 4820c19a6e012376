// How a browser and Node each count their cores and start a worker.

import type { Order } from './worker.js';

/** @internal */
export interface Helper {
  send(order: Order): void;
  /** From now on it does not keep the program alive. */
  detach(): void;
}

/** @internal */
export interface Platform {
  cores: number;
  /** `source` talks through a variable named `port`. `report` gets its messages, and any failure as text. */
  spawn(source: string, report: (problem: string | null) => void): Helper;
}

interface NodeProcess {
  versions?: { node?: string };
  getBuiltinModule?<T>(name: string): T;
}

interface NodeWorker {
  on<T>(event: string, listener: (value: T) => void): void;
  postMessage(order: Order): void;
  unref(): void;
}

function browser(): Platform {
  if (typeof SharedArrayBuffer !== 'function') throw new Error('this browser has SharedArrayBuffer turned off');
  return {
    cores: navigator.hardwareConcurrency || 1,
    spawn(source, report) {
      const url = URL.createObjectURL(new Blob(['const port = self;', source], { type: 'text/javascript' }));
      const worker = new Worker(url, { name: 'motionlab' });
      worker.onmessage = ({ data }) => report(data);
      worker.onerror = (event) => {
        event.preventDefault();
        report(event.message || "a content security policy must allow 'blob:' in worker-src");
      };
      return { send: (order) => worker.postMessage(order), detach: () => URL.revokeObjectURL(url) };
    },
  };
}

async function node(process: NodeProcess): Promise<Platform> {
  // The names are hidden from bundlers, which would look for these modules even in a build for browsers.
  const load = async <T>(name: string): Promise<T> =>
    process.getBuiltinModule?.<T>(name) ?? import(/* webpackIgnore: true */ /* @vite-ignore */ name);
  const os = await load<{ availableParallelism(): number }>('node:os');
  const threads = await load<{ Worker: new (source: string, options: object) => NodeWorker }>('node:worker_threads');
  return {
    cores: os.availableParallelism(),
    spawn(source, report) {
      // A worker would inherit the program's options, and NODE_OPTIONS. Some, such as --input-type, would break it.
      const options = { eval: true, execArgv: [], env: {} };
      const worker = new threads.Worker(`const port = require('node:worker_threads').parentPort;${source}`, options);
      worker.on('message', report);
      worker.on('error', (error) => report(String(error)));
      worker.on('exit', (code) => report(`it exited with code ${code}`));
      return { send: (order) => worker.postMessage(order), detach: () => worker.unref() };
    },
  };
}

/** @internal Throws the reason where no memory can be shared. */
export async function findPlatform(): Promise<Platform> {
  const { crossOriginIsolated, process } = globalThis as { crossOriginIsolated?: boolean; process?: NodeProcess };
  if (crossOriginIsolated) return browser();
  if (process?.versions?.node) return node(process);
  throw new Error('memory can be shared only where the page is cross-origin isolated');
}
