// Tiled's JSON map format, from version 1.0 on.

import { messageOf } from '../../error.js';
import { unreadable } from '../unreadable.js';
import { chunkOf, type Layer, pathOf, type TiledMap, type Tileset, whole } from './model.js';

type Fields = Record<string, unknown>;

function fields(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

function list(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fields) : [];
}

function layersOf(parent: Fields, groups: string[], map: Fields): Layer[] {
  return list(parent.layers).flatMap((layer) => {
    const { name, type = 'tilelayer', encoding, compression, width = map.width, height = map.height } = layer;
    const path = pathOf(groups, name);
    const own: Layer = { path, type: typeof type === 'string' ? type : '', encoding, compression, chunks: [] };
    if (type === 'tilelayer') {
      const isInfinite = layer.chunks !== undefined || (map.infinite === true && layer.data === undefined);
      own.chunks = isInfinite
        ? list(layer.chunks).map((chunk) => chunkOf(chunk, chunk.data))
        : [chunkOf({ width, height }, layer.data)];
    }
    return [own, ...layersOf(layer, path, map)];
  });
}

function tilesetOf({ firstgid, source, tiles, tileproperties }: Fields): Tileset {
  const listed = list(tiles).flatMap(({ id, properties }) =>
    list(properties).map(({ name, value }) => ({ id, name, value })),
  );
  // Before version 1.2, properties were objects by tile id and by name.
  const keyed = Object.entries(fields(tileproperties)).flatMap(([id, properties]) =>
    Object.entries(fields(properties)).map(([name, value]) => ({ id, name, value })),
  );
  const properties = [...listed, ...keyed].map(({ id, name, value }) => ({
    tile: whole("a tile's id", id, 0),
    name: typeof name === 'string' ? name : '',
    value,
  }));
  return { firstId: whole("a tileset's firstgid", firstgid, 1), source, properties };
}

/** @internal */
export function readJson(text: string): TiledMap {
  let map: Fields;
  try {
    map = fields(JSON.parse(text));
  } catch (cause) {
    throw unreadable(`input is not valid JSON: ${messageOf(cause)}`, cause);
  }
  if (map.type === 'tileset') throw unreadable('input is a tileset; give the map that uses it');
  if ('levels' in map || 'layerInstances' in map) {
    throw unreadable('input is from LDtk; export its IntGrid layer as CSV, and give that to Grid.parse');
  }
  if (!Array.isArray(map.layers)) throw unreadable('input is not a Tiled map, since it has no "layers"');
  return { orientation: map.orientation, layers: layersOf(map, [], map), tilesets: list(map.tilesets).map(tilesetOf) };
}
