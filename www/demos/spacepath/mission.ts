// One layout under one model: its search, the showing of that search, and the flight.

import type { ShipPlan, ShipScene } from '../../api/index.js';
import type { Archive } from '../../widget/archive.js';
import { STEP } from '../../widget/demo.js';
import type { Flight } from './flight.js';
import { type Layout, sceneOf } from './layout.js';
import { modelOf, type Settings } from './parameters.js';
import { Pilot } from './pilot.js';
import { Census, Search } from './search.js';

/** In fixed steps: the pause after the flight. */
const REST = 70;
/** The most beats in a row without an expansion that are played. */
const IDLE = 30;
/** The work of the other searches in one fixed step, for when there are no frames. */
const [CENSUS_WORK, PILOT_WORK] = [5000, 500];

export class Mission {
  readonly search: Search;
  readonly pilot: Pilot | undefined;
  census: Census | undefined;
  /** How many steps of the plan have been flown. */
  time = 0;
  private readonly scene: ShipScene;
  private readonly settings: Settings;
  /** The beats of the search that have been played. */
  private played = 0;
  private playsSearch: boolean;
  private waited = 0;
  /** The time of a saved moment, until there is a plan to show it in. */
  private awaited: number | undefined;

  /** With `playsSearch`, the search is shown spreading before the flight. */
  constructor(layout: Layout, settings: Settings, playsSearch: boolean) {
    const model = modelOf(settings);
    this.settings = settings;
    this.scene = sceneOf(layout, model.headings);
    // A pilot is scored against the best plan, whatever the weight.
    const weight = settings.weight > 1 && !settings.pilot ? settings.weight : undefined;
    this.search = new Search(this.scene, { ...model, weight });
    this.pilot = settings.pilot ? new Pilot(this.scene, model) : undefined;
    this.playsSearch = playsSearch && settings.showSearch && !settings.pilot;
  }

  /** The beat of the search to show. Until it is played it shows all there is, as a paused widget should. */
  get beat(): number {
    return this.playsSearch && this.played > 0 ? this.played : this.search.beats.length - 1;
  }

  /** The outcome, once the search has been shown to its end. */
  get plan(): ShipPlan | undefined {
    return this.search.isDone && this.beat === this.search.beats.length - 1 ? this.search.plan : undefined;
  }

  get route(): Flight | undefined {
    return this.plan?.status === 'found' ? this.plan : undefined;
  }

  /** A plan to show while the search goes on. It is hidden while earlier beats are being played. */
  get sketch(): Flight | undefined {
    return this.beat === this.search.beats.length - 1 ? this.search.best : undefined;
  }

  get flight(): Flight {
    return this.pilot ?? this.route ?? { states: [this.scene.start], actions: [] };
  }

  /** Takes one fixed step, and returns whether the flight and the rest after it are over. */
  step(): boolean {
    const { search, census, pilot } = this;
    if (census && !census.isDone) census.advance({ expansions: CENSUS_WORK });
    pilot?.think({ expansions: PILOT_WORK });
    if (this.playsSearch) {
      if (this.played === search.beats.length - 1) search.beat();
      this.played++;
      // While the planner sweeps through time there is nothing to watch, so a long sweep is skipped once it is done.
      const isIdle = (beat: number): boolean => search.beats[beat].expanded === search.beats[beat - IDLE]?.expanded;
      while (this.played < search.beats.length - 1 && isIdle(this.played)) this.played++;
      this.playsSearch = !search.isDone || this.played < search.beats.length - 1;
      return false;
    }
    search.hurry();
    if (!search.isDone || pilot) return false;
    this.resume();
    const steps = search.plan.actions.length;
    if (this.time === steps) return ++this.waited > (steps > 0 ? REST : 3 * REST);
    this.time = Math.min(steps, this.time + STEP * this.settings.pace);
    return false;
  }

  /** Searches by the clock. Returns false when there was nothing to do. */
  think(milliseconds: number): boolean {
    const { search, census, pilot } = this;
    if (!search.isDone) search.runFor(milliseconds);
    else if (census && !census.isDone) census.advance({ milliseconds });
    else return pilot?.think({ milliseconds }) ?? false;
    this.resume();
    return true;
  }

  seek(time: number): void {
    [this.time, this.waited, this.playsSearch, this.awaited] = [time, 0, false, undefined];
  }

  /** The plan is found again, so a moment during the search is the start of the search. */
  keep(archive: Archive): void {
    this.pilot?.keep(archive);
    const isFlying = archive.flag('flying', this.plan !== undefined || this.awaited !== undefined);
    const time = archive.number('time', this.awaited ?? this.time, 0);
    this.waited = archive.whole('waited', this.waited);
    if (!archive.isLoading || !isFlying || this.pilot) return;
    [this.awaited, this.playsSearch] = [time, false];
    this.resume();
  }

  countBreadthFirst(): void {
    this.census ??= new Census(this.scene);
  }

  /** A caller that keeps the search must free it. */
  free(options?: { keepSearch: boolean }): void {
    if (!options?.keepSearch) this.search.free();
    this.census?.free();
    this.pilot?.free();
  }

  private resume(): void {
    if (this.awaited === undefined || !this.search.isDone) return;
    [this.time, this.awaited] = [Math.min(this.awaited, this.search.plan.actions.length), undefined];
  }
}
