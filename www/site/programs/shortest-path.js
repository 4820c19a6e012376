import { Grid } from 'motionlab';

const grid = Grid.parse(`
....#...........
....#.....###...
....#.......#...
....####....#...
............#...
............#...
..###...#####...
....#...........
....#......##...
...........##...`);
const start = { x: 1.5, y: 1.5 };
const radius = 0.4; // of the body that must fit

const pen = canvas.getContext('2d');
pen.scale(50, 50);
pen.lineCap = pen.lineJoin = 'round';

function line(points, color, width) {
  Object.assign(pen, { strokeStyle: color, lineWidth: width });
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  pen.stroke();
}

function show(to) {
  const goal = grid.nearestFit(to, { radius });
  const taut = grid.findAnyAnglePath(start, goal, { radius });
  const steps = grid.findPath(start, goal);
  console.log(`any angle ${taut.length.toFixed(2)}, by cells ${steps.cost.toFixed(2)}`);

  pen.clearRect(0, 0, 16, 10);
  pen.fillStyle = '#39466a';
  grid.costs().forEach((cost, i) => {
    if (cost === 255) pen.fillRect(i % 16, Math.floor(i / 16), 1, 1);
  });
  line(taut.path, '#38d0f040', 2 * radius);
  line(taut.path, '#38d0f0', 0.08);
  const middles = steps.path.map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }));
  line(middles, '#fbc740', 0.04);
}

show({ x: 14.5, y: 4.5 });
canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  show({ x: offsetX / 50, y: offsetY / 50 });
});
