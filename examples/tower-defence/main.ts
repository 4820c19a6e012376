import type { Point } from 'motionlab';
import { BASE, GATE, Game, HEIGHT, RANGE, WIDTH } from './game.js';

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
const status = document.querySelector('[role="status"]') as HTMLElement;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
pen.scale(canvas.width / WIDTH, canvas.height / HEIGHT);

let game = new Game();
const cursor = { x: 3, y: 5 };

function moveCursor(x: number, y: number): void {
  cursor.x = Math.max(0, Math.min(WIDTH - 1, Math.floor(x)));
  cursor.y = Math.max(0, Math.min(HEIGHT - 1, Math.floor(y)));
}

function point({ offsetX, offsetY }: MouseEvent): void {
  moveCursor((offsetX / canvas.clientWidth) * WIDTH, (offsetY / canvas.clientHeight) * HEIGHT);
}

function build(): void {
  const refusal = game.refusal(cursor);
  if (!refusal) game.build(cursor);
  status.textContent = refusal ?? '';
}

function restart(): void {
  game.free();
  game = new Game();
  status.textContent = '';
}

function square(color: string, x: number, y: number, side: number): void {
  pen.fillStyle = color;
  pen.fillRect(x - side / 2, y - side / 2, side, side);
}

function disc(color: string, x: number, y: number, radius: number): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function draw(): void {
  square('#172038', WIDTH / 2, HEIGHT / 2, WIDTH);
  for (let x = 0; x < WIDTH; x++) for (let y = x % 2; y < HEIGHT; y += 2) square('#1a2440', x + 0.5, y + 0.5, 1);
  for (let cell: Point | null = GATE; cell; cell = game.field.nextClosestTile(cell.x, cell.y)) {
    disc('#f4555e55', cell.x + 0.5, cell.y + 0.5, 0.07);
  }
  square('#5b2a3a', GATE.x + 0.5, GATE.y + 0.5, 1);
  square('#3fdc8b', BASE.x + 0.5, BASE.y + 0.5, 1);
  disc('#ffffff0d', cursor.x + 0.5, cursor.y + 0.5, RANGE);
  Object.assign(pen, { strokeStyle: '#fbc740', lineWidth: 0.05 });
  for (const { x, y, target } of game.towers) {
    square('#5a9cff', x, y, 0.9);
    if (target) pen.stroke(new Path2D(`M${x} ${y}L${target.x} ${target.y}`));
  }
  const positions = game.creeps.positions();
  for (let i = 0; i < positions.length; i += 2) disc('#f4555e', positions[i], positions[i + 1], 0.2);
  pen.strokeStyle = '#e7ecf6';
  pen.strokeRect(cursor.x, cursor.y, 1, 1);
  output.value = `Score ${game.score}, gold ${game.gold}, lives ${game.lives}, towers ${game.towers.length}`;
  if (game.lives > 0) return;
  pen.fillStyle = '#0a0f1dbb';
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  Object.assign(pen, { fillStyle: '#e7ecf6', font: 'bold 1.3px system-ui', textAlign: 'center' });
  pen.fillText('The base has fallen', WIDTH / 2, HEIGHT / 2);
}

canvas.addEventListener('pointermove', point);
canvas.addEventListener('click', (event) => {
  point(event);
  build();
});
// Keys also work while a button has the focus, except those that press it.
(document.querySelector('main') as HTMLElement).addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target !== canvas && (event.key === 'Enter' || event.key === ' ')) return;
  const arrow = ARROWS[event.key];
  if (arrow) canvas.focus();
  if (arrow) moveCursor(cursor.x + arrow[0], cursor.y + arrow[1]);
  else if (event.key === 'Enter' || event.key === ' ') build();
  else if (event.key.toLowerCase() === 'r') restart();
  else return;
  event.preventDefault();
});
document.querySelector('button')?.addEventListener('click', restart);

let last = performance.now();
requestAnimationFrame(function frame(now) {
  // The game takes fixed steps whatever the display's rate. After a pause it does not catch up.
  for (last = Math.max(last, now - 100); last < now && game.lives > 0; last += 1000 / 60) {
    game.step();
    if (game.lives <= 0) status.textContent = `The base has fallen, with a score of ${game.score}.`;
  }
  draw();
  requestAnimationFrame(frame);
});
