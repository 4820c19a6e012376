export type ErrorCode = 'invalid-argument' | 'parse' | 'limit' | 'freed' | 'not-initialized' | 'internal' | 'lost';

/** All that the package throws. The message names the argument, or the line and column. */
export class MotionlabError extends Error {
  override readonly name = 'MotionlabError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, cause?: unknown) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
  }
}

/** The message of anything that was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
