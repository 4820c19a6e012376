// Reading a scene that came from outside.

import * as check from '../api/arguments.js';
import { MotionlabError, messageOf } from '../api/error.js';
import type { Scene } from './contract.js';
import type { Demo, Registry } from './demo.js';
import { checkValue, type Values } from './parameters.js';

export const SCENE_VERSION = 1;
/** In characters of JSON. */
export const LARGEST_SCENE = 64 * 2 ** 20;

export function checkSize(size: number): void {
  if (size > LARGEST_SCENE) throw new MotionlabError('limit', `scene is larger than ${LARGEST_SCENE / 2 ** 20} MB`);
}

export function parseJson(text: string): unknown {
  checkSize(text.length);
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw new MotionlabError('parse', `scene is damaged, and is not JSON: ${messageOf(error)}`);
  }
}

export function checkDemoName(name: string, value: unknown, demos: Registry): string {
  const names = Object.keys(demos);
  return names[check.choice(name, value, names)];
}

/** Checks what can be checked before the demo is loaded, and returns a copy. */
export function readScene(value: unknown, demos: Registry): Scene {
  const { version, demo, parameters = {}, edits, moment } = check.object('scene', value) as Partial<Scene>;
  if (typeof version === 'number' && version > SCENE_VERSION) {
    throw new MotionlabError('parse', `scene.version is ${version}, which needs a newer motionlab than this`);
  }
  if (version !== SCENE_VERSION) {
    throw check.invalid('scene.version', `must be ${SCENE_VERSION}, not ${check.describe(version)}`);
  }
  const scene = {
    version,
    demo: checkDemoName('scene.demo', demo, demos),
    parameters: check.object('scene.parameters', parameters),
    edits,
    moment,
  };
  try {
    return JSON.parse(JSON.stringify(scene));
  } catch {
    throw check.invalid('scene', 'must be plain JSON');
  }
}

/** A parameter that the scene leaves out has its default. */
export function readValues(scene: Pick<Scene, 'demo' | 'parameters'>, demo: Demo, name = 'scene'): Values {
  const stranger = Object.keys(scene.parameters).find((key) => !Object.hasOwn(demo.parameters, key));
  if (stranger !== undefined) {
    throw check.invalid(`${name}.parameters`, `has ${check.describe(stranger)}, which ${scene.demo} does not know`);
  }
  const entries = Object.entries(demo.parameters).map(([key, parameter]) => {
    const { [key]: value = parameter.default } = scene.parameters;
    return [key, checkValue(`${name}.parameters.${key}`, parameter, value)];
  });
  return Object.fromEntries(entries);
}

/** Sets parameters of a scene in place. Its moment is dropped if one of them makes it another run. */
export function adjustScene(scene: Scene, demo: Demo, change: Values): void {
  const before = readValues(scene, demo);
  if (Object.keys(change).some((key) => demo.parameters[key].restarts && change[key] !== before[key])) {
    delete scene.moment;
  }
  Object.assign(scene.parameters, change);
}
