import { demos } from '../demos/registry.js';
import { defineElement } from '../widget/element.js';

export { init } from '../api/index.js';
export type { DemoName, DemoParameters } from '../demos/names.js';
export type { MotionLabEventMap, Scene, Stats } from '../widget/contract.js';
export type { MotionLabAttributes, MotionLabElement } from './element-types.js';

defineElement(demos);
