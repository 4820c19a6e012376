// Walls that grow, slide and shrink away by themselves, in the same way on every device.

import type { Point } from '../../api/index.js';
import type { Archive } from '../../widget/archive.js';
import type { Ground } from './maps.js';

const COUNT = 5;
/** One wall moves in this many steps, so that the fields' repairs are spread over the frames. */
const PERIOD = 5;
/** The moves in a wall's life. */
const LIFE = 48;
/** The moves in which it grows, and in which it shrinks. */
const GROWTH = 6;

interface Box {
  from: Point;
  to: Point;
}

interface Wall {
  origin: Point;
  /** It lies across the direction in which it slides. */
  slide: Point;
  age: number;
  box?: Box;
}

export class MovingWalls {
  private readonly ground: Ground;
  private readonly refresh: (from: Point, to: Point) => void;
  private walls: Wall[] = [];
  private state: number;
  private steps = 0;

  /** `refresh` is told of each rectangle in which `covers` may have changed. */
  constructor(ground: Ground, seed: number, refresh: (from: Point, to: Point) => void) {
    this.ground = ground;
    this.state = seed;
    this.refresh = refresh;
  }

  covers(x: number, y: number): boolean {
    return this.walls.some(({ box }) => box && x >= box.from.x && x <= box.to.x && y >= box.from.y && y <= box.to.y);
  }

  /** Returns whether a wall has moved. */
  step(): boolean {
    if (this.steps++ % PERIOD !== 0) return false;
    const turn = Math.floor(this.steps / PERIOD) % COUNT;
    const old: Wall | undefined = this.walls[turn];
    const before = old?.box;
    // The first walls start at different ages, so that they do not all vanish together.
    const wall = old && old.age < LIFE ? old : this.create(old ? 0 : Math.floor((turn * LIFE) / COUNT));
    wall.age++;
    wall.box = this.boxOf(wall);
    this.walls[turn] = wall;
    for (const box of [before, wall.box]) if (box) this.refresh(box.from, box.to);
    return true;
  }

  /** The grid is not told, since the crowd's snapshot holds it. */
  keep(archive: Archive): void {
    this.state = archive.whole('random', this.state, 0, 2 ** 32);
    this.steps = archive.whole('steps', this.steps);
    const saved = this.walls.map(({ origin, slide, age }) => [origin.x, origin.y, slide.x, slide.y, age]);
    const rows = archive.rows('list', saved, 5, COUNT);
    archive.require(rows.flat().every(Number.isInteger) && rows.length >= Math.min(COUNT, this.steps / PERIOD), 'list');
    this.walls = rows.map(([x, y, dx, dy, age]) => ({ origin: { x, y }, slide: { x: dx, y: dy }, age }));
    for (const wall of this.walls) wall.box = this.boxOf(wall);
  }

  clear(): void {
    for (const { box } of this.walls.splice(0)) if (box) this.refresh(box.from, box.to);
    this.steps = 0;
  }

  /** A whole number below `count`, from a linear congruential generator. */
  private random(count: number): number {
    this.state = (Math.imul(this.state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * count);
  }

  private create(age: number): Wall {
    const { width, height } = this.ground;
    const origin = { x: this.random(width), y: this.random(height) };
    const slide = this.random(2)
      ? { x: origin.x < width / 2 ? 1 : -1, y: 0 }
      : { x: 0, y: origin.y < height / 2 ? 1 : -1 };
    return { origin, slide, age };
  }

  private boxOf({ origin, slide, age }: Wall): Box | undefined {
    if (age === LIFE) return undefined;
    const side = Math.min(this.ground.width, this.ground.height);
    const travel = Math.floor((age * side) / 100);
    const reach = Math.floor((Math.min(age, LIFE - age, GROWTH) * side) / (7 * GROWTH));
    const thickness = Math.floor(side / 100);
    const [x, y] = [origin.x + slide.x * travel, origin.y + slide.y * travel];
    return slide.x === 0
      ? { from: { x: x - reach, y }, to: { x: x + reach, y: y + thickness } }
      : { from: { x, y: y - reach }, to: { x: x + thickness, y: y + reach } };
  }
}
