import { SphereWorld } from 'motionlab';

const world = new SphereWorld({
  container: { cube: 10 },
  positions: [0, 0, 0, 4, 0, 0, -7, 0, 0],
  velocities: [0, 0, 0, 0, 1.5, 0, 0, -0.75, 0], // 1.5 is a circle at distance 4
  radii: [0.8, 0.2, 0.2],
  masses: [Infinity, 1, 1], // the first is fixed
  kinds: [0, 1, 1],
  // Kind 0 attracts kind 1, and the planets ignore each other.
  coupling: [
    [0, -9],
    [-9, 0],
  ],
});

const pen = canvas.getContext('2d');
pen.setTransform(50, 0, 0, 50, 400, 250);
const colors = ['#fbc740', '#38d0f0', '#f4555e'];

let frames = 0;
function frame() {
  for (let i = 0; i < 4; i++) world.step(1 / 60);
  if (frames++ % 120 === 0) {
    console.log('energy', (world.kineticEnergy + world.potentialEnergy).toFixed(4));
  }

  pen.fillStyle = '#0a0f1d10'; // old frames fade, which leaves trails
  pen.fillRect(-8, -5, 16, 10);
  const at = world.positions();
  world.radii().forEach((radius, i) => {
    pen.fillStyle = colors[i % colors.length];
    pen.beginPath();
    pen.arc(at[3 * i], at[3 * i + 1], radius, 0, 2 * Math.PI);
    pen.fill();
  });
  requestAnimationFrame(frame);
}
frame();
