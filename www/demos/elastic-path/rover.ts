// A traveller that drives to the target and back, and leaves a trail.

import { type ElasticBand, type Point, Traveller } from '../../api/index.js';
import type { Archive } from '../../widget/archive.js';
import type { Ends } from './layout.js';

/** Units in a step. The fastest obstacle of any preset goes 1.75. */
const SPEEDS = { speed: 2, topSpeed: 3.5 };
const TRAIL = 240;

export class Rover {
  trips = 0;
  /** The times that an obstacle has come within its clearance. */
  hits = 0;
  /** Where it has been, the latest last. */
  trail: Point[] = [];
  readonly traveller: Traveller;

  constructor(band: ElasticBand) {
    this.traveller = new Traveller(band, SPEEDS);
  }

  get position(): Point {
    return this.traveller.position;
  }

  get heading(): Point {
    return this.traveller.heading;
  }

  /** The ends of its band. Every other trip leads back to the start. */
  ends({ start, target }: Ends): Ends {
    return { start: this.position, target: this.trips % 2 === 0 ? target : start };
  }

  /** Its band is kept with it. */
  keep(archive: Archive): void {
    archive.engine('traveller', this.traveller);
    this.trips = archive.whole('trips', this.trips);
    this.hits = archive.whole('hits', this.hits);
    this.trail = archive.decor('trail', this.trail);
  }

  /** Steps its band too. */
  drive(): void {
    const [before, status] = [this.traveller.status, this.traveller.step()];
    if (status === 'arrived' && before !== status) this.trips++;
    if (status === 'touched' && before !== status) this.hits++;
    if (this.trail.push(this.position) > TRAIL) this.trail.shift();
  }
}
