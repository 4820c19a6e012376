import * as check from '../arguments.js';
import { wasm } from '../runtime/index.js';

/** A mesh of x, y, z triples, and triples of their indices. */
export interface TriangleMesh {
  vertices: Float64Array;
  triangles: Uint32Array;
}

/** All the faces of a Wavefront OBJ file as one mesh, which an `ElasticBand3d` takes as an obstacle. */
export function meshFromObj(input: string | Uint8Array): TriangleMesh {
  const [vertices, triangles] = wasm('elastic').meshFromObj(check.text('input', input));
  return { vertices, triangles };
}
