// Writes small maps in other programs' formats.
// A Tiled map is { width, height, layers, format, origin }. A layer has a name, and `tiles` or `layers` of its own.
// With an origin the map is infinite, in chunks of 4 × 4. The tiles 2 and 11 have the property `solid`.

import { deflateSync, gzipSync } from 'node:zlib';

const TILESETS = [
  { firstgid: 1, solid: { 0: false, 1: true } },
  { firstgid: 11, solid: { 0: true } },
];
const isBase64 = (format) => ['base64', 'zlib', 'gzip'].includes(format);

function base64(tiles, format) {
  const bytes = Buffer.from(Uint32Array.from(tiles).buffer);
  return { base64: bytes, zlib: deflateSync(bytes), gzip: gzipSync(bytes) }[format].toString('base64');
}

function chunks({ width, height, origin }, tiles) {
  const all = [];
  for (let x = 0; x < width; x += 4) {
    for (let y = 0; y < height; y += 4) {
      const own = Array.from({ length: 16 }, (_, i) => tiles[(y + (i >> 2)) * width + x + (i & 3)]);
      all.push({ x: origin.x + x, y: origin.y + y, width: 4, height: 4, tiles: own });
    }
  }
  return all;
}

export function tiledJson(map) {
  const { width, height, format, origin } = map;
  const data = (tiles) => (isBase64(format) ? base64(tiles, format) : tiles);
  const layer = ({ name, tiles, layers }) => {
    if (layers) return { name, type: 'group', layers: layers.map(layer) };
    const packing = isBase64(format) && { encoding: 'base64', compression: format === 'base64' ? '' : format };
    const content = origin
      ? { chunks: chunks(map, tiles).map(({ tiles, ...place }) => ({ ...place, data: data(tiles) })) }
      : { data: data(tiles) };
    return { name, type: 'tilelayer', width, height, ...packing, ...content };
  };
  const tilesets = TILESETS.map(({ firstgid, solid }) => ({
    firstgid,
    tiles: Object.entries(solid).map(([id, value]) => ({
      id: Number(id),
      properties: [{ name: 'solid', type: 'bool', value }],
    })),
  }));
  return JSON.stringify({
    type: 'map',
    orientation: 'orthogonal',
    infinite: Boolean(origin),
    width,
    height,
    tilewidth: 8,
    tilesets,
    layers: map.layers.map(layer),
  });
}

export function tmx(map) {
  const { width, height, format, origin } = map;
  const data = (tiles) => {
    if (format === 'xml') return tiles.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('');
    return `\n  ${format === 'csv' ? tiles.join(',\n') : base64(tiles, format)}\n`;
  };
  const packing =
    { xml: '', csv: 'encoding="csv"', base64: 'encoding="base64"' }[format] ??
    `encoding="base64" compression="${format}"`;
  const layer = ({ name, tiles, layers }) => {
    const named = `name="${name.replaceAll('&', '&amp;')}"`;
    if (layers) return `<group ${named}>${layers.map(layer).join('\n')}</group>`;
    const content = origin
      ? chunks(map, tiles)
          .map(({ x, y, tiles }) => `<chunk x="${x}" y="${y}" width="4" height="4">${data(tiles)}</chunk>`)
          .join('')
      : data(tiles);
    return `<layer ${named} width="${width}" height="${height}"><data ${packing}>${content}</data></layer>`;
  };
  const tile = ([id, value]) =>
    `<tile id="${id}"><properties><property name="solid" type="bool" value="${value}"/></properties></tile>`;
  const tilesets = TILESETS.map(
    ({ firstgid, solid }) => `<tileset firstgid="${firstgid}">${Object.entries(solid).map(tile).join('')}</tileset>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="${width}" height="${height}" infinite="${origin ? 1 : 0}">
${[...tilesets, ...map.layers.map(layer)].join('\n')}
</map>`;
}

/** Shades are from 0 to 255. `kind` is 'binary', 'wide' for 16 bits, 'text', or 'crlf' for a header from Windows. */
export function pgm(width, height, shades, kind) {
  const header = `${kind === 'text' ? 'P2' : 'P5'}\n# 0.05 m a pixel\n${width} ${height}\n${kind === 'wide' ? 65535 : 255}\n`;
  const pixels = { text: shades.join(' '), wide: shades.flatMap((shade) => [shade, shade]) }[kind] ?? shades;
  return Buffer.concat([Buffer.from(kind === 'crlf' ? header.replaceAll('\n', '\r\n') : header), Buffer.from(pixels)]);
}
