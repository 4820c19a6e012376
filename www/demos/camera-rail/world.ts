// The scenery, the rail through it and the camera on the rail.

import { type BandSettings, ElasticBand3d, type Point3 } from '../../api/index.js';
import { toPoint, type Vector } from '../../render/mesh.js';
import type { Archive } from '../../widget/archive.js';
import { STEP } from '../../widget/demo.js';
import type { Settings } from './parameters.js';
import { Rider } from './rider.js';
import { type Prop, poseOf, ROOM, type Stage } from './sets.js';

/** The rail keeps this far from the floor and the sides of the room, whatever its clearance. */
const MARGIN = 0.5;
/** In metres a second at the usual scenery speed, with some to spare. The camera must be able to outrun it. */
const FASTEST_PROP = 1.5;
const LEAD_PARTICLES = 16;
const [LOWEST, HIGHEST]: Vector[] = [
  [MARGIN - ROOM[0], MARGIN - ROOM[1], MARGIN],
  [ROOM[0] - MARGIN, ROOM[1] - MARGIN, ROOM[2] - MARGIN],
];

/** The nearest place in the room, to the centimetre and off the very edge. */
export function inRoom(point: Vector): Vector {
  const clamp = (value: number, axis: number): number =>
    Math.min(HIGHEST[axis] - 0.01, Math.max(LOWEST[axis] + 0.01, value));
  return point.map((value, axis) => Math.round(100 * clamp(value, axis)) / 100) as Vector;
}

export class World {
  readonly stage: Stage;
  readonly rail: ElasticBand3d;
  readonly rider: Rider;
  minutes = 0;
  private readonly values: Settings;
  /** The camera's own band, in the same scenery. */
  private readonly lead: ElasticBand3d;

  constructor(values: Settings, stage: Stage) {
    this.values = values;
    this.stage = stage;
    // The props are given round the origin, so they are added to an empty room and placed before any route is sought.
    [this.rail, this.lead] = [0, 1].map(() => {
      const band = new ElasticBand3d({ ...this.ends(), ...this.settings() });
      for (const { obstacle } of stage.props) band.addObstacle(obstacle);
      band.reset();
      return band;
    });
    this.lead.configure({ numParticles: LEAD_PARTICLES });
    this.rider = new Rider(this.rail, this.lead);
    this.follow();
  }

  configure(): void {
    this.rail.configure(this.settings());
    this.lead.configure({ ...this.settings(), numParticles: LEAD_PARTICLES });
    this.follow();
  }

  /** Takes in the stage as it is now. */
  follow(): void {
    this.rail.update(this.ends());
    this.place(() => true);
    this.rider.follow();
  }

  /** With `isHeld`, the scenery stands still. */
  step(isHeld: boolean): void {
    const { motion, speed } = this.values;
    if (motion > 0 && !isHeld) {
      this.minutes += (motion * STEP) / 60;
      this.place(({ swing, spin }) => swing !== undefined || spin !== undefined);
    }
    this.rail.step();
    this.rider.advance({ speed, topSpeed: Math.max(1.5 * speed, 1 + FASTEST_PROP * motion) });
  }

  keep(archive: Archive): void {
    this.minutes = archive.number('minutes', this.minutes, 0);
    archive.engine('rail', this.rail);
    this.rider.keep(archive.section('rider'));
  }

  free(): void {
    for (const owner of [this.rider, this.rail, this.lead]) owner.free();
  }

  private place(isDue: (prop: Prop) => boolean): void {
    for (const [id, prop] of this.stage.props.entries()) {
      if (isDue(prop)) for (const band of [this.rail, this.lead]) band.moveObstacle(id, poseOf(prop, this.minutes));
    }
  }

  private ends(): { start: Point3; target: Point3 } {
    return { start: toPoint(this.stage.start), target: toPoint(this.stage.target) };
  }

  private settings(): BandSettings<Point3> {
    const { clearance, stiffness, repulsionStrength } = this.values;
    const [min, max] = [LOWEST, HIGHEST].map((corner, i) =>
      toPoint(corner.map((value) => value + (i ? clearance : -clearance)) as Vector),
    );
    return { numParticles: 48, repulsionRadius: 1.2, clearance, stiffness, repulsionStrength, bounds: { min, max } };
  }
}
