import { hullEdges, SphereWorld, ThomsonSearch } from '../../api/index.js';
import { DARK, type Palette, rgb } from '../../render/palette.js';
import type { Archive } from '../../widget/archive.js';
import { type Action, defineDemo, type Host } from '../../widget/demo.js';
import { formatPercent } from '../../widget/format.js';
import { type Parameters, SEED, type Values } from '../../widget/parameters.js';
import { cameraHints } from '../shared/orbit.js';
import {
  bounceParameter,
  countParameter,
  dragParameter,
  ENERGY_READOUTS,
  forcesFor,
  globeCamera,
  SphereRun,
  shuffleAction,
} from '../shared/sphere-run.js';
import { THREADS_READOUT, threadStats } from '../shared/threads.js';
import { bestKnown } from './records.js';

const parameters = {
  count: countParameter(6, 1, 1000),
  layout: {
    kind: 'choice',
    label: 'Layout',
    about: 'Where the spheres start. A Platonic solid needs 4, 6, 8, 12 or 20; other counts start at random',
    default: 'random',
    options: { random: 'Random', fibonacci: 'Fibonacci spiral', platonic: 'Platonic solid', best: 'Best spacing' },
    restarts: true,
    hidden: true,
  },
  push: { kind: 'number', label: 'Push', about: 'Multiplies the repulsion', default: 1, min: 0.1, max: 4, step: 0.05 },
  drag: dragParameter(0.25),
  restitution: { ...bounceParameter(0.8, 'sphere'), about: 'The share of its speed that a sphere keeps in any bounce' },
  hull: {
    kind: 'toggle',
    label: 'Join neighbours',
    about: 'Draws the hull, and colours spheres by their neighbours',
    default: true,
  },
  seed: SEED,
} as const satisfies Parameters;

const SOLIDS = new Map([
  [4, 'A tetrahedron'],
  [6, 'An octahedron'],
  [8, 'A cube'],
  [12, 'An icosahedron'],
  [20, 'A dodecahedron'],
]);
/** By the number of neighbours, from 3 or fewer to 7 or more. */
const COLORS = ['violet', 'yellow', 'red', 'green', 'blue'] as const;
/** The hull is drawn once the spheres are, on average, this share of the way to the wall. */
const NEAR_WALL = 0.9;
/** Finding the hull takes most of a step's time, so it is done once in `count / HULL_PACE` steps. Its lines always follow. */
const HULL_PACE = 90;
const NO_EDGES: Uint32Array = new Uint32Array();

class Repulsion extends SphereRun {
  private readonly values: Values<typeof parameters>;
  private readonly host: Host<typeof parameters>;
  private readonly usualCoupling = this.world.physics.coupling[0][0];
  /** How far a centre can get from the middle. */
  private readonly reach: number;
  private readonly neighbors = new Uint8Array(this.count);
  private edges = NO_EDGES;
  /** The edges that `colors` are from. */
  private colored: Uint32Array | undefined;
  private edgesAge = Number.POSITIVE_INFINITY;
  private palette = DARK;
  private searching: { search: ThomsonSearch; progress: number; energy?: number } | undefined;
  private nudges = 0;

  constructor(values: Values<typeof parameters>, host: Host<typeof parameters>) {
    const { count, seed, layout } = values;
    // The search for the best layout runs a little in each frame, and starts its picture from the spiral.
    const first = layout === 'best' ? 'fibonacci' : layout === 'platonic' && !SOLIDS.has(count) ? 'random' : layout;
    super(globeCamera(8), SphereWorld.repulsion({ count, seed, layout: first }));
    this.values = values;
    this.host = host;
    const { container } = this.world;
    this.reach = ('sphere' in container ? container.sphere : 0) - this.world.radii()[0];
    if (layout === 'best') this.searching = { search: new ThomsonSearch(count, { seed }), progress: 0 };
    this.configure();
  }

  configure(): void {
    const { push, drag, restitution } = this.values;
    const coupling = [[this.usualCoupling * push]];
    this.world.configure({ coupling, drag, restitution, wallRestitution: restitution, forces: forcesFor(this.count) });
  }

  override step(): void {
    // A script that steps has no frames in which the search could run.
    if (this.searching) this.search(0);
    else super.step();
    this.edgesAge++;
  }

  search(milliseconds: number): boolean {
    const { searching } = this;
    if (!searching) return false;
    const { positions, energy, progress, done } = searching.search.step({ milliseconds });
    if (energy !== searching.energy) this.arrange(positions);
    Object.assign(searching, { progress, energy });
    if (done) {
      this.stopSearch();
      // The listener may end this run, which is still in the middle of a frame.
      queueMicrotask(() => this.host.finished());
    }
    return true;
  }

  /** A moment of the search holds the best layout until then, and the search does not go on from it. */
  override keep(archive: Archive): void {
    super.keep(archive);
    this.nudges = archive.whole('nudges', this.nudges, 0, 2 ** 32);
    if (!archive.isLoading) return;
    this.stopSearch();
    this.edgesAge = Number.POSITIVE_INFINITY;
  }

  override stats(): Record<string, number> {
    const stats: Record<string, number> = { ...super.stats(), ...threadStats('spheres') };
    const thomsonEnergy = (stats.potentialEnergy * this.reach) / (this.usualCoupling * this.values.push);
    const best = bestKnown(this.count);
    if (best === undefined) return { ...stats, thomsonEnergy };
    // The records have nine decimals, so a smaller difference means nothing.
    const excess = Math.abs(thomsonEnergy - best) < 1e-9 * Math.max(1, best) ? 0 : thomsonEnergy / best - 1;
    return { ...stats, thomsonEnergy, bestKnown: best, excess };
  }

  status(): { text: string; progress?: number } | undefined {
    if (this.searching) return { text: 'Searching for the best spacing', progress: this.searching.progress };
    if (this.values.layout !== 'platonic' || this.nudges > 0) return undefined;
    const solid = SOLIDS.get(this.count);
    return { text: solid ? `${solid}. Will it survive a nudge?` : `No Platonic solid has ${this.count} corners.` };
  }

  legend(): { label: string; color: string }[] {
    if (this.edges.length === 0 || !this.values.hull) return [];
    const counts = COLORS.map(() => 0);
    for (const neighbors of this.neighbors) counts[colorIndex(neighbors)]++;
    const names = [this.count > 3 ? '3' : 'few', '4', '5', '6', '7+'];
    // Only the first says what is counted, so that a phone has room for them all.
    const first = counts.findIndex((count) => count > 0);
    const entries = COLORS.map((color, i) => ({
      label: `${counts[i]} with ${names[i]}${i === first ? ' neighbours' : ''}`,
      color: this.palette[color],
    }));
    return entries.filter((_, i) => counts[i] > 0);
  }

  actions(): Action[] {
    const { count, seed } = this.values;
    const nearestSolid = [...SOLIDS.keys()].reduce((a, b) => (Math.abs(b - count) < Math.abs(a - count) ? b : a));
    const layouts = (['fibonacci', 'platonic', 'best'] as const).map((layout) => ({
      label: parameters.layout.options[layout],
      perform: () => this.host.set({ layout, count: layout === 'platonic' ? nearestSolid : count }, { restart: true }),
    }));
    const stop = { label: 'Stop searching', perform: () => this.stopSearch() };
    const nudge = { label: 'Nudge', perform: () => this.nudge() };
    return [...layouts, this.searching ? stop : nudge, shuffleAction(this.host, seed, { layout: 'random' })];
  }

  override free(): void {
    this.stopSearch();
    super.free();
  }

  protected decorate(palette: Palette): void {
    if (this.values.hull && this.edgesAge > this.count / HULL_PACE) this.findEdges();
    const edges = this.values.hull ? this.edges : NO_EDGES;
    if (palette !== this.palette || edges !== this.colored) this.colorByNeighbors(palette, edges);
    const [color, width] = [rgb(palette.cyan), this.count > 100 ? 1.1 : 2];
    for (let i = 0; i < edges.length; i += 2) this.lines.add(this.positions, edges[i], edges[i + 1], color, 0.9, width);
  }

  private colorByNeighbors(palette: Palette, edges: Uint32Array): void {
    const colors = COLORS.map((name) => rgb(palette[name]));
    for (let i = 0; i < this.count; i++)
      this.colors.set(colors[colorIndex(edges.length > 0 ? this.neighbors[i] : 6)], 3 * i);
    [this.palette, this.colored, this.looks] = [palette, edges, (this.looks ?? 0) + 1];
  }

  private findEdges(): void {
    const squares = this.positions.reduce((sum, value) => sum + value * value, 0);
    const nearWall = Math.sqrt(squares / this.count) > NEAR_WALL * this.reach;
    this.edges = nearWall ? hullEdges(this.positions) : NO_EDGES;
    this.edgesAge = 0;
    this.neighbors.fill(0);
    for (const end of this.edges) this.neighbors[end]++;
  }

  /** Replaces the world with one at rest on these points of the unit sphere. */
  private arrange(points: Float64Array): void {
    const { physics, container } = this.world;
    const positions = points.map((value) => value * this.reach);
    const world = new SphereWorld({ ...physics, container, positions, radii: this.world.radii() });
    this.world.free();
    this.world = world;
    this.edgesAge = Number.POSITIVE_INFINITY;
  }

  private stopSearch(): void {
    this.searching?.search.free();
    this.searching = undefined;
  }

  /** Adds the seeded velocities of a fresh random world. */
  private nudge(): void {
    const source = SphereWorld.repulsion({ count: this.count, seed: this.values.seed + ++this.nudges });
    const [kicks, masses] = [source.velocities(), source.masses()];
    source.free();
    masses.forEach((mass, id) => {
      const [x, y, z] = kicks.subarray(3 * id, 3 * id + 3).map((speed) => 1.2 * speed * mass);
      this.world.change(id, { impulse: { x, y, z } });
    });
  }
}

function colorIndex(neighbors: number): number {
  return Math.max(0, Math.min(COLORS.length - 1, neighbors - 3));
}

const precise = (energy: number): string => energy.toFixed(energy < 1e4 ? 6 : 3);

export default defineDemo({
  title: 'Repulsion',
  summary: 'Charges in a globe push each other as far apart as they can. What shape do they find?',
  description: 'Spheres spread over the inside of a wireframe globe, with lines joining neighbours into a polyhedron.',
  hints: cameraHints(),
  narrowAspect: 1,
  parameters,
  preview: { count: 32 },
  readouts: [
    { key: 'thomsonEnergy', label: 'Thomson energy', format: precise },
    { key: 'bestKnown', label: 'Best known', format: precise },
    { key: 'excess', label: 'Above the best', format: formatPercent },
    ...ENERGY_READOUTS,
    THREADS_READOUT,
  ],
  plots: [
    {
      title: 'Thomson energy',
      xLabel: 'seconds',
      series: [
        { label: 'now', key: 'thomsonEnergy' },
        { label: 'best known', key: 'bestKnown', dashed: true },
      ],
    },
  ],
  start: (values, host) => new Repulsion(values, host),
});
