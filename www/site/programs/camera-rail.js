import { ElasticBand3d, Traveller } from 'motionlab';

const ends = [
  { x: -6, y: 0, z: 1 },
  { x: 6, y: 0, z: 1 },
];
const rail = new ElasticBand3d({ start: ends[0], target: ends[1], clearance: 0.3 });
// An obstacle may also be a box, a mesh or a three.js geometry.
const ball = rail.addObstacle({ x: 0, y: 0, z: 0, radius: 1.3 });
const camera = new Traveller(rail, { speed: 0.04, topSpeed: 0.08 });

const pen = canvas.getContext('2d');
const project = ({ x, y, z }) => [400 + 55 * x + 20 * y, 330 - 55 * z - 25 * y];

function disc(center, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(...project(center), 55 * radius, 0, 2 * Math.PI);
  pen.fill();
}

let time = 0;
let last;
function frame() {
  time += 1 / 60;
  const center = { x: 0, y: 0.6 * Math.cos(time), z: 1.4 + Math.sin(time) };
  rail.moveObstacle(ball, { translation: center });
  const status = camera.step(); // steps the rail too
  if (status !== last) console.log(status);
  if (status === 'arrived') rail.update({ target: ends.reverse()[1] });
  last = status;

  pen.clearRect(0, 0, 800, 500);
  for (const point of rail.path()) disc({ ...point, z: -1 }, 0.05, '#39466a');
  disc(center, 1.3, '#f4555ec0');
  for (const point of rail.path()) disc(point, 0.06, '#38d0f0');
  disc(camera.position, 0.3, '#fbc740');
  requestAnimationFrame(frame);
}
frame();
