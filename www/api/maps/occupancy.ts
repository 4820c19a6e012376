// Occupancy maps, as the map servers of ROS 1 and Nav2 read them.

import { parse } from 'yaml';
import * as check from '../arguments.js';
import { MotionlabError, messageOf } from '../error.js';
import { Grid } from '../grid/grid.js';
import { WALL } from '../grid/sources.js';
import { readPgm } from './pgm.js';
import { unreadable } from './unreadable.js';

export interface OccupancyOptions {
  /** The map's YAML file, for `negate` and the thresholds. Without it, they are 0, 0.196 for free and 0.65 for occupied. */
  yaml?: string | Uint8Array;
  /** What a cell between the thresholds becomes. Default 'wall'. */
  unknown?: 'wall' | 'open';
}

interface Thresholds {
  negate: boolean;
  free: number;
  occupied: number;
}

const DEFAULTS: Thresholds = { negate: false, free: 0.196, occupied: 0.65 };
const KEYS = ['image', 'negate', 'free_thresh', 'occupied_thresh', 'mode'];
const LONGEST_YAML = 10_000;

function readYaml(text: string): Record<string, unknown> {
  if (text.length > LONGEST_YAML) {
    throw new MotionlabError('limit', `yaml has ${text.length} characters, and the limit is ${LONGEST_YAML}`);
  }
  let settings: unknown;
  try {
    // YAML lets a line end in a lone CR, but the library does not.
    settings = parse(text.replace(/\r\n?/g, '\n'), { logLevel: 'error', version: '1.1' });
  } catch (cause) {
    throw unreadable(`yaml cannot be read: ${messageOf(cause).split(':\n')[0]}`, cause);
  }
  if (typeof settings !== 'object' || settings === null || !KEYS.some((key) => key in settings)) {
    throw unreadable(`yaml has none of ${KEYS.join(', ')}; give the text of the map's YAML file, not its name`);
  }
  const misspelt = Object.keys(settings).find((key) => !KEYS.includes(key) && /thresh|negat/i.test(key));
  if (misspelt)
    throw unreadable(`yaml has the unknown key ${check.describe(misspelt)}; the keys are ${KEYS.join(', ')}`);
  return settings as Record<string, unknown>;
}

function readThresholds(text: string): Thresholds {
  const settings = readYaml(text);
  const { mode = 'trinary', negate = 0 } = settings;
  if (String(mode).toLowerCase() !== 'trinary') {
    throw unreadable(
      `yaml has the mode ${check.describe(mode)}, and only trinary is read; for degrees of occupancy, give Grid.fromImage a cost function`,
    );
  }
  if (!/^(0|1|true|false)$/.test(String(negate)))
    throw unreadable(`yaml must have negate 0 or 1, not ${check.describe(negate)}`);
  const [free, occupied] = (['free', 'occupied'] as const).map((name) => {
    const given = settings[`${name}_thresh`];
    const value =
      given === undefined ? DEFAULTS[name] : typeof given === 'string' && given.trim() ? Number(given) : given;
    if (typeof value === 'number' && value >= 0 && value <= 1) return value;
    throw unreadable(`yaml must have ${name}_thresh from 0 to 1, not ${check.describe(given)}`);
  });
  if (free > occupied) throw unreadable(`yaml has free_thresh ${free} above occupied_thresh ${occupied}`);
  return { negate: /1|true/.test(String(negate)), free, occupied };
}

/** A ROS occupancy map, from the bytes of its PGM. The image's top row is y = 0. */
export function gridFromOccupancy(image: Uint8Array, options: OccupancyOptions = {}): Grid {
  if (!check.isA(Uint8Array, image)) throw check.invalid('image', `must be a Uint8Array, not ${check.describe(image)}`);
  const { yaml, unknown = 'wall' } = check.options('options', options, {
    yaml: check.text,
    unknown: check.oneOf('wall', 'open'),
  });
  const { negate, free, occupied } = yaml === undefined ? DEFAULTS : readThresholds(yaml);
  const { width, height, white, shades } = readPgm(image.length > 0 ? image : new Uint8Array(0));
  const costOf = new Uint8Array(white + 1).map((_, shade) => {
    const occupancy = (negate ? shade : white - shade) / white;
    return (unknown === 'open' ? occupancy > occupied : occupancy >= free) ? WALL : 1;
  });
  return new Grid(
    width,
    height,
    new Uint8Array(shades.length).map((_, i) => costOf[shades[i]]),
  );
}
