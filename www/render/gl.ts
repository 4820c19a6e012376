// One WebGL2 context for the whole page. Browsers allow only about sixteen, so each picture is drawn here
// and then copied to its own 2D canvas.

import { MotionlabError } from '../api/index.js';
import { rgb } from './palette.js';
import { Program, type Uniforms } from './program.js';
import type { Surface } from './surface.js';

/** Numbers for each instance, and the attributes that they hold, in order, with their sizes. */
export interface Stream {
  data: Float32Array;
  attributes: Record<string, number>;
  /** With this, the data stays on the GPU, and is sent again only when it is another. */
  version?: number;
}

/** The attribute locations that every WebGL2 has. */
const ATTRIBUTES = 16;

export class Painter {
  readonly gl: WebGL2RenderingContext;
  private readonly programs = new Map<string, Program>();
  private readonly buffers: WebGLBuffer[] = [];
  /** A buffer is deleted when it is collected, some time after its array. */
  private readonly kept = new WeakMap<Float32Array, { buffer: WebGLBuffer; version?: number }>();
  /** Given to every program. */
  shared: Uniforms = {};

  constructor() {
    const gl = document.createElement('canvas').getContext('webgl2', { alpha: false });
    if (!gl)
      throw new MotionlabError('not-initialized', 'This demo needs WebGL2, which this browser lacks or has turned off');
    this.gl = gl;
    // A quad's corners come from gl_VertexID, so every attribute belongs to the instance.
    for (let location = 0; location < ATTRIBUTES; location++) gl.vertexAttribDivisor(location, 1);
  }

  /** Draws `count` quads. */
  quads(shader: string, count: number, streams: Stream[], uniforms: Uniforms = {}): void {
    const { gl } = this;
    if (count === 0) return;
    const program = this.use(shader, uniforms);
    const locations: number[] = [];
    streams.forEach((stream, index) => {
      const { attributes } = stream;
      const stride = Object.values(attributes).reduce((sum, size) => sum + size);
      this.send(stream, index, count * stride);
      let offset = 0;
      for (const [name, size] of Object.entries(attributes)) {
        const location = program.locationOf(name);
        gl.enableVertexAttribArray(location);
        gl.vertexAttribPointer(location, size, gl.FLOAT, false, 4 * stride, 4 * offset);
        locations.push(location);
        offset += size;
      }
    });
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
    for (const location of locations) gl.disableVertexAttribArray(location);
  }

  /** Makes a shader the current one, and compiles it the first time. */
  use(shader: string, uniforms: Uniforms): Program {
    const program = this.programs.get(shader) ?? new Program(this.gl, shader);
    this.programs.set(shader, program);
    program.use(this.shared, uniforms);
    return program;
  }

  /** Leaves bound a buffer that holds the first `length` numbers of a stream. */
  private send({ data, version }: Stream, slot: number, length: number): void {
    const { gl } = this;
    if (version === undefined) {
      this.buffers[slot] ??= gl.createBuffer();
      gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[slot]);
      gl.bufferData(gl.ARRAY_BUFFER, data, gl.STREAM_DRAW, 0, length);
      return;
    }
    const kept = this.kept.get(data) ?? { buffer: gl.createBuffer() };
    this.kept.set(data, kept);
    gl.bindBuffer(gl.ARRAY_BUFFER, kept.buffer);
    if (kept.version !== version) gl.bufferData(gl.ARRAY_BUFFER, data, gl.DYNAMIC_DRAW);
    kept.version = version;
  }
}

let painter: Painter | undefined;

/** Resizing the shared canvas for each of several widgets in every frame would be slow, so it shrinks only this often. */
const SHRINK_MILLISECONDS = 1000;
/** The largest picture since the canvas last shrank, in device pixels. */
const needed = { across: 1, down: 1 };
let shrinking: ReturnType<typeof setTimeout> | undefined;

/** Every copy from the shared canvas pays for its whole size, so it keeps only what recent pictures needed. */
function shrink(): void {
  const canvas = painter?.gl.canvas;
  if (canvas && canvas.width > needed.across) canvas.width = needed.across;
  if (canvas && canvas.height > needed.down) canvas.height = needed.down;
  shrinking = needed.across * needed.down > 1 ? setTimeout(shrink, SHRINK_MILLISECONDS) : undefined;
  needed.across = needed.down = 1;
}

/** Shrinks the shared canvas at once, after a picture that is known to be unusually large. */
export function releaseSharedCanvas(): void {
  clearTimeout(shrinking);
  needed.across = needed.down = 1;
  shrink();
}

/** Clears to the background, lets `paint` draw, and copies the result to the surface. */
export function paintWithGl(
  { context, width, height, ratio, palette }: Surface,
  paint: (painter: Painter) => void,
): void {
  // A painter holds nothing that cannot be made again, so a lost context is simply replaced.
  if (!painter || painter.gl.isContextLost()) painter = new Painter();
  const { gl } = painter;
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * ratio)));
  needed.across = Math.max(needed.across, across);
  needed.down = Math.max(needed.down, down);
  shrinking ??= setTimeout(shrink, SHRINK_MILLISECONDS);
  if (gl.canvas.width < across) gl.canvas.width = across;
  if (gl.canvas.height < down) gl.canvas.height = down;
  const background = rgb(palette.background);
  gl.viewport(0, 0, across, down);
  gl.depthMask(true);
  gl.clearColor(...background, 1);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  painter.shared = { background, screen: [across, down, ratio] };
  paint(painter);
  context.drawImage(gl.canvas, 0, gl.canvas.height - down, across, down, 0, 0, width, height);
}
