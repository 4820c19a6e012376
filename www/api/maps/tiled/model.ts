// What a Tiled map holds, whichever way it was saved. Values are as the file gave them, and are checked when used.

import { describe } from '../../arguments.js';
import { MotionlabError } from '../../error.js';
import { unreadable } from '../unreadable.js';

/** @internal A rectangle of tiles. A finite layer is one chunk. */
export interface Chunk {
  x: number;
  y: number;
  width: number;
  height: number;
  /** Global tile ids, or their text in the layer's encoding. */
  data: unknown;
}

/** @internal */
export interface Layer {
  /** The names of its groups, and then its own. */
  path: string[];
  /** Tiled's name for its type, as in JSON: `tilelayer`, `objectgroup`, `imagelayer` or `group`. */
  type: string;
  encoding: unknown;
  compression: unknown;
  chunks: Chunk[];
}

/** @internal */
export interface Tileset {
  firstId: number;
  /** The file that holds it, unless it is embedded. */
  source: unknown;
  properties: { tile: number; name: string; value: unknown }[];
}

/** @internal */
export interface TiledMap {
  orientation: unknown;
  /** Groups are followed by what they hold. */
  layers: Layer[];
  tilesets: Tileset[];
}

const DEEPEST = 100;

/** @internal A whole number, which XML gives as text. */
export function whole(what: string, value: unknown, least: number): number {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  if (typeof number === 'number' && Number.isInteger(number) && number >= least && number < 2 ** 32) return number;
  throw unreadable(
    `input has ${describe(value)} for ${what}, which must be a whole number${least > 0 ? ' above 0' : ''}`,
  );
}

/** @internal `fields` holds a chunk's attributes, or a layer's. */
export function chunkOf(fields: Record<string, unknown>, data: unknown): Chunk {
  const [x, y] = ['x', 'y'].map((name) => whole(`a chunk's ${name}`, fields[name] ?? 0, -(2 ** 31)));
  const [width, height] = ['width', 'height'].map((name) => whole(`a layer's ${name}`, fields[name], 1));
  return { x, y, width, height, data };
}

/** @internal */
export function pathOf(groups: string[], name: unknown): string[] {
  if (groups.length >= DEEPEST) throw new MotionlabError('limit', `input has groups more than ${DEEPEST} deep`);
  return [...groups, typeof name === 'string' ? name : ''];
}
