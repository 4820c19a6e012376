import { Grid, type GridFormat } from '../../api/index.js';
import type { Surface } from '../../render/surface.js';
import type { Archive } from '../../widget/archive.js';
import { type Action, type Download, defineDemo, type Host, type MapEnds, type Run } from '../../widget/demo.js';
import { formatNumber } from '../../widget/format.js';
import { THREADS_READOUT, threadStats } from '../shared/threads.js';
import { Viewport } from '../shared/viewport.js';
import { Editor } from './editor.js';
import { Governor } from './governor.js';
import { freshLayout, type Layout, markedCosts, readLayout, writeLayout } from './layout.js';
import { MAX_CELLS, readFile } from './maps.js';
import { parameters, type Settings } from './parameters.js';
import { Picture } from './picture.js';
import { Probe } from './probe.js';
import { Doors } from './scenarios/doors.js';
import { Horde } from './scenarios/horde.js';
import { Lanes } from './scenarios/lanes.js';
import { ScenarioRun } from './scenarios/run.js';
import { World } from './world.js';

/** For how many steps the visitor is told that the crowd was made smaller. */
const NOTICE_STEPS = 300;

/** Only the rivers take a map, so it opens there from any scene. */
function openMap(values: Settings, host: Host<typeof parameters>, content: Uint8Array | string, ends?: MapEnds): void {
  const ground = readFile(content);
  for (const { x, y } of ends?.goals ?? []) ground.costs[y * ground.width + x] = 0;
  const layout = freshLayout(ground, true);
  layout.start = ends?.start ?? layout.start;
  // A file that marks its own goals is meant for one group.
  const groups = ground.costs.includes(0) ? 1 : values.groups;
  host.set({ scenario: 'rivers', map: 'own', groups }, { edits: writeLayout(layout, values) });
}

class FlowFieldRun implements Run {
  readonly view: Viewport;
  readonly input: Editor;
  private readonly values: Settings;
  private readonly host: Host<typeof parameters>;
  private readonly world: World;
  private readonly picture: Picture;
  private readonly probe: Probe;
  private governor = new Governor();
  private noticeSteps = 0;

  constructor(values: Settings, host: Host<typeof parameters>, layout: Layout) {
    this.values = values;
    this.host = host;
    this.world = new World(layout, values);
    this.view = new Viewport(
      { x: layout.ground.width, y: layout.ground.height },
      { closest: 160, isAlwaysSaved: true },
    );
    this.probe = new Probe(this.world);
    this.input = new Editor(this.world, this.view, values, host);
    this.picture = new Picture(this.world, this.view, this.input, values);
  }

  configure(): void {
    this.world.configure();
    if (!this.values.adapt && this.world.size < this.world.fullSize) this.world.populate();
  }

  step(): void {
    this.governor.measure(true, () => this.world.step());
    if (this.noticeSteps > 0) this.noticeSteps--;
  }

  keep(archive: Archive): void {
    this.world.keep(archive);
    // An earlier moment may bring back a crowd that has already proved too large for this device.
    if (archive.isLoading) this.governor = new Governor();
  }

  /** Nothing is searched for. Only live play calls this, so steps that a program asks for never change the count. */
  search(): boolean {
    const { values, world } = this;
    const fewer = values.adapt && values.count === parameters.count.default && this.governor.frame(world.size);
    if (fewer) {
      world.populate(fewer);
      this.noticeSteps = NOTICE_STEPS;
    }
    return false;
  }

  draw(surface: Surface): void {
    const path = this.values.path ? this.probe.path(this.input.group).path : undefined;
    this.governor.measure(false, () => this.picture.draw(surface, path));
  }

  stats(): Record<string, number | string> {
    const { crowd, grid, fields, layout, goals } = this.world;
    const stats = {
      agents: crowd.count,
      arrived: crowd.arrived,
      goals: goals.length,
      map: `${grid.width} × ${grid.height}`,
      ...threadStats('flow'),
    };
    if (!this.values.path) return stats;
    const { group } = this.input;
    const costs = [this.probe.path(group).cost, fields[group].costAt(layout.start.x, layout.start.y)];
    const [pathCost, fieldCost] = costs.map((cost) => (cost < Infinity ? cost : 'no path'));
    return { ...stats, pathCost, fieldCost };
  }

  status(): { text: string } | undefined {
    if (this.values.path) return { text: this.probe.summary(this.input.group) };
    const { size, fullSize, hasBuriedGoal } = this.world;
    if (hasBuriedGoal) return { text: 'No path: a goal is walled in.' };
    if (this.noticeSteps === 0 || size === fullSize) return undefined;
    return { text: `${formatNumber(size)} agents, to keep the motion smooth on this device.` };
  }

  edits(): object {
    return writeLayout(this.world.layout, this.values);
  }

  actions(): Action[] {
    const { input: editor, values } = this;
    const map = values.map === 'example' || values.map === 'own' ? parameters.map.default : values.map;
    return [
      { label: 'New map', perform: () => this.host.set({ map, seed: (values.seed + 1) % 2 ** 32 }) },
      { label: 'Add goal', perform: () => editor.add() },
      { label: 'Remove goal', disabled: !editor.removable, perform: () => editor.remove() },
    ];
  }

  downloads(): Download[] {
    const text = (format: GridFormat) => (): string => {
      const { ground } = this.world.layout;
      const grid = new Grid(ground.width, ground.height, markedCosts(ground, this.world.goals));
      const written = grid.toText(format);
      grid.free();
      return written;
    };
    return [
      { label: 'Costs', extension: 'csv', text: text('table') },
      { label: 'Walls', extension: 'map', text: text('movingai') },
    ];
  }

  open(content: Uint8Array | string, _name?: string, ends?: MapEnds): void {
    openMap(this.values, this.host, content, ends);
  }

  free(): void {
    this.picture.free();
    this.world.free();
  }
}

const SCENARIOS = { horde: Horde, doors: Doors, lanes: Lanes };
const twoPlaces = (cost: number): string => cost.toFixed(2);

export default defineDemo({
  title: 'Flow field',
  summary: 'One search leads 100,000 agents. Move their goals and paint walls in their way.',
  description: 'Rivers of coloured dots flow between walls, each toward a ring of its own colour.',
  hints: {
    pointer: 'Drag a ring, or double-click to add or remove one. Pick a tool to paint. Drop in a map file.',
    touch: 'Drag a ring, or double-tap to add or remove one. Pick a tool to paint. Pinch to zoom.',
    keyboard:
      'Enter selects a goal or the brush, arrows move it, P or Shift with arrows paints, A adds a goal, Delete removes it, + and − zoom.',
  },
  narrowAspect: 1.6,
  maps: { longestSide: Math.sqrt(MAX_CELLS) },
  parameters,
  preview: { count: 6000, size: 80, groups: 3, speed: 12 },
  idle: {},
  readouts: [
    { key: 'agents', label: 'Agents' },
    { key: 'arrived', label: 'Arrivals' },
    { key: 'close', label: 'Within 10 cells' },
    { key: 'seconds', label: 'Time', format: (seconds) => `${Math.round(seconds)} s` },
    { key: 'nearDoor', label: 'Out by the 1 m door' },
    { key: 'farDoor', label: 'Out by the 2 m door' },
    { key: 'walkingSpeed', label: 'Mean speed', format: (speed) => `${speed.toFixed(2)} m/s` },
    { key: 'map', label: 'Cells' },
    { key: 'pathCost', label: 'Cost by A*', format: twoPlaces },
    { key: 'fieldCost', label: 'Cost in the field', format: twoPlaces },
    THREADS_READOUT,
  ],
  start(values, host, edits) {
    if (values.scenario === 'rivers') return new FlowFieldRun(values, host, readLayout(edits, values));
    const scenario = new SCENARIOS[values.scenario](values, host);
    return new ScenarioRun(scenario, (content, _name, ends) => openMap(values, host, content, ends));
  },
});
