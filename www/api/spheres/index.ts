export type { SphereContainer, SphereOptions, SpherePhysics } from './options.js';
export type { RayHit, Scenery } from './scenery.js';
export { type ForceSource, type PresetOptions, type Sphere, type SphereContact, SphereWorld } from './world.js';
