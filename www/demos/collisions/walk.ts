// The path of one sphere. It is drawn over the picture, since inside a crowd it would be hidden.

import type { Point3 } from '../../api/index.js';
import type { Camera } from '../../render/camera.js';
import { circle, fill, polyline, stroke } from '../../render/flat.js';
import type { Surface } from '../../render/surface.js';
import type { Archive } from '../../widget/archive.js';

/** A point is kept every few steps, for a minute. */
const [STEPS_APART, MOST_POINTS] = [3, 1200];

export class Walk {
  private points: Point3[] = [];
  private steps = 0;

  clear(): void {
    [this.points, this.steps] = [[], 0];
  }

  keep(archive: Archive): void {
    this.points = archive.decor('points', this.points);
    this.steps = archive.whole('steps', this.steps);
  }

  record(position: Point3): void {
    if (this.steps++ % STEPS_APART === 0 && this.points.push(position) > MOST_POINTS) this.points.shift();
  }

  draw({ context, palette }: Surface, camera: Camera, sphere: { position: Point3; radius: number }): void {
    // What is behind the camera has a huge scale.
    const path = [...this.points, sphere.position].map((point) => camera.project(point));
    const [seen, head] = [path.slice(path.findLastIndex(({ scale }) => scale > 1e5) + 1), path[path.length - 1]];
    if (seen.length === 0) return;
    context.save();
    context.lineCap = context.lineJoin = 'round';
    polyline(context, seen);
    stroke(context, palette.background, 5);
    stroke(context, palette.yellow, 2);
    circle(context, head, sphere.radius * head.scale + 1);
    fill(context, palette.yellow);
    stroke(context, palette.background, 1.5);
    context.restore();
  }
}
