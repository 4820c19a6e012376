import { Crowd, FlowField, Grid, type Point } from 'motionlab';

export const [WIDTH, HEIGHT, RANGE] = [20, 12, 2.5];
export const GATE = { x: 0, y: 6 };
export const BASE = { x: 19, y: 6 };
const [WALL, PRICE] = [255, 10];

export class Game {
  readonly grid = new Grid(WIDTH, HEIGHT);
  readonly field = new FlowField(this.grid, { goals: [BASE], smooth: true });
  readonly creeps = new Crowd(this.grid, { speed: 2, radius: 0.2 });
  readonly towers: (Point & { target?: Point | null })[] = [];
  gold = 40;
  lives = 20;
  score = 0;
  private readonly health = new Map<number, number>();
  private ticks = 0;

  /** Why no tower can go on a cell, if none can. */
  refusal(cell: Point): string | undefined {
    if (this.lives <= 0) return 'The base has fallen.';
    if (this.grid.get(cell.x, cell.y) === WALL) return 'A tower is already there.';
    if ([GATE, BASE].some(({ x, y }) => x === cell.x && y === cell.y)) return 'The gate and the base must stay clear.';
    if (this.grid.wouldBlock([cell], [GATE], [BASE])) return 'A tower there would close the way.';
    const places = Array.from(this.creeps.ids(), (id) => this.creeps.get(id) as Point);
    const others = places.filter(({ x, y }) => Math.floor(x) !== cell.x || Math.floor(y) !== cell.y);
    if (this.grid.wouldBlock([cell], others, [BASE])) return 'A tower there would shut a creep in.';
    return this.gold < PRICE ? `A tower costs ${PRICE} gold, and you have ${this.gold}.` : undefined;
  }

  /** The field repairs itself, and the creeps turn. */
  build(cell: Point): void {
    this.grid.set(cell.x, cell.y, WALL);
    this.towers.push({ x: cell.x + 0.5, y: cell.y + 0.5 });
    this.gold -= PRICE;
  }

  step(): void {
    const { creeps, health } = this;
    if (this.ticks++ % 40 === 0) {
      const [id] = creeps.spawn(this.field, [GATE.x + 0.5, GATE.y + 0.5]);
      health.set(id, 40 + this.ticks / 40);
    }
    creeps.step(1 / 60);
    for (const id of creeps.takeArrivals()) if (health.delete(id)) this.lives--;
    for (const tower of this.towers) {
      const id = creeps.nearest(tower, { within: RANGE }).at(0);
      tower.target = id === undefined ? null : creeps.get(id);
      if (id !== undefined) this.hit(id);
    }
  }

  free(): void {
    for (const owned of [this.creeps, this.field, this.grid]) owned.free();
  }

  private hit(id: number): void {
    const left = (this.health.get(id) ?? 0) - 1;
    this.health.set(id, left);
    if (left > 0) return;
    this.creeps.remove([id]);
    this.health.delete(id);
    this.gold += 2;
    this.score++;
  }
}
