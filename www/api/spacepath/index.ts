export { planShip, type ShipFootprint, type ShipPlan, ShipPlanner } from './planner.js';
export { randomShipScene, ShipRules, shipThrusts } from './rules.js';
export type { ShipAction, ShipModel, ShipOptions, ShipScene, ShipState } from './scene.js';
