// The readout of the demos that use threads where the page allows it.

import { type Engine, threadsOf } from '../../api/runtime/index.js';
import type { Readout } from '../../widget/demo.js';

export const THREADS_READOUT: Readout = { key: 'threads', label: 'Threads' };

/** Nothing on one thread, so that the readout is not shown. */
export function threadStats(engine: Engine): Record<string, number> {
  const threads = threadsOf(engine);
  return threads > 1 ? { threads } : {};
}
