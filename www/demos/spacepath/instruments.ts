// What stands beside the square arena on a wide stage: the ship close up, its speeds, and the sizes of two searches.

import type { Point } from '../../api/index.js';
import { label } from '../../render/flat.js';
import { faded } from '../../render/palette.js';
import type { Surface } from '../../render/surface.js';
import { formatNumber } from '../../widget/format.js';
import { type Box, Projection } from '../shared/viewport.js';
import type { Flight } from './flight.js';

/** In CSS pixels. */
const [NARROWEST, WIDEST, GAP, CAPTION] = [130, 420, 12, 28];
/** The close-up's shorter side, in the scene's units. */
const CLOSE_UP = 26;

export interface Places {
  arena: Box;
  /** There are none on a stage without room for them. */
  instruments?: { upper: Box; lower: Box };
}

/** `rim` is the share of the arena's box that is margin on each side. The instruments line up with what is within it. */
export function placeInstruments(width: number, height: number, rim: number): Places {
  const inset = rim * height;
  const across = Math.min(width - height - inset, WIDEST);
  if (across < NARROWEST) return { arena: { x: 0, y: 0, width, height } };
  const x = width - inset - across - (width - height - inset - across) / 2;
  const tall = height - 2 * inset - GAP;
  return {
    arena: { x: x - height, y: 0, width: height, height },
    instruments: {
      upper: { x, y: inset, width: across, height: 0.62 * tall },
      lower: { x, y: inset + 0.62 * tall + GAP, width: across, height: 0.38 * tall },
    },
  };
}

/** Lets `paint` draw within a card, and then writes its captions. */
function card({ context, palette }: Surface, box: Box, title: string, note: string, paint: () => void): void {
  const outline = new Path2D();
  outline.rect(box.x, box.y, box.width, box.height);
  context.save();
  context.fillStyle = palette.isDark ? '#11182c' : '#fbfcfd';
  context.fill(outline);
  context.save();
  context.clip(outline);
  paint();
  context.restore();
  context.setLineDash([]);
  [context.strokeStyle, context.lineWidth] = [faded(palette.muted, 0.3), 1];
  context.stroke(outline);
  [context.font, context.textBaseline] = ['12px system-ui, sans-serif', 'middle'];
  [context.fillStyle, context.textAlign] = [palette.ink, 'left'];
  context.fillText(title, box.x + 10, box.y + CAPTION / 2);
  [context.fillStyle, context.textAlign] = [palette.muted, 'right'];
  if (context.measureText(title + note).width + 30 < box.width) {
    context.fillText(note, box.x + box.width - 10, box.y + CAPTION / 2);
  }
  context.restore();
}

function moveOf({ actions }: Flight, time: number): string {
  const action = actions[Math.floor(time)];
  if (!action) return '';
  return `${action.burn ? 'burn' : 'coast'}${['', ', turn right'][action.turn] ?? ', turn left'}`;
}

/** `paint` draws in the scene's units. Dots on the lattice show the ship's speed, since it stays in the middle. */
export function drawCloseUp(
  surface: Surface,
  box: Box,
  ship: Point,
  flight: Flight,
  time: number,
  paint: () => void,
): void {
  const { context, palette } = surface;
  const projection = new Projection(box, Math.min(box.width, box.height) / CLOSE_UP, ship);
  const [first, last] = [box, { x: box.x + box.width, y: box.y + box.height }].map((at) => projection.toScene(at));
  card(surface, box, 'Close up', moveOf(flight, time), () =>
    projection.draw(context, () => {
      context.fillStyle = faded(palette.muted, 0.4);
      for (let y = 4 * Math.ceil(first.y / 4); y < last.y; y += 4) {
        for (let x = 4 * Math.ceil(first.x / 4); x < last.x; x += 4) context.fillRect(x - 0.08, y - 0.08, 0.16, 0.16);
      }
      paint();
    }),
  );
}

/** A bar for the speed after each step, in yellow where the engine burns. Those still to come are faint. */
export function drawSpeeds(surface: Surface, box: Box, { states, actions }: Flight, time: number): void {
  const { context, palette } = surface;
  const speeds = states.map(({ vx, vy }) => Math.hypot(vx, vy));
  const now = speeds[Math.min(Math.ceil(time), actions.length)] ?? 0;
  card(surface, box, 'Speed', now.toFixed(1), () => {
    const [pitch, floor] = [(box.width - 20) / Math.max(actions.length, 12), box.y + box.height - 10];
    const unit = (box.height - CAPTION - 14) / speeds.reduce((most, speed) => Math.max(most, speed), 4);
    actions.forEach(({ burn }, step) => {
      const tall = Math.max(2, unit * speeds[step + 1]);
      context.fillStyle = faded(burn ? palette.yellow : palette.cyan, step < time ? 0.95 : 0.35);
      context.fillRect(box.x + 10 + step * pitch, floor - tall, 0.8 * pitch, tall);
    });
  });
}

/** Two squares whose areas are the states that each search has expanded. */
export function drawScales(surface: Surface, box: Box, astar: number, bfs: number): void {
  const { context, palette } = surface;
  const side = Math.max(10, Math.min(0.45 * box.width, box.height - CAPTION - 70));
  const searches = [
    ['Breadth-first', bfs, palette.muted, 0.33],
    ['A*', astar, palette.violet, 0.78],
  ] as const;
  card(surface, box, 'States expanded', '', () => {
    for (const [name, count, color, share] of searches) {
      const edge = Math.max(1.5, side * Math.sqrt(count / Math.max(astar, bfs, 1e7)));
      const [x, y] = [box.x + share * box.width, box.y + (box.height + CAPTION - 44) / 2];
      context.fillStyle = color;
      context.fillRect(x - edge / 2, y - edge / 2, edge, edge);
      label(context, name, { x, y: y + side / 2 + 16 }, 12, palette.muted);
      label(context, formatNumber(count), { x, y: y + side / 2 + 33 }, 14, palette.ink);
    }
  });
}
