// Searches that run a little in each frame, and remember where they have been.

import { type ShipOptions, type ShipPlan, ShipPlanner, type ShipScene } from '../../api/index.js';
import { SIDE } from './layout.js';

/** A footprint has a cell for each whole-number position. */
export const CELLS = SIDE + 1;

/** The most work in one beat: a few milliseconds. */
const BEAT_WORK = 2000;
/** Each beat expands this share of the states so far, so a huge search takes little longer to watch than a tiny one. */
const GROWTH = 0.07;
/** Enough for any default search, and little enough for a phone's memory. */
const MOST_EXPANDED = 1_000_000;

/**
 * A*, cut into beats that depend on nothing but the scene. It can run ahead as fast as the device allows, and be
 * shown one beat at a time.
 */
export class Search {
  plan: ShipPlan;
  /** The shortest plan that it has met so far. */
  best: ShipPlan | undefined;
  readonly counts = new Uint32Array(CELLS * CELLS);
  /** The cells that hold expanded states, in the order in which they were first reached. */
  readonly reached: number[] = [];
  /** The states expanded and the cells reached after each beat. */
  readonly beats = [{ expanded: 0, cells: 0 }];
  /** For each cell, its place in `reached` counted from 1, or else 0. */
  readonly ranks = new Uint16Array(CELLS * CELLS);
  private readonly planner: ShipPlanner;

  constructor(scene: ShipScene, options: ShipOptions) {
    this.planner = new ShipPlanner(scene, { ...options, maxExpanded: MOST_EXPANDED });
    this.plan = this.planner.step({ expansions: 0 });
  }

  get isDone(): boolean {
    return this.plan.status !== 'searching';
  }

  /** Does one beat, and returns the work that it took. */
  beat(): number {
    const before = this.plan.expanded;
    const target = before + Math.ceil(GROWTH * before + 0.5);
    let work = 0;
    while (!this.isDone && this.plan.expanded < target && work < BEAT_WORK) {
      const expansions = Math.min(target - this.plan.expanded, BEAT_WORK - work);
      this.plan = this.planner.step({ expansions });
      work += expansions;
    }
    if (this.plan.expanded > before) this.survey();
    this.best = this.planner.bestSoFar() ?? undefined;
    if (work > 0) this.beats.push({ expanded: this.plan.expanded, cells: this.reached.length });
    return work;
  }

  /** Goes far enough to finish an easy scene. */
  hurry(): void {
    for (let work = 0; !this.isDone && work < BEAT_WORK; ) work += this.beat();
  }

  runFor(milliseconds: number): void {
    const deadline = performance.now() + milliseconds;
    do this.beat();
    while (!this.isDone && performance.now() < deadline);
  }

  free(): void {
    this.planner.free();
  }

  private survey(): void {
    const { counts, ranks, reached } = this;
    this.planner.footprint(counts);
    for (let cell = 0; cell < counts.length; cell++) {
      if (counts[cell] > 0 && ranks[cell] === 0) ranks[cell] = reached.push(cell);
    }
  }
}

/** Breadth-first search of the same scene, to count its states. */
export class Census {
  plan: ShipPlan;
  readonly counts = new Uint32Array(CELLS * CELLS);
  private readonly planner: ShipPlanner;

  constructor(scene: ShipScene) {
    this.planner = new ShipPlanner(scene, { algorithm: 'bfs' });
    this.plan = this.planner.step({ expansions: 0 });
  }

  get isDone(): boolean {
    return this.plan.status !== 'searching';
  }

  get depth(): number {
    return this.planner.depth;
  }

  advance(budget: { expansions?: number; milliseconds?: number }): void {
    this.plan = this.planner.step(budget);
    this.planner.footprint(this.counts);
  }

  free(): void {
    this.planner.free();
  }
}
