// Drawing in three dimensions: lit spheres, solids and lines, over a floor.

import type { Camera } from './camera.js';
import { paintWithGl, type Stream } from './gl.js';
import type { Lines } from './lines.js';
import { rgb } from './palette.js';
import { paintSolid, type Solid } from './scenery.js';
import floorShader from './shaders/floor.glsl';
import lineShader from './shaders/line.glsl';
import sphereShader from './shaders/sphere.glsl';
import type { Surface } from './surface.js';

export interface Space {
  count: number;
  /** x, y, z triples. */
  positions: Float32Array;
  radii: Float32Array;
  /** Red, green, blue triples. */
  colors: Float32Array;
  /** Quaternions. With them, the spheres are marked so that their spin shows. */
  orientations?: Float32Array;
  solids: Solid[];
  lines: Lines;
  /** How far the scene reaches from the origin. Things fade with depth across it. */
  extent: number;
  /** The half sides of a box, whose floor takes shadows. */
  floor?: number[];
}

/** More shadows than this are a grey wash, at the price of much overdraw. */
const MOST_SHADOWS = 600;
const MARKED_SPHERE = `#define MARKED\n${sphereShader}`;

export function drawSpace(surface: Surface, camera: Camera, space: Space): void {
  const { count, lines, extent, floor } = space;
  const { palette } = surface;
  camera.resize(surface.width, surface.height);
  paintWithGl(surface, (painter) => {
    const { gl } = painter;
    const view = camera.view();
    // The last column of the view is the origin as the camera sees it.
    const hazeRange = [-view[14] - 0.4 * extent, 1.5 * extent];
    painter.shared = { ...painter.shared, view, projection: camera.projection(), hazeRange };
    const shapes: Stream[] = [
      { data: space.positions, attributes: { center: 3 } },
      { data: space.radii, attributes: { radius: 1 } },
    ];

    gl.enable(gl.BLEND);
    gl.disable(gl.DEPTH_TEST);
    if (floor !== undefined) {
      painter.quads(floorShader, 1, shapes, { halfSides: floor, isShadow: false, tint: [...rgb(palette.floor), 1] });
      const tint = [0.01, 0.02, 0.08, palette.isDark ? 0.7 : 0.35];
      if (count <= MOST_SHADOWS) painter.quads(floorShader, count, shapes, { halfSides: floor, isShadow: true, tint });
    }

    // Coverage smooths the outlines without sorting the spheres, which blending would need.
    gl.disable(gl.BLEND);
    gl.enable(gl.DEPTH_TEST);
    for (const solid of space.solids) paintSolid(painter, solid);
    gl.enable(gl.SAMPLE_ALPHA_TO_COVERAGE);
    const streams: Stream[] = [...shapes, { data: space.colors, attributes: { color: 3 } }];
    if (space.orientations) streams.push({ data: space.orientations, attributes: { turn: 4 } });
    painter.quads(space.orientations ? MARKED_SPHERE : sphereShader, count, streams);
    gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);

    gl.enable(gl.BLEND);
    gl.depthMask(false);
    painter.quads(lineShader, lines.count, [{ data: lines.data, attributes: { from: 3, to: 3, color: 4, width: 1 } }]);
  });
}
