import type { Chain } from '#bindings';
import * as check from '../arguments.js';
import * as limits from '../limits.js';
import { handleOf, Owned } from '../owned.js';
import { wasm } from '../runtime/index.js';
import type { Point } from '../types.js';

export interface ChainOptions {
  /** Both ends included. */
  numParticles?: number;
  /** The pull of each spring for each unit of its length. */
  stiffness?: number;
  /** The share of its velocity that a particle keeps in a step. */
  damping?: number;
  /** How far beyond its radius an obstacle pushes. */
  repulsionRadius?: number;
  repulsionStrength?: number;
}

type Particle = Point & { vx: number; vy: number };
type ChainObstacle = Point & { radius?: number };
type Config = ChainOptions & { forceFrom?: 'center' | 'surface' };

const CHECKS = {
  numParticles: check.number,
  stiffness: check.number,
  damping: check.number,
  repulsionRadius: check.number,
  repulsionStrength: check.number,
  forceFrom: /* @__PURE__ */ check.oneOf('center', 'surface'),
};

/**
 * Particles joined by springs between two pinned ends, pushed aside by circles: a drop-in for the class of
 * Elastic-Potential-Pathfinding. Changes to `start`, `target`, an obstacle or an option show in the next step.
 */
export class ElasticPathfinder extends Owned {
  start: Point = { x: 0, y: 0 };
  target: Point = { x: 0, y: 0 };
  obstacles: ChainObstacle[] = [];
  /** What `particles` gave since the last step, and the numbers that it was made from. */
  private lent: { particles: Particle[]; numbers: Float64Array } | undefined;

  /** The defaults are 30 particles, stiffness 0.15, damping 0.82, radius 100, strength 4000 and 'center'. */
  constructor(config: Config = {}) {
    // A null law has always meant the default.
    const isLawNull = check.object('config', config).forceFrom === null;
    const given = isLawNull ? { ...config, forceFrom: undefined } : config;
    super(new (wasm('elastic').Chain)(check.options('config', given, CHECKS)));
  }

  get numParticles(): number {
    return core(this).settings().numParticles;
  }
  set numParticles(value: number) {
    this.set('numParticles', value);
  }

  get stiffness(): number {
    return core(this).settings().stiffness;
  }
  set stiffness(value: number) {
    this.set('stiffness', value);
  }

  get damping(): number {
    return core(this).settings().damping;
  }
  set damping(value: number) {
    this.set('damping', value);
  }

  get repulsionRadius(): number {
    return core(this).settings().repulsionRadius;
  }
  set repulsionRadius(value: number) {
    this.set('repulsionRadius', value);
  }

  get repulsionStrength(): number {
    return core(this).settings().repulsionStrength;
  }
  set repulsionStrength(value: number) {
    this.set('repulsionStrength', value);
  }

  /** Whether a push is measured from an obstacle's centre, with a sideways term, or from its surface. */
  get forceFrom(): 'center' | 'surface' {
    return core(this).settings().forceFrom;
  }
  set forceFrom(value: 'center' | 'surface') {
    this.set('forceFrom', value);
  }

  /** Empty before `init`. Each step makes a new array; edits to the latest one show in the next step. */
  get particles(): Particle[] {
    const chain = core(this);
    if (!this.lent) {
      const numbers = new Float64Array(4 * chain.count());
      chain.particles(numbers);
      const particles: Particle[] = [];
      for (let i = 0; i < numbers.length; i += 4) {
        particles.push({ x: numbers[i], y: numbers[i + 1], vx: numbers[i + 2], vy: numbers[i + 3] });
      }
      this.lent = { particles, numbers };
    }
    return this.lent.particles;
  }

  /** Spreads the particles on the straight line, at rest. `obstacles` is kept by reference. */
  init(start: Point, target: Point, obstacles: ChainObstacle[] = []): void {
    const chain = core(this);
    sendScene(chain, start, target, obstacles);
    chain.straighten();
    this.start = { ...start, x: start.x, y: start.y };
    this.target = { ...target, x: target.x, y: target.y };
    this.obstacles = obstacles;
    this.lent = undefined;
  }

  step(): void {
    const chain = core(this);
    sendScene(chain, this.start, this.target, this.obstacles);
    this.takeBackParticles(chain);
    chain.step();
  }

  getPath(): Point[] {
    return this.particles.map(({ x, y }) => ({ x, y }));
  }

  private set(name: keyof typeof CHECKS, value: unknown): void {
    const checked = CHECKS[name](name, value);
    const chain = core(this);
    this.takeBackParticles(chain);
    chain.configure({ ...chain.settings(), [name]: checked });
  }

  private takeBackParticles(chain: Chain): void {
    if (!this.lent) return;
    const { particles, numbers } = this.lent;
    // A bad edit is reported once and then dropped, so that it cannot block every later step.
    this.lent = undefined;
    for (let i = 0; i < numbers.length / 4; i++) {
      const p = particles[i];
      const at = 4 * i;
      if (p?.x !== numbers[at] || p.y !== numbers[at + 1] || p.vx !== numbers[at + 2] || p.vy !== numbers[at + 3]) {
        const name = `particles[${i}]`;
        const { x, y } = check.point(name, p);
        chain.setParticle(i, x, y, check.number(`${name}.vx`, p.vx), check.number(`${name}.vy`, p.vy));
      }
    }
  }
}

function core(pathfinder: ElasticPathfinder): Chain {
  return handleOf(pathfinder, ElasticPathfinder, 'This ElasticPathfinder');
}

function sendScene(chain: Chain, start: Point, target: Point, obstacles: ChainObstacle[]): void {
  const from = check.point('start', start);
  const to = check.point('target', target);
  const circles = new Float64Array(3 * check.list('obstacles', obstacles, limits.elastic.MAX_OBSTACLES).length);
  for (let i = 0; i < obstacles.length; i++) {
    const obstacle = obstacles[i];
    const radius = obstacle?.radius ?? 0;
    // This runs for every obstacle in every step, so names are only spelt out for an error.
    if (typeof obstacle?.x !== 'number' || typeof obstacle.y !== 'number' || typeof radius !== 'number') {
      check.point(`obstacles[${i}]`, obstacle);
      check.number(`obstacles[${i}].radius`, radius);
    }
    circles[3 * i] = obstacle.x;
    circles[3 * i + 1] = obstacle.y;
    circles[3 * i + 2] = radius;
  }
  chain.setScene(from.x, from.y, to.x, to.y, circles);
}
