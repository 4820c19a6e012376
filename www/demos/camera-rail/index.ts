import { QUAD, toPoint } from '../../render/mesh.js';
import type { Surface } from '../../render/surface.js';
import type { Archive } from '../../widget/archive.js';
import { type Action, type Download, defineDemo, type Host, type Input, type Run } from '../../widget/demo.js';
import { troubleOf } from '../shared/band-status.js';
import { Orbit } from '../shared/orbit.js';
import { Editor, readStage } from './editor.js';
import { type Model, openModel, tippedOver } from './model.js';
import { parameters, type Settings } from './parameters.js';
import { Picture } from './picture.js';
import { World } from './world.js';

/** What the first view must hold: the ends and the props of every set. The room's bare corners are cropped. */
const ACTION = [-1, 1].flatMap((side) => [
  { x: -9.6, y: 2.6 * side, z: 0 },
  { x: 9.6, y: 2.6 * side, z: 3.2 },
  { x: 7.2, y: 4 * side, z: 3.4 },
  { x: -6.4, y: 4 * side, z: 1 },
]);

class CameraRail implements Run {
  private readonly values: Settings;
  private readonly host: Host<typeof parameters>;
  private readonly model: Model | undefined;
  private readonly orbit = new Orbit([-12, -17, 14], [-0.9, -0.3, 1.3], ACTION);
  private readonly world: World;
  private readonly editor: Editor;
  private readonly passenger: Input;
  private readonly picture: Picture;

  constructor(values: Settings, host: Host<typeof parameters>, edits: unknown) {
    const { stage, moved, model } = readStage(values.preset, edits);
    this.values = values;
    this.host = host;
    this.model = model;
    this.world = new World(values, stage);
    this.editor = new Editor(this.world, this.orbit, moved, () => host.set({ view: 'ride' }));
    this.picture = new Picture(this.world);
    this.passenger = {
      hints: { pointer: 'Choose Orbit or Both to move things.', keyboard: 'V steps off the ride, and Space pauses.' },
      key: (key) => {
        if (key.toLowerCase() === 'v') host.set({ view: 'both' });
        return key.toLowerCase() === 'v';
      },
    };
  }

  get view(): Orbit {
    this.orbit.isHidden = this.isRiding;
    return this.orbit;
  }

  get input(): Input {
    return this.isRiding ? this.passenger : this.editor;
  }

  /** Without a rail there is nothing to ride, and the room is shown from outside. */
  private get isRiding(): boolean {
    return this.values.view === 'ride' && this.world.rider.eye !== undefined;
  }

  configure(): void {
    this.world.configure();
  }

  step(): void {
    this.world.step(this.editor.holdsProp);
  }

  keep(archive: Archive): void {
    this.world.keep(archive);
  }

  draw(surface: Surface): void {
    this.picture.draw(surface, this.orbit, this.editor, this.values.view);
  }

  stats(): Record<string, number | string> {
    const { rail, rider } = this.world;
    const quads = this.world.stage.props[0]?.mesh?.quads;
    const file = this.model && quads ? { file: this.model.name, triangles: quads.length / QUAD } : undefined;
    const stats = { status: rail.status, length: rail.length, beads: rail.count, jumps: rider.jumps, ...file };
    return rider.eye ? { ...stats, progress: rider.progress, ...toPoint(rider.eye) } : stats;
  }

  status(): { text: string } | undefined {
    if (this.values.preset === 'own' && !this.model) return { text: 'Open an OBJ file, or drop one here' };
    const { status, gaveUp } = this.world.rail;
    return gaveUp ? { text: 'No path was found, though a very narrow one may exist' } : troubleOf(status);
  }

  edits(): object {
    return { preset: this.values.preset, moves: this.editor.moves(), ...(this.model && { model: this.model }) };
  }

  open(content: Uint8Array | string, name?: string): void {
    this.show(openModel(content, name));
  }

  actions(): Action[] {
    const { model } = this;
    return model ? [{ label: 'Tip the model over', perform: () => this.show(tippedOver(model)) }] : [];
  }

  downloads(): Download[] {
    const rows = (): string[] => this.world.rail.path().map(({ x, y, z }) => `${x},${y},${z}\n`);
    return [{ label: 'Rail', extension: 'csv', text: () => `x,y,z\n${rows().join('')}` }];
  }

  free(): void {
    this.world.free();
  }

  private show(model: Model): void {
    this.host.set({ preset: 'own' }, { edits: { preset: 'own', model } });
  }
}

export default defineDemo({
  title: 'Camera rail',
  summary: 'An elastic band in three dimensions carries a camera through moving scenery, without ever clipping it.',
  description:
    'A cyan ribbon winds through a room of moving blocks, balls and a hoop. A camera rides it, and its view is set into a corner.',
  hints: {
    pointer: 'Drag an end or a prop to move it, with Shift to lift it. Drag elsewhere to turn.',
    touch: 'Drag an end or a prop to move it, or tap it to lift it. Swipe sideways elsewhere to turn.',
    keyboard:
      'Arrows turn, + and − zoom, V rides. Enter selects the next thing: arrows then move it, U and D lift and lower it, Escape lets go.',
  },
  narrowAspect: 1.25,
  parameters,
  preview: { view: 'orbit' },
  readouts: [
    { key: 'status', label: 'Rail' },
    { key: 'length', label: 'Length', format: (metres) => `${metres.toFixed(1)} m` },
    { key: 'beads', label: 'Beads' },
    { key: 'jumps', label: 'Jump cuts' },
    { key: 'file', label: 'File' },
    { key: 'triangles', label: 'Triangles' },
  ],
  start: (values, host, edits) => new CameraRail(values, host, edits),
});
