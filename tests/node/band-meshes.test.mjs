// Meshes as people have them: three.js geometries, and OBJ files.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoxGeometry, InterleavedBuffer, InterleavedBufferAttribute, Quaternion, Vector3 } from 'three';
import { ElasticBand3d, meshFromObj } from '../../dist/package/esm/index.js';
import { assertRefused } from '../support/errors.mjs';
import { at } from './band/geometry.mjs';

const across = (obstacles) =>
  new ElasticBand3d({ start: new Vector3(-5, 0, 0), target: new Vector3(5, 0, 0), obstacles, repulsionStrength: 0 });

test('a three.js geometry is taken with an index, without one, interleaved, or as its array', () => {
  const [indexed, loose, interleaved] = [0, 1, 2].map(() => new BoxGeometry(2, 8, 2));
  const padded = Float32Array.from(interleaved.attributes.position.array).reduce(
    (all, value, i) => all.concat(i % 3 ? [value] : [99, value]),
    [],
  );
  const buffer = new InterleavedBuffer(Float32Array.from(padded), 4);
  interleaved.setAttribute('position', new InterleavedBufferAttribute(buffer, 3, 1));
  const soup = loose.toNonIndexed();
  for (const obstacle of [indexed, soup, interleaved, { vertices: soup.attributes.position.array }]) {
    const band = across([obstacle]);
    band.settle();
    const ratio = band.length / (2 + 2 * Math.hypot(4, 1));
    assert.ok(ratio >= 1 && ratio < 1.01, `${ratio}`);
    band.update({ target: at(0, 3, 0) });
    assert.equal(band.status, 'target-blocked');
  }
  assertRefused(() => across([{ vertices: [0, 0, 0, 1, 1, 1] }]), 'obstacles[0].vertices');
  assertRefused(() => across([{ attributes: {} }]), 'obstacles[0].attributes.position');
});

test('a three.js quaternion turns an obstacle as it turns a vector', () => {
  const band = across([{ ...at(0, 2, 0), radius: 0.1 }]);
  const [translation, rotation] = [new Vector3(1, 2, 3), new Quaternion(0.1, -0.5, 0.3, 0.8).normalize()];
  band.moveObstacle(0, { translation, rotation });
  const center = new Vector3(0, 2, 0).applyQuaternion(rotation).add(translation);
  assert.deepEqual(band.obstaclesNear(center), [{ id: 0, distance: 0 }]);
  assertRefused(() => band.moveObstacle(0, { translation, rotation: { x: 0, w: 1 } }), 'pose.rotation.y');
});

const SQUARE = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n';

test('an OBJ file is read however it was exported or saved', () => {
  const clean = {
    vertices: Float64Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0),
    triangles: Uint32Array.of(0, 1, 2, 0, 2, 3),
  };
  const plain = `${SQUARE}f 1 2 3 4\n`;
  for (const input of [
    plain,
    `# Größe\nmtllib my file.mtl\no Plane\n${SQUARE}vt 0 0\nvn 0 0 1\ns off\nusemtl None\nf 1/1/1 2/1/1 3//1 4/1 # a quad\nl 1 2`,
    `${SQUARE}f -4 -3 -2 -1`,
    `${SQUARE}f 1 2 \\\n 3 4`,
    'v 0 0 0 1 0 0\nv +1.0 0 0 1\nv 1e0 1. 0e0\nv 0 .1E1 0\nf 1 2 3\nf 1 3 4',
    plain.replaceAll('\n', '\r\n').replaceAll(' ', ' \t'),
    plain.replaceAll('\n', '\r'),
    Buffer.from(`\ufeff${plain}`),
    Buffer.from(`\ufeff${plain}`, 'utf16le'),
  ]) {
    assert.deepEqual(meshFromObj(input), clean, String(input));
  }
});

test('a concave face keeps its notch open', () => {
  const corners = [-3, -3, 3, -3, 3, 3, 1, 3, 1, -1, -1, -1, -1, 3, -3, 3];
  const lines = Array.from({ length: 8 }, (_, i) => `v 0 ${corners[2 * i]} ${corners[2 * i + 1]}\n`);
  const mesh = meshFromObj(`${lines.join('')}f 1 2 3 4 5 6 7 8`);
  const band = across([mesh]);
  const isHit = (y, z) => band.raycast(at(-5, y, z), at(1, 0, 0)) !== null;
  assert.deepEqual(
    [mesh.triangles.length, isHit(0, 0), isHit(0, 2), isHit(2, 2), isHit(0, -2)],
    [18, false, false, true, true],
  );
});

test('a damaged OBJ file is refused with the place and the cause', () => {
  for (const [input, message] of [
    ['v 0,5 1 2', /^line 1, column 3: .*decimal point/],
    ['v 0 1', /^line 1, column 1: a vertex needs x, y and z/],
    ['v 0 1 nan', /^line 1, column 7: /],
    [`${SQUARE}f 1 2 5`, /^line 5, column 7: there is no vertex 5/],
    [`${SQUARE}f 0 1 2`, /^line 5, column 3: there is no vertex 0/],
    [`${SQUARE}f 1 2`, /^line 5, column 1: a face needs 3/],
    [`${SQUARE}surf 0 1 0 1 1 2 3 4`, /export the model as polygons/],
    ['solid cube\nfacet normal 0 0 1', /^line 1, column 1: expected an OBJ statement/],
    [SQUARE, /without a face/],
    ['', /without a face/],
  ]) {
    assert.throws(() => meshFromObj(input), { code: 'parse', message });
  }
  assert.throws(() => meshFromObj(SQUARE + 'f 1 2 3\n'.repeat(200_001)), { code: 'limit' });
});
