// Drawing in two dimensions.

import type { Point } from '../api/index.js';

/** Starts a path that is one circle. */
export function circle(context: CanvasRenderingContext2D, { x, y }: Point, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Starts a path through the points. */
export function polyline(context: CanvasRenderingContext2D, points: readonly Point[]): void {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
}

export function fill(context: CanvasRenderingContext2D, style: string | CanvasGradient): void {
  context.fillStyle = style;
  context.fill();
}

export function stroke(context: CanvasRenderingContext2D, style: string, width: number, dashes: number[] = []): void {
  context.strokeStyle = style;
  context.lineWidth = width;
  context.setLineDash(dashes);
  context.stroke();
}

/** Text centred on a point. A `rim` of the background's colour keeps it legible over a busy picture. */
export function label(
  context: CanvasRenderingContext2D,
  text: string,
  at: Point,
  size: number,
  color: string,
  rim?: string,
): void {
  context.font = `600 ${size}px system-ui, sans-serif`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  if (rim) {
    context.save();
    Object.assign(context, { strokeStyle: rim, lineWidth: 3.5, lineJoin: 'round' });
    context.strokeText(text, at.x, at.y);
    context.restore();
  }
  context.fillStyle = color;
  context.fillText(text, at.x, at.y);
}
