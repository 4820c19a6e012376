import { LIGHT } from '../../render/palette.js';
import type { Surface } from '../../render/surface.js';
import type { Archive } from '../../widget/archive.js';
import {
  type Action,
  type Download,
  type Host,
  type MapEnds,
  type Run,
  STEP,
  type Timeline,
} from '../../widget/demo.js';
import { Viewport } from '../shared/viewport.js';
import {
  type Course,
  hasLaps,
  makeCourse,
  openCourse,
  renderCourse,
  type Start,
  saveCourse,
  saveLap,
  writeCourse,
} from './course.js';
import { DRAWN } from './drawn.js';
import { Editor } from './editor.js';
import type { parameters, Settings } from './parameters.js';
import { legendOf, NAMES, Picture } from './picture.js';
import { Tape } from './tape.js';

/** The steps in a second. The clock gains `speed` in each, and a round takes this much. */
const ROUND = Math.round(1 / STEP);
/** The steps between journeys. */
const REST = 5 * ROUND;

export class MazeRun implements Run {
  readonly values: Settings;
  readonly view: Viewport;
  readonly input: Editor = new Editor(this);
  tape: Tape;
  private readonly host: Host<typeof parameters>;
  private readonly picture = new Picture();
  /** Whether the course came from a scene or a file. */
  private readonly isGiven: boolean;
  private lap: number;
  /** How far the last move has been shown, up to `ROUND`. */
  private clock = ROUND;
  private rested = 0;

  constructor(values: Settings, host: Host<typeof parameters>, { own, lap }: Start) {
    const course = own ?? makeCourse(values, lap);
    this.values = values;
    this.host = host;
    this.isGiven = own !== undefined;
    this.lap = lap;
    this.tape = new Tape(course, values);
    this.view = new Viewport({ x: course.width, y: course.height }, { closest: 60 });
  }

  step(): void {
    const { tape } = this;
    const wasOver = tape.journey.isOver;
    for (this.clock += this.values.speed; this.clock > ROUND && !tape.journey.isOver; this.clock -= ROUND)
      tape.advance();
    this.clock = Math.min(this.clock, ROUND);
    this.rested = wasOver && !this.input.isHeld ? this.rested + 1 : 0;
    if (!wasOver && tape.journey.isOver) this.host.finished();
    else if (this.rested >= REST && this.values.loop) this.nextLap();
  }

  search(milliseconds: number): boolean {
    return this.tape.work(milliseconds / 2);
  }

  draw(surface: Surface): void {
    const { tape, clock, values, input } = this;
    this.picture.draw(surface, this.view, {
      journey: tape.journey,
      phase: clock / ROUND,
      heatMaps: values.heatMaps,
      cursor: input.cursor,
    });
  }

  stats(): Record<string, number | string> {
    const { round, shortest, runners } = this.tape.journey;
    const stats: Record<string, number | string> = { round, shortest: Number.isFinite(shortest) ? shortest : 'No way' };
    const { width, height, name } = this.tape.latest;
    stats.cells = `${width} × ${height}`;
    if (name !== undefined) stats.file = name;
    for (const { strategy, bot } of runners) {
      stats[`${strategy}Status`] = bot.status;
      stats[`${strategy}Walked`] = bot.distance;
      if (this.isComparable) stats[`${strategy}Ratio`] = bot.distance / shortest;
    }
    return stats;
  }

  status(): { text: string } | undefined {
    const { runners, isUnderWay, shortest } = this.tape.journey;
    if (isUnderWay) return undefined;
    const results = runners.map(({ strategy, bot }) => {
      if (bot.status === 'unreachable') return `${NAMES[strategy]} found no way.`;
      const ratio = this.isComparable ? ` in ${(bot.distance / shortest).toFixed(2)} × the shortest` : '';
      return `${NAMES[strategy]} arrived${ratio}.`;
    });
    return { text: results.join(' ') };
  }

  legend(): { label: string; color: string }[] {
    // The result takes the legend's place, since both together would push the picture up.
    if (!this.tape.journey.isUnderWay) return [];
    return legendOf(this.picture.palette ?? LIGHT, this.values.strategy !== 'replan');
  }

  keep(archive: Archive): void {
    this.tape.keep(archive);
    this.clock = archive.number('clock', this.clock, 0, ROUND);
    this.rested = archive.whole('rested', this.rested);
  }

  timeline(): Timeline {
    const { position, length } = this.tape;
    return { unit: 'Round', position, length: Math.max(position, length), seek: (round) => this.seek(round) };
  }

  actions(): Action[] {
    const { values, tape } = this;
    const maze = DRAWN[values.maze] || ['empty', 'own'].includes(values.maze) ? 'corridors' : values.maze;
    return [
      { label: 'Back a round', disabled: tape.position === 0, perform: () => this.seek(this.tape.position - 1) },
      { label: 'Next round', disabled: tape.journey.isOver, perform: () => this.seek(this.tape.position + 1) },
      { label: 'New maze', perform: () => this.host.set({ maze, seed: (values.seed + this.lap + 1) % 2 ** 32 }) },
    ];
  }

  downloads(): Download[] {
    return [
      { label: 'Maze', extension: 'txt', text: () => writeCourse(this.tape.latest) },
      { label: 'Rendered maze', extension: 'json', text: () => renderCourse(this.tape.latest, this.values.viewRange) },
    ];
  }

  open(content: Uint8Array | string, name?: string, ends?: MapEnds): void {
    this.host.set(
      { maze: 'own' },
      { edits: saveCourse(openCourse(content, name, ends), { ...this.values, maze: 'own' }) },
    );
  }

  edits(): object | undefined {
    const course = this.ownCourse;
    return course ? saveCourse(course, this.values) : saveLap(this.lap, this.values);
  }

  seek(round: number): void {
    this.tape.seek(round);
    [this.clock, this.rested] = [ROUND, 0];
  }

  free(): void {
    this.tape.free();
  }

  /** The course, if it is not just what the parameters give. */
  private get ownCourse(): Course | undefined {
    return this.isGiven || this.input.count > 0 ? this.tape.latest : undefined;
  }

  /** After a change on the way, the shortest path is no longer one that the bots could have taken. */
  private get isComparable(): boolean {
    const { shortest } = this.tape.journey;
    return shortest > 0 && Number.isFinite(shortest) && !this.tape.isChanged;
  }

  private nextLap(): void {
    const { ownCourse, values } = this;
    const movesOn = !ownCourse && hasLaps(values);
    if (movesOn) this.lap++;
    const next = new Tape(ownCourse ?? makeCourse(values, this.lap), values);
    this.tape.free();
    [this.tape, this.rested] = [next, 0];
    if (movesOn) this.host.movedOn();
  }
}
