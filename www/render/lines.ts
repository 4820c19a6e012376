import type { Rgb } from './palette.js';

/** The numbers of one segment: two ends, a colour with opacity, and a width in CSS pixels. */
export const SEGMENT = 11;

/** A list of line segments in space, whose storage is kept from frame to frame. */
export class Lines {
  count = 0;
  data = new Float32Array(64 * SEGMENT);

  clear(): void {
    this.count = 0;
  }

  /** Joins two x, y, z triples of `points`, given by their indices. */
  add(points: ArrayLike<number>, from: number, to: number, color: Rgb, opacity: number, width: number): void {
    const at = this.count++ * SEGMENT;
    if (at === this.data.length) {
      const larger = new Float32Array(2 * at);
      larger.set(this.data);
      this.data = larger;
    }
    for (let k = 0; k < 3; k++) {
      this.data[at + k] = points[3 * from + k];
      this.data[at + 3 + k] = points[3 * to + k];
      this.data[at + 6 + k] = color[k];
    }
    this.data[at + 9] = opacity;
    this.data[at + 10] = width;
  }

  /** Joins x, y, z triples in order. */
  addPath(points: ArrayLike<number>, color: Rgb, opacity: number, width: number): void {
    for (let to = 1; 3 * to < points.length; to++) this.add(points, to - 1, to, color, opacity, width);
  }

  /** The twelve edges of a box round the origin, by its half sides. */
  addBox(half: number[], color: Rgb, opacity: number): void {
    const corners = Array.from(
      { length: 24 },
      (_, at) => half[at % 3] * ((Math.floor(at / 3) >> (at % 3)) & 1 ? 1 : -1),
    );
    for (let corner = 0; corner < 8; corner++) {
      for (const bit of [1, 2, 4]) if (!(corner & bit)) this.add(corners, corner, corner | bit, color, opacity, 1.25);
    }
  }

  /** Three great circles of a sphere round the origin. */
  addGlobe(radius: number, color: Rgb, opacity: number): void {
    const sides = 96;
    const ends = new Float32Array(6);
    for (let axis = 0; axis < 3; axis++) {
      ends.fill(0);
      for (let side = 0; side < sides; side++) {
        for (const end of [0, 1]) {
          const angle = (2 * Math.PI * (side + end)) / sides;
          ends[3 * end + axis] = radius * Math.cos(angle);
          ends[3 * end + ((axis + 1) % 3)] = radius * Math.sin(angle);
        }
        this.add(ends, 0, 1, color, opacity, 1.25);
      }
    }
  }
}
