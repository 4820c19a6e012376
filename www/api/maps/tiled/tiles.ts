// Decodes the tile ids of a chunk.

import { Inflate } from 'pako';
import { describe } from '../../arguments.js';
import { fromBase64 } from '../../base64.js';
import { unreadable } from '../unreadable.js';
import { type Chunk, type Layer, whole } from './model.js';

/** The four highest bits of an id say how the tile is flipped or turned. */
const WITHOUT_FLIPS = 0x0fff_ffff;

/** It stops as soon as the output is too long, so a small file cannot fill the memory. */
function inflate(name: string, compressed: Uint8Array, length: number): Uint8Array {
  const [bytes, stream] = [new Uint8Array(length), new Inflate()];
  let filled = 0;
  stream.onData = (piece) => {
    if (filled + piece.length > length) throw unreadable(`${name} inflates to more than its ${length / 4} tiles`);
    bytes.set(piece, filled);
    filled += piece.length;
  };
  stream.push(compressed, true);
  if (stream.err || !stream.ended) throw unreadable(`${name} has damaged data: ${stream.msg || 'it is cut short'}`);
  return bytes.subarray(0, filled);
}

function unpack(name: string, text: string, compression: unknown, count: number): Uint32Array {
  if (compression && compression !== 'zlib' && compression !== 'gzip') {
    throw unreadable(
      `${name} has the compression ${describe(compression)}, which is not read; in Tiled's map properties, set the tile layer format to CSV, zlib or gzip`,
    );
  }
  let stored: Uint8Array;
  try {
    stored = fromBase64(text);
  } catch (cause) {
    throw unreadable(`${name} is not valid base64`, cause);
  }
  const bytes = compression ? inflate(name, stored, 4 * count) : stored;
  if (bytes.length % 4 !== 0) throw unreadable(`${name} has ${bytes.length} bytes, but each tile takes four`);
  const view = new DataView(bytes.buffer);
  return new Uint32Array(bytes.length / 4).map((_, i) => view.getUint32(4 * i, true));
}

function decode(name: string, { encoding, compression }: Layer, data: unknown, count: number): Uint32Array {
  const id = (value: unknown): number => whole(`a tile of ${name}`, value, 0);
  if (Array.isArray(data)) return new Uint32Array(data.length).map((_, i) => id(data[i]));
  if (typeof data !== 'string') throw unreadable(`${name} has no data`);
  if (encoding === 'base64') return unpack(name, data, compression, count);
  if (encoding !== 'csv')
    throw unreadable(`${name} has the encoding ${describe(encoding)}, and only csv and base64 are read`);
  // One more than it should have is enough to show that it has too many.
  const ids = new Uint32Array(Math.min(count + 1, data.length));
  let length = 0;
  for (let at = 0, end = data.trimEnd().length; at < end && length < ids.length; ) {
    const comma = data.indexOf(',', at);
    const next = comma < 0 ? end : comma;
    ids[length++] = id(data.slice(at, next).trim());
    at = next + 1;
  }
  return ids.subarray(0, length);
}

/** @internal The global id of each tile, row by row. An empty cell has 0. */
export function tilesOf(layer: Layer, { width, height, data }: Chunk): Uint32Array {
  const [name, count] = [`the layer ${describe(layer.path.join('/'))}`, width * height];
  const ids = decode(name, layer, data, count);
  if (ids.length !== count) {
    throw unreadable(
      `${name} has ${ids.length > count ? 'more' : ids.length} tiles, where ${width} × ${height} takes ${count}`,
    );
  }
  return ids.map((id) => id & WITHOUT_FLIPS);
}
