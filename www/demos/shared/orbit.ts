// The view of every demo in three dimensions.

import { invalid } from '../../api/arguments.js';
import type { Point } from '../../api/index.js';
import { Camera } from '../../render/camera.js';
import type { Hints, View } from '../../widget/demo.js';
import { EDITS, fields, listOf, within } from './edits.js';

/** How far one press of an arrow key drags, in pixels. */
const KEY_PIXELS = 16;

/** `own` holds the hints for the scene's movable object, if it has one. */
export function cameraHints(own: { drag?: string; keys?: string } = {}): Hints {
  const [first, where] = own.drag ? [`${own.drag} `, ' elsewhere'] : ['', ''];
  return {
    pointer: `${first}Drag${where} to turn, Ctrl-scroll to zoom, and right-drag to pan.`,
    touch: `${first}Swipe sideways${where} to turn. Two fingers zoom and pan.`,
    keyboard: `${own.keys ? `${own.keys} ` : ''}Arrows turn, Shift-arrows pan, + and − zoom, 0 recentres, Space pauses.`,
  };
}

export class Orbit extends Camera implements View {
  readonly field = 'camera';
  isHidden = false;

  save(): object | undefined {
    return this.isHome ? undefined : this.pose;
  }

  restore(saved: unknown): void {
    this.goHome();
    if (saved === undefined) return;
    const name = `${EDITS}.${this.field}`;
    const number = (field: string, value: unknown): number => within(field, value, -1e6, 1e6);
    const pose = fields(name, saved);
    const [x, y, z] = listOf(`${name}.target`, pose.target, 3, number);
    if (z === undefined) throw invalid(`${name}.target`, 'must have three numbers');
    const [azimuth, elevation, distance] = ['azimuth', 'elevation', 'distance'].map((key) =>
      number(`${name}.${key}`, pose[key]),
    );
    this.moveTo({ azimuth, elevation, distance, target: [x, y, z] });
  }

  continues(): boolean {
    return true;
  }

  drag(by: Point, _at: Point, isSecondary: boolean): void {
    if (isSecondary) this.pan(by);
    else this.orbit(by);
  }

  steer(arrow: Point, shift: boolean): boolean {
    this.drag({ x: arrow.x * KEY_PIXELS, y: arrow.y * KEY_PIXELS }, arrow, shift);
    return true;
  }

  turn(angle: number): void {
    this.moveTo({ ...this.pose, azimuth: this.pose.azimuth + angle });
  }
}
