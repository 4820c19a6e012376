// The bands, the chains and the rover in a layout that may move and be edited.

import {
  type BandCut,
  type BandSettings,
  type Circle,
  ElasticBand,
  ElasticPathfinder,
  type Obstacle,
  type ObstacleHit,
  type Point,
} from '../../api/index.js';
import type { Archive } from '../../widget/archive.js';
import { STEP } from '../../widget/demo.js';
import { between, distance, lengthOf, skeleton } from './geometry.js';
import { allEnds, isMoving, type Layout, place, SIZE } from './layout.js';
import type { Settings } from './parameters.js';
import { PRESETS } from './presets.js';
import { Rover } from './rover.js';

/** Each cable keeps this much more clearance than the one before, so that they lie side by side at a bend. */
const LANE = 4;

/** The chain knows only circles, so it gets a row of them along each wall and edge. */
function asCircles(obstacles: Obstacle[]): Circle[] {
  const skeletons = obstacles.map(skeleton);
  const spacing = Math.max(30, skeletons.reduce((sum, { line }) => sum + lengthOf(line), 0) / 1000);
  return skeletons.flatMap(({ line, reach }, index) => {
    const circles = line.slice(1).flatMap((end, i) => {
      const count = Math.ceil(distance(line[i], end) / spacing);
      return Array.from({ length: count }, (_, k) => between(line[i], end, k / count));
    });
    if (!('polygon' in obstacles[index])) circles.push(line[line.length - 1]);
    return circles.map(({ x, y }) => ({ x, y, radius: reach }));
  });
}

/** A stiff chain can fling its beads beyond the coordinates that a band takes. */
function tamed(coordinate: number): number {
  return Math.min(1e6, Math.max(-1e6, coordinate));
}

/** The chain's whole state is its particles, which it takes back at its next step. */
function keepChain(archive: Archive, name: string, { particles }: ElasticPathfinder): void {
  const numbers = Float64Array.from(particles.flatMap(({ x, y, vx, vy }) => [x, y, vx, vy].map(tamed)));
  archive.array(name, numbers);
  if (!archive.isLoading) return;
  particles.forEach((particle, i) => {
    const [x, y, vx, vy] = numbers.subarray(4 * i, 4 * i + 4).map(tamed);
    Object.assign(particle, { x, y, vx, vy });
  });
}

export class World {
  readonly layout: Layout;
  /** One for each pair of ends. They also find the chains' cuts, so they exist even while they are not shown. */
  readonly bands: ElasticBand[];
  /** Empty while the chain is not shown. */
  chains: ElasticPathfinder[] = [];
  rover: Rover | undefined;
  /** The layout's obstacles, where they are now. */
  obstacles: Obstacle[];
  minutes = 0;
  private readonly values: Settings;

  constructor(values: Settings, layout: Layout) {
    this.values = values;
    this.layout = layout;
    const obstacles = layout.obstacles.map((shape) => place(shape, 0));
    this.obstacles = obstacles;
    this.bands = allEnds(layout).map((ends, i) => new ElasticBand({ ...ends, obstacles, ...this.bandSettings(i) }));
    this.configure();
  }

  get showsBand(): boolean {
    return this.values.method !== 'chain';
  }

  get repulsionRadius(): number {
    return this.values.repulsionRadius * PRESETS[this.values.preset].reach;
  }

  configure(): void {
    const { method, rover, forceFrom } = this.values;
    for (const [i, band] of this.bands.entries()) band.configure(this.bandSettings(i));
    if (rover && this.showsBand) this.rover ??= new Rover(this.bands[0]);
    else this.dropRover();
    const settings = { ...this.springs(), forceFrom };
    if (method === 'band') this.dropChains();
    else if (this.chains.length > 0) for (const chain of this.chains) Object.assign(chain, settings);
    else {
      this.chains = allEnds(this.layout).map(({ start, target }) => {
        const chain = new ElasticPathfinder(settings);
        chain.init(start, target);
        return chain;
      });
    }
    this.follow();
  }

  /** Takes in the layout as it is now. */
  follow(): void {
    this.placeObstacles();
    allEnds(this.layout).forEach(({ start, target }, i) => {
      const ends = i === 0 && this.rover ? this.rover.ends(this.layout) : { start, target };
      this.bands[i].update({ ...ends, obstacles: this.obstacles });
      if (this.chains[i]) Object.assign(this.chains[i], { start, target });
    });
  }

  keep(archive: Archive): void {
    const { bands, chains, rover } = this;
    this.minutes = archive.number('minutes', this.minutes, 0);
    rover?.keep(archive.section('rover'));
    for (let i = rover ? 1 : 0; i < bands.length; i++) archive.engine(`band${i}`, bands[i]);
    for (const [i, chain] of chains.entries()) keepChain(archive, `chain${i}`, chain);
    if (archive.isLoading) this.placeObstacles();
  }

  /** With `isHeld`, the obstacles stand still. */
  step(isHeld: boolean): void {
    const moves = !isHeld && this.layout.obstacles.some(isMoving);
    if (moves) this.minutes += STEP / 60;
    if (moves || this.rover) this.follow();
    this.rover?.drive();
    if (this.showsBand) for (const band of this.bands.slice(this.rover ? 1 : 0)) band.step();
    for (const chain of this.chains) chain.step();
  }

  /** The obstacles within `distance` of a point, nearest first. Their ids are their places in the layout. */
  obstaclesNear({ x, y }: Point, distance: number): ObstacleHit[] {
    return this.bands[0].obstaclesNear({ x: tamed(x), y: tamed(y) }, distance);
  }

  /** The stretches of the chains that lie in obstacles. Those that run on into each other are one list. */
  cuts(): Point[][] {
    const runs: Point[][] = [];
    for (const chain of this.chains) {
      let last: BandCut<Point> | undefined;
      const beads = chain.particles.map(({ x, y }) => ({ x: tamed(x), y: tamed(y) }));
      for (const cut of this.bands[0].cuts(beads)) {
        if (last && distance(last.to, cut.from) < 1e-6) runs[runs.length - 1].push(cut.to);
        else runs.push([cut.from, cut.to]);
        last = cut;
      }
    }
    return runs;
  }

  free(): void {
    this.dropChains();
    this.dropRover();
    for (const band of this.bands) band.free();
  }

  private placeObstacles(): void {
    this.obstacles = this.layout.obstacles.map((shape) => place(shape, this.minutes));
    const circles = this.chains.length > 0 ? asCircles(this.obstacles) : [];
    for (const chain of this.chains) chain.obstacles = circles;
  }

  private dropRover(): void {
    this.rover?.traveller.free();
    this.rover = undefined;
  }

  private dropChains(): void {
    for (const chain of this.chains.splice(0)) chain.free();
  }

  private springs(): BandSettings<Point> {
    const { numParticles, stiffness, damping, repulsionStrength } = this.values;
    return { numParticles, stiffness, damping, repulsionStrength, repulsionRadius: this.repulsionRadius };
  }

  /** The room is such that the traveller's centre can go anywhere in the picture. */
  private bandSettings(index: number): BandSettings<Point> {
    const clearance = this.values.clearance + LANE * index;
    const bounds = { min: { x: -clearance, y: -clearance }, max: { x: SIZE.x + clearance, y: SIZE.y + clearance } };
    return { ...this.springs(), clearance, bounds };
  }
}
