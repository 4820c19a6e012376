// The engines that have no rival on npm, beside the method that each replaces.

import type { ShipOptions } from '../../www/entries/index.js';
import { movingCircles, PERIOD, room, START, TARGET } from '../bands.js';
import { makeChain, stepChain } from '../baselines/chain.mjs';
import { figure } from '../harness.js';
import { course, walk } from '../maze.js';
import type { Contest, Rival } from './contest.js';

export const bands: Contest = {
  title: 'A step of a band',
  sizes: { '100 moving circles': 100, '1,000 moving circles': 1000 },
  rounds: [25, 5],
  batch: PERIOD,
  prepare({ ElasticBand }, count) {
    const { homes, circles, place, stepPosed } = movingCircles(count, 1);
    const rival = (advance: (step: number) => void, path: () => { x: number; y: number }[]): Rival => ({
      work() {
        for (let step = 0; step < PERIOD; step++) advance(step);
      },
      verdict() {
        let cuts = 0;
        for (let step = 0; step < PERIOD; step++) {
          advance(step);
          place(step);
          if (room(path(), circles) <= 0) cuts++;
        }
        return `Cuts a circle in ${cuts} of ${PERIOD} steps`;
      },
    });
    const options = { start: START, target: TARGET, obstacles: homes };
    const settled = new ElasticBand(options);
    settled.settle();
    return {
      motionlab() {
        const band = new ElasticBand(options);
        return rival(
          (step) => stepPosed(band, step),
          () => band.path(),
        );
      },
      'The chain in plain JavaScript'() {
        const chain = makeChain(START, TARGET, settled.count);
        const advance = (step: number): void => {
          place(step);
          stepChain(chain, circles);
        };
        return rival(advance, () => chain);
      },
    };
  },
};

export const mazes: Contest = {
  title: 'A walk through unknown rooms',
  sizes: { '256 × 256': 256, '810 × 810': 810 },
  rounds: [5, 1],
  prepare(motionlab, side) {
    const rooms = course(motionlab, side, { kind: 'rooms' }, 1);
    const rival = (name: 'replan' | 'plain'): Rival => {
      let distance = 0;
      return {
        work() {
          distance = walk(motionlab, name, rooms);
        },
        verdict: () =>
          `Walks ${figure(distance / rooms.maze.shortestDistance(rooms.start, rooms.end))}× the shortest way`,
      };
    };
    return { motionlab: () => rival('replan'), 'A* each round, in plain JavaScript': () => rival('plain') };
  },
};

export const ships: Contest = {
  title: "A ship's plan",
  sizes: { '100 × 100': 100, '316 × 316': 316 },
  rounds: [3, 1],
  prepare({ planShip, randomShipScene }, side) {
    const { start, goal, obstacles } = randomShipScene(1);
    const [target, ...rocks] = [goal, ...obstacles].map((circle) => {
      const [x, y, radius] = [circle.x, circle.y, circle.radius].map((length) => Math.round((length * side) / 100));
      return { x, y, radius };
    });
    const scene = { width: side, height: side, start, goal: target, obstacles: rocks };
    const rival = (options: ShipOptions): Rival => {
      let verdict = '';
      const work = (): void => {
        const { status, actions, expanded } = planShip(scene, options);
        verdict = `${status === 'found' ? `${actions.length} steps` : `'${status}'`}, after ${figure(expanded)} states`;
      };
      return { work, verdict: () => verdict };
    };
    return { motionlab: () => rival({}), 'Our breadth-first search': () => rival({ algorithm: 'bfs' }) };
  },
};
