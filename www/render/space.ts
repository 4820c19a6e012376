// Drawing in three dimensions: lit spheres, solids and lines, in a room.

import { type mat4, vec3 } from 'gl-matrix';
import type { Camera } from './camera.js';
import { paintWithGl, type Stream } from './gl.js';
import type { Lines } from './lines.js';
import { paintHalos, paintRoom, type Room } from './room.js';
import { paintSolid, type Solid } from './scenery.js';
import lineShader from './shaders/line.glsl';
import sphereShader from './shaders/sphere.glsl';
import type { Surface } from './surface.js';
import type { Trails } from './trails.js';

export interface Space {
  count: number;
  /** x, y, z triples. */
  positions: Float32Array;
  radii: Float32Array;
  /** Red, green, blue triples. */
  colors: Float32Array;
  /** If it is given, it must change whenever the radii or the colours do. They are then not sent in every frame. */
  looks?: number;
  /** Quaternions. With them, the spheres are marked so that their spin shows. */
  orientations?: Float32Array;
  solids: Solid[];
  lines: Lines;
  trails?: Trails;
  /** How far the scene reaches from the origin. Things fade with depth across it. */
  extent: number;
  room?: Room;
}

/** Up to this many spheres shade one another. Each corner of a sphere's quad looks at every one of them. */
const MOST_OCCLUDERS = 48;
/** Larger numbers get halos instead, up to where a sphere is too small to show one. */
const MOST_HALOS = 6000;

/** Each sphere's centre as the camera sees it, and its radius. */
function occluders({ count, positions, radii }: Space, view: mat4): Float32Array {
  const seen = new Float32Array(4 * MOST_OCCLUDERS);
  for (let i = 0; i < count; i++) {
    vec3.transformMat4(seen.subarray(4 * i), positions.subarray(3 * i), view);
    seen[4 * i + 3] = radii[i];
  }
  return seen;
}

const variants = new Map<string, string>();

function sphereVariant(isMarked: boolean, isOccluded: boolean): string {
  const defines = `${isMarked ? '#define MARKED\n' : ''}${isOccluded ? `#define OCCLUDERS ${MOST_OCCLUDERS}\n` : ''}`;
  const shader = variants.get(defines) ?? defines + sphereShader;
  variants.set(defines, shader);
  return shader;
}

/** A new version for each picture, so that the positions are uploaded once for shadows, spheres and halos. */
let pictures = 0;

export function drawSpace(surface: Surface, camera: Camera, space: Space): void {
  const { count, lines, extent, room } = space;
  const { palette } = surface;
  camera.resize(surface.width, surface.height);
  paintWithGl(surface, (painter) => {
    const { gl } = painter;
    const view = camera.view();
    // The last column of the view is the origin as the camera sees it.
    const hazeRange = [-view[14] - 0.4 * extent, 1.5 * extent];
    painter.shared = { ...painter.shared, view, projection: camera.projection(), hazeRange };
    const shapes: Stream[] = [
      { data: space.positions, attributes: { center: 3 }, version: ++pictures },
      { data: space.radii, attributes: { radius: 1 }, version: space.looks },
    ];

    gl.enable(gl.BLEND);
    gl.disable(gl.DEPTH_TEST);
    if (room) paintRoom(painter, palette, room, shapes, count);

    // Coverage smooths the outlines without sorting the spheres, which blending would need.
    gl.disable(gl.BLEND);
    gl.enable(gl.DEPTH_TEST);
    for (const solid of space.solids) paintSolid(painter, solid);
    gl.enable(gl.SAMPLE_ALPHA_TO_COVERAGE);
    const streams: Stream[] = [...shapes, { data: space.colors, attributes: { color: 3 }, version: space.looks }];
    if (space.orientations) streams.push({ data: space.orientations, attributes: { turn: 4 } });
    const isOccluded = count <= MOST_OCCLUDERS;
    const uniforms = isOccluded ? { occluders: occluders(space, view), occluderCount: count } : undefined;
    painter.quads(sphereVariant(space.orientations !== undefined, isOccluded), count, streams, uniforms);
    gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);

    gl.enable(gl.BLEND);
    gl.depthMask(false);
    if (!isOccluded && count <= MOST_HALOS) paintHalos(painter, palette, shapes, count);
    space.trails?.paint(painter);
    painter.quads(lineShader, lines.count, [{ data: lines.data, attributes: { from: 3, to: 3, color: 4, width: 1 } }]);
  });
}
