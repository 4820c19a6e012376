import { type Point, SphereWorld } from '../../api/index.js';
import { scatterer } from '../../demos/shared/waves.js';
import {
  at,
  distance,
  figure,
  formatNumber,
  handle,
  minus,
  plot,
  plus,
  pointsOf,
  polar,
  slider,
  times,
} from './base/index.js';
import { at3, Eye, pointsOf3 } from './shared/space.js';

// The flat figures are worlds in space whose spheres all lie in the plane z = 0, and so stay there.
const inPlane = (points: Point[]): number[] => points.flatMap(({ x, y }) => [x, y, 0]);
const placesOf = (world: SphereWorld): Point[] => pointsOf(world.positions(), 3);
const STEPPERS = ['naive', 'careful'] as const;
const PANELS = ['Move, then mend', 'Jump to each impact'];
const DOWN = at3(0, 9.8, 0);

export const tunnel = figure({
  title: 'Tunnelling',
  alt: 'A fast ball is shown at each step on its way to a resting one. With the naive method it is before the other in one step and past it in the next, and nothing happens. With the exact one they collide.',
  view: [-6.4, -3.4, 13.8, 6.8],
  panels: PANELS,
  controls: { speed: slider('Distance in a step', 2.2, [0.3, 3.5, 0.1]) },
  start({ speed }, own) {
    const runs = STEPPERS.map((stepper) => {
      const balls = { positions: [-5.5, -0.3, 0, 0, 0, 0], velocities: [speed, 0, 0, 0, 0, 0], radii: [0.5, 0.5] };
      const world = own(new SphereWorld({ container: { cube: 50 }, ...balls, stepper }));
      const energy = world.kineticEnergy;
      const frames = times(1 + Math.floor(10.6 / speed + 0.2), (step) => {
        if (step > 0) world.step(1);
        return placesOf(world);
      });
      return { frames, hasHit: world.collisionCount > 0, kept: world.kineticEnergy / energy };
    });
    return {
      draw(pen, panel) {
        const { frames, hasHit, kept } = runs[panel];
        for (const [index, tone] of (['cyan', 'yellow'] as const).entries()) {
          const places = frames.map((frame) => frame[index]);
          pen.dots(places, 0.5 * pen.scale, tone, 0.2);
          for (const place of places) pen.ring(place, 0.5, tone, { width: 1, alpha: 0.7 });
          pen.ball(places[places.length - 1], 0.5, tone);
        }
        return hasHit
          ? `They collide, and have ${formatNumber(100 * kept, 1)}% of the energy`
          : 'It passes straight through';
      },
    };
  },
});

export const energy = figure({
  title: 'A gas that heats itself',
  alt: 'Two boxes of bouncing balls that start alike. In the naive one the balls get ever faster. In the exact one the energy stays at 100%.',
  view: [-5.2, -3.7, 10.4, 7.4],
  panels: PANELS,
  controls: { speed: slider('Starting speed', 3, [1, 8]) },
  still: 400,
  start({ speed }, own) {
    const random = scatterer(7919);
    const balls = {
      positions: inPlane(times(40, (i) => at(1.2 * (i % 8) - 4.2, 1.3 * Math.floor(i / 8) - 2.6))),
      velocities: inPlane(times(40, () => polar(2 * Math.PI * random(), speed))),
      radii: times(40, () => 0.34),
    };
    const container = { box: at3(5, 3.5, 3.5) };
    const worlds = STEPPERS.map((stepper) => own(new SphereWorld({ container, ...balls, stepper })));
    const first = worlds[0].kineticEnergy;
    return {
      step() {
        for (const world of worlds) world.step(1 / 60);
      },
      isOver: (time) => time >= 1800 || worlds[0].kineticEnergy > 20 * first,
      draw(pen, panel) {
        const [world, velocities] = [worlds[panel], pointsOf(worlds[panel].velocities(), 3)];
        pen.line([at(-5, -3.5), at(5, -3.5), at(5, 3.5), at(-5, 3.5)], 'muted', { width: 1.5, closed: true });
        for (const [index, place] of placesOf(world).entries()) {
          pen.ball(place, 0.34, Math.hypot(velocities[index].x, velocities[index].y) > 2 * speed ? 'red' : 'cyan');
        }
        return `The energy is ${formatNumber((100 * world.kineticEnergy) / first, 2)}% of what it was`;
      },
    };
  },
});

export const impact = figure({
  title: 'One collision, foreseen',
  alt: 'Two balls approach and bounce. Beside them, a curve of the distance between their centres, had they flown on, dips below the sum of their radii. The first crossing is the moment of impact.',
  view: [-5, -3.4, 10, 6.8],
  panels: ['Two balls', 'The distance between their centres'],
  controls: {
    time: slider('Time', 2.4, [0, 3, 0.02], { sweep: 5, unit: ' s' }),
    aim: handle('The velocity of the small ball', [-1.6, 0.5], 'cyan', { within: [-3.4, -1.2, 3, 4] }),
  },
  start(values, own) {
    const [starts, radii] = [
      [at(-3.8, 1.2), at(1.8, -0.6)],
      [0.6, 0.9],
    ];
    const velocities = [minus(values.aim, starts[0]), at(-0.6, 0)];
    const world = own(
      new SphereWorld({ container: { cube: 50 }, positions: inPlane(starts), velocities: inPlane(velocities), radii }),
    );
    const frames = times(151, (step) => {
      if (step > 0) world.step(0.02);
      return { places: placesOf(world), hasHit: world.collisionCount > 0 };
    });
    const hit = frames.findIndex(({ hasHit }) => hasHit);
    const flownOn = (time: number): Point[] => starts.map((start, i) => plus(start, velocities[i], time));
    const curve = (of: (step: number) => Point[]): Point[] =>
      times(151, (step) => at(0.02 * step, distance(of(step)[0], of(step)[1]))).filter(({ y }) => y <= 6.5);
    return {
      draw(pen, panel) {
        const now = Math.round(values.time / 0.02);
        if (panel === 1) {
          plot(
            pen,
            { label: 'seconds', range: [0, 3], marks: [0, 1, 2, 3] },
            { label: '', range: [0, 6.5], marks: [0, [1.5, 'a + b']] },
          );
          pen.box([0, 1.5, 3, -1.5], 'red', 0.14);
          pen.line(
            curve((step) => flownOn(0.02 * step)),
            'muted',
            { width: 1.5, dashed: true },
          );
          pen.line(
            curve((step) => frames[step].places).filter(({ x }) => x <= values.time + 0.01),
            'violet',
            { width: 3 },
          );
          if (hit >= 0) pen.dots([at(0.02 * hit - 0.01, 1.5)], 5, 'red');
          return hit < 0 ? 'There is no root in this time' : `The first root is at ${formatNumber(0.02 * hit, 1)} s`;
        }
        for (const [i, tone] of (['cyan', 'yellow'] as const).entries()) {
          pen.line(
            frames.map(({ places }) => places[i]),
            tone,
            { width: 1.5, alpha: 0.6 },
          );
          if (hit >= 0) pen.ring(frames[hit].places[i], radii[i], 'red', { width: 1.25, dashed: true });
          pen.ball(frames[now].places[i], radii[i], tone);
        }
        pen.arrow(starts[0], values.aim, 'ink', { width: 1.5 });
        return hit < 0 ? 'They miss' : 'The rings show where they touch';
      },
    };
  },
});

export const speeds = figure({
  title: 'One speed becomes a spread',
  alt: 'A cube of gas, and a histogram of its speeds. It begins as one tall bar, and melts into the smooth hump of the Maxwell-Boltzmann curve.',
  view: [-10.5, -7.6, 21, 15.2],
  panels: ['1,728 equal spheres', 'Their speeds'],
  controls: { size: slider('Radius', 0.12, [0.06, 0.24, 0.02]) },
  still: 300,
  start({ size }, own) {
    const [random, count, speed, width] = [scatterer(7919), 12 ** 3, 1.5, 0.08];
    const positions = times(count, (i) =>
      [1, 12, 144].map((stride) => 0.8 * ((Math.floor(i / stride) % 12) - 5.5)),
    ).flat();
    const velocities = times(count, () => {
      const z = 2 * random() - 1;
      const { x, y } = polar(2 * Math.PI * random(), Math.sqrt(1 - z * z));
      return [x, y, z].map((part) => speed * part);
    }).flat();
    const world = own(
      new SphereWorld({ container: { cube: 5 }, positions, velocities, radii: times(count, () => size) }),
    );
    // Maxwell's density, where the mean square of the speed is 1.
    const maxwell = (v: number): number => Math.sqrt(54 / Math.PI) * v * v * Math.exp(-1.5 * v * v);
    const eye = new Eye(24, 18);
    const corner = (bits: number): Point => eye.see(at3(bits & 1 ? 5 : -5, bits & 2 ? 5 : -5, bits & 4 ? 5 : -5));
    const edges = times(8, (bits) => [1, 2, 4].map((axis) => [corner(bits), corner(bits | axis)])).flat();
    return {
      step: () => world.step(1 / 60),
      isOver: (time) => time >= 720,
      draw(pen, panel) {
        const speeds = pointsOf3(world.velocities(), 1 / speed).map(({ x, y, z }) => Math.hypot(x, y, z));
        const isFresh = (i: number): boolean => Math.abs(speeds[i] - 1) < 1e-9;
        if (panel === 0) {
          const places = pointsOf3(world.positions()).map(eye.see);
          pen.lines(edges, 'muted', { width: 1, alpha: 0.6 });
          pen.dots(
            places.filter((_, i) => isFresh(i)),
            Math.max(1, size * pen.scale),
            'yellow',
            0.9,
          );
          pen.dots(
            places.filter((_, i) => !isFresh(i)),
            Math.max(1, size * pen.scale),
            'cyan',
            0.8,
          );
          return `${formatNumber((2 * world.collisionCount) / count, 1)} collisions each`;
        }
        plot(
          pen,
          { label: 'times the first speed', range: [0, 2.6], marks: [0, 1, 2] },
          { label: '', range: [0, 1.5] },
        );
        const [fresh, mixed] = [speeds.filter((_, i) => isFresh(i)).length, speeds.filter((_, i) => !isFresh(i))];
        for (const bin of times(32, (i) => i)) {
          const height = Math.min(1.5, mixed.filter((v) => Math.floor(v / width) === bin).length / (count * width));
          const top = Math.min(1.5, height + (bin === Math.floor(1 / width) ? fresh / (count * width) : 0));
          if (top > height) pen.box([bin * width, top, width, height - top], 'yellow', 0.9, 0.5);
          if (height > 0) pen.box([bin * width, height, width, -height], 'cyan', 0.7, 0.5);
        }
        pen.line(
          times(66, (i) => at(0.04 * i, maxwell(0.04 * i))),
          'violet',
          { width: 2.5 },
        );
        return `${formatNumber(fresh)} still at the first speed`;
      },
    };
  },
});

export const rolling = figure({
  title: 'From sliding to rolling',
  alt: 'A ball is sent sliding along a floor. A plot shows its speed falling and the speed of its rim rising, until they meet at five sevenths of the first speed and stay there.',
  view: [-5.5, -3, 11, 6.4],
  panels: ['A ball, and a spot on its rim', 'Speeds, as shares of the first'],
  controls: {
    time: slider('Time', 3, [0, 3, 0.02], { sweep: 4, unit: ' s' }),
    friction: slider('Friction', 0.07, [0, 0.3, 0.01]),
  },
  start(values, own) {
    const [radius, first, floor] = [0.9, 3, 2];
    const ball = { positions: [-4.4, floor - radius, 0], velocities: [first, 0, 0], radii: [radius] };
    const world = own(
      new SphereWorld({ container: { box: at3(50, floor, 2) }, ...ball, gravity: DOWN, friction: values.friction }),
    );
    const frames = times(151, (step) => {
      if (step > 0) world.step(0.02);
      const [[place], [, , z, w]] = [placesOf(world), world.orientations()];
      const spot = plus(place, polar(2 * Math.atan2(z, w) - Math.PI / 2, radius));
      return { place, spot, speed: world.velocities()[0] / first, rim: (world.spins()[2] * radius) / first };
    });
    return {
      draw(pen, panel) {
        const past = frames.slice(0, 1 + Math.round(values.time / 0.02));
        const { place, spot, speed, rim } = past[past.length - 1];
        if (panel === 1) {
          plot(
            pen,
            { label: 'seconds', range: [0, 3], marks: [0, 1, 2, 3] },
            { label: '', range: [0, 1], marks: [0, [5 / 7, '5/7'], 1] },
          );
          pen.line(
            past.map(({ rim }, step) => at(0.02 * step, rim)),
            'yellow',
            { width: 5 },
          );
          pen.line(
            past.map(({ speed }, step) => at(0.02 * step, speed)),
            'cyan',
            { width: 2.5 },
          );
          return `The ball is at ${formatNumber(speed, 3)}, and its rim at ${formatNumber(rim, 3)}`;
        }
        pen.box([-20, floor, 40, 20], 'muted', 0.3);
        const skid = past.filter((frame) => frame.speed - frame.rim > 1e-3).map((frame) => at(frame.place.x, floor));
        pen.line(skid, 'red', { width: 4 });
        pen.line(
          past.map(({ spot }) => spot),
          'yellow',
          { width: 1.5 },
        );
        pen.ball(place, radius, 'cyan');
        pen.line([place, spot], 'ink', { width: 1.5 });
        pen.dots([spot], 5, 'yellow');
        return speed - rim > 1e-3 ? 'It is sliding' : 'It is rolling';
      },
    };
  },
});

export const pile = figure({
  title: 'A pile falls asleep',
  alt: 'Balls drop into a box, bounce less and less, and come to rest in a pile, where they turn grey.',
  view: [-5.6, -3.1, 11.2, 6.2],
  controls: { bounce: slider('Restitution', 0.6, [0, 0.95, 0.05]) },
  still: 100,
  start({ bounce }, own) {
    const random = scatterer(7919);
    const radii = times(54, () => 0.27 + 0.11 * random());
    const positions = inPlane(
      radii.map((_, i) => at(0.86 * (i % 9) - 3.5 + 0.1 * random(), 0.8 * Math.floor(i / 9) - 2.55)),
    );
    const laws = { gravity: DOWN, restitution: bounce, wallRestitution: bounce, friction: 0.4, drag: 0.3 };
    const world = own(new SphereWorld({ container: { box: at3(4, 3, 2) }, positions, radii, ...laws }));
    return {
      step: () => world.step(1 / 90),
      isOver: (time) => time >= 1800 || (time > 0 && world.kineticEnergy === 0),
      draw(pen) {
        const isAsleep = pointsOf(world.velocities(), 3).map(({ x, y }) => x === 0 && y === 0);
        pen.line([at(-4, -3), at(-4, 3), at(4, 3), at(4, -3)], 'muted');
        for (const [index, place] of placesOf(world).entries())
          pen.ball(place, radii[index], isAsleep[index] ? 'muted' : 'cyan');
        const overlap = formatNumber(100 * Math.max(0, world.maxOverlap), 2);
        return `${isAsleep.filter(Boolean).length} of 54 are asleep, and the deepest overlap is ${overlap}% of a radius`;
      },
    };
  },
});
