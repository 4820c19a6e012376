// A journey that can be edited while it runs, and wound to any round. Going back replays it from the start.

import type { Point } from '../../api/index.js';
import type { Archive } from '../../widget/archive.js';
import { type Course, same } from './course.js';
import { applyChange, type Change, Journey } from './journey.js';
import type { Settings } from './parameters.js';

/** Their order is stored. */
const KINDS: Change['kind'][] = ['block', 'open', 'goal'];
const MOST = { rounds: 10_000_000, changes: 1_000_000 };
/** The milliseconds for which steps wait for a seek to end. A longer one goes on in `work`, and the page stays alive. */
const PATIENCE = 3000;

export class Tape {
  /** With every change made, whenever that was. */
  latest: Course;
  journey: Journey;
  /** The rounds of the whole journey, as far as they are known. */
  length = 0;
  private readonly settings: Settings;
  private first: Course;
  private changes: Change[] = [];
  /** A copy that runs ahead to find the length. */
  private scout: Journey | undefined;
  private isMeasured = false;
  /** The round that a seek has yet to reach. */
  private wanted = 0;
  /** What is left of `PATIENCE` for that seek. */
  private patience = PATIENCE;

  constructor(course: Course, settings: Settings) {
    this.first = course;
    this.latest = { ...course, cells: course.cells.slice() };
    this.settings = settings;
    this.journey = this.replay();
  }

  get position(): number {
    return Math.max(this.wanted, this.journey.round);
  }

  /** Whether the course has changed since the bots set out. */
  get isChanged(): boolean {
    return this.changes.some(({ round }) => round > 0);
  }

  advance(): void {
    const [isSeeking, start] = [this.wanted > this.journey.round, performance.now()];
    this.wanted = this.position + 1;
    this.wind(isSeeking ? start + this.patience : Number.POSITIVE_INFINITY);
    if (isSeeking) this.patience -= performance.now() - start;
  }

  /** What takes longer than a frame or two is left to `work`. */
  seek(round: number): void {
    [this.wanted, this.patience] = [Math.max(0, round), PATIENCE];
    if (this.wanted < this.journey.round) this.rewind();
    this.wind(performance.now() + 30);
  }

  /** Changes from rounds that are yet to come are brought forward, so that none is lost. */
  change(kind: Change['kind'], cell: Point): void {
    const { round } = this.journey;
    for (const later of this.changes) later.round = Math.min(later.round, round);
    this.changes.push({ round, kind, cell });
    applyChange(this.latest, { round, kind, cell });
    this.journey.catchUp();
    this.forgetFuture();
  }

  /** Starts again from `start`, with every change already made. */
  startFrom(start: Point): void {
    this.latest.start = start;
    this.first = { ...this.latest, cells: this.latest.cells.slice() };
    this.changes = [];
    this.rewind();
    this.forgetFuture();
  }

  /** Returns what takes back every later change, and returns to this round. */
  remember(): () => void {
    const { first, position } = this;
    const [latest, changes] = structuredClone([this.latest, this.changes] as const);
    return () => {
      Object.assign(this, { first, latest, changes });
      this.rewind();
      this.forgetFuture();
      this.seek(position);
    };
  }

  /** A journey is stored as its first course, its changes and its round. The scene's edits hold only the latest course. */
  keep(archive: Archive): void {
    const { width, height } = this.first;
    const first = structuredClone(this.first);
    archive.array('cells', first.cells);
    first.goal = {
      x: archive.whole('goalX', first.goal.x, 0, width - 1),
      y: archive.whole('goalY', first.goal.y, 0, height - 1),
    };
    const saved = this.changes.map(({ round, kind, cell }) => [round, KINDS.indexOf(kind), cell.x, cell.y]);
    const rows = archive.rows('changes', saved, 4, MOST.changes);
    const round = archive.whole('round', this.position, 0, MOST.rounds);
    if (!archive.isLoading) return;

    const limits = [MOST.rounds, KINDS.length, width, height];
    const isValid = (row: number[], i: number): boolean =>
      row.every((value, k) => Number.isInteger(value) && value >= 0 && value < limits[k]) &&
      row[0] >= (rows[i - 1]?.[0] ?? 0);
    archive.require(rows.every(isValid), 'changes');
    const changes = rows.map(([round, kind, x, y]) => ({ round, kind: KINDS[kind], cell: { x, y } }));
    const latest = structuredClone(first);
    for (const change of changes) applyChange(latest, change);
    archive.require(
      same(latest.goal, this.latest.goal) && latest.cells.every((cell, i) => cell === this.latest.cells[i]),
      'cells',
    );
    Object.assign(this, { first, changes });
    this.rewind();
    this.forgetFuture();
    this.seek(round);
  }

  /** Finishes a seek, and then measures the journey. Returns false when there was nothing to do. */
  work(milliseconds: number): boolean {
    if (this.isMeasured && this.wanted <= this.journey.round) return false;
    const deadline = performance.now() + milliseconds;
    this.wind(deadline);
    if (this.isMeasured) return true;
    this.scout ??= this.replay();
    while (!this.scout.isOver && performance.now() < deadline) this.scout.advance();
    this.length = Math.max(this.length, this.scout.round);
    this.isMeasured = this.scout.isOver;
    if (this.isMeasured) this.dropScout();
    return true;
  }

  free(): void {
    this.journey.free();
    this.dropScout();
  }

  private wind(deadline: number): void {
    const { journey } = this;
    while (journey.round < this.wanted && !journey.isOver && performance.now() < deadline) journey.advance();
    if (journey.isOver) this.wanted = journey.round;
    this.length = Math.max(this.length, journey.round);
  }

  private replay(): Journey {
    return new Journey(this.first, this.changes, this.settings);
  }

  private rewind(): void {
    this.journey.free();
    this.journey = this.replay();
  }

  private forgetFuture(): void {
    this.wanted = this.length = this.journey.round;
    this.isMeasured = false;
    this.dropScout();
  }

  private dropScout(): void {
    this.scout?.free();
    this.scout = undefined;
  }
}
