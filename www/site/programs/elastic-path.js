import { ElasticBand } from 'motionlab';

const rocks = [
  { x: 260, y: 250, radius: 70 },
  { x: 540, y: 250, radius: 90 },
];
const band = new ElasticBand({
  start: { x: 50, y: 250 },
  target: { x: 750, y: 250 },
  obstacles: rocks,
  clearance: 8,
});
console.log(band.settle(), `at length ${band.length.toFixed(1)}`);

canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  band.update({ target: { x: offsetX, y: offsetY } });
});

const pen = canvas.getContext('2d');
let time = 0;

function frame() {
  time += 1 / 60;
  pen.clearRect(0, 0, 800, 500);
  pen.fillStyle = '#f4555e';
  rocks.forEach(({ x, y, radius }, id) => {
    const shift = 110 * Math.sin(time * (id ? -0.9 : 1.3));
    band.moveObstacle(id, { translation: { x: 0, y: shift } });
    pen.beginPath();
    pen.arc(x, y + shift, radius, 0, 2 * Math.PI);
    pen.fill();
  });
  band.step(); // band.path() is clear after every call

  pen.strokeStyle = '#38d0f0';
  pen.lineWidth = 5;
  pen.beginPath();
  for (const { x, y } of band.path()) pen.lineTo(x, y);
  pen.stroke();
  requestAnimationFrame(frame);
}
frame();
