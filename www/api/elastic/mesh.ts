// Meshes as callers give them: flat arrays, or a three.js BufferGeometry, which is known by its shape alone.

import * as check from '../arguments.js';
import * as limits from '../limits.js';
import type { MeshGeometry, VertexAttribute } from './types.js';

const { MAX_PIECES } = limits.elastic;

/** An attribute may be interleaved or normalized, so it is read through its own methods. */
function readAttribute(name: string, value: unknown, size: 1 | 3, limit: number): Float64Array {
  const attribute = check.object(name, value) as VertexAttribute;
  const getters = [attribute.getX, attribute.getY, attribute.getZ].slice(0, size);
  if (getters.some((getter) => typeof getter !== 'function')) throw check.invalid(name, 'must be a BufferAttribute');
  const { length } = check.arrayLike(name, { length: size * check.number(`${name}.count`, attribute.count) }, limit);
  const numbers = new Float64Array(length);
  for (let i = 0; i < length; i++) {
    const item = getters[i % size].call(attribute, Math.floor(i / size));
    numbers[i] = typeof item === 'number' ? item : check.number(`${name}[${i}]`, item);
  }
  return numbers;
}

/** The indices of a mesh in which every three vertices are a triangle. */
function inOrder(name: string, vertices: Float64Array): Float64Array {
  if (vertices.length % 9 !== 0) {
    throw check.invalid(
      name,
      `has no indices, so it must hold 9 numbers for each triangle, not ${vertices.length} in all`,
    );
  }
  return new Float64Array(vertices.length / 3).map((_, i) => i);
}

function readGeometry(name: string, { attributes, index, drawRange }: MeshGeometry): [Float64Array, Float64Array] {
  const field = `${name}.attributes.position`;
  const vertices = readAttribute(field, check.object(`${name}.attributes`, attributes).position, 3, 9 * MAX_PIECES);
  const all = index ? readAttribute(`${name}.index`, index, 1, 3 * MAX_PIECES) : inOrder(field, vertices);
  const { start = 0, count = Infinity } = drawRange ?? {};
  const first = check.number(`${name}.drawRange.start`, start);
  return [vertices, all.subarray(first, first + check.number(`${name}.drawRange.count`, count))];
}

/** @internal The coordinates and the indices of a mesh. */
export function readMesh(
  name: string,
  mesh: Record<string, unknown>,
): [vertices: Float64Array, triangles: Float64Array] {
  let vertices: Float64Array;
  let triangles: Float64Array;
  if (mesh.vertices === undefined && mesh.triangles === undefined) {
    [vertices, triangles] = readGeometry(name, mesh as unknown as MeshGeometry);
  } else {
    vertices = check.numbers(`${name}.vertices`, mesh.vertices, 9 * MAX_PIECES);
    const isIndexed = mesh.triangles !== undefined && mesh.triangles !== null;
    triangles = isIndexed
      ? check.numbers(`${name}.triangles`, mesh.triangles, 3 * MAX_PIECES)
      : inOrder(`${name}.vertices`, vertices);
  }
  const odd = triangles.findIndex((index) => index !== index >>> 0);
  if (odd >= 0)
    throw check.invalid(`${name}.triangles[${odd}]`, `must be the index of a vertex, not ${triangles[odd]}`);
  return [vertices, triangles];
}

/** @internal A quaternion as x, y, z and w, from a list or from an object such as a three.js Quaternion. */
export function readQuaternion(name: string, value: unknown): ArrayLike<number> {
  const parts = value as Record<string, unknown> | null;
  // The `length` of a three.js Quaternion is a method.
  const isList = typeof parts?.length === 'number';
  if (!isList && parts?.w !== undefined) {
    return ['x', 'y', 'z', 'w'].map((key) => check.number(`${name}.${key}`, parts[key]));
  }
  const list = isList ? check.numbers(name, value, 1000) : [];
  if (list.length !== 4) throw check.invalid(name, 'must be a quaternion: [x, y, z, w] or { x, y, z, w }');
  return list;
}
