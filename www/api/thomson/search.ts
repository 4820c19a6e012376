import type { Thomson } from '#bindings';
import * as check from '../arguments.js';
import * as limits from '../limits.js';
import { handleOf, Owned } from '../owned.js';
import { wasm } from '../runtime/index.js';

export interface ThomsonOptions {
  /** Default 1. */
  seed?: number;
  /** How many layouts to relax. The default depends on n. */
  starts?: number;
}

export interface ThomsonLayout {
  /** x, y, z triples on the unit sphere. */
  positions: Float64Array;
  /** The sum of 1 / d over pairs. */
  energy: number;
}

/** The best layout so far, and how far the search has come. */
export interface ThomsonProgress extends ThomsonLayout {
  done: boolean;
  /** From 0 to 1. */
  progress: number;
  /** The layouts relaxed so far. */
  starts: number;
}

const OPTIONS = { seed: check.number, starts: check.number };
const BUDGET = { milliseconds: check.number };

/** Searches for the lowest-energy layout of n charges on the unit sphere. */
export function solveThomson(n: number, options: ThomsonOptions = {}): ThomsonLayout {
  return wasm('spheres').Thomson.solve(check.number('n', n), check.options('options', options, OPTIONS));
}

/** `solveThomson` a little at a time. However it is divided, it ends with the same layout. */
export class ThomsonSearch extends Owned {
  constructor(n: number, options: ThomsonOptions = {}) {
    super(new (wasm('spheres').Thomson)(check.number('n', n), check.options('options', options, OPTIONS)));
  }

  /** Searches for about this long, and always makes some progress. */
  step(budget: { milliseconds: number }): ThomsonProgress {
    const search: Thomson = handleOf(this, ThomsonSearch, 'This ThomsonSearch');
    const done = search.advance(check.number('milliseconds', check.options('budget', budget, BUDGET).milliseconds));
    return { ...search.best(), done, progress: search.progress(), starts: search.startsDone() };
  }
}

/**
 * Which points on a sphere round the origin are neighbours: the edges of their convex hull, as pairs of indices.
 * The diagonals of flat faces are left out, so a cube has 12.
 */
export function hullEdges(positions: ArrayLike<number>): Uint32Array {
  const { Thomson } = wasm('spheres');
  return Thomson.hullEdges(check.numbers('positions', positions, 3 * limits.thomson.MAX_CHARGES));
}
