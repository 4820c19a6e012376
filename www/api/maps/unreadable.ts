import { MotionlabError } from '../error.js';

/** @internal */
export function unreadable(message: string, cause?: unknown): MotionlabError {
  return new MotionlabError('parse', message, cause);
}
