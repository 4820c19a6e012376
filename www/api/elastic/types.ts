import type { Circle, Point, Point3 } from '../types.js';
import type { ChainOptions } from './pathfinder.js';

/** A solid circle; a solid polygon, which may be concave; or an open line, whose full width defaults to 0. */
export type Obstacle = Circle | { polygon: Point[] } | { wall: Point[]; thickness?: number };

/** What is read of a three.js `BufferAttribute`, interleaved or not. */
export interface VertexAttribute {
  count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

/** What is read of a three.js `BufferGeometry`, with an index or without. */
export interface MeshGeometry {
  attributes: Record<string, VertexAttribute | object>;
  index?: VertexAttribute | null;
  drawRange?: { start: number; count: number };
}

/** A sphere, a box, or a mesh of x, y, z triples and triples of their indices. A closed mesh is solid. */
export type Obstacle3 =
  | (Point3 & { radius: number })
  | { min: Point3; max: Point3 }
  | { vertices: ArrayLike<number>; triangles: ArrayLike<number> };

/** A band also takes a three.js geometry, and a mesh without indices, in which every three vertices are a triangle. */
export type Obstacle3Input =
  Obstacle3 | MeshGeometry | { vertices: ArrayLike<number>; triangles?: ArrayLike<number> | null };

export type BandStatus = 'settling' | 'settled' | 'no-path' | 'start-blocked' | 'target-blocked';

export interface BandSettings<P> extends ChainOptions {
  /** The traveller's radius. The path keeps more than this from every obstacle. Default 0. */
  clearance?: number;
  /** The room that holds the whole traveller. Unbounded without it. */
  bounds?: { min: P; max: P };
}

export interface BandOptions<P, O> extends BandSettings<P> {
  start: P;
  target: P;
  obstacles?: readonly O[];
}

export interface BandChange<P, O> {
  start?: P;
  target?: P;
  /** Replaces all obstacles and their poses. Their ids are their indices. */
  obstacles?: readonly O[];
}

/** The obstacle, as it was given, is turned about the origin and then shifted. Poses do not add up. */
export interface ObstaclePose<P> {
  translation: P;
  /** In 2D, radians from the x axis toward the y axis. In 3D, a quaternion. */
  rotation?: P extends Point3 ? [x: number, y: number, z: number, w: number] : number;
}

/** A pose in 3D whose quaternion is an object, such as one of three.js. */
export interface QuaternionPose {
  /** Default zero, if there is a `rotation`. */
  translation?: Point3;
  rotation?: Point3 & { w: number };
}

/** The forces on a particle, in units of the band's tension. At rest they cancel. */
export interface BandForces<P> {
  spring: P;
  repulsion: P;
}

/** A stretch of a polyline that is in an obstacle, or too near one. */
export interface BandCut<P> {
  /** The index of the point at which its segment begins. */
  segment: number;
  from: P;
  to: P;
}

/** An obstacle that a query has found. */
export interface ObstacleHit {
  id: number;
  /** To its surface, or 0 from inside it. The band's clearance plays no part. */
  distance: number;
}

/** One search for a route in 3D. */
export interface BandTrace {
  /** The ends and the corners. Empty if no way was found at this resolution. */
  route: Point3[];
  /** The leaves of the octree, which is split only where the search comes to it, and whether it went on from each. */
  cubes: { min: Point3; max: Point3; isExpanded: boolean }[];
}
