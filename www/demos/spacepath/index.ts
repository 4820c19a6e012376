import type { ShipAction } from '../../api/index.js';
import { LIGHT } from '../../render/palette.js';
import type { Surface } from '../../render/surface.js';
import type { Archive } from '../../widget/archive.js';
import { type Action, defineDemo, type Host, type Input, type Run, type Timeline } from '../../widget/demo.js';
import { Editor } from './editor.js';
import { type Flight, positionAt } from './flight.js';
import { isMoving, isSeeded, type Layout, makeLayout, readEdits } from './layout.js';
import { Mission } from './mission.js';
import { parameters, type Settings } from './parameters.js';
import { Picture } from './picture.js';
import type { Pilot } from './pilot.js';
import { legendOf, readouts, statsOf, statusOf, timelineOf } from './report.js';
import type { Search } from './search.js';

/** The share of the widget's time for searching that is used. A beat may run over, and a step does work too. */
const SEARCH_SHARE = 0.6;
/** A draft that has expanded this many states would come too late to be of use. */
const DRAFT_PATIENCE = 20_000;

const FLYING_HINTS = {
  pointer: 'Each press of a button or an arrow key flies one step: ↑ burns, ↓ coasts, ← and → turn.',
  touch: 'Left, Ahead and Right each fly one step. Burn turns the engine on or off.',
  keyboard: '↑ burns, ↓ coasts, ← and → turn (with Shift, burning), Backspace goes back, Escape ends the flight.',
};

class Spacepath implements Run {
  private readonly settings: Settings;
  private readonly host: Host<typeof parameters>;
  private readonly picture = new Picture();
  readonly view = this.picture.view;
  private editor: Editor;
  private mission: Mission;
  /** The layout that the parameters give, as JSON. Nothing if the scene brought its own. */
  private unedited: string | undefined;
  private isAnnounced = false;
  /** What the mission was made from. */
  private terms = '';
  /** The route before an edit, shown until the new one is ready. */
  private lastRoute: Flight | undefined;
  /** A drag can outrun a hard search. One such search is seen through, so that the route keeps following. */
  private draft: Search | undefined;

  constructor(settings: Settings, host: Host<typeof parameters>, edited: Layout | undefined) {
    this.settings = settings;
    this.host = host;
    this.editor = edited ? this.editorOf(edited) : this.freshEditor(settings.seed);
    this.mission = new Mission(this.editor.layout, settings, true);
    this.terms = this.currentTerms();
    this.mission.search.hurry();
  }

  get input(): Input {
    const { pilot } = this.mission;
    return pilot ? this.cockpit(pilot) : this.editor;
  }

  private get isHeld(): boolean {
    return this.editor.held !== undefined;
  }

  private get isEdited(): boolean {
    return JSON.stringify(this.editor.layout) !== this.unedited;
  }

  configure(): void {
    this.replan(true);
  }

  step(): void {
    if (this.isHeld) return;
    const isOver = this.mission.step();
    this.announce();
    if (!isOver) return;
    const { tour, course } = this.settings;
    if (tour && isSeeded(course) && !this.isEdited && !this.mission.census) {
      const seed = this.nextSeed();
      this.editor = this.freshEditor(seed);
      this.host.movedOn({ seed });
      this.replan(true);
      this.mission.step();
    } else this.mission.seek(0);
  }

  search(milliseconds: number): boolean {
    if (!this.isHeld) this.dropDraft();
    const { draft } = this;
    if (draft) {
      draft.runFor(SEARCH_SHARE * milliseconds);
      if (draft.isDone) this.lastRoute = draft.plan.status === 'found' ? draft.plan : undefined;
      if (draft.isDone || draft.plan.expanded > DRAFT_PATIENCE) this.dropDraft();
      return true;
    }
    const worked = this.mission.think(SEARCH_SHARE * milliseconds);
    this.announce();
    return worked;
  }

  draw(surface: Surface): void {
    const { search, beat, plan, route, sketch, flight, time, census, pilot } = this.mission;
    this.picture.draw(surface, {
      editor: this.editor,
      headings: Number(this.settings.headings),
      flight,
      time: pilot?.time ?? time,
      route: pilot && pilot.state !== 'landed' ? undefined : plan ? route : (sketch ?? this.lastRoute),
      stale: !plan,
      search: (this.settings.showSearch || census) && !pilot ? search : undefined,
      beat,
      spreading: !plan && !this.isHeld,
      census,
      pilot,
    });
  }

  stats(): Record<string, number | string> {
    return { ...statsOf(this.mission), sceneSeed: this.settings.seed };
  }

  status(): { text: string; progress?: number } | undefined {
    return this.isHeld && !this.mission.plan ? undefined : statusOf(this.mission);
  }

  legend(): { label: string; color: string }[] {
    return legendOf(this.mission, this.picture.palette ?? LIGHT, this.settings.showSearch);
  }

  timeline(): Timeline | undefined {
    return this.mission.pilot ? undefined : timelineOf(this.mission, this.picture.palette ?? LIGHT);
  }

  keep(archive: Archive): void {
    this.mission.keep(archive);
  }

  moves(): ShipAction[] | undefined {
    return this.mission.pilot?.moves();
  }

  replay(moves: unknown): void {
    this.mission.pilot?.replay((moves ?? []) as ShipAction[]);
  }

  edits(): object | undefined {
    const { course, seed } = this.settings;
    return this.isEdited ? { ...this.editor.layout, course, seed } : undefined;
  }

  actions(): Action[] {
    const { settings, editor, mission, host } = this;
    const rocks = editor.layout.obstacles.length;
    const course = isSeeded(settings.course) ? settings.course : 'random';
    const always = [
      { label: settings.pilot ? 'Watch the planner' : 'Fly it yourself', perform: () => this.swapSeats() },
      { label: 'New scene', perform: () => host.set({ course, seed: this.nextSeed() }, { restart: true }) },
    ];
    if (settings.pilot) return always;
    // In the other models, and over time, breadth-first search would run out of memory.
    const isPlain = settings.headings === '8' && !settings.angularMomentum && !editor.layout.obstacles.some(isMoving);
    return [
      ...always,
      {
        label: isPlain ? 'Count breadth-first' : 'Too big for breadth-first',
        disabled: !isPlain || mission.census !== undefined,
        perform: () => this.mission.countBreadthFirst(),
      },
      { label: 'Add rock', perform: () => this.editor.addRock() },
      { label: 'Remove rock', disabled: rocks === 0, perform: () => this.editor.removeRock() },
    ];
  }

  free(): void {
    this.mission.free();
    this.dropDraft();
  }

  private dropDraft(): void {
    this.draft?.free();
    this.draft = undefined;
  }

  private nextSeed(): number {
    return (this.settings.seed + 1) % 2 ** 32;
  }

  private freshEditor(seed: number): Editor {
    const layout = makeLayout(this.settings.course, seed);
    this.unedited = JSON.stringify(layout);
    return this.editorOf(layout);
  }

  private editorOf(layout: Layout): Editor {
    return new Editor(layout, {
      view: this.view,
      flying: () => positionAt(this.mission.flight, this.mission.time),
      time: () => this.mission.time,
      changed: () => this.replan(false),
      fly: () => this.swapSeats(),
      notify: this.host.notify,
    });
  }

  private cockpit(pilot: Pilot): Input {
    return {
      hints: FLYING_HINTS,
      isGame: true,
      pad: () => pilot.pad(),
      key: (key, shift) => {
        if (key.toLowerCase() !== 'f' && key !== 'Escape') return pilot.key(key, shift);
        this.swapSeats();
        return true;
      },
    };
  }

  private swapSeats(): void {
    this.host.set({ pilot: !this.settings.pilot });
  }

  private currentTerms(): string {
    const { seed, headings, angularMomentum, weight, pilot } = this.settings;
    return JSON.stringify([this.editor.layout, seed, headings, angularMomentum, weight, pilot]);
  }

  /** Starts a new mission if its terms have changed. */
  private replan(playsSearch: boolean): void {
    const terms = this.currentTerms();
    if (terms === this.terms) return;
    this.lastRoute = playsSearch ? undefined : (this.mission.route ?? this.lastRoute);
    const { search } = this.mission;
    const keepSearch = this.isHeld && !this.draft && !search.isDone && search.beats.length > 1;
    if (keepSearch) this.draft = search;
    this.mission.free({ keepSearch });
    this.mission = new Mission(this.editor.layout, this.settings, playsSearch);
    [this.terms, this.isAnnounced] = [terms, false];
  }

  private announce(): void {
    if (this.isAnnounced || !this.mission.plan) return;
    this.isAnnounced = true;
    this.host.finished();
  }
}

export default defineDemo({
  title: 'Spacepath',
  summary: 'A ship with inertia and one engine finds the quickest way to stop at its goal. Can you match it?',
  description: 'A small rocket flies a curved route between grey rocks, turns round, and brakes into a green goal.',
  hints: {
    pointer:
      'Drag the ship, the goal and the rocks. Pull a ring to give the ship or a selected rock speed. A double click adds or removes.',
    touch:
      'Drag the ship, the goal and the rocks. Pull a ring to give the ship or a selected rock speed. A double tap adds or removes.',
    keyboard:
      'Enter selects, arrows move, + and − resize or turn, A adds, D sets a rock drifting and S stops it, Delete removes. F lets you fly.',
  },
  narrowAspect: 1,
  parameters,
  preview: { course: 'drift' },
  readouts,
  start: (settings, host, edits) => new Spacepath(settings, host, readEdits(edits, settings)),
});
