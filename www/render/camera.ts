import { mat4 } from 'gl-matrix';
import type { Point, Point3 } from '../api/index.js';

/** Where a camera is, as plain JSON. Angles are in radians, and z is up. */
export interface Pose {
  azimuth: number;
  elevation: number;
  distance: number;
  target: [number, number, number];
}

/** The tangent of half the field of view: 45° across the shorter side. */
const SPREAD = Math.tan(Math.PI / 8);
/** The share of the picture that an outline fills. */
const FILL = 0.95;
const STEEPEST = Math.PI / 2 - 0.01;

function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

/** A camera that turns round a target, zooms and pans. Distances on screen are in CSS pixels. */
export class Camera {
  pose: Pose;
  private readonly home: Pose;
  private size: Point = { x: 1, y: 1 };

  /** The tangents of half the field of view that is needed across the picture, and down it. */
  private readonly spread: Point = { x: SPREAD, y: SPREAD };

  /** It starts at `eye`, looking at `target`. With an `outline`, it takes the lens with which that fills the picture. */
  constructor([x, y, z]: [number, number, number], target: Pose['target'] = [0, 0, 0], outline: Point3[] = []) {
    const distance = Math.hypot(x, y, z);
    this.home = { azimuth: Math.atan2(y, x), elevation: Math.asin(z / distance), distance, target };
    this.pose = this.home;
    if (outline.length === 0) return;
    const seen = outline.map((point) => this.project(point));
    const widest = (axis: 'x' | 'y'): number => Math.max(...seen.map((at) => Math.abs(at[axis] - 0.5)));
    const scale = 1 / (FILL * this.focalLength());
    this.spread = { x: widest('x') * scale, y: widest('y') * scale };
  }

  /** Takes the nearest pose from which the scene cannot be lost. */
  moveTo({ azimuth, elevation, distance, target }: Pose): void {
    const far = this.home.distance;
    this.pose = {
      azimuth: azimuth % (2 * Math.PI),
      elevation: clamp(elevation, -STEEPEST, STEEPEST),
      distance: clamp(distance, far / 20, far * 4),
      target: target.map((value) => clamp(value, -far / 2, far / 2)) as Pose['target'],
    };
  }

  get isHome(): boolean {
    return this.pose === this.home;
  }

  goHome(): void {
    this.pose = this.home;
  }

  resize(width: number, height: number): void {
    this.size = { x: width, y: height };
  }

  orbit({ x, y }: Point): void {
    const turn = 4 / Math.min(this.size.x, this.size.y);
    this.moveTo({ ...this.pose, azimuth: this.pose.azimuth - x * turn, elevation: this.pose.elevation + y * turn });
  }

  zoom(factor: number): void {
    this.moveTo({ ...this.pose, distance: this.pose.distance / factor });
  }

  pan(by: Point): void {
    const [x, y, z] = this.pose.target;
    const moved = this.slide({ x, y, z }, { x: -by.x, y: -by.y });
    this.moveTo({ ...this.pose, target: [moved.x, moved.y, moved.z] });
  }

  /** Moves a point, at its own depth, so that it moves this far on screen. */
  slide(point: Point3, by: Point): Point3 {
    const view = this.view();
    const units = 1 / this.project(point).scale;
    const [x, y, z] = [0, 1, 2].map((axis) => (view[4 * axis] * by.x - view[4 * axis + 1] * by.y) * units);
    return { x: point.x + x, y: point.y + y, z: point.z + z };
  }

  /** Where a point is on screen, and how many pixels a unit is there. */
  project({ x, y, z }: Point3): Point & { scale: number } {
    const view = this.view();
    const [right, up, behind] = [0, 1, 2].map(
      (row) => view[row] * x + view[4 + row] * y + view[8 + row] * z + view[12 + row],
    );
    const scale = this.focalLength() / Math.max(-behind, 1e-6);
    return { x: this.size.x / 2 + right * scale, y: this.size.y / 2 - up * scale, scale };
  }

  view(): mat4 {
    const { azimuth, elevation, distance, target } = this.pose;
    const level = Math.cos(elevation);
    const back = [level * Math.cos(azimuth), level * Math.sin(azimuth), Math.sin(elevation)];
    const eye = target.map((at, axis) => at + back[axis] * distance);
    return mat4.lookAt(mat4.create(), eye, target, [0, 0, 1]);
  }

  projection(): mat4 {
    const fieldOfView = 2 * Math.atan(this.size.y / 2 / this.focalLength());
    return mat4.perspective(
      mat4.create(),
      fieldOfView,
      this.size.x / this.size.y,
      this.home.distance / 100,
      this.home.distance * 8,
    );
  }

  private focalLength(): number {
    return Math.min(this.size.x / this.spread.x, this.size.y / this.spread.y) / 2;
  }
}
