// The visitor's own OBJ file as scenery, and the format in which it is saved.

import { invalid, text } from '../../api/arguments.js';
import { MotionlabError, meshFromObj } from '../../api/index.js';
import { makeMesh, type Vector } from '../../render/mesh.js';
import { EDITS, fields } from '../shared/edits.js';
import type { Prop } from './sets.js';

/** Every triangle is sent to the graphics card in every frame, so the demo takes fewer than a band does. */
const MOST_TRIANGLES = 60_000;
/** The box that a model is scaled to fit, in millimetres. It leaves room for the ends, and for a rail over the top. */
const FIT: Vector = [14_000, 9000, 3200];

/** The lists are text, which a scene copies and compares far faster than arrays. */
export interface Model {
  name: string;
  /** The x, y and z of each vertex in millimetres, round the origin and with z up, between spaces. */
  vertices: string;
  /** Three indices for each triangle, between spaces. */
  triangles: string;
}

function checkSize(name: string, triangles: number): void {
  if (triangles <= MOST_TRIANGLES) return;
  const [count, most] = [triangles, MOST_TRIANGLES].map((number) => number.toLocaleString('en'));
  throw new MotionlabError('limit', `${name} has ${count} triangles, and this demo shows up to ${most}`);
}

function pointsOf(numbers: ArrayLike<number>): Vector[] {
  return Array.from({ length: numbers.length / 3 }, (_, i) => [numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]]);
}

function boxOf(points: Vector[]): { low: Vector; size: Vector } {
  const [low, high] = [Math.min, Math.max].map((pick) =>
    points.reduce((all, point): Vector => [pick(all[0], point[0]), pick(all[1], point[1]), pick(all[2], point[2])]),
  );
  return { low, size: high.map((value, axis) => value - low[axis]) as Vector };
}

/** The points centred, scaled to fit, and turned so that their length lies along the room. */
function fitted(points: Vector[]): string {
  const { low, size } = boxOf(points);
  if (size[1] > size[0]) return fitted(points.map(([x, y, z]) => [y, -x, z]));
  const scale = 1 / Math.max(...size.map((length, axis) => length / FIT[axis]), Number.MIN_VALUE * 1e20);
  return points
    .flatMap((point) => point.map((value, axis) => Math.round((value - low[axis] - size[axis] / 2) * scale)))
    .join(' ');
}

/** An OBJ file has y up, by custom. Vertices that no face uses are dropped, so that they do not shrink the fit. */
export function openModel(content: Uint8Array | string, name = 'Pasted model'): Model {
  const { vertices, triangles } = meshFromObj(content);
  checkSize(name, triangles.length / 3);
  const places = new Map([...new Set(triangles)].map((index, place) => [index, place]));
  const points = [...places.keys()].map((i): Vector => [vertices[3 * i], -vertices[3 * i + 2], vertices[3 * i + 1]]);
  return { name, vertices: fitted(points), triangles: triangles.map((index) => places.get(index) ?? 0).join(' ') };
}

/** The model with the next of its three axes up. */
export function tippedOver(model: Model): Model {
  return { ...model, vertices: fitted(pointsOf(numbersOf('vertices', model.vertices)).map(([x, y, z]) => [z, x, y])) };
}

function numbersOf(field: string, value: unknown): number[] {
  const name = `${EDITS}.model.${field}`;
  const numbers = text(name, value)
    .split(' ', 9 * MOST_TRIANGLES + 1)
    .map(Number);
  if (numbers.length % 3 !== 0 || !numbers.every((number) => Number.isInteger(number) && Math.abs(number) < 1e6)) {
    throw invalid(name, 'must hold whole numbers in threes, between spaces');
  }
  return numbers;
}

/** A saved model, and the prop that stands on the floor in the middle of the room. */
export function readModel(saved: unknown): { model: Model; prop: Prop } {
  const { name, vertices, triangles } = fields(`${EDITS}.model`, saved);
  const points = pointsOf(numbersOf('vertices', vertices).map((millimetres) => millimetres / 1000));
  const corners = pointsOf(numbersOf('triangles', triangles));
  checkSize(`${EDITS}.model`, corners.length);
  if (!corners.every((triangle) => triangle.every((index) => points[index]))) {
    throw invalid(`${EDITS}.model.triangles`, 'must hold indices of its vertices');
  }
  // A triangle is drawn as a quad whose last two corners are the same.
  const mesh = makeMesh(
    points,
    corners.map(([a, b, c]) => [a, b, c, c]),
  );
  const obstacle = { vertices: mesh.vertices, triangles: corners.flat() };
  return {
    model: { name: text(`${EDITS}.model.name`, name), vertices: String(vertices), triangles: String(triangles) },
    prop: { obstacle, mesh, color: 'muted', home: [0, 0, boxOf(points).size[2] / 2 + 0.01] },
  };
}
