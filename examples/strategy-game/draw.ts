import type { Point } from 'motionlab';
import { CAMP, GATE, type Game, HEIGHT, RADIUS, RED, WALL, WIDTH } from './game.js';

export interface Controls {
  selected: number[];
  cursor: Point;
  /** The other corner of the box that is being drawn. */
  anchor?: Point;
  /** What a click does: move, form up or build. */
  tool: string;
}

export function draw(pen: CanvasRenderingContext2D, game: Game, { selected, cursor, anchor, tool }: Controls): void {
  const scale = pen.canvas.width / WIDTH;
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  Object.assign(pen, { fillStyle: '#172038', lineWidth: 0.07 });
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.fillStyle = '#4a5980';
  game.grid.costs().forEach((cost, i) => {
    if (cost === WALL) pen.fillRect(i % WIDTH, Math.floor(i / WIDTH), 1, 1);
  });
  pen.fillStyle = '#3fdc8b';
  pen.fillRect(CAMP.x, CAMP.y, 1, 1);
  pen.fillStyle = '#5b2a3a';
  pen.fillRect(GATE.x, GATE.y, 1, 1);

  const [positions, teams] = [game.units.positions(), game.units.teams()];
  pen.strokeStyle = '#ffffff';
  game.units.ids().forEach((id, i) => {
    pen.fillStyle = teams[i] === RED ? '#f4555e' : '#5a9cff';
    pen.beginPath();
    // A unit that holds is square.
    const corner = game.held.has(id) ? 0.08 : RADIUS;
    pen.roundRect(positions[2 * i] - RADIUS, positions[2 * i + 1] - RADIUS, 2 * RADIUS, 2 * RADIUS, corner);
    pen.fill();
    if (selected.includes(id)) pen.stroke();
    if (teams[i] === RED && game.vigour(id) < 1) {
      pen.fillRect(positions[2 * i] - RADIUS, positions[2 * i + 1] - RADIUS - 0.2, 2 * RADIUS * game.vigour(id), 0.12);
    }
  });

  pen.strokeStyle = '#fbc740';
  for (const { from, to } of game.shots) pen.stroke(new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`));
  pen.strokeStyle = '#38d0f0';
  if (anchor) pen.strokeRect(anchor.x, anchor.y, cursor.x - anchor.x, cursor.y - anchor.y);
  pen.stroke(new Path2D(`M${cursor.x - 0.4} ${cursor.y}h0.8m-0.4 -0.4v0.8`));
  if (tool === 'b') pen.strokeRect(Math.floor(cursor.x), Math.floor(cursor.y), 1, 1);

  if (game.lives > 0) return;
  pen.fillStyle = '#0a0f1dbb';
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  Object.assign(pen, { fillStyle: '#e7ecf6', font: 'bold 2px system-ui', textAlign: 'center' });
  pen.fillText('The camp has fallen', WIDTH / 2, HEIGHT / 2);
}
