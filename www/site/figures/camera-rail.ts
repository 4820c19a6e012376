import { ElasticBand, ElasticBand3d, type Point3, Traveller } from '../../api/index.js';
import { sine } from '../../demos/shared/waves.js';
import {
  at,
  type Box,
  choice,
  counted,
  distance,
  figure,
  formatNumber,
  handle,
  type Pen,
  plus,
  polar,
  slider,
  times,
} from './base/index.js';
import { at3, Eye, plus3, turning } from './shared/space.js';
import { block, drawRail, drawStage, onFloor, ring, type Solid } from './shared/stage.js';

const VIEW: Box = [-7, -5.2, 14, 8];
const ENDS = { start: at3(-5.3, 0, 1.3), target: at3(5.3, 0, 1.3) };
const ROOM = { min: at3(-6, -3, 0), max: at3(6, 3, 3.4) };

const obstaclesOf = (solids: Solid[]) => ({ obstacles: solids.map(({ obstacle }) => obstacle) });

function drawEnds(pen: Pen, eye: Eye, { start, target }: typeof ENDS): void {
  for (const end of [start, target]) pen.line([end, onFloor(end)].map(eye.see), 'muted', { width: 1, dashed: true });
  pen.dots([eye.see(start)], 6, 'yellow');
  pen.dots([eye.see(target)], 6, 'green');
}

export const spline = figure({
  title: 'The scenery moves',
  alt: 'A block slides across a room. A fixed camera path goes straight through it, and an elastic one bends out of its way.',
  view: [-6.8, -4.9, 13.6, 8.6],
  panels: ['A fixed path', 'An elastic rail'],
  controls: { turn: turning(-22) },
  still: 112,
  start(values, own) {
    const setAt = (time: number): Solid[] => [
      block(at3(0, 2 * sine(time / 480 + 0.25), 1.3), at3(1, 0.9, 1.3), 'violet'),
    ];
    let solids = setAt(0);
    const rail = own(new ElasticBand3d({ ...ENDS, ...obstaclesOf(solids), bounds: ROOM, clearance: 0.25 }));
    rail.settle();
    const fixed = rail.path();
    return {
      step(time) {
        solids = setAt(time);
        rail.update(obstaclesOf(solids));
        rail.step();
      },
      draw(pen, panel) {
        const [eye, path] = [new Eye(values.turn, 40), panel === 0 ? fixed : rail.path()];
        const cuts = rail.cuts(path);
        drawStage(pen, eye, solids, path);
        drawRail(pen, eye, rail, path, 'cyan');
        pen.lines(
          cuts.map(({ from, to }) => [from, to].map(eye.see)),
          'red',
          { width: 5 },
        );
        drawEnds(pen, eye, ENDS);
        return cuts.length > 0 ? 'The camera would pass through the block' : 'The way is clear';
      },
    };
  },
});

export const cubes = figure({
  title: 'Coarse cubes miss the gap',
  alt: 'A slice through a room with a wall across it, cut into squares that are small beside the wall and large elsewhere. With coarse squares the route goes round the end of the wall. With finer ones it finds a narrow gap.',
  view: [-6.1, -3.1, 12.2, 6.2],
  controls: {
    cubes: choice('Cubes along the room', { 16: '16 across', 32: '32', 64: '64' }),
    target: handle('The target', [4, 2.2], 'green', { within: [1.5, -2.7, 4.2, 5.4] }),
  },
  start({ cubes: resolution, target }, own) {
    const walls: Box[] = [
      [-0.6, -1.6, 1, 2.8],
      [-0.6, 1.6, 1, 1.4],
    ];
    const obstacles = walls.map(([x, y, across, down]) => ({ min: at3(x, y, -1), max: at3(x + across, y + down, 1) }));
    // A low room, so that one slice shows all of the search.
    const bounds = { min: at3(-6, -3, 0), max: at3(6, 3, 0.1) };
    const ends = { start: at3(-5, 2, 0.05), target: at3(target.x, target.y, 0.05) };
    // The cubes are fitted to the scene. Two specks far outside make that the whole room, wherever the target is.
    const specks = [-20, 20].map((far) => ({ ...at3(far, far, 0), radius: 0 }));
    const rail = own(new ElasticBand3d({ ...ends, obstacles: [...obstacles, ...specks], bounds }));
    const { route, cubes } = rail.traceSearch(Number(resolution) as 16 | 32 | 64);
    const slice = cubes.filter(({ min }) => min.z === 0);
    const length = route.slice(1).reduce((sum, to, i) => sum + distance(route[i], to), 0);
    return {
      draw(pen) {
        pen.box([-6, -3, 12, 6], 'floor', 0.6);
        for (const wall of walls) pen.box(wall, 'wall');
        for (const { min, max, isExpanded } of slice) {
          const corners = [min, at(max.x, min.y), max, at(min.x, max.y)];
          if (isExpanded) pen.polygon(corners, 'violet', 0.3);
          pen.line(corners, 'muted', { width: 1, alpha: 0.5, closed: true });
        }
        pen.line(route, 'red', { width: 2.5 });
        pen.dots(route, 3.5, 'red');
        pen.dots([ends.start], 7, 'yellow');
        const tried = cubes.filter(({ isExpanded }) => isExpanded).length;
        return `${counted(tried, 'cube')} tried, for a route of ${formatNumber(length, 1)} m`;
      },
    };
  },
});

export const route = figure({
  title: 'A search, and then springs',
  alt: 'A first route with sharp corners climbs over a low wall and dodges two tall ones. The rail starts on it, and relaxes into a smooth curve.',
  view: VIEW,
  controls: { steps: slider('Steps', 40, [0, 40], { sweep: 5 }), turn: turning(-14) },
  start(values, own) {
    const solids = [
      block(at3(-3, 0, 0.9), at3(0.2, 3, 0.9)),
      block(at3(0, 0.9, 1.7), at3(0.2, 2.1, 1.7)),
      block(at3(3, -1, 1.7), at3(0.2, 2, 1.7)),
    ];
    const rail = own(new ElasticBand3d({ ...ENDS, ...obstaclesOf(solids), bounds: ROOM, clearance: 0.2 }));
    const frames = times(41, (step) => {
      if (step > 0) rail.step();
      return { path: rail.path(), length: rail.length };
    });
    return {
      draw(pen) {
        const [eye, { path, length }] = [new Eye(values.turn, 36), frames[values.steps]];
        drawStage(pen, eye, solids, path);
        drawRail(pen, eye, rail, frames[0].path, 'red', { width: 1.5 });
        drawRail(pen, eye, rail, path, 'cyan');
        drawEnds(pen, eye, ENDS);
        return `The route is ${formatNumber(frames[0].length, 1)} m long, and the rail ${formatNumber(length, 1)} m`;
      },
    };
  },
});

export const hoop = figure({
  title: 'Through the hoop, or round it',
  alt: 'A rail passes through a hoop, with a ball on it that shows its clearance. When the ball is too big for the hole, the rail goes round the outside.',
  view: VIEW,
  controls: { clearance: slider('Clearance', 0.6, [0.1, 1.5, 0.1], { unit: ' m' }), turn: turning(-38) },
  start(values, own) {
    const solids = [ring(at3(0, 0, 1.9), 1.2, 0.16, 'violet')];
    const ends = { start: at3(-5.3, 0, 1.9), target: at3(5.3, 0, 1.9) };
    const bounds = { min: at3(-8, -6, 0), max: at3(8, 6, 4.2) };
    const rail = own(new ElasticBand3d({ ...ends, ...obstaclesOf(solids), bounds, clearance: values.clearance }));
    rail.settle();
    const middle = rail.pointAt(0.5) ?? ends.start;
    return {
      draw(pen) {
        const eye = new Eye(values.turn);
        drawStage(pen, eye, solids, rail.path());
        pen.ball(eye.see(middle), values.clearance, 'cyan', 0.35);
        drawRail(pen, eye, rail, rail.path(), 'cyan');
        drawEnds(pen, eye, ends);
        const way = Math.hypot(middle.y, middle.z - 1.9) < 1.2 ? 'through' : 'round';
        return `It goes ${way} the hoop, and is ${formatNumber(rail.length, 1)} m long`;
      },
    };
  },
});

export const lens = figure({
  title: 'Room for the lens',
  alt: 'A camera seen from above, beside a pillar. A circle shows the free room round it. One end of its near plane pokes out of that circle and into the pillar.',
  view: [0, 0, 4.4, 2.3],
  controls: {
    near: slider('Near', 0.6, [0.05, 1, 0.05], { unit: ' m' }),
    angle: slider('Field of view', 90, [30, 120, 5], { unit: '°' }),
    camera: handle('The camera', [1.75, 1.25], 'yellow'),
  },
  start({ near, angle, camera }, own) {
    const pillars = [
      [at(2.15, 0.1), at(3, 0.1), at(3, 0.85), at(2.15, 0.85)],
      [at(3.2, 1.6), at(4, 1.6), at(4, 2.2), at(3.2, 2.2)],
    ];
    const obstacles = pillars.map((polygon) => ({ polygon }));
    const scene = own(new ElasticBand({ start: at(0, 0), target: at(0, 1), obstacles }));
    const half = (angle * Math.PI) / 360;
    const reach = near / Math.cos(half);
    const [plane, far] = [reach, 9].map((length) => [-half, half].map((side) => plus(camera, polar(side, length))));
    const [[{ distance: room }], cuts] = [scene.obstaclesNear(camera, 10), scene.cuts(plane)];
    return {
      draw(pen) {
        pen.polygon([plane[0], far[0], far[1], plane[1]], 'yellow', 0.12);
        pen.disc(camera, room, 'green', 0.15);
        pen.polygons(pillars, 'wall');
        pen.ring(camera, room, 'green', { width: 1.5 });
        pen.line([plane[0], camera, plane[1]], 'yellow', { width: 1.5, dashed: true });
        pen.line(plane, 'blue', { width: 4 });
        for (const { from, to } of cuts) pen.line([from, to], 'red', { width: 6 });
        const verdict =
          cuts.length > 0 ? 'the picture clips' : reach < room ? 'safe whichever way it faces' : 'clear, by luck';
        return `The corners are ${formatNumber(reach, 2)} m out, with ${formatNumber(room, 2)} m of room: ${verdict}`;
      },
    };
  },
});

/** A pyramid that opens along `heading`. */
function drawCamera(pen: Pen, eye: Eye, position: Point3, heading: Point3): void {
  const [ahead, side] = [plus3(position, heading, 0.9), at3(-heading.y, heading.x, 0)];
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([u, v]) => eye.see(plus3(plus3(ahead, side, 0.5 * u), at3(0, 0, 0.32 * v))));
  pen.polygon(corners, 'yellow', 0.3);
  pen.lines([corners, ...corners.map((corner) => [eye.see(position), corner])], 'yellow', { width: 1.5, closed: true });
}

export const ride = figure({
  title: 'The camera picks its moment',
  alt: 'A camera travels along the rail between two sliding blocks. It slows, hurries or steps aside as they come, and leaves a trail behind it.',
  view: VIEW,
  controls: { pace: slider('Speed of the blocks', 1.6, [0.4, 2.4, 0.2], { unit: ' m/s' }), turn: turning(-16) },
  still: 190,
  start(values, own) {
    const setAt = (time: number): Solid[] =>
      [-1, 1].map((side) => {
        const turns = (time * values.pace) / (60 * 2 * Math.PI * 2) - (side < 0 ? 0.25 : 0.1);
        return block(at3(2 * side, 2 * sine(turns), 1.1), at3(0.6, 0.9, 1.1), 'violet');
      });
    let solids = setAt(0);
    const rail = own(new ElasticBand3d({ ...ENDS, ...obstaclesOf(solids), bounds: ROOM, clearance: 0.3 }));
    const camera = own(new Traveller(rail, { speed: 1.5 / 60, topSpeed: 3 / 60, turnRate: 0.04, up: at3(0, 0, 1) }));
    const trail = [camera.position];
    return {
      step(time) {
        solids = setAt(time + 1);
        rail.update(obstaclesOf(solids));
        camera.step();
        if (time % 4 === 0) trail.push(camera.position);
      },
      isOver: (time) => camera.status === 'arrived' || time > 1200,
      draw(pen) {
        const [eye, { position, heading, velocity }] = [new Eye(values.turn, 34), camera];
        drawStage(pen, eye, solids, [...trail, ...rail.path()]);
        drawRail(pen, eye, rail, trail, 'yellow', { width: 1.5 });
        drawRail(pen, eye, rail, rail.path(), 'cyan');
        drawCamera(pen, eye, position, heading);
        drawEnds(pen, eye, { start: position, target: ENDS.target });
        const speed = formatNumber(60 * Math.hypot(velocity.x, velocity.y, velocity.z), 1);
        return camera.status === 'arrived' ? 'It has arrived' : `It is ${camera.status}, at ${speed} m/s`;
      },
    };
  },
});
