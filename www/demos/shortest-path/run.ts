import { Grid, type SearchMethod } from '../../api/index.js';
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
import { clamp, Viewport } from '../shared/viewport.js';
import { Course } from './course.js';
import { Editor } from './editor.js';
import { NAMES, type parameters, type Settings } from './parameters.js';
import { Picture } from './picture.js';
import { Race } from './race.js';

/** The pace grows by the first pace in this many steps, so that a search of 30 steps and one of 30,000 both show. */
const QUICKENING = 6;
/** The seconds between plays. */
const REST = 5;

/** What each search's stats begin with. */
export const STATS: Record<SearchMethod, string> = {
  dijkstra: 'dijkstra',
  'a-star': 'aStar',
  'jump-point': 'jumpPoint',
  'any-angle': 'anyAngle',
};

export class ShortestPathRun implements Run {
  readonly values: Settings;
  readonly course: Course;
  readonly view: Viewport;
  readonly input: Editor;
  private readonly host: Host<typeof parameters>;
  private readonly picture: Picture;
  private latest: { key: string; race: Race } | undefined;
  /** How many steps have been played. */
  private played = 0;
  private rested = 0;

  constructor(values: Settings, host: Host<typeof parameters>, course: Course) {
    this.values = values;
    this.host = host;
    this.course = course;
    this.view = new Viewport({ x: course.grid.width, y: course.grid.height }, { closest: 60 });
    this.input = new Editor(this);
    this.picture = new Picture(course.grid, this.view);
  }

  /** The searches are run again only when they are next needed, so once in a frame however many edits came. */
  get race(): Race {
    const { grid, start, goal } = this.course;
    const { search, radius } = this.values;
    const course = JSON.stringify([grid.revision, start, goal, radius]);
    const key = `${course} ${search}`;
    if (key === this.latest?.key) return this.latest.race;
    const race = new Race(this.course, search === 'all' ? (Object.keys(NAMES) as SearchMethod[]) : [search], radius);
    // An edit shows its result at once. Another choice of search plays from the start.
    const isEdit = this.latest !== undefined && !this.latest.key.startsWith(course);
    [this.latest, this.played, this.rested] = [{ key, race }, isEdit ? race.length : 0, 0];
    return race;
  }

  step(): void {
    const { length } = this.race;
    if (this.played < length) {
      this.played = Math.min(length, this.played + STEP * this.values.speed * (1 + this.played / QUICKENING));
      if (this.played === length) this.host.finished();
      return;
    }
    this.rested = this.input.held || this.input.isPainting ? 0 : this.rested + STEP;
    if (this.rested >= REST && this.values.loop) this.seek(0);
  }

  search(): boolean {
    return !this.input.held && !this.input.isPainting && this.race.measure();
  }

  draw(surface: Surface): void {
    const { race, position, input, course } = this;
    this.picture.draw(surface, {
      race,
      position,
      brush: input.isHovering || input.selected === input.cursor ? input.brush : undefined,
      selected: (['start', 'goal'] as const).find((end) => course[end] === input.selected),
    });
  }

  stats(): Record<string, number | string> {
    const { race, position, view } = this;
    const stats: Record<string, number | string> = { cells: `${view.size.x} × ${view.size.y}`, step: position };
    for (const { method, trace, steps, time } of race.entrants) {
      const length = trace.status === 'found' ? trace.cost : 'No way';
      stats[method === 'any-angle' ? 'anyAngleLength' : 'gridLength'] = length;
      stats[`${STATS[method]}Steps`] = steps;
      stats[`${STATS[method]}Time`] = time ?? '…';
    }
    return stats;
  }

  status(): { text: string } | undefined {
    const { entrants, length } = this.race;
    if (this.position < length) return undefined;
    const [byCells, anyAngle] = [entrants[0].trace.cost, entrants[entrants.length - 1].trace.cost];
    if (anyAngle === Infinity)
      return { text: this.values.radius > 0 ? 'There is no way for a traveller of this size.' : 'There is no way.' };
    if (entrants.length === 1) return undefined;
    if (byCells === Infinity) return { text: 'The round body gets through, but the square that holds it does not.' };
    const excess = 100 * (byCells / anyAngle - 1);
    return { text: excess >= 0.05 ? `The grid paths are ${excess.toFixed(1)}% longer.` : 'All four are equally long.' };
  }

  keep(archive: Archive): void {
    const { length } = this.race;
    this.played = Math.min(length, archive.number('played', this.played, 0));
    this.rested = archive.number('rested', this.rested, 0);
  }

  timeline(): Timeline {
    return { unit: 'Step', length: this.race.length, position: this.position, seek: (step) => this.seek(step) };
  }

  actions(): Action[] {
    const { values, position, race } = this;
    const map = values.map === 'cup' || values.map === 'own' ? 'blocks' : values.map;
    return [
      { label: 'Back a step', disabled: position === 0, perform: () => this.skip(-1) },
      { label: 'Next step', disabled: position === race.length, perform: () => this.skip(1) },
      { label: 'New map', perform: () => this.host.set({ map, seed: (values.seed + 1) % 2 ** 32 }) },
    ];
  }

  downloads(): Download[] {
    const paths = (): string[] =>
      this.race.entrants.flatMap(({ method, trace }) => trace.path.map(({ x, y }) => `${method},${x},${y}\n`));
    return [
      { label: 'Paths', extension: 'csv', text: () => `search,x,y\n${paths().join('')}` },
      { label: 'Walls', extension: 'map', text: () => this.course.grid.toText('movingai') },
    ];
  }

  open(content: Uint8Array | string, _name?: string, ends?: MapEnds): void {
    const grid = Grid.parse(content);
    const ground = { width: grid.width, height: grid.height, costs: grid.costs() };
    grid.free();
    const course = Course.fromGround(ground, ends?.start ?? undefined, ends?.goals[0]);
    const edits = course.toScene({ ...this.values, map: 'own' });
    course.grid.free();
    this.host.set({ map: 'own' }, { edits });
  }

  edits(): object {
    return this.course.toScene(this.values);
  }

  skip(steps: number): void {
    this.seek(this.position + steps);
  }

  free(): void {
    this.course.grid.free();
  }

  private get position(): number {
    const { length } = this.race;
    return Math.min(length, Math.floor(this.played));
  }

  private seek(step: number): void {
    const { length } = this.race;
    [this.played, this.rested] = [clamp(step, 0, length), 0];
  }
}
