import type { SphereWorld } from '../../api/index.js';
import type { Lines } from '../../render/lines.js';
import type { Rgb } from '../../render/palette.js';
import type { Archive } from '../../widget/archive.js';

/** The recent paths of some spheres, in a ring of fixed size. */
export class Trails {
  private readonly indices: number[];
  private readonly length: number;
  private points: Float32Array;
  private recorded = 0;

  constructor(indices: number[], length: number) {
    this.indices = indices;
    this.length = length;
    this.points = new Float32Array(3 * indices.length * length);
  }

  clear(): void {
    this.recorded = 0;
  }

  keep(archive: Archive): void {
    this.points = archive.decor('points', this.points);
    [this.recorded] = archive.decor('recorded', [this.recorded]);
  }

  /** `positions` is scratch space for the whole world. */
  record(world: SphereWorld, positions: Float32Array): void {
    world.positions(positions);
    const row = (this.recorded++ % this.length) * this.indices.length;
    this.indices.forEach((index, trail) => {
      for (let k = 0; k < 3; k++) this.points[3 * (row + trail) + k] = positions[3 * index + k];
    });
  }

  draw(lines: Lines, color: Rgb, opacity: number, width: number): void {
    const trails = this.indices.length;
    for (let age = 1; age < Math.min(this.recorded, this.length); age++) {
      const newer = ((this.recorded - age) % this.length) * trails;
      const older = ((this.recorded - age - 1) % this.length) * trails;
      const left = opacity * (1 - age / this.length);
      for (let trail = 0; trail < trails; trail++)
        lines.add(this.points, older + trail, newer + trail, color, left, width);
    }
  }
}
