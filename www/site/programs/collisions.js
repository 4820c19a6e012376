import { SphereWorld } from 'motionlab';

// Three rows of balls, and a fast one that hits them a little off centre.
const world = new SphereWorld({
  container: { box: { x: 8, y: 5, z: 1 } },
  positions: [-6, 0.1, 0],
  velocities: [14, 0, 0],
  radii: [0.8],
  restitution: 1, // try 0.8
  recordContacts: true,
});
for (let i = 0; i < 15; i++) {
  const position = { x: 1 + 1.2 * (i % 5), y: 1.2 * Math.floor(i / 5) - 1.2, z: 0 };
  world.add({ position, radius: 0.5 });
}

const pen = canvas.getContext('2d');
pen.setTransform(50, 0, 0, 50, 400, 250);
const glow = new Array(world.count).fill(0);

let frames = 0;
function frame() {
  world.step(1 / 60);
  for (const { a, b } of world.takeContacts()) {
    if (b !== null) glow[a] = glow[b] = 1; // b is null for a wall
  }
  if (frames++ % 120 === 0) console.log('energy', world.kineticEnergy.toFixed(6));

  pen.clearRect(-8, -5, 16, 10);
  const at = world.positions(); // x, y, z triples
  world.radii().forEach((radius, i) => {
    glow[i] *= 0.94;
    pen.fillStyle = `hsl(${190 - 150 * glow[i]} 90% 58%)`;
    pen.beginPath();
    pen.arc(at[3 * i], at[3 * i + 1], radius, 0, 2 * Math.PI);
    pen.fill();
  });
  requestAnimationFrame(frame);
}
frame();
