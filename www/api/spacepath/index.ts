export { planShip, type ShipFootprint, type ShipPlan, ShipPlanner } from './planner.js';
export { type RandomShipSceneOptions, randomShipScene, ShipRules, shipThrusts } from './rules.js';
export type { ShipAction, ShipModel, ShipObstacle, ShipOptions, ShipScene, ShipState } from './scene.js';
