// Levels from arrays, pictures, Tiled and ROS. Each file is written here from a known map, as its format describes.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync, gzipSync } from 'node:zlib';
import {
  describeTiled,
  Grid,
  gridFromOccupancy,
  gridFromTiled,
  Maze,
  MotionlabError,
} from '../../dist/package/esm/index.js';
import { dice } from '../support/dice.mjs';
import { pgm, tiledJson, tmx } from '../support/map-files.mjs';

const picture = (grid) => grid.toText('maze').trim().replaceAll('\n', '/');
const refused = (call, message, code) =>
  assert.throws(call, { name: 'MotionlabError', message, ...(code && { code }) });
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test('the options say what the numbers of a table mean, to a grid and to a maze', () => {
  for (const read of [Grid.parse, Maze.fromText]) {
    refused(() => read('0,0,0\n1,1,0'), /`walls`/, 'parse');
    refused(() => read('1,2', { walls: [1], open: [2] }), /only one/, 'invalid-argument');
    refused(() => read('1,2', { walls: ['1'] }), /walls\[0\]/);
  }
  assert.equal(picture(Grid.parse(utf16('[[0,0,0],[1,1,0]]'), { walls: [1] })), '---/xx-');
  assert.equal(picture(Grid.parse('-1,395\n7,-1', { open: Int16Array.of(-1) })), '-x/x-');
  assert.deepEqual([...Grid.parse('0,0\n0,1', { costs: true }).costs()], [0, 0, 0, 1]);
  assert.equal(Maze.fromText('0,0,0\n1,1,0', { walls: [1], origin: 'bottom-left' }).toText(), 'xx-\n---\n');
  assert.deepEqual(['-x', '#.'].map(Grid.parse).map(picture), ['-x', 'x-']);
  assert.deepEqual(Grid.parseNumbers('7,-1\n7,7'), [
    { value: -1, count: 1 },
    { value: 7, count: 3 },
  ]);
  assert.deepEqual(Grid.parseEnds('#####\n#S E#'), { start: { x: 1, y: 1 }, goals: [{ x: 3, y: 1 }] });
  assert.deepEqual(Grid.parseEnds('--'), { start: null, goals: [] });
});

test('rows of anything become a grid', (context) => {
  assert.deepEqual([...Grid.from([[1, 9], Uint8Array.of(255, 0)]).costs()], [1, 9, 255, 0]);
  assert.equal(picture(Grid.from(['a#', '##'], (symbol) => (symbol === '#' ? 255 : 1))), '-x/xx');
  assert.deepEqual(
    [
      ...Grid.from(
        [
          [{}, {}],
          [{}, {}],
        ],
        (_, x, y) => 10 * y + x,
      ).costs(),
    ],
    [0, 1, 10, 11],
  );
  refused(() => Grid.from([[1, 1], [1]]), /rows\[1\] has 1 cells/);
  refused(() => Grid.from([[1, -1]]), /rows\[0\]\[1\].*not -1/);
  refused(() => Grid.from([[1]], () => true), /cost of rows\[0\]\[0\].*not true/);
  assert.equal(picture(Grid.from(['🧱🌱', '.🧱'], (symbol) => (symbol === '🧱' ? 255 : 1))), 'x-/-x');
  refused(() => Grid.from([1, 2]), /rows\[0\]/);
  refused(() => Grid.from('..\n..'), /Grid\.parse/);
  refused(() => Grid.from({ length: 1e9, 0: [1] }), /limit/, 'limit');
  const warn = context.mock.method(console, 'warn', () => {});
  Grid.from([
    [0, 1],
    [0, 0],
  ]);
  assert.match(warn.mock.calls[0].arguments[0], /no walls/);
});

test('dark pixels are walls, as they look on white', () => {
  const data = [
    [0, 0, 0, 255],
    [255, 255, 255, 255],
    [0, 0, 0, 0],
    [0, 0, 255, 255],
    [255, 255, 0, 255],
    [127, 127, 127, 255],
  ].flat();
  assert.equal(picture(Grid.fromImage({ width: 3, height: 2, data })), 'x--/x-x');
  assert.deepEqual(
    [...Grid.fromImage({ width: 6, height: 1, data }, (_r, _g, b) => b).costs()],
    [0, 255, 0, 255, 0, 127],
  );
  refused(() => Grid.fromImage({ width: 4, height: 2, data }), /image\.data must hold 32/);
  refused(() => Grid.fromImage({ width: 5000, height: 5000, data }), /5000 × 5000/, 'limit');
});

test('a Tiled map reads the same in every encoding, with groups, flips and chunks', () => {
  for (let seed = 1; seed <= 60; seed++) {
    const r = dice(seed);
    const [width, height] = [4 * r.whole(1, 3), 4 * r.whole(1, 3)];
    const ids = r.list(width * height, width * height, () => r.pick(0, 0, 1, 2, 11, 12));
    const flipped = ids.map((id) => (id === 0 ? 0 : id + r.whole(0, 15) * 2 ** 28));
    const origin = r.flag() ? { x: -8, y: 4 } : undefined;
    const layers = [
      { name: 'Ground', tiles: ids.map(() => 1) },
      { name: 'Level', layers: [{ name: 'Walls & é', tiles: flipped }] },
    ];
    const map = { width, height, origin, layers, format: r.pick('csv', 'base64', 'zlib', 'gzip', 'xml') };
    for (const file of [
      tmx(map),
      tiledJson(map),
      utf16(tiledJson(map)),
      Buffer.from(tmx(map).replaceAll('\n', '\r\n')),
    ]) {
      const walls = (options) => [...gridFromTiled(file, options).costs()].map((cost) => cost === 255);
      assert.deepEqual(
        walls({ layer: r.pick('Walls & é', 'Level/Walls & é') }),
        ids.map((id) => id > 0),
      );
      assert.deepEqual(
        walls({ layer: 'Walls & é', property: 'solid' }),
        ids.map((id) => id === 2 || id === 11),
      );
      assert.deepEqual(describeTiled(file), {
        width,
        height,
        origin: origin ?? { x: 0, y: 0 },
        layers: ['Ground', 'Level/Walls & é'],
        properties: ['solid'],
      });
    }
  }
});

test('what a Tiled map leaves unclear is refused with the way on', () => {
  const layer = { type: 'tilelayer', name: 'A', width: 2, height: 1, data: [1, 0] };
  const json = (layers, more) => JSON.stringify({ width: 2, height: 1, tilewidth: 8, layers, ...more });
  const packed = (bytes, compression = 'zlib') =>
    json([{ ...layer, encoding: 'base64', compression, data: bytes.toString('base64') }]);
  const damaged = deflateSync(Buffer.alloc(8), { level: 0 });
  damaged[8] = 1;
  const external = { tilesets: [{ firstgid: 1, source: 'town.tsx' }] };
  const counted = { tilesets: [{ firstgid: 1, tiles: [{ id: 0, properties: [{ name: 'p', value: 3 }] }] }] };
  const cases = [
    [json([layer, { ...layer, name: 'B' }]), {}, /layer is needed.*"A", "B"/],
    [json([layer]), { layer: 'a' }, /"a" is not in the map.*"A"/],
    [json([layer, layer]), { layer: 'A' }, /names 2 layers/],
    [json([layer, { type: 'objectgroup', name: 'B' }]), { layer: 'B' }, /not a tile layer/],
    [json([layer]), { property: 'solid' }, /"solid" is on no tile/],
    [json([layer], external), { property: 'solid' }, /town\.tsx.*embed/],
    [json([layer], counted), { property: 'p' }, /true or false/],
    [json([layer], { orientation: 'hexagonal' }), {}, /hexagonal/],
    [json([{ ...layer, data: [1] }]), {}, /has 1 tiles/],
    [json([{ ...layer, width: 1e5, height: 1e5 }]), {}, /limit/],
    [packed(Buffer.alloc(8), 'zstd'), {}, /zstd.*CSV, zlib or gzip/],
    [packed(gzipSync(Buffer.alloc(2e7)), 'gzip'), {}, /inflates to more/],
    [packed(damaged), {}, /damaged/],
    [packed(deflateSync(Buffer.alloc(8)).subarray(0, -2)), {}, /damaged/],
    ['1,2\n3,4', {}, /Grid\.parse/],
    ['<tileset/>', {}, /tileset/],
    [`<map>${'<group>'.repeat(1e5)}${'</group>'.repeat(1e5)}</map>`, {}, /XML/],
  ];
  for (const [file, options, message] of cases) refused(() => gridFromTiled(file, options), message);
  assert.equal(picture(gridFromTiled(json([layer], external))), 'x-');
  const old = { tilesets: [{ firstgid: 1, tileproperties: { 0: { solid: true } } }] };
  assert.equal(picture(gridFromTiled(json([layer], old), { property: 'solid' })), 'x-');
  refused(() => Grid.parse(json([layer])), /gridFromTiled/);
});

test('an occupancy map follows its thresholds, in each kind of PGM', () => {
  const shades = [0, 205, 254, 89, 90, 206];
  for (const kind of ['binary', 'wide', 'text', 'crlf']) {
    const image = pgm(3, 2, shades, kind);
    const read = (options) => picture(gridFromOccupancy(image, options));
    assert.equal(read(), 'xx-/xx-');
    assert.equal(read({ unknown: 'open' }), 'x--/x--');
    assert.equal(read({ yaml: 'image: a.pgm\r\nmode: trinary\r\nfree_thresh: 0.25 # Nav2\r\n' }), 'x--/xx-');
    assert.equal(read({ yaml: 'image: a.pgm\rfree_thresh: 0.25\r' }), 'x--/xx-');
    assert.equal(read({ yaml: utf16('negate: true\noccupied_thresh: 0.9'), unknown: 'open' }), '--x/---');
    refused(() => gridFromOccupancy(image.subarray(0, -4)), /image (has|ends)/, 'parse');
    refused(() => Grid.parse(image), /gridFromOccupancy/);
  }
  const image = pgm(3, 2, shades, 'binary');
  const cases = {
    'map.yaml': /not its name/,
    'mode: raw': /trinary/,
    'negate: 2': /negate/,
    'free_thresh: 0,2': /free_thresh/,
    'free_thresh: 0.9': /above/,
    'image: a\nFree_Thresh: 0.1': /unknown key/,
    'a: [': /cannot be read/,
  };
  for (const [yaml, message] of Object.entries(cases))
    refused(() => gridFromOccupancy(image, { yaml }), message, 'parse');
  refused(() => gridFromOccupancy(Buffer.from('\x89PNG')), /fromImage/);
  refused(() => gridFromOccupancy(Buffer.from('P5 9999 9999 255\n')), /limit/, 'limit');
});

test('a file that is damaged at random is read or refused, and throws nothing else', () => {
  const map = { width: 4, height: 4, layers: [{ name: 'A', tiles: Array(16).fill(2) }] };
  const samples = ['csv', 'zlib', 'xml'].flatMap((format) =>
    [tmx, tiledJson].flatMap((write) =>
      [undefined, { x: 0, y: -4 }].map((origin) => [
        Buffer.from(write({ ...map, format, origin })),
        (bytes) => gridFromTiled(bytes, { property: 'solid' }),
      ]),
    ),
  );
  for (const kind of ['binary', 'wide', 'text']) samples.push([pgm(2, 2, [0, 9, 205, 254], kind), gridFromOccupancy]);
  samples.push([
    Buffer.from('negate: 0\nmode: trinary\nfree_thresh: 0.2\n'),
    (yaml) => gridFromOccupancy(pgm(1, 1, [0], 'text'), { yaml }),
  ]);
  const pieces = [
    '',
    '0',
    '-1',
    '9999999999',
    '1e99',
    '"',
    ',',
    ' ',
    '\n',
    'null',
    '[]',
    '{}',
    '{"toString":1}',
    '*a',
    '<a/>',
    '#',
  ];
  const tally = { read: 0, refused: 0 };
  for (let seed = 1; seed <= Number(process.env.ROUNDS ?? 60) * 50; seed++) {
    const r = dice(seed);
    const [bytes, read] = r.pick(...samples);
    const tokens = bytes.toString('latin1').match(/"[^"]*"|\w+|./gs);
    for (let i = r.whole(1, 2); i > 0; i--)
      tokens[r.whole(0, tokens.length - 1)] = r.pick(...pieces, ...pieces.map((piece) => `"${piece}"`));
    try {
      read(Buffer.from(tokens.join(''), 'latin1')).free();
      tally.read++;
    } catch (error) {
      assert.ok(error instanceof MotionlabError && error.code !== 'internal', `${tokens.join('')}\n${error.stack}`);
      tally.refused++;
    }
  }
  assert.ok(tally.read > 100 && tally.refused > 100, JSON.stringify(tally));
});

test('a listed number that is in no cell gets a warning, as does a table of tiles that passes for costs', (context) => {
  const warn = context.mock.method(console, 'warn', () => {});
  Grid.parse('0,7\n7,0', { walls: [7, 7] });
  Grid.parse('-x\n--', { walls: [1] });
  Grid.parse('0,7\n7,0', { walls: [7, 1] });
  Maze.fromText('0,7\n7,0', { open: [0, 395, 2] });
  assert.deepEqual(
    warn.mock.calls.map((call) => call.arguments[0]),
    [
      'motionlab: 1 in walls appears in no cell of the table',
      'motionlab: 2 in open appears in no cell of the table, nor do 1 more of them',
    ],
  );
  Grid.parse('0,0,2\n0,1,0');
  assert.match(warn.mock.calls[2].arguments[0], /mostly 0.*`open`/);
});
