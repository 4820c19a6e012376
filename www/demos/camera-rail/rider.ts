// A camera that travels along a rail and back.
//
// It is a traveller on a short band of its own, the lead, whose target runs along the rail a little way ahead. So when the
// rail changes sides, the camera finds a way round to it.

import { type ElasticBand3d, type Point3, Traveller } from '../../api/index.js';
import { minus, norm, toPoint, toVector, unit, type Vector } from '../../render/mesh.js';
import type { Archive } from '../../widget/archive.js';
import { STEP } from '../../widget/demo.js';

/** The camera is never this near the scenery. It is less than any clearance, and holds the whole near plane. */
export const LENS = 0.15;
/** How far ahead of the camera the lead's target runs, in metres. */
const LEAD = 2;
/** The most that it turns in a step, in radians. */
const TURN_RATE = 0.035;
/** The steps for which it waits for a way to the rail, before it is put there. */
const PATIENCE = 120;
/** The share of its heading's rise or fall that it looks along, so that the view is never steep. */
const PITCH = 0.6;

/** In metres a second. */
export interface Speeds {
  speed: number;
  topSpeed: number;
}

export class Rider {
  /** Undefined while there is no rail, and so no place that is known to be clear. */
  eye: Vector | undefined;
  forward: Vector = [1, 0, 0];
  /** The share of the rail that is behind the lead's target, seen from the start. */
  progress = 0;
  /** The times that it could not find its own way, and was put on the rail at once. */
  jumps = 0;
  private readonly rail: ElasticBand3d;
  private readonly lead: ElasticBand3d;
  private traveller: Traveller<Point3> | undefined;
  private sense = 1;
  /** The steps for which the lead has had no path. */
  private lost = 0;

  /** The two bands have the same scenery. */
  constructor(rail: ElasticBand3d, lead: ElasticBand3d) {
    this.rail = rail;
    this.lead = lead;
  }

  /** Moves on by a step, and slows toward each end. */
  advance({ speed, topSpeed }: Speeds): void {
    const { rail, lead, traveller, eye } = this;
    if (traveller && eye && rail.length > 0) {
      if (traveller.status === 'arrived' && this.progress === (this.sense > 0 ? 1 : 0)) this.sense = -this.sense;
      const slack = lead.status.startsWith('settl') ? Math.max(0, LEAD - lead.length) : 0;
      const ahead = this.progress + (this.sense * Math.min(slack, 4 * topSpeed * STEP)) / rail.length;
      this.progress = Math.min(1, Math.max(0, ahead));
      lead.update({ target: rail.pointAt(this.progress) ?? undefined });
      const room = Math.min(...[rail.start, rail.target].map((end) => norm(minus(toVector(end), eye))));
      traveller.configure({ speed: speed * STEP * Math.min(1, 0.15 + room / 1.5), topSpeed: topSpeed * STEP });
      traveller.step();
      this.lost = lead.status === 'no-path' ? this.lost + 1 : 0;
    }
    this.follow();
  }

  /** Keeps the camera clear of the scenery as it is now. It moves only if it must. */
  follow(): void {
    const { rail, lead } = this;
    const place = rail.pointAt(this.progress);
    const isClipped = lead.obstaclesNear(lead.start, LENS).length > 0;
    if (!place) {
      this.eye = undefined;
      return;
    }
    if (!this.traveller || isClipped || this.lost > PATIENCE) {
      if (this.eye) this.jumps++;
      this.board(place);
    }
    const [x, y, z] = toVector(this.traveller?.heading ?? toPoint(this.forward));
    this.eye = toVector(lead.start);
    if (Math.abs(z) < 0.999) this.forward = unit([x, y, PITCH * z]);
  }

  /** The lead is kept with it. */
  keep(archive: Archive): void {
    if (archive.flag('aboard', this.traveller !== undefined)) this.traveller ??= new Traveller(this.lead, { speed: 0 });
    else this.free();
    archive.engine('lead', this.traveller ?? this.lead);
    const [eye] = archive.rows('eye', this.eye ? [this.eye] : [], 3, 1);
    const [forward] = archive.rows('forward', [this.forward], 3, 1);
    archive.require(forward !== undefined && Math.abs(norm(forward as Vector) - 1) < 1e-6, 'forward');
    [this.eye, this.forward] = [eye as Vector | undefined, forward as Vector];
    this.progress = archive.number('progress', this.progress, 0, 1);
    this.sense = archive.flag('outward', this.sense > 0) ? 1 : -1;
    this.jumps = archive.whole('jumps', this.jumps);
    this.lost = archive.whole('lost', this.lost);
  }

  free(): void {
    this.traveller?.free();
    this.traveller = undefined;
  }

  /** Puts the camera at a place on the rail, facing along it. */
  private board(place: Point3): void {
    const { rail, lead } = this;
    const ahead = this.progress + (this.sense * LEAD) / Math.max(rail.length, LEAD);
    this.progress = Math.min(1, Math.max(0, ahead));
    lead.update({ start: place, target: rail.pointAt(this.progress) ?? place });
    this.traveller?.free();
    this.traveller = new Traveller(lead, { speed: 0, turnRate: TURN_RATE, up: { x: 0, y: 0, z: 1 } });
    this.lost = 0;
  }
}
