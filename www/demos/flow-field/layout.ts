// All that a visitor can edit, and its form in a scene.

import * as check from '../../api/arguments.js';
import type { Point } from '../../api/index.js';
import { EDITS, fields, listOf, whole } from '../shared/edits.js';
import {
  cellAt,
  checkGround,
  type Ground,
  generate,
  MAX_CELLS,
  MAX_SIDE,
  middleWithin,
  WALL,
  withGrid,
} from './maps.js';
import { MAX_GROUPS, type Settings } from './parameters.js';

export const MAX_GOALS = 256;

export interface Goal extends Point {
  group: number;
}

export interface Layout {
  /** The map before any painting. */
  base: Ground;
  isFile: boolean;
  ground: Ground;
  /** Every group has one or more, on open cells, whether or not it is in use. */
  goals: Goal[];
  /** Where the single path begins. */
  start: Point;
  /** Whether agents may come from springs. In a scene that was saved without them, they start anywhere. */
  hasSprings: boolean;
}

/** Lists of runs are pairs of a length and a cost, row by row. In `paint`, -1 leaves cells as they were. */
interface Edits {
  /** The parameters that made the map. With others, the edits do not apply. */
  on: string;
  file?: { width: number; height: number; runs: number[] };
  paint: number[];
  goals: Goal[];
  start: Point;
  springs?: true;
}

/** Each group's first goal and then the path's start, as shares of the map's sides. */
const PLACES = [
  [0.8, 0.26],
  [0.2, 0.74],
  [0.78, 0.76],
  [0.22, 0.24],
  [0.5, 0.16],
  [0.5, 0.84],
  [0.05, 0.55],
];

function mapKey({ map, size, seed }: Settings, isFile: boolean): string {
  return isFile || map === 'example' ? map : map === 'own' ? `own ${size}` : `${map} ${size} ${seed}`;
}

/** The first group's goals are the cells of cost 0, if there are any. */
export function freshLayout(base: Ground, isFile: boolean): Layout {
  // Region 1 is the largest, since files often have sealed pockets.
  const places = withGrid(base, (grid) =>
    PLACES.map(
      ([x, y]) =>
        grid.nearestOpen(middleWithin(base, x * base.width, y * base.height), { region: 1 }) ?? { x: 0, y: 0 },
    ),
  );
  const marked: Goal[] = [];
  base.costs.forEach((cost, index) => {
    if (cost === 0) marked.push({ ...cellAt(base, index), group: 0 });
  });
  if (marked.length > MAX_GOALS - MAX_GROUPS) {
    const limit = MAX_GOALS - MAX_GROUPS;
    throw check.invalid(
      'The map',
      `has ${marked.length} goals, as cells of cost 0, and this demo takes up to ${limit}`,
    );
  }
  const placed = places.slice(0, MAX_GROUPS).map((place, group) => ({ ...place, group }));
  return {
    base,
    isFile,
    ground: { ...base, costs: base.costs.slice() },
    goals: [...marked, ...placed.slice(marked.length > 0 ? 1 : 0)],
    start: places[MAX_GROUPS],
    hasSprings: !isFile,
  };
}

function toRuns(length: number, valueAt: (index: number) => number): number[] {
  const runs: number[] = [];
  for (let index = 0; index < length; index++) {
    const value = valueAt(index);
    if (runs[runs.length - 1] === value) runs[runs.length - 2]++;
    else runs.push(1, value);
  }
  return runs[runs.length - 1] === -1 ? runs.slice(0, -2) : runs;
}

export function writeLayout({ base, isFile, ground, goals, start, hasSprings }: Layout, values: Settings): Edits {
  const { width, height, costs } = base;
  return {
    on: isFile ? 'own' : mapKey(values, false),
    file: isFile ? { width, height, runs: toRuns(costs.length, (i) => costs[i]) } : undefined,
    paint: toRuns(costs.length, (i) => (ground.costs[i] === costs[i] ? -1 : ground.costs[i])),
    goals,
    start,
    springs: hasSprings || undefined,
  };
}

/** The costs as a file holds them: 0 marks the goals, where they are now, and no other cell. */
export function markedCosts({ width, costs }: Ground, goals: Goal[]): Uint8Array {
  const marked = costs.map((cost) => Math.max(cost, 1));
  for (const { x, y } of goals) marked[y * width + x] = 0;
  return marked;
}

function applyRuns(name: string, value: unknown, costs: Uint8Array): void {
  const runs = check.list(name, value as unknown[], 2 * costs.length);
  for (let i = 0, at = 0; i < runs.length; i += 2) {
    const length = whole(`${name}[${i}]`, runs[i], 1, costs.length - at);
    const cost = whole(`${name}[${i + 1}]`, runs[i + 1], -1, WALL);
    if (cost >= 0) costs.fill(cost, at, at + length);
    at += length;
  }
}

function readFileEdit(name: string, value: unknown): Ground {
  const file = fields(name, value);
  const width = whole(`${name}.width`, file.width, 1, MAX_SIDE);
  const height = whole(`${name}.height`, file.height, 1, Math.min(MAX_SIDE, Math.floor(MAX_CELLS / width)));
  const ground = { width, height, costs: new Uint8Array(width * height).fill(1) };
  applyRuns(`${name}.runs`, file.runs, ground.costs);
  checkGround(ground);
  return ground;
}

export function readLayout(value: unknown, values: Settings): Layout {
  if (value === undefined) return freshLayout(generate(values), false);
  const edits = fields(EDITS, value);
  const isFile = edits.file !== undefined;
  if (typeof edits.on !== 'string') throw check.invalid(`${EDITS}.on`, 'must be a string');
  if (edits.on !== mapKey(values, isFile)) return readLayout(undefined, values);

  const base = isFile ? readFileEdit(`${EDITS}.file`, edits.file) : generate(values);
  const { width, height } = base;
  const ground = { width, height, costs: base.costs.slice() };
  applyRuns(`${EDITS}.paint`, edits.paint, ground.costs);
  const readCell = (name: string, item: unknown): Point => {
    const { x, y } = fields(name, item);
    return { x: whole(`${name}.x`, x, 0, width - 1), y: whole(`${name}.y`, y, 0, height - 1) };
  };
  const goals = listOf(`${EDITS}.goals`, edits.goals, MAX_GOALS, (name, item) => {
    const cell = readCell(name, item);
    if (ground.costs[cell.y * width + cell.x] === WALL) throw check.invalid(name, 'is on a wall');
    return { ...cell, group: whole(`${name}.group`, fields(name, item).group, 0, MAX_GROUPS - 1) };
  });
  if (new Set(goals.map(({ group }) => group)).size < MAX_GROUPS) {
    throw check.invalid(`${EDITS}.goals`, `must hold a goal for each of the ${MAX_GROUPS} groups`);
  }
  const hasSprings = check.optional(`${EDITS}.springs`, edits.springs, check.boolean) ?? false;
  return { base, isFile, ground, goals, start: readCell(`${EDITS}.start`, edits.start), hasSprings };
}
