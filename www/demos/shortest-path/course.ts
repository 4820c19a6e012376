// The map and the two ends, and their form in a scene.

import * as check from '../../api/arguments.js';
import { Grid, type MapOptions, MotionlabError, type Point } from '../../api/index.js';
import { EDITS, fields, whole } from '../shared/edits.js';
import type { Settings } from './parameters.js';

export const [OPEN, WALL] = [1, 255];
/** Dijkstra's search is recorded anew whenever an end is dragged, which takes too long on a larger map. */
export const [MAX_SIDE, MAX_CELLS] = [2048, 1200 * 1200];

export interface Ground {
  width: number;
  height: number;
  costs: Uint8Array;
}

interface Edits {
  /** The parameters that made the map. With others, the edits do not apply. */
  on: string;
  /** Only for a map that was opened or painted. `runs` are the lengths of open cells and of walls in turn, row by row. */
  walls?: { width: number; height: number; runs: number[] };
  start: Point;
  goal: Point;
}

function mapKey({ map, size, seed }: Settings): string {
  return map === 'own' ? map : `${map} ${size} ${seed}`;
}

function generate({ map, size, seed }: Settings): Grid {
  const height = Math.round(size * 0.5625);
  const part = (parts: number): number => Math.max(1, Math.round(size / parts));
  if (map === 'own') return new Grid(size, height);
  if (map === 'cup') {
    const grid = new Grid(size, height);
    const at = (x: number, y: number): Point => ({ x: Math.floor(x * size), y: Math.floor(y * height) });
    grid.fill(at(0.35, 0.2), at(0.66, 0.82), WALL);
    grid.fill(at(0.35, 0.27), at(0.61, 0.75), OPEN);
    return grid;
  }
  const styles: Record<typeof map, MapOptions> = {
    blocks: { kind: 'scatter', density: 0.22, size: part(11) },
    rooms: { kind: 'rooms', size: part(8), door: part(16) },
    caves: { kind: 'caves', size: part(10) },
    maze: { kind: 'maze', corridor: part(16), loops: 0.15 },
    noise: { kind: 'scatter', density: 0.12, size: 1 },
  };
  return Grid.generate(size, height, { ...styles[map], seed });
}

function readWalls(name: string, value: unknown): Grid {
  const walls = fields(name, value);
  const width = whole(`${name}.width`, walls.width, 1, MAX_SIDE);
  const height = whole(`${name}.height`, walls.height, 1, Math.min(MAX_SIDE, Math.floor(MAX_CELLS / width)));
  const costs = new Uint8Array(width * height).fill(OPEN);
  let at = 0;
  for (const [i, run] of check.list(`${name}.runs`, walls.runs as unknown[], costs.length + 1).entries()) {
    const length = whole(`${name}.runs[${i}]`, run, 0, costs.length - at);
    if (i % 2 === 1) costs.fill(WALL, at, at + length);
    at += length;
  }
  return new Grid(width, height, costs);
}

function writeWalls(grid: Grid): Edits['walls'] {
  const runs = [0];
  for (const cost of grid.costs()) {
    if ((cost === WALL) === (runs.length % 2 === 0)) runs[runs.length - 1]++;
    else runs.push(1);
  }
  return { width: grid.width, height: grid.height, runs };
}

export class Course {
  readonly grid: Grid;
  /** The cells that the visitor chose. A traveller that does not fit there sets out from the nearest that serve. */
  readonly start: Point;
  readonly goal: Point;
  /** The map as the parameters give it, if it began as that. */
  private readonly generated: Uint8Array | undefined;

  /** Takes over `grid`. Ends that are left out go to opposite sides of its largest region. */
  private constructor(grid: Grid, isGenerated: boolean, start?: Point, goal?: Point) {
    const near = (x: number, y: number): Point =>
      grid.nearestOpen({ x: x * grid.width, y: y * grid.height }, { region: 1 }) ?? { x: 0, y: 0 };
    this.grid = grid;
    this.generated = isGenerated ? grid.costs() : undefined;
    this.start = start ?? near(0.08, 0.66);
    this.goal = goal ?? near(0.92, 0.34);
  }

  static fromScene(value: unknown, values: Settings): Course {
    const edits = value === undefined ? undefined : fields(EDITS, value);
    if (edits && typeof edits.on !== 'string') throw check.invalid(`${EDITS}.on`, 'must be a string');
    if (edits?.on !== mapKey(values)) return new Course(generate(values), true);
    const grid = edits.walls === undefined ? generate(values) : readWalls(`${EDITS}.walls`, edits.walls);
    const readCell = (name: string, item: unknown): Point => {
      const { x, y } = fields(name, item);
      return { x: whole(`${name}.x`, x, 0, grid.width - 1), y: whole(`${name}.y`, y, 0, grid.height - 1) };
    };
    try {
      const [start, goal] = [readCell(`${EDITS}.start`, edits.start), readCell(`${EDITS}.goal`, edits.goal)];
      return new Course(grid, edits.walls === undefined, start, goal);
    } catch (error) {
      grid.free();
      throw error;
    }
  }

  /** Only the walls are kept, since the any-angle search counts every open cell alike. */
  static fromGround({ width, height, costs }: Ground, start?: Point, goal?: Point): Course {
    if (Math.max(width, height) > MAX_SIDE || width * height > MAX_CELLS) {
      const limit = `${MAX_CELLS.toLocaleString('en')} cells, and ${MAX_SIDE} on a side`;
      throw new MotionlabError('limit', `The map is ${width} × ${height}, and this demo takes up to ${limit}`);
    }
    if (costs.every((cost) => cost === WALL)) throw check.invalid('The map', 'has no open cell');
    const walls = costs.map((cost) => (cost === WALL ? WALL : OPEN));
    return new Course(new Grid(width, height, walls), false, start, goal);
  }

  toScene(values: Settings): Edits {
    const { grid, generated, start, goal } = this;
    const isAsGenerated = generated && grid.costs().every((cost, index) => cost === generated[index]);
    return { on: mapKey(values), walls: isAsGenerated ? undefined : writeWalls(grid), start, goal };
  }
}
