import { type Game, HALF } from './game.js';

const COLORS = ['#5a9cff', '#f4555e'];
/** The score at which the bar is full. */
const FULL_BAR = 12_000;

export function draw(canvas: HTMLCanvasElement, { world, score }: Game, player: number): void {
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const scale = canvas.width / (2 * HALF.x);
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
  pen.fillStyle = '#172038';
  pen.fillRect(-HALF.x, -HALF.y, 2 * HALF.x, 2 * HALF.y);
  pen.fillStyle = '#2c3a5e';
  pen.fillRect(-0.03, -HALF.y, 0.06, 2 * HALF.y);
  pen.fillStyle = COLORS[Number(score < 0)];
  pen.fillRect(0, -HALF.y, (HALF.x * score) / FULL_BAR, 0.2);

  const positions = world.positions();
  Object.assign(pen, { strokeStyle: '#ffffff', lineWidth: 0.12 });
  world.radii().forEach((radius, i) => {
    pen.fillStyle = COLORS[i] ?? '#fbc740';
    pen.beginPath();
    pen.arc(positions[3 * i], positions[3 * i + 1], radius, 0, 2 * Math.PI);
    pen.fill();
    if (i === player) pen.stroke();
  });
}
