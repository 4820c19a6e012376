// The program of a worker. The build turns it into text, so that no bundler has a file to find.

import { messageOf } from '../error.js';
import { linkThread, type ThreadedGlue } from './link.js';

/** @internal A worker's first message. It answers with null when it is ready, or else with what went wrong. */
export interface Shared {
  compiled: WebAssembly.Module;
  memory: WebAssembly.Memory;
}

/** @internal The second message says whether to join the pool, or to end. */
export type Order = Shared | 'join' | 'end';

/** A browser worker's global object, or Node's `parentPort`. */
interface Port {
  onmessage(event: { data: Order }): void;
  postMessage(problem: string | null): void;
  close(): void;
}

/** @internal */
export function serve(glue: ThreadedGlue, port: Port): void {
  const instantiate = ({ compiled, memory }: Shared): void => {
    const link = linkThread(glue, memory);
    const { exports } = new WebAssembly.Instance(compiled, link.imports);
    glue.__wbg_set_wasm(exports);
    (exports.__wbindgen_start as () => void)();
    link.started(exports);
  };
  port.onmessage = ({ data }) => {
    if (data === 'join') return glue.runWorker();
    if (data === 'end') return port.close();
    try {
      instantiate(data);
      port.postMessage(null);
    } catch (cause) {
      port.postMessage(messageOf(cause));
    }
  };
}
