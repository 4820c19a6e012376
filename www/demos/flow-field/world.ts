// The grid, a field for each group, and the crowd.

import { Crowd, FlowField, Grid, type Point } from '../../api/index.js';
import type { Archive } from '../../widget/archive.js';
import { STEP } from '../../widget/demo.js';
import { scatterer } from '../shared/waves.js';
import { keepCrowd } from './keep-crowd.js';
import type { Goal, Layout } from './layout.js';
import { WALL } from './maps.js';
import { MovingWalls } from './moving-walls.js';
import type { Settings } from './parameters.js';
import { cellsOfRing } from './rings.js';
import { Springs } from './springs.js';

/** The share of the open ground that the agents cover. */
const COVER = 0.1;
/** Rivers run over a small part of the map, so their agents cover this share of that much. */
const RIVER_COVER = 0.3;
const RADII = { min: 0.01, max: 0.3, example: 0.1 };
const EXAMPLE_COUNT = 12;
/** Steps without an arrival before a new crowd comes: when all have arrived, and when some never will. */
const PAUSES = { done: 180, stuck: 3600 };
/** A goal that less than this share of the open ground leads to is walled in. */
const POCKET = 0.1;

export class World {
  readonly layout: Layout;
  readonly grid: Grid;
  readonly groupCount: number;
  /** A goal is a disc of cells, since a single one could not let a large crowd in. */
  readonly goalRadius: number;
  /** The agents asked for, or as many as the map holds. */
  readonly fullSize: number;
  /** The agents that the present crowd began with. */
  size = 0;
  fields: FlowField[] = [];
  crowd!: Crowd;
  radius = 0;
  private readonly values: Settings;
  private readonly walls: MovingWalls;
  /** The sum of the agents' squared radii. */
  private readonly area: number;
  private readonly openCells: number;
  private applied: Settings;
  /** Each group's goal cells as its field last had them, as JSON. */
  private aims: string[] = [];
  private springs: Springs[] = [];
  private groupNumbers = new Uint16Array(0);
  private quietSteps = 0;
  private rounds = 0;

  constructor(layout: Layout, values: Settings) {
    const { width, height, costs } = layout.ground;
    const isExample = values.map === 'example';
    this.layout = layout;
    this.values = values;
    this.applied = { ...values };
    this.groupCount = isExample ? 1 : values.groups;
    this.goalRadius = layout.base.costs.includes(0) ? 0 : Math.floor(Math.sqrt(width * height) / 30);
    this.openCells = costs.reduce((sum, cost) => sum + Number(cost !== WALL), 0);
    this.area = (COVER * this.openCells) / Math.PI;
    this.fullSize = Math.min(isExample ? EXAMPLE_COUNT : values.count, Math.floor(this.area / (RADII.min * RADII.min)));
    this.grid = new Grid(width, height, costs);
    this.walls = new MovingWalls(layout.ground, values.seed, (from, to) => this.refresh(from, to));
    this.populate();
  }

  /** The goals of the groups that are in use. */
  get goals(): Goal[] {
    return this.layout.goals.filter(({ group }) => group < this.groupCount);
  }

  get hasBuriedGoal(): boolean {
    return this.aims.includes('[]');
  }

  get neighbors(): 4 | 8 {
    return this.values.moves === 'four' ? 4 : 8;
  }

  /** Replaces the crowd and its fields. */
  populate(size = this.fullSize): void {
    const { separation, onArrive, seed } = this.values;
    this.size = size;
    const area = this.usesSprings ? this.area * RIVER_COVER : this.area;
    const largest = this.values.map === 'example' ? RADII.example : RADII.max;
    this.radius = Math.max(Math.min(Math.sqrt(area / size), largest), RADII.min);
    for (const owned of [this.crowd, ...this.fields]) owned?.free();
    this.makeFields();
    const options = { radius: this.radius, speed: this.speed, separation, seed: seed + this.rounds++ };
    this.crowd = new Crowd(this.grid, { ...options, onArrive: this.usesSprings ? 'leave' : onArrive });
    const springRadius = 1 + 1.5 * this.goalRadius;
    this.springs = this.usesSprings
      ? this.fields.map((field, group) => new Springs(this.grid, field, springRadius, 1 + seed + 101 * group))
      : [];
    this.fields.forEach((field, group) => {
      const count = this.shareOf(group);
      const outside = this.placesOutside(field, count, group);
      this.add(field, count, outside ?? this.springs[group]?.placesDownstream(field, count) ?? []);
    });
    this.quietSteps = 0;
  }

  step(): void {
    const { crowd, values } = this;
    if (values.movingWalls && values.map !== 'example' && this.walls.step()) this.aim();
    crowd.step(STEP);
    this.quietSteps = crowd.takeArrivals().length > 0 ? 0 : this.quietSteps + 1;
    if (this.quietSteps === 0 && this.springs.length > 0) this.refill();
    const pause = crowd.arrived >= this.size ? PAUSES.done : PAUSES.stuck;
    if (crowd.count === 0 ? this.quietSteps > PAUSES.done : values.onArrive !== 'respawn' && this.quietSteps > pause) {
      this.populate(this.size);
    }
  }

  keep(archive: Archive): void {
    this.size = archive.whole('size', this.size, 0, this.fullSize);
    this.radius = archive.number('radius', this.radius, RADII.min, RADII.max);
    this.rounds = archive.whole('rounds', this.rounds, 0, 2 ** 32);
    this.quietSteps = archive.whole('quietSteps', this.quietSteps);
    this.walls.keep(archive.section('walls'));
    for (const [group, springs] of this.springs.entries()) springs.keep(archive.section(`springs${group}`));
    const { crowd, fields, size } = this;
    this.fields = keepCrowd(archive, { crowd, fields, most: size }, (group) => this.makeField(group));
    if (archive.isLoading) this.noteAims();
  }

  configure(): void {
    const { values, applied, crowd } = this;
    this.applied = { ...values };
    crowd.configure({ separation: values.separation, onArrive: this.usesSprings ? 'leave' : values.onArrive });
    if (values.speed !== applied.speed) crowd.change(crowd.ids(), { speed: this.speed });
    if (!values.movingWalls) this.walls.clear();
    this.aim();
    const needsNewCrowd = crowd.count < this.size || this.usesSprings !== this.springs.length > 0;
    if (values.onArrive !== applied.onArrive && needsNewCrowd) this.populate(this.size);
    if (values.moves !== applied.moves) this.replaceFields();
  }

  /** Call it after goals or walls have changed. */
  aim(): void {
    // A moving wall may lie where a goal now is.
    for (const goal of this.goals) this.refresh(goal, goal);
    this.fields.forEach((field, group) => {
      const cells = this.goalCells(group);
      const aim = JSON.stringify(cells);
      if (aim === this.aims[group]) return;
      field.setGoals(cells);
      [this.aims[group], this.quietSteps] = [aim, 0];
    });
  }

  /** Copies a rectangle of the ground to the grid, with the moving walls on top. They never cover a goal's centre. */
  refresh(from: Point, to: Point): void {
    const { width, height, costs } = this.layout.ground;
    const { goals } = this.layout;
    for (let y = Math.max(from.y, 0); y <= Math.min(to.y, height - 1); y++) {
      for (let x = Math.max(from.x, 0); x <= Math.min(to.x, width - 1); x++) {
        const isCovered = this.walls.covers(x, y) && !goals.some((goal) => goal.x === x && goal.y === y);
        this.grid.set(x, y, isCovered ? WALL : costs[y * width + x]);
      }
    }
  }

  free(): void {
    for (const owned of [this.crowd, ...this.fields, this.grid]) owned.free();
  }

  /** In cells a second. Tiny agents would hardly move, and those on a tiny map would be gone at once. */
  get speed(): number {
    const { width, height } = this.layout.ground;
    return this.values.speed * Math.min(2 * Math.max(this.radius, 0.05), Math.max(width, height) / 60);
  }

  /** On a generated map, agents that start again do so at springs. Elsewhere they start on any cell. */
  private get usesSprings(): boolean {
    const { map, onArrive } = this.values;
    return this.layout.hasSprings && onArrive === 'respawn' && map !== 'own' && map !== 'example';
  }

  private shareOf(group: number): number {
    return Math.floor((this.size + this.groupCount - 1 - group) / this.groupCount);
  }

  /** Adds `count` agents: at `places`, and on any cells that lead to the goal if those are too few. */
  private add(field: FlowField, count: number, places: ArrayLike<number>): void {
    this.crowd.spawn(field, places);
    this.crowd.spawn(field, count - places.length / 2);
  }

  /** Replaces the agents that have arrived with new ones at their group's springs. */
  private refill(): void {
    const { crowd } = this;
    if (this.groupNumbers.length < this.size) this.groupNumbers = new Uint16Array(this.size);
    const [numbers, members, { count }] = [
      crowd.groups(this.groupNumbers),
      new Uint32Array(2 * this.groupCount),
      crowd,
    ];
    for (let i = 0; i < count; i++) members[numbers[i]]++;
    const missing = this.fields.map((field, group) => this.shareOf(group) - (members[crowd.groupOf(field) ?? -1] ?? 0));
    this.fields.forEach((field, group) => {
      if (missing[group] > 0) this.add(field, missing[group], this.springs[group].places(field, missing[group]));
    });
  }

  private goalCells(group: number): Point[] {
    const own = this.goals.filter((goal) => goal.group === group);
    return own.flatMap((goal) => cellsOfRing(this.grid, goal, this.goalRadius));
  }

  /** A crowd starts on cells that lead to its goal. If that is walled in, these are places outside the wall instead. */
  private placesOutside(field: FlowField, count: number, group: number): Float64Array | undefined {
    const [totals, costs, { width }] = [field.integration(), this.grid.costs(), this.grid];
    const outside: number[] = [];
    for (let i = 0; i < costs.length; i++) if (costs[i] !== WALL && totals[i] === Infinity) outside.push(i);
    if (outside.length === 0 || outside.length < (1 - POCKET) * this.openCells) return undefined;
    const [next, places] = [scatterer(1_000_003 + 7919 * group), new Float64Array(2 * count)];
    for (let i = 0; i < count; i++) {
      const cell = outside[Math.floor(next() * outside.length)];
      places.set([(cell % width) + next(), Math.floor(cell / width) + next()], 2 * i);
    }
    return places;
  }

  private makeField(group: number): FlowField {
    const options = { neighbors: this.neighbors, smooth: this.values.moves === 'smooth' };
    return new FlowField(this.grid, { ...options, goals: this.goalCells(group) });
  }

  private makeFields(): void {
    this.fields = Array.from({ length: this.groupCount }, (_, group) => this.makeField(group));
    this.noteAims();
  }

  private noteAims(): void {
    this.aims = this.fields.map((_, group) => JSON.stringify(this.goalCells(group)));
  }

  private replaceFields(): void {
    const { crowd, fields: old } = this;
    const [ids, groups] = [crowd.ids(), crowd.groups()];
    const numbers = old.map((field) => crowd.groupOf(field));
    this.makeFields();
    old.forEach((field, group) => {
      crowd.change(
        ids.filter((_, i) => groups[i] === numbers[group]),
        { field: this.fields[group] },
      );
      field.free();
    });
  }
}
