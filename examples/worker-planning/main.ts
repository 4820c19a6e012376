import type { Circle, ShipPlan, ShipScene } from 'motionlab';

const scene: ShipScene = {
  width: 100,
  height: 60,
  start: { x: 8, y: 30, vx: 0, vy: 0, heading: 0 },
  goal: { x: 90, y: 30, radius: 2 },
  obstacles: [
    { x: 35, y: 24, radius: 12 },
    { x: 66, y: 40, radius: 11 },
  ],
};

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
pen.scale(canvas.width / scene.width, canvas.height / scene.height);

function disc(color: string, { x, y, radius }: Circle): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
worker.addEventListener('message', ({ data: plan }: MessageEvent<ShipPlan>) => {
  pen.clearRect(0, 0, scene.width, scene.height);
  for (const obstacle of scene.obstacles) disc('#2a3349', obstacle);
  disc('#3fdc8b', scene.goal);
  for (const { x, y } of plan.states) disc('#fbc740', { x, y, radius: 0.6 });
  output.value = plan.status === 'found' ? `${plan.actions.length} steps` : plan.status;
});
worker.postMessage(scene);

canvas.addEventListener('click', ({ offsetX, offsetY }) => {
  const units = scene.width / canvas.clientWidth;
  scene.goal = { x: offsetX * units, y: offsetY * units, radius: 2 };
  output.value = 'Searching';
  worker.postMessage(scene);
});
