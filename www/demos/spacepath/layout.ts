// Where the ship, the goal and the rocks are.

import { invalid } from '../../api/arguments.js';
import {
  type Circle,
  type Point,
  randomShipScene,
  type ShipObstacle,
  type ShipScene,
  type ShipState,
} from '../../api/index.js';
import { EDITS, fields, listOf, whole, within } from '../shared/edits.js';
import type { Settings } from './parameters.js';

export const SIDE = 100;
export const RADII = { min: 2, max: 40 };
export const MOST_ROCKS = 40;
export const TOP_SPEED = 14;
/** The most that a rock moves along an axis in one step. */
export const TOP_DRIFT = 4;

export interface Layout {
  /** In whole numbers and with a heading of 8, so that it suits every model. */
  start: ShipState;
  goal: Circle;
  /** At time 0. */
  obstacles: ShipObstacle[];
}

export function isMoving({ vx, vy }: ShipObstacle): boolean {
  return Boolean(vx || vy);
}

/** Where a rock is when `time` steps have been flown. */
export function rockAt(rock: ShipObstacle, time: number): ShipObstacle {
  return { ...rock, x: rock.x + time * (rock.vx ?? 0), y: rock.y + time * (rock.vy ?? 0) };
}

/** Whether the course is another for each seed. */
export function isSeeded(course: Settings['course']): boolean {
  return course === 'random' || course === 'drift';
}

type Triple = [number, number, number];

function circleOf([x, y, radius]: Triple): Circle {
  return { x, y, radius };
}

function course(start: Point & Partial<ShipState>, goal: Triple, ...rocks: Triple[]): Layout {
  return { start: { vx: 0, vy: 0, heading: 0, ...start }, goal: circleOf(goal), obstacles: rocks.map(circleOf) };
}

/** Overlapping rocks on a circle of radius 20, at some of the twelve hours of a clock. */
function ring({ x, y }: Point, hours: number[]): Triple[] {
  return hours.map((hour) => {
    const angle = (hour * Math.PI) / 6;
    return [Math.round(x + 20 * Math.sin(angle)), Math.round(y - 20 * Math.cos(angle)), 7];
  });
}

/** A wall across the arena, with two doors that slide out of it. They meet in step 13, and then slide past each other. */
function gate(): Layout {
  const wall = [0, 13, 26, 74, 87, 100].map((y): Triple => [56, y, 8]);
  const layout = course({ x: 6, y: 84, heading: 7 }, [88, 82, 6], ...wall);
  const doors = [19, 30, 70, 81].map((y) => ({ x: 56, y, radius: 7, vx: 0, vy: y < 50 ? 1 : -1 }));
  return { ...layout, obstacles: [...doors, ...layout.obstacles] };
}

export function makeLayout(name: Settings['course'], seed: number): Layout {
  switch (name) {
    case 'slalom':
      return course({ x: 6, y: 8 }, [90, 90, 6], [16, 34, 17], [44, 34, 14], [84, 66, 17], [56, 68, 14]);
    case 'trap':
      return course({ x: 44, y: 50 }, [90, 50, 6], ...ring({ x: 46, y: 50 }, [11, 0, 1, 2, 3, 4, 5, 6, 7]));
    case 'overshoot':
      return course({ x: 6, y: 60, vx: 9, vy: -3 }, [28, 76, 6], [56, 68, 12], [24, 22, 13]);
    case 'sealed':
      return course({ x: 10, y: 12, heading: 1 }, [62, 60, 6], ...ring({ x: 62, y: 60 }, [...Array(12).keys()]));
    case 'gate':
      return gate();
    case 'drift':
    case 'random': {
      const { start, goal, obstacles } = randomShipScene(seed, { drifting: name === 'drift' });
      return { start, goal, obstacles };
    }
  }
}

/** A copy of the layout, as the planner takes it. */
export function sceneOf(layout: Layout, headings: number): ShipScene {
  const { start, goal, obstacles } = structuredClone(layout);
  return { width: SIDE, height: SIDE, start: { ...start, heading: (start.heading * headings) / 8 }, goal, obstacles };
}

function wholeField(name: string, value: unknown, field: string, min: number, max: number): number {
  return whole(`${name}.${field}`, fields(name, value)[field], min, max);
}

function readPlace(name: string, value: unknown): Point {
  return { x: wholeField(name, value, 'x', 0, SIDE), y: wholeField(name, value, 'y', 0, SIDE) };
}

function readDisc(name: string, value: unknown): Circle {
  return { ...readPlace(name, value), radius: wholeField(name, value, 'radius', RADII.min, RADII.max) };
}

function readRock(name: string, value: unknown): ShipObstacle {
  const [disc, { vx = 0, vy = 0 }] = [readDisc(name, value), fields(name, value)];
  const drift = {
    vx: within(`${name}.vx`, vx, -TOP_DRIFT, TOP_DRIFT),
    vy: within(`${name}.vy`, vy, -TOP_DRIFT, TOP_DRIFT),
  };
  return vx || vy ? { ...disc, ...drift } : disc;
}

/** The saved layout. One that was made from another course or seed gives way to these. */
export function readEdits(edits: unknown, settings: Settings): Layout | undefined {
  if (edits === undefined) return undefined;
  const { start, goal, obstacles, course = settings.course, seed = settings.seed } = fields(EDITS, edits);
  const name = `${EDITS}.start`;
  const [vx, vy] = ['vx', 'vy'].map((field) => wholeField(name, start, field, -TOP_SPEED, TOP_SPEED));
  const layout = {
    start: { ...readPlace(name, start), vx, vy, heading: wholeField(name, start, 'heading', 0, 7) },
    goal: readDisc(`${EDITS}.goal`, goal),
    obstacles: listOf(`${EDITS}.obstacles`, obstacles, MOST_ROCKS, readRock),
  };
  if (typeof course !== 'string') throw invalid(`${EDITS}.course`, 'must be the name of a course');
  return within(`${EDITS}.seed`, seed, 0, 2 ** 32) === settings.seed && course === settings.course ? layout : undefined;
}
