// One run of a program, apart from the page.
//
// A Worker has no DOM, and can be ended in the middle of a loop. It is made by a sandboxed frame, whose opaque origin
// keeps it from the site's storage, and whose content security policy keeps it from the network.

import type { Compiled, Order, Report } from './messages.js';

/** The text of worker.ts, which the build supplies. */
declare const PLAYGROUND_WORKER: string;

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src blob:";

/** A Worker that cannot start has no port to say so on, so the frame keeps the second one. */
const FRAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
onmessage = ({ source, data, ports: [orders, faults] }) => {
  if (source !== parent) return;
  const fail = ({ message }) => faults.postMessage({ kind: 'fault', message: message || 'The Worker could not start' });
  try {
    self.worker = new Worker(URL.createObjectURL(new Blob(data, { type: 'text/javascript' })));
    worker.onerror = fail;
    worker.postMessage(null, [orders]);
  } catch (error) {
    fail(error);
  }
};
</script>`;

export class Sandbox {
  private readonly frame = document.createElement('iframe');
  private readonly channels = [new MessageChannel(), new MessageChannel()];

  /** `library` is the text of motionlab.js. */
  constructor(library: string, program: Compiled, listen: (report: Report) => void) {
    const { frame, channels } = this;
    for (const { port1 } of channels) port1.onmessage = ({ data }) => listen(data);
    frame.hidden = true;
    frame.sandbox.add('allow-scripts');
    frame.srcdoc = FRAME;
    const ports = channels.map(({ port2 }) => port2);
    const start = (): void => frame.contentWindow?.postMessage([library, PLAYGROUND_WORKER], '*', ports);
    frame.addEventListener('load', start, { once: true });
    document.body.append(frame);
    this.send({ kind: 'run', program });
  }

  send(order: Order): void {
    this.channels[0].port1.postMessage(order);
  }

  /** The browser ends a Worker whose document has gone. */
  stop(): void {
    for (const { port1 } of this.channels) {
      port1.onmessage = null;
      port1.close();
    }
    this.frame.remove();
  }
}
