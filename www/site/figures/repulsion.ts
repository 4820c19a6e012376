import { hullEdges, type Point3, SphereWorld, solveThomson } from '../../api/index.js';
import { bestKnown } from '../../demos/repulsion/records.js';
import { scatterer } from '../../demos/shared/waves.js';
import {
  at,
  type Box,
  choice,
  figure,
  formatNumber,
  type Pen,
  plot,
  polar,
  slider,
  type Tone,
  times,
} from './base/index.js';
import { at3, Eye, flat3, pointsOf3, turning } from './shared/space.js';

const GLOBE: Box = [-1.45, -1.15, 2.9, 2.3];
const WIDE_GLOBE: Box = [-1.9, -1.12, 3.8, 2.24];

function edgesOf(points: Point3[]): number[][] {
  const ends = hullEdges(flat3(points));
  return times(ends.length / 2, (i) => [ends[2 * i], ends[2 * i + 1]]);
}

/** Charges on the unit sphere, joined to their neighbours. What is at the back is faint. */
function drawGlobe(pen: Pen, eye: Eye, points: Point3[], toneOf = (_index: number): Tone => 'green'): void {
  const [edges, radius] = [edgesOf(points), Math.min(0.085, 0.42 / Math.sqrt(points.length))];
  const nearness = points.map((point) => eye.nearness(point));
  const order = [...points.keys()].sort((a, b) => nearness[a] - nearness[b]);
  const faint = points.length > 30 ? 0.08 : 0.35;
  pen.disc(at(0, 0), 1, 'floor', 0.7);
  pen.ring(at(0, 0), 1, 'muted', { width: 1, alpha: 0.5 });
  for (const isFront of [false, true]) {
    const side = edges.filter(([a, b]) => nearness[a] + nearness[b] >= 0 === isFront);
    const lines = side.map((ends) => ends.map((end) => eye.see(points[end])));
    pen.lines(lines, 'muted', { width: 1.5, alpha: isFront ? 0.9 : faint });
    for (const index of order.filter((index) => nearness[index] >= 0 === isFront)) {
      pen.ball(eye.see(points[index]), radius, toneOf(index), Math.max(faint + 0.1, 1 + 3 * nearness[index]));
    }
  }
}

/** One of the demo's worlds, scaled to a globe of radius 1 with charges of 1. */
function measure(world: SphereWorld): { points: Point3[]; energy: number } {
  const reach = (world.container as { sphere: number }).sphere - world.radii()[0];
  return {
    points: pointsOf3(world.positions(), 1 / reach),
    energy: (world.potentialEnergy * reach) / world.physics.coupling[0][0],
  };
}

export const settle = figure({
  title: 'With and without drag',
  alt: 'Four charges in each of two globes. Without drag they slide round the wall for ever. With drag they come to rest at the corners of a tetrahedron.',
  view: [-1.15, -1.15, 2.3, 2.3],
  panels: ['No drag', 'Drag'],
  narrowest: 150,
  controls: { count: slider('Charges', 4, [4, 16]), turn: turning(0) },
  still: 400,
  start(values, own) {
    const worlds = times(2, () => own(SphereWorld.repulsion({ count: values.count })));
    const best = solveThomson(values.count).energy;
    worlds[0].configure({ drag: 0 });
    return {
      step() {
        for (const world of worlds) world.step(1 / 15);
      },
      isOver: (time) => time >= 1200,
      draw(pen, panel) {
        const { points, energy } = measure(worlds[panel]);
        drawGlobe(pen, new Eye(values.turn), points);
        return `${formatNumber(Math.max(0, 100 * (energy / best - 1)), 2)}% above the least energy`;
      },
    };
  },
});

/** A cube whose top face has been turned by this many degrees. */
function twisted(degrees: number): Point3[] {
  return times(8, (i) => {
    const { x, y } = polar(((90 * i + (i < 4 ? degrees : 0)) * Math.PI) / 180, Math.sqrt(2 / 3));
    return at3(x, y, (i < 4 ? 1 : -1) / Math.sqrt(3));
  });
}

export const twist = figure({
  title: 'The cube sits on a hilltop',
  alt: 'Eight charges at the corners of a cube whose top face turns. A plot of their energy has peaks at 0 and 90 degrees, where they form a cube, and a valley at 45, the square antiprism.',
  view: GLOBE,
  panels: ['Eight charges', 'Their energy'],
  controls: { angle: slider('Twist', 45, [0, 90], { sweep: 7, unit: '°', swipe: true }) },
  start(values, own) {
    const curve = times(91, (degrees) => {
      const charges = { positions: flat3(twisted(degrees)), radii: times(8, () => 0.01), coupling: [[1]] };
      return at(degrees, own(new SphereWorld({ container: { cube: 2 }, ...charges })).potentialEnergy);
    });
    return {
      draw(pen, panel) {
        const { angle } = values;
        if (panel === 0) {
          drawGlobe(pen, new Eye(20, 20), twisted(angle), (index) => (index < 4 ? 'yellow' : 'green'));
          return angle % 90 === 0
            ? 'A cube'
            : angle === 45
              ? 'A square antiprism'
              : `The top face has turned by ${angle}°`;
        }
        const marks = [0, 45, 90].map((value): [number, string] => [value, `${value}°`]);
        plot(
          pen,
          { label: 'twist', range: [0, 90], marks },
          { label: '', range: [19.67, 19.75], marks: [19.68, 19.71, 19.74] },
        );
        pen.line(curve, 'violet', { width: 2.5 });
        pen.dots([curve[angle]], 6, 'yellow');
        return formatNumber(curve[angle].y, 6);
      },
    };
  },
});

export const solids = figure({
  title: 'A nudge for each solid',
  alt: 'Charges at the corners of a Platonic solid are nudged. The cube and the dodecahedron fall into other shapes of lower energy. The other three return to what they were.',
  view: WIDE_GLOBE,
  controls: {
    corners: {
      ...choice('Corners', { 4: '4', 6: '6', 8: '8', 12: '12', 20: '20' } as Record<string, string>),
      initial: '8',
    },
    turn: turning(20),
  },
  still: 900,
  start(values, own) {
    const world = own(SphereWorld.repulsion({ count: Number(values.corners), layout: 'platonic' }));
    const [first, random] = [measure(world).energy, scatterer(7919)];
    return {
      step(time) {
        if (time === 60)
          for (const id of world.ids())
            world.change(id, { velocity: at3(random() - 0.5, random() - 0.5, random() - 0.5) });
        if (time >= 60) world.step(1 / 8);
      },
      isOver: (time) => time >= 900,
      draw(pen) {
        const { points, energy } = measure(world);
        drawGlobe(pen, new Eye(values.turn), points);
        return `The energy was ${formatNumber(first, 4)}, and is now ${formatNumber(energy, 4)}`;
      },
    };
  },
});

export const minima = figure({
  title: 'Forty tries',
  alt: 'A plot of the energies at which forty random starts come to rest. They lie on several levels above a line that marks the record, and few of them reach it.',
  view: [0, 0, 8, 5],
  controls: { count: slider('Charges', 110, [10, 120, 5]) },
  still: 240,
  start({ count }) {
    const [record, excesses] = [bestKnown(count) ?? solveThomson(count).energy, [] as number[]];
    return {
      step(time) {
        if (time % 6 === 0) excesses.push(solveThomson(count, { starts: 1, seed: 1 + time / 6 }).energy - record);
      },
      isOver: (time) => time >= 240,
      draw(pen) {
        const top = Math.ceil(10 * Math.max(0.1, ...excesses)) / 10;
        const y = { label: 'energy above the record', range: [-0.06 * top, top] as [number, number], marks: [0, top] };
        plot(pen, { label: 'start', range: [0, 41], marks: [1, 10, 20, 30, 40] }, y);
        const dots = excesses.map((excess, index) => at(index + 1, excess));
        const best = dots.filter(({ y }) => y < 1e-5);
        pen.line([at(0, 0), at(41, 0)], 'green', { width: 1.5 });
        pen.dots(dots, pen.width / 200 + 1.5, 'violet');
        pen.dots(best, pen.width / 200 + 2, 'green');
        return `${best.length} of ${dots.length} starts end at the record, ${formatNumber(record, 4)}`;
      },
    };
  },
});

export const fives = figure({
  title: 'Twelve fives',
  alt: 'A turning globe of 72 charges, joined into triangles. Twelve of them, evenly spread, have five neighbours, and the rest have six.',
  view: WIDE_GLOBE,
  controls: {
    turn: slider('Turn', 20, [0, 360, 0.5], { sweep: 40, unit: '°', swipe: true }),
    count: slider('Charges', 72, [12, 160]),
  },
  start(values) {
    const points = pointsOf3(solveThomson(values.count, { starts: values.count > 80 ? 6 : 24 }).positions);
    const ends = edgesOf(points).flat();
    const degrees = points.map((_, index) => ends.filter((end) => end === index).length);
    const tally = [...new Set(degrees)]
      .sort()
      .map((degree) => `${degrees.filter((each) => each === degree).length} with ${degree}`);
    const shortfall = degrees.reduce((sum, degree) => sum + 6 - degree, 0);
    return {
      draw(pen) {
        drawGlobe(pen, new Eye(values.turn), points, (index) =>
          degrees[index] < 6 ? 'red' : degrees[index] > 6 ? 'blue' : 'green',
        );
        return `Neighbours: ${tally.join(', ')}. The shortfalls from six add up to ${shortfall}`;
      },
    };
  },
});
