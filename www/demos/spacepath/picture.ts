import type { Point } from '../../api/index.js';
import { circle, fill, polyline, stroke } from '../../render/flat.js';
import { faded, type Palette } from '../../render/palette.js';
import type { Surface } from '../../render/surface.js';
import { type Box, Viewport } from '../shared/viewport.js';
import { driftHandle, type Editor, velocityHandle } from './editor.js';
import { type Flight, poseAt, track } from './flight.js';
import { Heat } from './heat.js';
import { drawCloseUp, drawScales, drawSpeeds, placeInstruments } from './instruments.js';
import { isMoving, rockAt, SIDE } from './layout.js';
import type { Pilot } from './pilot.js';
import type { Census, Search } from './search.js';
import { drawCross, drawDrift, drawRock, drawShip, drawVelocity, scatter } from './sprites.js';

/** Room round the arena for a ship in a corner. */
const MARGIN = 4;
/** In steps. */
const TRAIL = 5;

export interface Moment {
  editor: Editor;
  headings: number;
  /** What the ship is flying, and how far it has come. */
  flight: Flight;
  time: number;
  /** The planner's route, if it is to be seen. A stale one is faint. */
  route?: Flight;
  stale: boolean;
  search?: Search;
  beat: number;
  spreading: boolean;
  census?: Census;
  pilot?: Pilot;
}

function drawSky({ context, palette, width, height }: Surface): void {
  for (let star = 0; star < 90; star++) {
    const at = { x: width * scatter(3 * star), y: height * scatter(3 * star + 1) };
    const brightness = scatter(3 * star + 2) ** 2;
    circle(context, at, 0.5 + 0.7 * brightness);
    fill(context, faded(palette.muted, 0.2 + 0.45 * brightness));
  }
}

function drawRoute({ context, palette }: Surface, route: Flight, color: string): void {
  polyline(context, track(route, 0, route.actions.length));
  stroke(context, faded(color, 0.8), 0.35);
  route.states.forEach((state, step) => {
    circle(context, state, 0.6);
    fill(context, route.actions[step]?.burn ? palette.yellow : color);
  });
}

function drawTrail({ context, palette }: Surface, flight: Flight, time: number): void {
  for (let piece = 1; piece <= 6; piece++) {
    polyline(context, track(flight, Math.max(0, time - (TRAIL * piece) / 6), time));
    stroke(context, faded(palette.cyan, 0.13), 2.6 - 0.3 * piece);
  }
}

function drawForecast(surface: Surface, pilot: Pilot): void {
  const { context, palette } = surface;
  const { drift, wreck } = pilot.forecast();
  const color = wreck ? palette.red : palette.muted;
  if (wreck) {
    polyline(context, [pilot.ship, wreck]);
    stroke(context, faded(color, 0.6), 0.3, [0.6, 1]);
    drawCross(surface, wreck);
  }
  for (const point of drift) {
    circle(context, point, 0.7);
    stroke(context, color, 0.3);
  }
}

function drawControls({ context, palette }: Surface, { layout, selected, steered }: Editor, pixel: number): void {
  const drawHandle = (owner: Point, handle: Point, isSelected: boolean): void => {
    polyline(context, [owner, handle]);
    stroke(context, faded(palette.ink, 0.5), pixel, [2 * pixel, 4 * pixel]);
    circle(context, handle, Math.min(2, 6 * pixel));
    fill(context, palette.background);
    stroke(context, palette.ink, 1.5 * pixel);
    if (isSelected) ring(handle, 3.2);
  };
  const ring = (center: Point, radius: number): void => {
    circle(context, center, radius);
    stroke(context, palette.ink, 1.2 * pixel, [4 * pixel, 4 * pixel]);
  };
  drawHandle(layout.start, velocityHandle(layout.start), selected === 'velocity');
  if (steered) drawHandle(steered, driftHandle(steered), selected === 'drift');
  if (typeof selected === 'object') ring(selected, 'radius' in selected ? selected.radius + 1.2 : 5.5);
}

export class Picture {
  /** That of the last drawing, for the legend and the timeline. */
  palette: Palette | undefined;
  readonly view = new Viewport({ x: SIDE, y: SIDE }, { closest: 40, margin: MARGIN });
  private readonly heat = new Heat();

  private get scale(): number {
    return this.view.projection.scale;
  }

  draw(surface: Surface, moment: Moment): void {
    const { context, width, height, palette } = surface;
    this.palette = palette;
    const { arena, instruments } = placeInstruments(width, height, MARGIN / (SIDE + 2 * MARGIN));
    this.view.fit(arena);
    context.fillStyle = palette.background;
    context.fillRect(0, 0, width, height);
    drawSky(surface);
    context.save();
    context.beginPath();
    context.rect(0, 0, arena.x + arena.width, height);
    context.clip();
    this.view.projection.draw(context, () => {
      this.drawArena(surface, moment);
      this.drawFlight(surface, moment);
    });
    context.restore();
    if (instruments) this.drawInstruments(surface, instruments, moment);
  }

  private drawInstruments(surface: Surface, { upper, lower }: { upper: Box; lower: Box }, moment: Moment): void {
    const { census, search, beat, flight, time, headings, editor } = moment;
    drawSpeeds(surface, lower, flight, time);
    if (census && search) {
      drawScales(surface, upper, search.beats[beat].expanded, census.plan.expanded);
      return;
    }
    const { context, palette } = surface;
    const { goal, obstacles } = editor.layout;
    drawCloseUp(surface, upper, poseAt(flight, time, headings), flight, time, () => {
      context.beginPath();
      context.rect(0, 0, SIDE, SIDE);
      stroke(context, faded(palette.muted, 0.45), 0.12);
      for (const [index, rock] of obstacles.entries()) drawRock(surface, rockAt(rock, time), index);
      circle(context, goal, goal.radius);
      fill(context, faded(palette.green, 0.22));
      this.drawFlier(surface, moment);
    });
  }

  private drawArena(surface: Surface, { editor, census, search, beat, spreading, time, pilot }: Moment): void {
    const { context, palette } = surface;
    const { goal, obstacles } = editor.layout;
    // Outside the arena a rock can do no harm, so it is faint there.
    context.globalAlpha = 0.18;
    for (const [index, rock] of obstacles.entries()) if (isMoving(rock)) drawRock(surface, rockAt(rock, time), index);
    context.globalAlpha = 1;
    context.beginPath();
    context.rect(0, 0, SIDE, SIDE);
    fill(context, palette.isDark ? faded(palette.floor, 0.55) : '#ffffffb0');
    stroke(context, faded(palette.muted, 0.45), 1 / this.scale);
    context.save();
    context.clip();
    if (census) this.heat.drawCensus(surface, census.counts, census.plan.expanded);
    // A pilot needs to see where a rock will be after this step, and an editor where it starts.
    for (const rock of obstacles.filter(isMoving)) {
      circle(context, rockAt(rock, pilot ? time + 1 : 0), rock.radius);
      stroke(context, faded(palette.muted, pilot ? 0.8 : 0.35), 1 / this.scale, [0.8, 1]);
      drawDrift(surface, rockAt(rock, time));
    }
    for (const [index, rock] of obstacles.entries()) drawRock(surface, rockAt(rock, time), index);
    circle(context, goal, goal.radius);
    fill(context, faded(palette.green, 0.22));
    stroke(context, palette.green, 0.5);
    context.restore();
    circle(context, goal, 0.7);
    fill(context, palette.green);
    if (search) this.heat.drawSearch(surface, search, beat, spreading);
  }

  private drawFlight(surface: Surface, moment: Moment): void {
    const { editor, flight, time, route, stale, pilot, headings } = moment;
    const { context, palette } = surface;
    context.globalAlpha = stale ? 0.5 : 1;
    if (route) drawRoute(surface, route, pilot ? palette.green : palette.cyan);
    context.globalAlpha = 1;
    if (pilot) {
      drawRoute(surface, pilot, palette.cyan);
      if (pilot.state !== 'landed') drawForecast(surface, pilot);
    } else {
      drawControls(surface, editor, 1 / this.scale);
      if (time > 0) {
        const ghost = poseAt(flight, 0, headings);
        context.globalAlpha = 0.4;
        drawVelocity(surface, ghost);
        context.globalAlpha = 1;
        drawShip(surface, ghost, 'ghost');
      }
    }
    this.drawFlier(surface, moment);
  }

  private drawFlier(surface: Surface, { flight, time, pilot, headings }: Moment): void {
    const ship = poseAt(flight, time, headings);
    drawTrail(surface, flight, time);
    drawVelocity(surface, ship);
    // A ship that is waiting to leave has not lit its engine yet.
    drawShip(
      surface,
      time > 0 ? ship : { ...ship, flame: 0, turn: 0 },
      pilot?.state === 'crashed' ? 'wrecked' : 'solid',
    );
  }
}
