// Says why the wasm did not start.

import { MotionlabError, messageOf } from '../error.js';

/** The smallest module with a SIMD instruction: a function that returns `i8x16.splat(0)`. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

/** @internal `otherwise` is the reason to give where the platform is not at fault. */
export function cannotStart(cause: unknown, otherwise: string): MotionlabError {
  let reason = otherwise;
  if (typeof WebAssembly !== 'object') reason = 'WebAssembly is turned off here';
  else if (/content security policy|\bCSP\b|unsafe-eval/i.test(messageOf(cause))) {
    reason = "the page's content security policy must allow 'wasm-unsafe-eval' in script-src";
  } else if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    reason = 'it needs WebAssembly SIMD (Chrome 96, Firefox 93, Safari 16.4 or later)';
  }
  return new MotionlabError('not-initialized', `motionlab could not start: ${reason} (${messageOf(cause)})`, cause);
}
