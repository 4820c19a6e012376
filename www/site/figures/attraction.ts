import { type Point, SphereWorld } from '../../api/index.js';
import { scatterer } from '../../demos/shared/waves.js';
import {
  at,
  between,
  counted,
  distance,
  figure,
  formatNumber,
  handle,
  minus,
  type Own,
  plot,
  plus,
  pointsOf,
  polar,
  slider,
  times,
} from './base/index.js';
import { at3 } from './shared/space.js';

const SUN = at(0, 0);
const METHODS = [
  ['naive', 'red'],
  ['careful', 'cyan'],
] as const;

/** A planet of mass 1 round a fixed sun, at the start and after each of `count` steps. */
function orbit(own: Own, stepper: 'naive' | 'careful', from: Point, velocity: Point, step: number, count: number) {
  const bodies = { positions: [0, 0, 0, from.x, from.y, 0], velocities: [0, 0, 0, velocity.x, velocity.y, 0] };
  const laws = { radii: [0.3, 0.05], masses: [Infinity, 1], coupling: [[-9]], stepper };
  const world = own(new SphereWorld({ container: { cube: 500 }, ...bodies, ...laws }));
  return times(count + 1, (index) => {
    if (index > 0) world.step(step);
    const [place, velocity] = [world.positions(), world.velocities()].map((numbers) => pointsOf(numbers, 3)[1]);
    return { place, velocity, energy: world.kineticEnergy + world.potentialEnergy };
  });
}

export const euler = figure({
  title: 'One orbit, two methods',
  alt: "A planet starts on a circular orbit. By Euler's method it spirals away from its sun. By leapfrog it stays on the circle.",
  view: [-9.5, -8, 19, 16],
  panels: ['Euler', 'Leapfrog'],
  narrowest: 150,
  controls: {
    time: slider('Time', 60, [0, 60, 0.1], { sweep: 9, unit: ' s' }),
    step: slider('Step', 0.06, [0.02, 0.6, 0.02], { unit: ' s' }),
  },
  start(values, own) {
    const count = Math.ceil(60 / values.step);
    const orbits = METHODS.map(([stepper]) => orbit(own, stepper, at(4, 0), at(0, -1.5), values.step, count));
    return {
      draw(pen, panel) {
        const trail = orbits[panel].slice(0, 1 + Math.round(values.time / values.step)).map(({ place }) => place);
        const planet = trail[trail.length - 1];
        pen.ring(SUN, 4, 'muted', { width: 1, dashed: true });
        pen.line(trail, METHODS[panel][1]);
        pen.ball(SUN, 0.9, 'yellow');
        pen.ball(planet, 0.42, 'green');
        return `Its distance has gone from 4 to ${formatNumber(distance(planet, SUN), 2)}`;
      },
    };
  },
});

export const kick = figure({
  title: 'One step, enlarged',
  alt: "One long step of an orbit. Euler's step goes along the tangent, and lands well outside the true curve. Leapfrog first bends the velocity by half a kick, and lands close to it.",
  view: [-3.8, -5.5, 9.4, 6.2],
  controls: {
    step: slider('Step', 2, [0.4, 2.2, 0.1], { unit: ' s' }),
    planet: handle('The planet', [-2.4, -3.2], 'green', { within: [-3.5, -3.5, 1.6, 1] }),
  },
  start({ step, planet }, own) {
    const velocity = at(1.25, -0.6);
    const [[, euler], [, leapfrog]] = METHODS.map(([stepper]) => orbit(own, stepper, planet, velocity, step, 1));
    const truth = orbit(own, 'careful', planet, velocity, step / 100, 160).map(({ place }) => place);
    return {
      draw(pen) {
        pen.ball(SUN, 0.45, 'yellow');
        pen.line(truth, 'muted', { width: 1.5, dashed: true });
        pen.ring(truth[100], 0.13, 'ink', { width: 1.5 });
        pen.arrow(planet, euler.place, 'red', { width: 2.5 });
        pen.arrow(euler.place, leapfrog.place, 'violet', { width: 2.5 });
        pen.arrow(planet, leapfrog.place, 'cyan', { width: 2.5 });
        // The velocity before and after the second half kick, to the same scale.
        const [drifting, kicked] = [between(planet, leapfrog.place, 2), plus(leapfrog.place, leapfrog.velocity, step)];
        pen.line([leapfrog.place, drifting], 'cyan', { width: 1, dashed: true });
        pen.arrow(drifting, kicked, 'violet', { width: 2.5 });
        pen.arrow(leapfrog.place, kicked, 'blue', { width: 2.5 });
        pen.text(euler.place, 'Euler', 'red', { by: [0, -13], bold: true });
        pen.text(between(euler.place, leapfrog.place, 0.4), 'half a kick', 'violet', {
          by: [10, 0],
          align: 'left',
          bold: true,
        });
        pen.text(kicked, 'the other half', 'violet', { by: [24, 16], align: 'right', bold: true });
        pen.text(between(planet, leapfrog.place, 0.55), 'drift', 'cyan', { by: [0, 15], bold: true });
        const [far, near] = [euler, leapfrog].map(({ place }) => formatNumber(distance(place, truth[100]), 3));
        return `Euler misses the true place by ${far}, and leapfrog by ${near}`;
      },
    };
  },
});

export const drift = figure({
  title: 'The error in energy',
  alt: "A plot of the error in energy over several elliptical orbits. Euler's climbs off the chart. Leapfrog's has a small bump at each close pass, and always returns to zero.",
  view: [0, 0, 8, 5],
  controls: { step: slider('Step', 0.2, [0.02, 0.28, 0.01], { unit: ' s' }) },
  start({ step }, own) {
    const errors = METHODS.map(([stepper]) => {
      const states = orbit(own, stepper, at(4, 0), at(0, -1.1), step, Math.floor(60 / step));
      return states.map(({ energy }, index) => at(index * step, 100 * (1 - energy / states[0].energy)));
    });
    return {
      draw(pen) {
        const marks = [-5, 0, 5, 10].map((value): [number, string] => [value, `${formatNumber(value)}%`]);
        plot(
          pen,
          { label: 'seconds', range: [0, 60], marks: [0, 20, 40, 60] },
          { label: 'energy gained', range: [-7, 10], marks },
        );
        for (const [index, points] of errors.entries()) {
          const exit = points.findIndex(({ y }) => y > 10);
          const [inside, outside] = [points[exit - 1], points[exit]];
          const shown =
            exit < 0
              ? points
              : [...points.slice(0, exit), between(inside, outside, (10 - inside.y) / minus(outside, inside).y)];
          pen.line(shown, METHODS[index][1], { width: 2.5 });
        }
        const [euler, leapfrog] = errors.map((points) => Math.max(...points.map(({ y }) => Math.abs(y))));
        return `At worst Euler is off by ${formatNumber(euler)}%, and leapfrog by ${formatNumber(leapfrog, 2)}%`;
      },
    };
  },
});

export const atom = figure({
  title: 'Filling an atom',
  alt: 'Green spheres are let go one at a time near a red one, fall onto it and spread out round it. Once there are enough of them, the next is pushed away.',
  view: [-8, -4.9, 16, 9.8],
  controls: { push: slider('Push', 18, [12, 40], { unit: '%' }) },
  still: 900,
  start({ push }, own) {
    const [pull, radius] = [60, 0.26];
    const coupling = [
      [0, -pull],
      [-pull, (pull * push) / 100],
    ];
    const core = { positions: [0, 0, 0], radii: [0.8], masses: [Infinity] };
    const world = own(new SphereWorld({ container: { sphere: 20 }, ...core, coupling, restitution: 0, drag: 0.8 }));
    const greens = (): Point[] => pointsOf(world.positions(), 3).slice(1);
    const isCaught = (place: Point): boolean => distance(place, SUN) < 1.2;
    let [trail, waited] = [[] as Point[], 0];
    return {
      step() {
        if (greens().every(isCaught) && ++waited > 25) {
          const { x, y } = polar(2.4 * world.count, 3.7);
          world.add({ position: at3(x, y, 0), radius, mass: 1, kind: 1 });
          [trail, waited] = [[], 0];
        }
        world.step(1 / 30);
        trail.push(...greens().slice(-1));
      },
      isOver: (time) => time > 2400 || greens().some((place) => distance(place, SUN) > 4.5),
      draw(pen) {
        const caught = greens().filter(isCaught).length;
        const net = 100 - caught * push;
        for (const reach of [1.6, 2.3, 3, 3.7])
          pen.disc(SUN, reach, net > 0 ? 'red' : 'green', 0.02 + Math.abs(net) / 1100);
        pen.line(trail, 'green', { width: 1.5, dashed: true });
        pen.ball(SUN, 0.8, 'red');
        for (const place of greens()) pen.ball(place, radius, 'green');
        return `With ${caught} caught, the pull from afar is ${formatNumber(net)}% of what it was`;
      },
    };
  },
});

export const tree = figure({
  title: 'Far things in bulk',
  alt: 'A spiral of two thousand spheres, twice. In the first, a line joins one sphere to every other. In the second, only its neighbours have lines of their own, and the rest are gathered into circles that grow with the distance.',
  view: [-6.6, -5.2, 13.2, 10.4],
  panels: ['Every pair', 'The tree'],
  controls: {
    count: slider('Spheres', 2000, [200, 4000, 100]),
    probe: handle('The sphere that is pulled', [-3.4, 2.4], 'yellow', { live: true }),
  },
  start(values, own) {
    const random = scatterer(7919);
    const places = times(values.count, (i) => {
      const out = random() ** 0.7;
      return plus(polar(Math.PI * i + 5 * out - 4.6, 5 * out), polar(2 * Math.PI * random(), random()));
    });
    const spheres = { positions: places.flatMap(({ x, y }) => [x, y, 0]), radii: places.map(() => 1e-4) };
    const world = own(new SphereWorld({ container: { cube: 8 }, ...spheres, coupling: [[-1]], forces: 'tree' }));
    return {
      draw(pen, panel) {
        const distances = places.map((place) => distance(place, values.probe));
        const id = distances.indexOf(Math.min(...distances));
        const join = (to: Point): Point[] => [places[id], to];
        if (panel === 0) {
          for (const place of places) pen.line(join(place), 'red', { width: 0.6, alpha: 0.12 });
          pen.dots(places, 1.1, 'green');
          return `${formatNumber(places.length - 1)} terms for this sphere`;
        }
        const sources = world.forceSources(id);
        const clumps = sources.filter(({ count }) => count > 1);
        const near = sources.filter(({ count }) => count === 1).map(({ center }) => center);
        for (const { center, radius } of clumps) pen.disc(center, radius, 'violet', 0.1);
        pen.dots(places, 1.1, 'green', 0.7);
        for (const { center, radius } of clumps) {
          pen.ring(center, radius, 'violet', { width: 1, alpha: 0.7 });
          pen.line(join(center), 'violet', { width: 1, alpha: 0.5 });
        }
        pen.lines(near.map(join), 'red', { width: 0.8, alpha: 0.7 });
        pen.dots(near, 1.6, 'red');
        pen.dots(
          clumps.map(({ center }) => center),
          2.6,
          'violet',
        );
        return `${counted(near.length, 'sphere')} and ${counted(clumps.length, 'clump')}`;
      },
    };
  },
});
