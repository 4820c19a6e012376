// Makes a grid of one layer of a Tiled map.

import * as check from '../../arguments.js';
import { MotionlabError } from '../../error.js';
import { Grid } from '../../grid/grid.js';
import { checkSize } from '../../grid/size.js';
import { WALL } from '../../grid/sources.js';
import type { Point } from '../../types.js';
import { unreadable } from '../unreadable.js';
import { readJson } from './json.js';
import type { Layer, TiledMap } from './model.js';
import { tilesOf } from './tiles.js';
import { readTmx } from './tmx.js';

export interface TiledOptions {
  /** The layer whose tiles are walls: its name, or its path, as in `Level/Walls`. It is needed if there are several. */
  layer?: string;
  /** Only the tiles for which this custom property is true are walls. Their tilesets must be embedded in the map. */
  property?: string;
}

export interface TiledSummary {
  /** The size of the grid. That of an infinite map covers the chunks of all its tile layers. */
  width: number;
  height: number;
  /** Where the grid's cell (0, 0) is in Tiled. It is (0, 0), unless the map is infinite. */
  origin: Point;
  /** The paths of the tile layers, from the bottom one up. */
  layers: string[];
  /** The custom properties that are true for some tile. */
  properties: string[];
}

/** A parser builds every element, object and array, at some hundred bytes each. */
const MOST_NODES = 2_000_000;
const LONGEST_TEXT = 2 ** 26;
/** In these, a tile has the neighbours of a square. */
const SQUARE: unknown[] = [undefined, 'orthogonal', 'isometric', 'oblique'];

function checkLength(text: string): void {
  const opening = /[<[{]/g;
  let nodes = 0;
  while (nodes <= MOST_NODES && opening.test(text)) nodes++;
  if (text.length > LONGEST_TEXT || nodes > MOST_NODES) {
    const limit = `${LONGEST_TEXT} characters and ${MOST_NODES} elements`;
    throw new MotionlabError('limit', `input is past the limit of ${limit}; save its layers as base64 with zlib`);
  }
}

function readMap(input: unknown): TiledMap {
  const text = check.text('input', input).trim();
  checkLength(text);
  if (!/^[<{]/.test(text)) {
    throw unreadable("input is not a Tiled map, in JSON or TMX; give the file's content, and give a CSV to Grid.parse");
  }
  const map = text.startsWith('<') ? readTmx(text) : readJson(text);
  if (!SQUARE.includes(map.orientation)) {
    throw unreadable(
      `input has the orientation ${check.describe(map.orientation)}, and only orthogonal, isometric and oblique maps are grids of squares`,
    );
  }
  if (!map.layers.some(isTileLayer)) throw unreadable('input has no tile layer, and objects are not read');
  return map;
}

function isTileLayer({ type }: Layer): boolean {
  return type === 'tilelayer';
}

function pathText({ path }: Layer): string {
  return path.join('/');
}

function isTrue(value: unknown): boolean {
  return value === true || value === 'true';
}

function listed(names: string[]): string {
  return names.slice(0, 20).map(check.describe).join(', ') + (names.length > 20 ? ' and more' : '') || 'none';
}

function summarize({ layers, tilesets }: TiledMap): TiledSummary {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of layers.flatMap(({ chunks }) => chunks)) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  if (left > right) throw unreadable('input is an infinite map with no tiles, and so has no size');
  checkSize('input', right - left, bottom - top);
  const flags = tilesets.flatMap(({ properties }) => properties).filter(({ value }) => isTrue(value));
  return {
    width: right - left,
    height: bottom - top,
    origin: { x: left, y: top },
    layers: layers.filter(isTileLayer).map(pathText),
    properties: [...new Set(flags.map(({ name }) => name))],
  };
}

function chooseLayer({ layers }: TiledMap, name: string | undefined): Layer {
  const tileLayers = layers.filter(isTileLayer);
  const choices = listed(tileLayers.map(pathText));
  if (name === undefined) {
    if (tileLayers.length === 1) return tileLayers[0];
    throw check.invalid('layer', `is needed, since the map has several tile layers: ${choices}`);
  }
  const isNamed = (layer: Layer): boolean => pathText(layer) === name || layer.path.at(-1) === name;
  const exact = tileLayers.filter((layer) => pathText(layer) === name);
  const found = exact.length > 0 ? exact : tileLayers.filter(isNamed);
  if (found.length === 1) return found[0];
  const other = layers.find(isNamed);
  let problem = 'is not in the map';
  if (found.length > 1) problem = `names ${found.length} layers; give its path, or rename one`;
  else if (other) problem = `is of the type ${check.describe(other.type)}, and not a tile layer`;
  throw check.invalid('layer', `${check.describe(name)} ${problem}. The tile layers are: ${choices}`);
}

/** Tells, for a global id, whether `property` is true. It refuses a tile whose properties are in another file. */
function flagged({ tilesets }: TiledMap, property: string, known: string[]): (id: number) => boolean {
  const sorted = [...tilesets].sort((a, b) => a.firstId - b.firstId);
  const outside = (source: unknown): MotionlabError =>
    unreadable(
      `the properties of the tileset ${check.describe(source)} are in another file; embed it in the map, or leave out \`property\``,
    );
  const values = new Map<number, unknown>();
  for (const { firstId, properties } of sorted) {
    for (const { tile, name, value } of properties) if (name === property) values.set(firstId + tile, value);
  }
  if (values.size === 0) {
    const external = sorted.find(({ source }) => source !== undefined);
    if (external) throw outside(external.source);
    throw check.invalid(
      'property',
      `${check.describe(property)} is on no tile. Those that are true for some tile are: ${listed(known)}`,
    );
  }
  return (id) => {
    let [low, high] = [0, sorted.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (sorted[middle].firstId <= id) low = middle;
      else high = middle;
    }
    if (sorted[low].source !== undefined) throw outside(sorted[low].source);
    const value = values.get(id) ?? false;
    if (isTrue(value) || value === false || value === 'false') return isTrue(value);
    throw check.invalid(
      'property',
      `${check.describe(property)} must be true or false, but is ${check.describe(value)} for the tile ${id}`,
    );
  };
}

/** The size, the layers and the tile properties of a Tiled map, from which to choose the options of `gridFromTiled`. */
export function describeTiled(input: string | Uint8Array): TiledSummary {
  return summarize(readMap(input));
}

/** A Tiled map, as JSON or TMX. The tiles of one layer are walls, and all other cells cost 1. */
export function gridFromTiled(input: string | Uint8Array, options: TiledOptions = {}): Grid {
  const { layer: name, property } = check.options('options', options, { layer: check.string, property: check.string });
  const map = readMap(input);
  const { width, height, origin, properties } = summarize(map);
  const layer = chooseLayer(map, name);
  const isWall = property === undefined ? () => true : flagged(map, property, properties);
  // Chunks never overlap. Without this check, many large ones could each take their time to inflate.
  if (layer.chunks.reduce((cells, chunk) => cells + chunk.width * chunk.height, 0) > width * height) {
    throw unreadable(`the layer ${check.describe(pathText(layer))} has chunks that overlap`);
  }
  const costs = new Uint8Array(width * height).fill(1);
  for (const chunk of layer.chunks) {
    const corner = (chunk.y - origin.y) * width + chunk.x - origin.x;
    tilesOf(layer, chunk).forEach((id, i) => {
      if (id !== 0 && isWall(id)) costs[corner + Math.floor(i / chunk.width) * width + (i % chunk.width)] = WALL;
    });
  }
  return new Grid(width, height, costs);
}
