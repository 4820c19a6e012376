// Tiled's XML map format.

import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { messageOf } from '../../error.js';
import { unreadable } from '../unreadable.js';
import { chunkOf, type Layer, pathOf, type TiledMap, type Tileset, whole } from './model.js';

const LAYERS = ['layer', 'objectgroup', 'imagelayer', 'group'];

function children(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  return (parent?.children ?? []).filter(
    (node): node is XmlElement => node instanceof XmlElement && names.includes(node.name),
  );
}

function layersOf(parent: XmlElement, groups: string[], map: Record<string, string>): Layer[] {
  return children(parent, ...LAYERS).flatMap((element) => {
    const { name, width = map.width, height = map.height } = element.attributes;
    const [data] = children(element, 'data');
    const { encoding, compression } = data?.attributes ?? {};
    const path = pathOf(groups, name);
    const own: Layer = {
      path,
      type: element.name === 'layer' ? 'tilelayer' : element.name,
      encoding,
      compression,
      chunks: [],
    };
    // Without an encoding, each tile is an element.
    const tiles = (holder: XmlElement | undefined): unknown =>
      encoding ? holder?.text : children(holder, 'tile').map(({ attributes }) => attributes.gid ?? 0);
    if (own.type === 'tilelayer') {
      const chunks = children(data, 'chunk');
      const isInfinite = chunks.length > 0 || map.infinite === '1';
      own.chunks = isInfinite
        ? chunks.map((chunk) => chunkOf(chunk.attributes, tiles(chunk)))
        : [chunkOf({ width, height }, tiles(data))];
    }
    return [own, ...layersOf(element, path, map)];
  });
}

function tilesetOf(element: XmlElement): Tileset {
  const properties = children(element, 'tile').flatMap((tile) =>
    children(children(tile, 'properties')[0], 'property').map(({ attributes: { name = '', value }, text }) => ({
      tile: whole("a tile's id", tile.attributes.id, 0),
      name,
      value: value ?? text,
    })),
  );
  const { firstgid, source } = element.attributes;
  return { firstId: whole("a tileset's firstgid", firstgid, 1), source, properties };
}

/** @internal */
export function readTmx(text: string): TiledMap {
  let map: XmlElement | null;
  try {
    map = parseXml(text).root;
  } catch (cause) {
    throw unreadable(`input is not valid XML: ${messageOf(cause).split('\n')[0]}`, cause);
  }
  if (map?.name === 'tileset') throw unreadable('input is a tileset; give the map that uses it');
  if (map?.name !== 'map') throw unreadable('input is not a Tiled map, since its root is not <map>');
  const { attributes } = map;
  return {
    orientation: attributes.orientation,
    layers: layersOf(map, [], attributes),
    tilesets: children(map, 'tileset').map(tilesetOf),
  };
}
