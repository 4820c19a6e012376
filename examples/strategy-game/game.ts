import { Crowd, FlowField, Grid, type Point } from 'motionlab';

export const [WIDTH, HEIGHT, RADIUS, WALL] = [32, 20, 0.35, 255];
export const [BLUE, RED] = [0, 1];
export const CAMP = { x: 1, y: 10 };
export const GATE = { x: 31, y: 10 };
/** The distance between places in a formation, and the reach of a blue unit's arrows. */
const [SPACING, RANGE] = [0.9, 3];

interface Health {
  left: number;
  full: number;
}

export class Game {
  readonly grid = new Grid(WIDTH, HEIGHT);
  // The raiders share one field, and go round a queue. The player's units have no field, and take orders.
  readonly raid = new FlowField(this.grid, { goals: [CAMP], smooth: true, congestion: true });
  readonly units = new Crowd(this.grid, { radius: RADIUS, solid: true });
  readonly held = new Set<number>();
  readonly army: Uint32Array;
  shots: { from: Point; to: Point; age: number }[] = [];
  lives = 10;
  score = 0;
  private readonly health = new Map<number, Health>();
  private ticks = 0;

  constructor() {
    this.grid.fill({ x: 16, y: 0 }, { x: 17, y: HEIGHT }, WALL);
    for (const y of [3, 14]) this.grid.fill({ x: 16, y }, { x: 17, y: y + 2 }, 1);
    this.army = this.units.spawn(null, formation(24, { x: 8, y: 10 }, 0), { team: BLUE });
  }

  /** The player's units in the box with these two corners, or touching it. */
  select(a: Point, b: Point): number[] {
    const isBetween = (at: number, p: number, q: number): boolean =>
      at > Math.min(p, q) - RADIUS && at < Math.max(p, q) + RADIUS;
    return [...this.army].filter(
      (id) => isBetween(this.place(id).x, a.x, b.x) && isBetween(this.place(id).y, a.y, b.y),
    );
  }

  /** An order ends a hold. */
  move(ids: number[], to: Point): void {
    this.units.moveTo(ids, to);
    for (const id of ids) this.held.delete(id);
  }

  /** Gives each unit a place in a block that faces the way they march. */
  formUp(ids: number[], at: Point): void {
    const mean = (axis: 'x' | 'y'): number => ids.reduce((sum, id) => sum + this.place(id)[axis], 0) / ids.length;
    const angle = Math.atan2(at.y - mean('y'), at.x - mean('x'));
    // Those in front take the front rank, so few have to pass each other.
    const lead = (id: number): number => this.place(id).x * Math.cos(angle) + this.place(id).y * Math.sin(angle);
    this.units.moveTo(
      [...ids].sort((a, b) => lead(b) - lead(a)),
      formation(ids.length, at, angle),
    );
    for (const id of ids) this.held.delete(id);
  }

  /** Makes the units hold, or lets them go if they all do. */
  hold(ids: number[]): void {
    const hold = !ids.every((id) => this.held.has(id));
    this.units.change(ids, { field: null, hold });
    for (const id of ids) this.held[hold ? 'add' : 'delete'](id);
  }

  /** Builds a wall, or pulls one down. Ways are mended, and units on the cell step off it. Returns why it cannot. */
  build(at: Point): string | undefined {
    const cell = { x: Math.floor(at.x), y: Math.floor(at.y) };
    const isWall = this.grid.get(cell.x, cell.y) === WALL;
    if ([GATE, CAMP].some(({ x, y }) => x === cell.x && y === cell.y)) return 'The gate and the camp must stay clear.';
    if (!isWall && this.grid.wouldBlock([cell], [GATE], [CAMP]))
      return 'A wall there would close the last way to the camp.';
    this.grid.set(cell.x, cell.y, isWall ? 1 : WALL);
    return undefined;
  }

  step(): void {
    const { units, health } = this;
    const gate = { x: GATE.x + 0.5, y: GATE.y + 0.5 };
    if (++this.ticks % 45 === 0 && units.within(gate, 2 * RADIUS).length === 0) {
      const [id] = units.spawn(this.raid, [gate.x, gate.y], { team: RED, speed: 1.6 });
      const full = 3 + this.ticks / 500;
      health.set(id, { left: full, full });
    }
    units.step(1 / 60);
    for (const id of units.takeArrivals()) if (health.delete(id)) this.lives--;
    this.shots = this.shots.filter((shot) => ++shot.age < 8);
    for (const id of this.army) if ((this.ticks + 7 * id) % 60 === 0) this.shoot(this.place(id));
  }

  /** The share of its health that a raider has left. */
  vigour(id: number): number {
    const { left, full } = this.health.get(id) as Health;
    return left / full;
  }

  place(id: number): Point {
    return this.units.get(id) as Point;
  }

  free(): void {
    for (const owned of [this.units, this.raid, this.grid]) owned.free();
  }

  private shoot(from: Point): void {
    const near = this.units.nearest(from, { team: RED, within: RANGE, count: 4 });
    const id = near.find((id) => this.grid.lineOfSight(from, this.place(id)));
    if (id === undefined) return;
    const [to, health] = [this.place(id), this.health.get(id) as Health];
    this.shots.push({ from, to, age: 0 });
    this.units.change([id], { impulse: { x: 0.4 * (to.x - from.x), y: 0.4 * (to.y - from.y) } });
    if (--health.left > 0) return;
    this.units.remove([id]);
    this.health.delete(id);
    this.score++;
  }
}

/** The x, y pairs of a block round `at`, rank by rank from the front. A place in a wall becomes the nearest free one. */
function formation(count: number, at: Point, angle: number): number[] {
  const files = Math.ceil(Math.sqrt(1.5 * count));
  const [cos, sin, ranks] = [Math.cos(angle), Math.sin(angle), Math.ceil(count / files)];
  const inside = (value: number, size: number): number => Math.max(RADIUS, Math.min(size - RADIUS, value));
  return Array.from({ length: count }, (_, i) => {
    const [ahead, aside] = [
      SPACING * ((ranks - 1) / 2 - Math.floor(i / files)),
      SPACING * ((i % files) - (files - 1) / 2),
    ];
    return [inside(at.x + ahead * cos - aside * sin, WIDTH), inside(at.y + ahead * sin + aside * cos, HEIGHT)];
  }).flat();
}
