// A moment of a run, and its form in a scene.

import * as check from '../api/arguments.js';
import { fromBase64, toBase64 } from '../api/base64.js';
import type { Contents, Part } from './archive.js';
import type { SceneMoment } from './contract.js';
import type { Demo } from './demo.js';
import type { Values } from './parameters.js';
import { readValues } from './scene.js';

export interface Moment extends Contents {
  steps: number;
  /** The parameters as they were then. */
  values: Values;
}

const NAME = 'scene.moment';

export function writeMoment({ steps, values, parts }: Moment): SceneMoment {
  const write = (part: Part): number | number[] | string =>
    typeof part === 'number' ? part : part instanceof Uint8Array ? toBase64(part) : [...part];
  const state = Object.fromEntries([...parts].map(([name, part]) => [name, write(part)]));
  return { steps, parameters: values, state };
}

function readPart(name: string, value: unknown): Part {
  if (Array.isArray(value)) return Float64Array.from(value, (item) => check.number(`Each item of ${name}`, item));
  if (typeof value !== 'string') return check.number(name, value);
  try {
    return fromBase64(value);
  } catch {
    throw check.invalid(name, 'is damaged, and is not base64');
  }
}

/** Reads the moment of a scene whose parameters are `present`. The run checks the parts as it loads them. */
export function readMoment(value: unknown, name: string, demo: Demo, present: Values): Moment {
  const { steps, parameters, state } = check.object(NAME, value) as Partial<SceneMoment>;
  if (!Number.isSafeInteger(steps) || (steps as number) < 0) {
    throw check.invalid(`${NAME}.steps`, `must be a whole number from 0 up, not ${check.describe(steps)}`);
  }
  const values = readValues({ demo: name, parameters: check.object(`${NAME}.parameters`, parameters) }, demo, NAME);
  const other = misfit(demo, values, present);
  if (other !== undefined) {
    throw check.invalid(
      NAME,
      `was saved with ${other} at ${values[other]}, and cannot be shown with ${present[other]}`,
    );
  }
  const entries = Object.entries(check.object(`${NAME}.state`, state));
  const parts = new Map(entries.map(([key, part]) => [key, readPart(`${NAME}.state.${key}`, part)]));
  return { steps: steps as number, values, parts, decor: new Map() };
}

/** The first parameter that differs and would restart the run. A moment can be carried across any other change. */
export function misfit(demo: Demo, then: Values, now: Values): string | undefined {
  return Object.keys(now).find((key) => demo.parameters[key].restarts && then[key] !== now[key]);
}
