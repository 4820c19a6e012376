import type { Painter, Stream } from './gl.js';
import type { Rgb } from './palette.js';
import lineShader from './shaders/line.glsl';

const SHADER = `#define TRAILS\n${lineShader}`;
const [OPACITY, WIDTH] = [0.6, 1.5];

/** The recent paths of some points. The shader joins and fades them, so a frame does no work for each segment. */
export class Trails {
  color: Rgb = [1, 1, 1];
  /** A row of x, y, z triples for each time, newest first. */
  readonly points: Float32Array;
  /** The rows that are in use. */
  rows = 0;
  private readonly indices: number[];
  private readonly length: number;
  /** The same rows from the second on, where the segments have their older ends. */
  private readonly older: Float32Array;

  /** `length` is the most points in a trail. */
  constructor(indices: number[], length: number) {
    this.indices = indices;
    this.length = length;
    this.points = new Float32Array(3 * indices.length * length);
    this.older = this.points.subarray(3 * indices.length);
  }

  /** Adds the triples of `positions` that have these trails' indices. */
  record(positions: Float32Array): void {
    const { points, indices } = this;
    points.copyWithin(3 * indices.length, 0);
    for (let at = 0; at < 3 * indices.length; at++) points[at] = positions[3 * indices[Math.floor(at / 3)] + (at % 3)];
    this.rows = Math.min(this.rows + 1, this.length);
  }

  paint(painter: Painter): void {
    const { length: count } = this.indices;
    const streams: Stream[] = [
      { data: this.older, attributes: { from: 3 } },
      { data: this.points, attributes: { to: 3 } },
    ];
    const uniforms = { color: [...this.color, OPACITY], width: WIDTH, trails: [count, this.length] };
    painter.quads(SHADER, count * Math.max(0, this.rows - 1), streams, uniforms);
  }
}
