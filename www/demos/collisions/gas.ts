// The gas of mixed spheres in a cube.

import { type Sphere, SphereWorld } from '../../api/index.js';
import { hue, type Palette, RAMP, rampTable, rgb } from '../../render/palette.js';
import type { Surface } from '../../render/surface.js';
import type { Archive } from '../../widget/archive.js';
import type { Action } from '../../widget/demo.js';
import { cubeCamera, SphereRun, shuffleAction } from '../shared/sphere-run.js';
import type { Controls, Settings } from './parameters.js';
import { SpeedHistogram } from './speeds.js';
import { Walk } from './walk.js';

const SHADES = 64;
const SPEED_COLORS = rampTable(SHADES);
/** Steps between additions to the histogram, for every so many spheres. A large gas fills it with each one. */
const SAMPLING = { steps: 6, spheres: 4000 };
/** Above this count, the others are drawn small while one is traced, so that it can be seen. */
const CROWD = 300;

export class Gas extends SphereRun {
  private readonly values: Settings;
  private readonly host: Controls;
  private readonly velocities = new Float32Array(3 * this.count);
  private readonly speeds = new Float32Array(this.count);
  private readonly hues = Float32Array.from(Array.from(this.radii, (_, i) => hue(i * 0.618034)).flat());
  private readonly histogram = new SpeedHistogram(this.world.masses());
  /** The palette that `colors` are from, unless the settings have changed since. */
  private painted: Palette | undefined;
  private readonly walk = new Walk();
  /** The energy when the laws last changed, and the same with heights measured from the floor: all that can be lost. */
  private reference = { energy: 0, aboveFloor: 0 };
  private steps = 0;

  constructor(values: Settings, host: Controls) {
    super(cubeCamera(), SphereWorld.collisions({ count: values.count, seed: values.seed }));
    this.values = values;
    this.host = host;
    this.configure();
    this.sample();
  }

  configure(): void {
    const { restitution, wallRestitution, friction, gravity, stepper, trace } = this.values;
    const before = JSON.stringify(this.world.physics);
    this.world.configure({ restitution, wallRestitution, friction, stepper, gravity: { x: 0, y: 0, z: -gravity } });
    if (this.steps === 0 || before !== JSON.stringify(this.world.physics)) {
      const { kineticEnergy, potentialEnergy, container } = this.world;
      const weight = gravity * this.world.masses().reduce((sum, mass) => sum + mass);
      const energy = kineticEnergy + potentialEnergy;
      this.reference = { energy, aboveFloor: energy + weight * ('cube' in container ? container.cube : 0) };
    }
    this.showsSpin = friction > 0;
    this.painted = undefined;
    if (!trace) this.walk.clear();
    this.world.radii(this.radii);
    if (trace && this.count > CROWD) for (let i = 1; i < this.count; i++) this.radii[i] *= 0.3;
  }

  override step(): void {
    super.step();
    if (this.traced) this.walk.record(this.traced.position);
    if (++this.steps % (SAMPLING.steps * Math.ceil(this.count / SAMPLING.spheres)) === 0) this.sample();
  }

  override keep(archive: Archive): void {
    super.keep(archive);
    const { reference } = this;
    reference.energy = archive.number('energy', reference.energy);
    reference.aboveFloor = archive.number('aboveFloor', reference.aboveFloor);
    this.steps = archive.whole('steps', this.steps);
    this.histogram.keep(archive.section('speeds'));
    this.walk.keep(archive.section('walk'));
  }

  override draw(surface: Surface): void {
    super.draw(surface);
    if (this.traced) this.walk.draw(surface, this.view, this.traced);
  }

  override stats(): Record<string, number> {
    const [stats, { energy, aboveFloor }] = [super.stats(), this.reference];
    return {
      ...stats,
      energyDrift: aboveFloor > 0 ? (stats.energy - energy) / aboveFloor : 0,
      overlap: this.overlap,
      collisions: this.world.collisionCount,
    };
  }

  table(): Record<string, number[]> {
    return this.histogram.table();
  }

  legend(): { label: string; color: string }[] {
    if (this.values.color !== 'speed') return [];
    return ['slow', 'middling', 'fast'].map((label, i) => ({ label, color: RAMP[2 * i] }));
  }

  actions(): Action[] {
    return [shuffleAction(this.host, this.values.seed), { label: 'Equal speeds', perform: () => this.equalize() }];
  }

  protected decorate(palette: Palette): void {
    if (this.values.color !== 'speed' && palette === this.painted) return;
    [this.painted, this.looks] = [palette, (this.looks ?? 0) + 1];
    const grey = rgb(palette.muted);
    if (this.values.color === 'speed') this.colorBySpeed();
    else if (this.values.trace) for (let i = 0; i < this.count; i++) this.colors.set(grey, 3 * i);
    else this.colors.set(this.hues);
  }

  private get traced(): Sphere | null {
    return this.values.trace ? this.world.get(0) : null;
  }

  private colorBySpeed(): void {
    this.measureSpeeds();
    const shadesPerSpeed = SHADES / (0.6 * this.histogram.top);
    for (let i = 0; i < this.count; i++) {
      const shade = Math.min(SHADES - 1, Math.floor(this.speeds[i] * shadesPerSpeed));
      for (let k = 0; k < 3; k++) this.colors[3 * i + k] = SPEED_COLORS[3 * shade + k];
    }
  }

  private measureSpeeds(): void {
    const v = this.world.velocities(this.velocities);
    for (let i = 0; i < this.count; i++)
      this.speeds[i] = Math.sqrt(v[3 * i] ** 2 + v[3 * i + 1] ** 2 + v[3 * i + 2] ** 2);
  }

  private sample(): void {
    this.measureSpeeds();
    this.histogram.add(this.speeds, this.world.kineticEnergy);
  }

  /** Gives every sphere the one speed that keeps the energy. */
  private equalize(): void {
    const speed = Math.sqrt((2 * this.world.kineticEnergy) / this.world.masses().reduce((sum, mass) => sum + mass));
    const velocities = this.world.velocities();
    for (let id = 0; id < this.count; id++) {
      const [x, y, z] = velocities.subarray(3 * id, 3 * id + 3);
      const scale = speed / Math.hypot(x, y, z);
      const velocity = Number.isFinite(scale) ? { x: x * scale, y: y * scale, z: z * scale } : { x: 0, y: 0, z: speed };
      this.world.change(id, { velocity });
    }
    this.histogram.clear();
    this.sample();
  }
}
