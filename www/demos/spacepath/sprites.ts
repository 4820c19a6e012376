// The ship, the rocks and the arrows. Lengths are in the scene's units.

import type { Point, ShipObstacle } from '../../api/index.js';
import { circle, fill, polyline, stroke } from '../../render/flat.js';
import { faded } from '../../render/palette.js';
import type { Surface } from '../../render/surface.js';
import { ARROW, DRIFT_ARROW } from './editor.js';
import type { Pose } from './flight.js';
import { isMoving } from './layout.js';

// Outlines of a ship that points along +x.
const HULL = 'M4 0C2.8-1.5 .4-1.7-2.2-1.1L-2.2 1.1C.4 1.7 2.8 1.5 4 0Z';
const FINS = 'M.2-1.3L-2.2-2.9L-3.2-2.9L-2.2-.9L-2.7-.7L-2.7 .7L-2.2 .9L-3.2 2.9L-2.2 2.9L.2 1.3Z';

/** The lit and the shaded side. */
const ROCK_COLORS = {
  still: { dark: ['#5b6682', '#2a334b'], light: ['#c2cad9', '#8d98ae'] },
  moving: { dark: ['#94785e', '#4b3a2f'], light: ['#dcc6ab', '#ab8d6c'] },
};

/** A number from 0 to 1 that looks random. */
export function scatter(index: number): number {
  const wave = 43_758.5453 * Math.sin(12.9898 * index + 1);
  return wave - Math.floor(wave);
}

function jet(context: CanvasRenderingContext2D, length: number, width: number, color: string): void {
  context.beginPath();
  context.moveTo(-2.5, -width);
  context.quadraticCurveTo(-3.6, -1.7 * width, -2.6 - length, 0);
  context.quadraticCurveTo(-3.6, 1.7 * width, -2.5, width);
  fill(context, color);
}

export function drawShip({ context, palette }: Surface, pose: Pose, look: 'solid' | 'ghost' | 'wrecked'): void {
  context.save();
  context.translate(pose.x, pose.y);
  context.rotate(pose.angle);
  if (look === 'ghost') context.globalAlpha = 0.4;
  else if (pose.flame > 0) {
    const length = pose.flame * (5 + 1.6 * scatter(pose.x + pose.y + pose.vx));
    jet(context, 1.25 * length, 1.4, faded('#ff7a2e', 0.25));
    jet(context, length, 0.9, '#ff7a2e');
    jet(context, 0.6 * length, 0.5, '#ffe08a');
  }
  for (let puff = 0; look === 'solid' && pose.turn !== 0 && puff < 3; puff++) {
    circle(context, { x: 2.6, y: -pose.turn * (1.5 + 0.7 * puff) }, 0.25 + 0.12 * puff);
    fill(context, faded(pose.turn > 0 ? palette.blue : palette.red, 0.9 - 0.25 * puff));
  }
  const hull = new Path2D(HULL);
  context.fillStyle = look === 'wrecked' ? palette.red : palette.cyan;
  context.fill(new Path2D(FINS));
  context.fillStyle = '#f8fafd';
  context.fill(hull);
  context.strokeStyle = '#172033';
  context.lineWidth = 0.25;
  context.setLineDash([]);
  context.stroke(hull);
  circle(context, { x: 1.1, y: 0 }, 0.65);
  fill(context, '#1d4f8f');
  context.restore();
}

/** An arrow along a velocity, which begins `gap` from a point. */
function arrow(
  context: CanvasRenderingContext2D,
  { x, y, vx = 0, vy = 0 }: ShipObstacle | Pose,
  gap: number,
  stretch: number,
  color: string,
): void {
  const length = stretch * Math.hypot(vx, vy);
  if (length < 0.3) return;
  const [tip, head] = [gap + length, Math.min(1.6, length)];
  context.save();
  context.translate(x, y);
  context.rotate(Math.atan2(vy, vx));
  polyline(context, [
    { x: tip - head, y: -0.7 * head },
    { x: tip, y: 0 },
    { x: tip - head, y: 0.7 * head },
  ]);
  context.moveTo(gap, 0);
  context.lineTo(tip, 0);
  stroke(context, color, 0.45);
  context.restore();
}

export function drawVelocity({ context, palette }: Surface, ship: Pose): void {
  arrow(context, ship, ARROW.gap, ARROW.stretch, palette.ink);
}

export function drawDrift({ context, palette }: Surface, rock: ShipObstacle): void {
  arrow(context, rock, rock.radius + DRIFT_ARROW.gap, DRIFT_ARROW.stretch, faded(palette.muted, 0.7));
}

/** Its outline is the very circle that the ship must miss. `index` picks its craters. One that moves is brown. */
export function drawRock({ context, palette }: Surface, rock: ShipObstacle, index: number): void {
  const { x, y, radius } = rock;
  const [lit, shaded] = ROCK_COLORS[isMoving(rock) ? 'moving' : 'still'][palette.isDark ? 'dark' : 'light'];
  const body = context.createLinearGradient(x - radius, y - radius, x + radius, y + radius);
  body.addColorStop(0.1, lit);
  body.addColorStop(0.9, shaded);
  circle(context, rock, radius);
  fill(context, body);
  for (let crater = 0; crater < 4; crater++) {
    const [a, b] = [scatter(9 * index + crater), scatter(9 * index + crater + 4)];
    const [angle, out] = [index + 1.57 * crater + 0.6 * a, radius * (0.38 + 0.3 * b)];
    circle(context, { x: x + out * Math.cos(angle), y: y + out * Math.sin(angle) }, radius * (0.08 + 0.13 * a));
    fill(context, faded('#0a0f1d', palette.isDark ? 0.22 : 0.11));
  }
}

export function drawCross({ context, palette }: Surface, { x, y }: Point): void {
  context.beginPath();
  for (const slope of [-1.3, 1.3]) {
    context.moveTo(x - 1.3, y - slope);
    context.lineTo(x + 1.3, y + slope);
  }
  stroke(context, palette.red, 0.6);
}
