// Joins the world, the editor and the picture to the widget.

import { DARK } from '../../render/palette.js';
import type { Surface } from '../../render/surface.js';
import type { Archive } from '../../widget/archive.js';
import type { Action, Download, Host, Run } from '../../widget/demo.js';
import { troubleOf } from '../shared/band-status.js';
import { Viewport } from '../shared/viewport.js';
import { Editor } from './editor.js';
import { lengthOf } from './geometry.js';
import { isMoving, type Layout, SIZE } from './layout.js';
import type { parameters, Settings } from './parameters.js';
import { drawPicture } from './picture.js';
import { World } from './world.js';

export class ElasticPath implements Run {
  readonly view = new Viewport(SIZE, { closest: 8 });
  readonly input: Editor;
  private readonly values: Settings;
  private readonly world: World;
  private palette = DARK;

  constructor(values: Settings, host: Host<typeof parameters>, layout: Layout) {
    this.values = values;
    this.world = new World(values, layout);
    this.input = new Editor(this.world, this.view, values, host.notify);
  }

  configure(): void {
    this.world.configure();
  }

  step(): void {
    const { held } = this.input;
    this.world.step(this.world.layout.obstacles.some((shape) => shape === held && isMoving(shape)));
  }

  keep(archive: Archive): void {
    this.world.keep(archive);
  }

  draw(surface: Surface): void {
    const { world, input: editor, values } = this;
    this.palette = surface.palette;
    drawPicture(surface, this.view, { world, editor, values, draft: editor.sketch?.shape() });
  }

  stats(): Record<string, number | string> {
    const { world } = this;
    const { bands, chains, obstacles, rover } = world;
    const stats: Record<string, number | string> = { obstacles: obstacles.length };
    if (world.showsBand)
      Object.assign(stats, { status: bands[0].status, length: bands[0].length, beads: bands[0].count });
    if (rover) Object.assign(stats, { rover: rover.traveller.status, trips: rover.trips, hits: rover.hits });
    if (chains.length === 0) return stats;
    const { particles } = chains[0];
    return {
      ...stats,
      [world.showsBand ? 'chainLength' : 'length']: lengthOf(particles),
      topSpeed: Math.max(...particles.map(({ vx, vy }) => Math.hypot(vx, vy))),
      inside: particles.filter((bead) => world.obstaclesNear(bead, 0).length > 0).length,
      cuts: world.cuts().length,
    };
  }

  status(): { text: string } | undefined {
    const { showsBand, bands, rover } = this.world;
    if (!showsBand) return undefined;
    if (rover && bands[0].status.endsWith('blocked')) return { text: 'The rover waits for room' };
    return troubleOf(...bands.map((band) => band.status));
  }

  legend(): { label: string; color: string }[] {
    const { method, forces } = this.values;
    const { cyan, violet, ink, blue, yellow } = this.palette;
    const entries = [
      [method === 'both', 'Band', cyan],
      [method === 'both', 'Original chain', violet],
      [method !== 'band', 'Cut', ink],
      [forces && method !== 'chain', 'Springs', blue],
      [forces && method !== 'chain', 'Repulsion', yellow],
    ] as const;
    return entries.filter(([isShown]) => isShown).map(([, label, color]) => ({ label, color }));
  }

  edits(): Layout & { preset: string } {
    return { preset: this.values.preset, ...this.world.layout };
  }

  actions(): Action[] {
    const { tool } = this.values;
    const kind = tool === 'wall' || tool === 'polygon' ? tool : 'circle';
    return [
      { label: 'Add obstacle', perform: () => this.input.addSomewhere(kind) },
      { label: 'Remove obstacle', disabled: this.world.obstacles.length === 0, perform: () => this.input.remove() },
    ];
  }

  downloads(): Download[] {
    const { showsBand, bands, chains } = this.world;
    const rows = (): string[] => (showsBand ? bands[0].path() : chains[0].getPath()).map(({ x, y }) => `${x},${y}\n`);
    return [{ label: 'Path', extension: 'csv', text: () => `x,y\n${rows().join('')}` }];
  }

  free(): void {
    this.world.free();
  }
}
