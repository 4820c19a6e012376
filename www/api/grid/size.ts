import { MotionlabError } from '../error.js';
import * as limits from '../limits.js';

/** @internal Refuses a map that no grid can hold, before anything is allocated for it. Returns its number of cells. */
export function checkSize(name: string, width: number, height: number): number {
  const { MAX_CELLS, MAX_SIDE } = limits.grid;
  if (Math.max(width, height) > MAX_SIDE || width * height > MAX_CELLS) {
    const limit = `${MAX_CELLS} cells, and ${MAX_SIDE} on a side`;
    throw new MotionlabError('limit', `${name} is ${width} × ${height}, and the limit is ${limit}`);
  }
  return width * height;
}
