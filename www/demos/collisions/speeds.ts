import type { Archive } from '../../widget/archive.js';

const BINS = 28;
/** The masses that stand for all of them in the curve. */
const SAMPLED_MASSES = 48;
/** The histogram averages over about this many speeds, so that a few spheres give a readable one too. */
const SMOOTHING = 3000;

/** The Maxwell-Boltzmann density of speeds, for a mass over temperature. */
function maxwell(speed: number, massOverKt: number): number {
  return Math.sqrt((2 * massOverKt ** 3) / Math.PI) * speed ** 2 * Math.exp((-massOverKt * speed ** 2) / 2);
}

/** A running histogram of speeds, and the curve that theory expects at the same energy. */
export class SpeedHistogram {
  /** The right edge of the last bin. */
  top = 0;
  private readonly masses: number[];
  private readonly density = new Float64Array(BINS);
  private temperature = 0;
  private samples = 0;

  constructor(masses: Float64Array) {
    const sorted = masses.slice().sort();
    const count = Math.min(SAMPLED_MASSES, sorted.length);
    this.masses = Array.from({ length: count }, (_, i) => sorted[Math.floor(((i + 0.5) * sorted.length) / count)]);
  }

  clear(): void {
    this.samples = 0;
  }

  keep(archive: Archive): void {
    archive.array('density', this.density);
    this.top = archive.number('top', this.top, 0);
    this.temperature = archive.number('temperature', this.temperature, 0);
    this.samples = archive.whole('samples', this.samples);
  }

  add(speeds: Float32Array, kineticEnergy: number): void {
    this.temperature = (2 * kineticEnergy) / (3 * speeds.length);
    // Room for the tail of the lighter spheres. The axis holds still until the gas has warmed or cooled much.
    const wanted = Math.max(1e-3, 3.2 * Math.sqrt(this.temperature / this.masses[this.masses.length >> 3]));
    if (wanted > 1.4 * this.top || wanted < 0.6 * this.top) [this.top, this.samples] = [wanted, 0];
    const share = Math.max(1 / ++this.samples, Math.min(1, speeds.length / SMOOTHING));
    const width = this.top / BINS;
    for (let bin = 0; bin < BINS; bin++) this.density[bin] *= 1 - share;
    for (const speed of speeds) {
      const bin = Math.floor(speed / width);
      if (bin < BINS) this.density[bin] += share / (speeds.length * width);
    }
  }

  table(): Record<string, number[]> {
    const x = Array.from(this.density, (_, bin) => ((bin + 0.5) * this.top) / BINS);
    const expected = (speed: number): number =>
      this.masses.reduce((sum, mass) => sum + maxwell(speed, mass / this.temperature), 0) / this.masses.length;
    return { x, measured: [...this.density], theory: x.map((speed) => expected(speed) || 0) };
  }
}
