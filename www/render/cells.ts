// Flat scenes in WebGL2: a map of coloured cells, and any number of dots on it.

import type { Point } from '../api/index.js';
import { paintWithGl } from './gl.js';
import { Glow } from './glow.js';
import type { Rgb } from './palette.js';
import cellShader from './shaders/cells.glsl';
import dotShader from './shaders/dot.glsl';
import type { Surface } from './surface.js';

export interface CellImage {
  width: number;
  height: number;
  /** Red, green, blue and an unused byte, row by row. */
  pixels: Uint8Array;
  /** Must change whenever the pixels do. */
  version: number;
}

export interface Dots {
  count: number;
  /** x, y pairs, in cells. */
  positions: Float32Array;
  /** Each dot's place in `colors`, which holds up to eight. */
  kinds: Uint8Array | Uint16Array;
  colors: Rgb[];
  radius: number;
  /** Small dots glow where they are dense, which would hide a picture under them. */
  glows?: boolean;
}

/** What the page's context needs for dots. */
interface DotTools {
  arrays: WebGLVertexArrayObject;
  buffers: WebGLBuffer[];
}

const dotTools = new WeakMap<WebGL2RenderingContext, DotTools>();

/** The glow fades out as the radius of a dot grows from the first of these to the second, in CSS pixels. */
const GLOW_RADII = [1.5, 3];

export class CellPainter {
  private readonly glow = new Glow();
  private sent: { gl: WebGL2RenderingContext; texture: WebGLTexture; version: number } | undefined;

  /** `origin` is where the map's top-left corner goes, and `scale` the side of a cell, in CSS pixels. */
  draw(surface: Surface, origin: Point, scale: number, image: CellImage | undefined, dots: Dots): void {
    const place = [origin.x, origin.y, scale].map((length) => length * surface.ratio);
    paintWithGl(surface, (painter) => {
      const { gl } = painter;
      gl.disable(gl.DEPTH_TEST);
      gl.disable(gl.BLEND);
      if (image) {
        gl.bindTexture(gl.TEXTURE_2D, this.texture(gl, image));
        painter.quads(cellShader, 1, [], { place, size: [image.width, image.height] });
      }
      gl.enable(gl.BLEND);
      const draw = (): void => {
        painter.use(dotShader, { place, radius: dots.radius * place[2], colors: dots.colors.flat() });
        drawDots(gl, dots);
      };
      const strength = Math.min(1, (GLOW_RADII[1] - dots.radius * scale) / (GLOW_RADII[1] - GLOW_RADII[0]));
      if (dots.glows && strength > 0) this.glow.paint(painter, surface, strength, draw);
      else draw();
    });
  }

  free(): void {
    this.glow.free();
    this.sent?.gl.deleteTexture(this.sent.texture);
    this.sent = undefined;
  }

  private texture(gl: WebGL2RenderingContext, { width, height, pixels, version }: CellImage): WebGLTexture {
    if (this.sent?.gl !== gl) this.sent = { gl, texture: gl.createTexture(), version: Number.NaN };
    if (this.sent.version !== version) {
      this.sent.version = version;
      gl.bindTexture(gl.TEXTURE_2D, this.sent.texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    }
    return this.sent.texture;
  }
}

function drawDots(gl: WebGL2RenderingContext, { count, positions, kinds }: Dots): void {
  if (count === 0) return;
  const tools = dotTools.get(gl) ?? { arrays: gl.createVertexArray(), buffers: [gl.createBuffer(), gl.createBuffer()] };
  dotTools.set(gl, tools);
  gl.bindVertexArray(tools.arrays);
  const send = (location: number, data: ArrayBufferView, size: number, type: number): void => {
    gl.bindBuffer(gl.ARRAY_BUFFER, tools.buffers[location]);
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.STREAM_DRAW, 0, size * count);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, type, false, 0, 0);
  };
  send(0, positions, 2, gl.FLOAT);
  send(1, kinds, 1, kinds instanceof Uint8Array ? gl.UNSIGNED_BYTE : gl.UNSIGNED_SHORT);
  gl.drawArrays(gl.POINTS, 0, count);
  gl.bindVertexArray(null);
}
