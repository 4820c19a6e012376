// Large scenes for the bands' routes.

import type { BandOptions, Obstacle, Point } from '../www/api/index.js';
import { rng } from './baselines/sphere-scene.mjs';

export type Scene = BandOptions<Point, Obstacle> & { obstacles: Obstacle[] };

function polar(angle: number, radius: number, { x, y }: Point = { x: 0, y: 0 }): Point {
  return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
}

/** Square buildings on lots of 20, or circles of `girth` times their size, and one wall between the ends, with a gap at its far end. */
export function town(buildings: number, girth?: number): Scene {
  const [random, side] = [rng(1), Math.ceil(Math.sqrt(buildings))];
  const [middle, size] = [20 * (side >> 1), 20 * side];
  const obstacles: Obstacle[] = Array.from({ length: buildings }, (_, i) => {
    const [angle, radius] = [2 * Math.PI * random(), 5 + 3 * random()];
    const center = { x: 20 * (i % side) + 10, y: 20 * Math.floor(i / side) + 10 };
    if (girth !== undefined) return { ...center, radius: girth * radius };
    return { polygon: [0, 1, 2, 3].map((corner) => polar(angle + (corner * Math.PI) / 2, radius, center)) };
  });
  obstacles.push({ wall: [-50, size - 40].map((y) => ({ x: middle, y })), thickness: 1 });
  const bounds = { min: { x: -5, y: -5 }, max: { x: size + 5, y: size + 5 } };
  return { start: { x: middle - 20, y: 20 }, target: { x: middle + 20, y: 20 }, obstacles, clearance: 0.5, bounds };
}

/** A perfect maze of unit cells, from corner to corner. Each wall is an obstacle of its own. */
export function maze(walls: number): Scene {
  const [random, side] = [rng(1), Math.ceil(Math.sqrt(walls)) + 1];
  const [seen, doors, stack] = [new Set([0]), new Set<number>(), [0]];
  const door = (a: number, b: number): number => 2 * Math.min(a, b) + Number(Math.abs(a - b) > 1);
  while (stack.length > 0) {
    const cell = stack[stack.length - 1];
    const around = [cell % side > 0 ? cell - 1 : -1, (cell + 1) % side > 0 ? cell + 1 : -1, cell - side, cell + side];
    const fresh = around.filter((next) => next >= 0 && next < side * side && !seen.has(next));
    const next = fresh[Math.floor(random() * fresh.length)];
    if (next === undefined) stack.pop();
    else {
      seen.add(next);
      doors.add(door(cell, next));
      stack.push(next);
    }
  }
  const obstacles: Obstacle[] = [];
  for (let cell = 0; cell < side * side; cell++) {
    const corner = { x: (cell % side) + 1, y: Math.floor(cell / side) + 1 };
    const { x, y } = corner;
    if (x < side && !doors.has(door(cell, cell + 1))) obstacles.push({ wall: [{ x, y: y - 1 }, corner] });
    if (y < side && !doors.has(door(cell, cell + side))) obstacles.push({ wall: [{ x: x - 1, y }, corner] });
  }
  const bounds = { min: { x: 0, y: 0 }, max: { x: side, y: side } };
  return { start: { x: 0.5, y: 0.5 }, target: { x: side - 0.5, y: side - 0.5 }, obstacles, clearance: 0.2, bounds };
}

/** One island between the ends. Its coast has 50 capes, and with `isFractal` ever smaller ones upon those. */
export function coast(corners: number, isFractal = false): Scene {
  const waves = isFractal ? [50, 131, 347, 911, 2393, 6271] : [50];
  const polygon = Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * i) / corners;
    return polar(angle, 100 + waves.reduce((sum, count) => sum + (250 / count) * Math.sin(count * angle), 0));
  });
  return { start: { x: -150, y: 1 }, target: { x: 150, y: 0 }, obstacles: [{ polygon }], clearance: 1 };
}
