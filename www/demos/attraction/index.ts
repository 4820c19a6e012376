import { SphereWorld } from '../../api/index.js';
import type { Vector } from '../../render/mesh.js';
import { type Palette, rgb } from '../../render/palette.js';
import { Trails } from '../../render/trails.js';
import type { Archive } from '../../widget/archive.js';
import { type Action, defineDemo, type Host } from '../../widget/demo.js';
import { formatPercent } from '../../widget/format.js';
import { type Parameters, SEED, type Values } from '../../widget/parameters.js';
import { cameraHints } from '../shared/orbit.js';
import {
  bounceParameter,
  countParameter,
  cubeCamera,
  dragParameter,
  ENERGY_PLOT,
  ENERGY_READOUTS,
  FramedOrbit,
  forcesFor,
  SphereRun,
  STEPPER,
  shuffleAction,
} from '../shared/sphere-run.js';
import { THREADS_READOUT, threadStats } from '../shared/threads.js';
import { Hand, type Place, RED, readPlace } from './hand.js';

const strength = { kind: 'number', default: 1, min: 0, max: 4, step: 0.05 } as const;

const parameters = {
  setup: {
    kind: 'choice',
    label: 'Scene',
    about: 'A cloud that falls together, or circular orbits',
    default: 'cloud',
    options: { cloud: 'Falling cloud', orbits: 'Stable orbits' },
    restarts: true,
  },
  count: countParameter(23, 2, 5000),
  pull: { ...strength, label: 'Pull of the red', about: 'Multiplies the attraction between red and green' },
  push: {
    ...strength,
    label: 'Push between greens',
    about: 'Multiplies the repulsion in the cloud. Orbits have none',
    hidden: ({ setup }) => setup === 'orbits',
  },
  restitution: bounceParameter(0, 'sphere'),
  drag: dragParameter(0),
  stepper: STEPPER,
  trails: { kind: 'toggle', label: 'Trails', about: 'Draws the recent paths of up to 60 spheres', default: true },
  seed: SEED,
} as const satisfies Parameters;

const MOST_TRAILS = 60;

/** The orbits are nearly level, and fill the picture. The cube's empty corners are cropped. */
function orbitsCamera(): FramedOrbit {
  const rim = Array.from({ length: 32 }, (_, i): Vector => {
    const angle = (Math.PI * i) / 8;
    return [4.9 * Math.cos(angle), 4.9 * Math.sin(angle), i < 16 ? 0.8 : -0.8];
  });
  return new FramedOrbit([7.4, 17.6, 11.5], [0, 0, -0.3], rim);
}

class Attraction extends SphereRun {
  readonly input = new Hand(this.world, this.view);
  private readonly values: Values<typeof parameters>;
  private readonly host: Host<typeof parameters>;
  private readonly usualCoupling = this.world.physics.coupling;
  protected override readonly trails: Trails;
  /** The palette that `colors` are from. */
  private painted: Palette | undefined;
  /** The pull at which the greens' speeds give circles. */
  private orbitPull = 1;
  private steps = 0;

  constructor(values: Values<typeof parameters>, host: Host<typeof parameters>, place: Place | undefined) {
    const preset = values.setup === 'orbits' ? SphereWorld.orbits : SphereWorld.attraction;
    super(
      values.setup === 'orbits' ? orbitsCamera() : cubeCamera(),
      preset({ count: values.count, seed: values.seed }),
    );
    this.values = values;
    this.host = host;
    const trails = Math.min(this.count - 1, MOST_TRAILS);
    const indices = Array.from({ length: trails }, (_, i) => 1 + Math.floor((i * (this.count - 1)) / trails));
    this.trails = new Trails(indices, 70);
    this.configure();
    if (place) this.input.put(place);
  }

  configure(): void {
    const { pull, push, restitution, drag, stepper, trails, setup } = this.values;
    const [between, among] = [this.usualCoupling[1][0] * pull, this.usualCoupling[1][1] * push];
    const coupling = [
      [0, between],
      [between, among],
    ];
    // In orbit the greens feel only the red, so the exact sum is cheap at any count.
    const forces = setup === 'orbits' ? 'exact' : forcesFor(this.count);
    this.world.configure({ coupling, restitution, drag, stepper, forces });
    if (setup === 'orbits') this.keepOrbits();
    if (!trails) this.trails.rows = 0;
  }

  override step(): void {
    this.input.hold();
    super.step();
    if (this.values.trails && this.steps++ % 2 === 0) this.trails.record(this.world.positions(this.positions));
  }

  override keep(archive: Archive): void {
    super.keep(archive);
    this.steps = archive.whole('steps', this.steps);
    this.orbitPull = archive.number('orbitPull', this.orbitPull, Number.MIN_VALUE, strength.max);
    const { trails } = this;
    trails.points.set(archive.decor('trails.points', trails.points));
    [trails.rows] = archive.decor('trails.rows', [trails.rows]);
  }

  override stats(): Record<string, number> {
    return { ...super.stats(), overlap: this.overlap, ...threadStats('spheres') };
  }

  actions(): Action[] {
    return [shuffleAction(this.host, this.values.seed)];
  }

  edits(): object | undefined {
    const { place } = this.input;
    return place && { setup: this.values.setup, red: place };
  }

  protected decorate(palette: Palette): void {
    if (palette === this.painted) return;
    const green = rgb(palette.green);
    for (let i = 0; i < this.count; i++) this.colors.set(i === RED ? rgb(palette.red) : green, 3 * i);
    [this.painted, this.looks, this.trails.color] = [palette, (this.looks ?? 0) + 1, green];
  }

  /** An orbit keeps its shape if its speed changes as the root of the pull. With no pull, the greens fly off as they are. */
  private keepOrbits(): void {
    const { pull } = this.values;
    if (pull === 0 || pull === this.orbitPull) return;
    const [factor, velocities] = [Math.sqrt(pull / this.orbitPull), this.world.velocities()];
    this.orbitPull = pull;
    for (let id = RED + 1; id < this.count; id++) {
      const [x, y, z] = velocities.subarray(3 * id, 3 * id + 3).map((speed) => speed * factor);
      this.world.change(id, { velocity: { x, y, z } });
    }
  }
}

export default defineDemo({
  title: 'Attraction',
  summary: 'One red sphere pulls in a cloud of green ones. Drag it about, or set them in orbit.',
  description: 'Green spheres in a wireframe cube fall toward a larger red sphere, and cling to it or circle it.',
  hints: cameraHints({ drag: 'Drag the red sphere to move or throw it.', keys: 'W, A, S and D move the red sphere.' }),
  narrowAspect: 1,
  parameters,
  preview: { setup: 'orbits' },
  readouts: [...ENERGY_READOUTS, { key: 'overlap', label: 'Deepest overlap', format: formatPercent }, THREADS_READOUT],
  plots: [ENERGY_PLOT],
  start: (values, host, edits) => new Attraction(values, host, readPlace(edits, values.setup)),
});
