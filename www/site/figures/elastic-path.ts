import { type Circle, ElasticBand, ElasticPathfinder, type Point, Traveller } from '../../api/index.js';
import { sine } from '../../demos/shared/waves.js';
import {
  at,
  between,
  distance,
  figure,
  formatNumber,
  handle,
  type Pen,
  plus,
  polar,
  slider,
  type Tone,
  times,
} from './base/index.js';

function drawRocks(pen: Pen, rocks: Circle[], halo = 0): void {
  for (const rock of rocks) if (halo > 0) pen.disc(rock, rock.radius + halo, 'red', 0.07);
  for (const rock of rocks) pen.disc(rock, rock.radius, 'background');
  for (const rock of rocks) {
    pen.disc(rock, rock.radius, 'red', 0.3);
    pen.ring(rock, rock.radius, 'red', { width: 1.5 });
  }
}

function drawBeads(pen: Pen, beads: Point[], tone: Tone): void {
  pen.line(beads, tone);
  pen.dots(beads, beads.length > 20 ? 2.6 : 4.5, tone);
  pen.dots(beads.slice(0, 1), 6.5, 'yellow');
  pen.dots(beads.slice(-1), 6.5, 'green');
}

/** Marks where a path runs through the obstacles of `scene`, and says whether it does. */
function markCuts(pen: Pen, scene: ElasticBand, path: Point[]): string {
  const cuts = scene.cuts(path);
  for (const { from, to } of cuts) pen.line([from, to], 'ink', { width: 4 });
  if (cuts.length === 0) return path.length > 0 ? 'The path is clear' : 'There is no path';
  pen.cross(between(cuts[0].from, cuts[0].to, 0.5), 'ink');
  return 'The path goes through an obstacle';
}

export const bead = figure({
  title: 'One bead',
  alt: 'A bead between two fixed neighbours, above a round obstacle. One arrow shows the springs pulling it down, another the obstacle pushing it away, and a line of dots shows it swinging to rest.',
  view: [0, 0, 170, 92],
  controls: {
    damping: slider('Velocity kept', 0.82, [0.3, 0.98, 0.01]),
    bead: handle('The bead', [64, 36], 'violet'),
  },
  start({ damping, bead }, own) {
    const [ends, rock] = [[at(15, 66), at(155, 66)], { x: 84, y: 68, radius: 22 }];
    const release = (laws: object, steps: number): Point[] => {
      const chain = own(new ElasticPathfinder({ numParticles: 3, forceFrom: 'surface', repulsionRadius: 36, ...laws }));
      chain.init(ends[0], ends[1], [rock]);
      Object.assign(chain.particles[1], bead);
      return times(steps, () => {
        chain.step();
        return chain.getPath()[1];
      });
    };
    // With no damping, and the other force turned off, the bead's first move from rest is the force itself.
    const [pulled] = release({ damping: 1, repulsionStrength: 0 }, 1);
    const [pushed] = release({ damping: 1, stiffness: 0 }, 1);
    const swing = release({ damping }, 60);
    return {
      draw(pen) {
        drawRocks(pen, [rock], 36);
        pen.line([ends[0], bead, ends[1]], 'violet');
        pen.dots(ends, 6, 'violet');
        pen.line([bead, ...swing], 'muted', { width: 1, alpha: 0.7 });
        pen.dots(swing, 2, 'muted');
        const sizes = (
          [
            [pulled, 'blue', 'F'],
            [pushed, 'red', 'R'],
          ] as const
        ).map(([to, tone, name]) => {
          const size = distance(bead, to);
          if (size === 0) return '0';
          const length = Math.min(2.2 * size, 45);
          pen.arrow(bead, between(bead, to, length / size), tone, { width: 3.5 });
          pen.text(between(bead, to, (length + 5) / size), name, tone, { size: 16, bold: true });
          return formatNumber(size, 1);
        });
        return `The springs pull with ${sizes[0]}, and the obstacle pushes with ${sizes[1]}`;
      },
    };
  },
});

export const chain = figure({
  title: 'Between two beads',
  alt: 'A chain of a few beads crosses a round obstacle. The beads on either side are pushed away, and the link between them goes straight through.',
  view: [0, 0, 600, 280],
  controls: {
    beads: slider('Beads', 6, [4, 50]),
    rock: handle('The obstacle', [300, 150], 'red', { reach: 38, live: true, within: [110, 0, 380, 280] }),
  },
  still: 200,
  catchUp: 30,
  start(values, own) {
    const [start, target, rock] = [at(40, 140), at(560, 140), { ...values.rock, radius: 38 }];
    const chain = own(new ElasticPathfinder({ numParticles: values.beads, forceFrom: 'surface', repulsionRadius: 60 }));
    const scene = own(new ElasticBand({ start, target }));
    chain.init(start, target, [rock]);
    return {
      step() {
        Object.assign(rock, values.rock);
        chain.step();
      },
      draw(pen) {
        scene.update({ obstacles: [rock] });
        drawRocks(pen, [rock], 60);
        drawBeads(pen, chain.getPath(), 'violet');
        return markCuts(pen, scene, chain.getPath());
      },
    };
  },
});

export const trap = figure({
  title: 'The trap',
  alt: 'A U of circles opens toward the start. The chain stays in it and passes through its bottom. The band goes round the outside.',
  view: [0, 0, 420, 300],
  panels: ['The chain: forces alone', 'The band: a route first'],
  controls: { target: handle('The target', [385, 135], 'green', { within: [325, 10, 85, 280] }) },
  still: 200,
  start({ target }, own) {
    const bottom = times(9, (i) => plus(at(215, 150), polar((Math.PI * (i - 4)) / 8, 72)));
    const arms = [187, 159, 131].flatMap((x) => [at(x, 78), at(x, 222)]);
    const [start, rocks] = [at(35, 155), [...bottom, ...arms].map((place) => ({ ...place, radius: 16 }))];
    const chain = own(new ElasticPathfinder({ repulsionRadius: 30 }));
    const band = own(new ElasticBand({ start, target, obstacles: rocks }));
    chain.init(start, target, rocks);
    return {
      step() {
        chain.step();
        band.step();
      },
      isOver: (time) => time >= 240,
      draw(pen, panel) {
        const path = panel === 0 ? chain.getPath() : band.path();
        drawRocks(pen, rocks);
        drawBeads(pen, path, panel === 0 ? 'violet' : 'cyan');
        return markCuts(pen, band, path);
      },
    };
  },
});

export const route = figure({
  title: 'From a taut route to a balance',
  alt: 'A route of straight lines and arcs hugs three circles. The band starts on it and is pushed clear, until at each bead the push of the obstacles cancels the pull of the springs.',
  view: [0, 0, 600, 320],
  controls: {
    steps: slider('Steps', 60, [0, 60], { sweep: 5 }),
    push: slider('Push', 4000, [0, 20_000, 500]),
    rock: handle('The middle obstacle', [305, 110], 'red', { reach: 62, within: [230, 20, 150, 280] }),
  },
  start(values, own) {
    const rocks = [
      { x: 150, y: 190, radius: 56 },
      { ...values.rock, radius: 62 },
      { x: 455, y: 195, radius: 58 },
    ];
    const ends = { start: at(30, 185), target: at(570, 190) };
    const band = own(
      new ElasticBand({ ...ends, obstacles: rocks, repulsionStrength: values.push, repulsionRadius: 45 }),
    );
    const frames = times(61, (step) => {
      if (step > 0) band.step();
      return { path: band.path(), forces: band.forces(), length: band.length };
    });
    return {
      draw(pen) {
        const { path, forces, length } = frames[values.steps];
        const tip = (bead: Point, force: Point): Point =>
          plus(bead, force, Math.min(170, 45 / Math.hypot(force.x, force.y)));
        drawRocks(pen, rocks, values.push > 0 ? 45 : 0);
        pen.line(frames[0].path, 'ink', { width: 1.25, dashed: true });
        for (const [index, { spring, repulsion }] of forces.entries()) {
          pen.arrow(path[index], tip(path[index], spring), 'blue', { width: 1.5 });
          pen.arrow(path[index], tip(path[index], repulsion), 'red', { width: 1.5 });
        }
        drawBeads(pen, path, 'cyan');
        return `The route is ${formatNumber(frames[0].length)} long, and the band ${formatNumber(length)}`;
      },
    };
  },
});

export const sides = figure({
  title: 'Shoved, and then over the top',
  alt: 'A moving circle pushes the band ahead of it. When the way past its other side has become clearly shorter, the band changes to that.',
  view: [0, 0, 600, 320],
  controls: { target: handle('The target', [540, 160], 'green', { live: true, within: [400, 10, 190, 300] }) },
  still: 150,
  catchUp: 20,
  start(values, own) {
    const rockAt = (time: number): Circle => ({ x: 300, y: 160 + 105 * sine(time / 560 - 0.25), radius: 45 });
    const scene = { start: at(60, 160), target: values.target, obstacles: [rockAt(0)] };
    const [band, fresh] = [4000, 0].map((repulsionStrength) => own(new ElasticBand({ ...scene, repulsionStrength })));
    return {
      step(time) {
        Object.assign(scene, { target: values.target, obstacles: [rockAt(time)] });
        for (const each of [band, fresh]) each.update(scene);
        band.step();
        fresh.reset();
      },
      draw(pen) {
        drawRocks(pen, scene.obstacles, band.repulsionRadius);
        pen.line(fresh.path(), 'ink', { width: 1.25, dashed: true });
        drawBeads(pen, band.path(), 'cyan');
        const excess = Math.max(0, 100 * (band.length / fresh.length - 1));
        return `The band is ${formatNumber(excess, 1)}% longer than the shortest way`;
      },
    };
  },
});

export const traveller = figure({
  title: 'Crossing the traffic',
  alt: 'Two rovers follow bands across the paths of three moving circles. The one that only follows is hit. The one that reads their velocities waits or hurries, and is not.',
  view: [0, 0, 420, 300],
  panels: ['It only follows the band', 'It reads the velocities'],
  controls: { pace: slider('Speed of the rocks', 1.8, [0.4, 2, 0.1]) },
  still: 230,
  start({ pace }, own) {
    const rocksAt = (time: number): Circle[] =>
      [0, 1, 2].map((i) => {
        const [turns, way] = [(time * pace) / (2 * Math.PI * 115) - 0.16 * (i + 1), i % 2 ? -1 : 1];
        return { x: 115 + 95 * i, y: 150 + 115 * way * sine(turns), radius: 28 };
      });
    const [speed, clearance] = [1.1, 10];
    let rocks = rocksAt(0);
    const rovers = times(2, () => {
      const band = own(new ElasticBand({ start: at(25, 150), target: at(395, 150), obstacles: rocks, clearance }));
      return { band, trail: [band.start], hits: [] as Point[], isTouching: false };
    });
    const [blind, rover] = [rovers[0].band, own(new Traveller(rovers[1].band, { speed, topSpeed: 2.4 }))];
    return {
      step(time) {
        rocks = rocksAt(time + 1);
        for (const each of rovers) {
          each.band.update({ obstacles: rocks });
          const isTouching = each.band.status === 'start-blocked';
          if (isTouching && !each.isTouching) each.hits.push(each.band.start);
          each.isTouching = isTouching;
          each.trail.push(each.band.start);
        }
        blind.step();
        if (blind.length > 0) blind.update({ start: blind.pointAt(speed / blind.length) ?? blind.start });
        rover.step();
      },
      isOver: (time) => time > 900 || rovers.every(({ band }) => distance(band.start, band.target) < 1),
      draw(pen, panel) {
        const { band, trail, hits } = rovers[panel];
        drawRocks(pen, rocks);
        for (const [i, rock] of rocks.entries()) pen.arrow(rock, between(rock, rocksAt(trail.length)[i], 14), 'red');
        pen.line(trail, 'yellow', { width: 1.5, alpha: 0.8 });
        pen.line(band.path(), 'cyan');
        pen.dots([band.target], 6.5, 'green');
        pen.disc(band.start, clearance, 'yellow');
        for (const hit of hits) pen.cross(hit, 'ink');
        const count = ['Not hit', 'Hit once'][hits.length] ?? `Hit ${hits.length} times`;
        return panel === 0 ? count : `${count}, and ${rover.status}`;
      },
    };
  },
});
