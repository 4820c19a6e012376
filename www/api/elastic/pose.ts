import * as check from '../arguments.js';

const ORIGIN = { x: 0, y: 0, z: 0 };
const PARTS = { translation: true, rotation: true };

/** @internal A pose's translation, unchecked. It is zero where there is only a rotation. */
export function translationOf(pose: object): unknown {
  const { translation, rotation, x, position } = pose as Record<string, unknown>;
  if (translation === undefined) {
    if (x !== undefined || position !== undefined) {
      throw check.invalid('pose.translation', 'is missing: a place is given as { translation: point }');
    }
    if (rotation === undefined) throw check.invalid('pose.translation', 'or pose.rotation must be given');
  }
  check.warnOfUnknown('pose', pose, PARTS);
  return translation === undefined ? ORIGIN : translation;
}
