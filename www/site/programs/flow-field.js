import { Crowd, FlowField, Grid } from 'motionlab';

const CELL = 10; // pixels
const grid = Grid.generate(80, 50, { kind: 'rooms', door: 5, seed: 7 });
const field = new FlowField(grid, {
  goals: [{ x: 72, y: 25 }],
  smooth: true,
  nearest: true, // a goal in a wall moves out of it
});
const crowd = new Crowd(grid, { speed: 8, onArrive: 'respawn' });
crowd.spawn(field, 2000);
console.log(`${crowd.count} agents. Click to move their goal.`);

canvas.addEventListener('click', ({ offsetX, offsetY }) => {
  const x = Math.min(Math.floor(offsetX / CELL), 79);
  const y = Math.min(Math.floor(offsetY / CELL), 49);
  field.setGoals([{ x, y }]);
});

const pen = canvas.getContext('2d');
pen.scale(CELL, CELL);

function frame() {
  crowd.step(1 / 60);

  pen.clearRect(0, 0, 80, 50);
  pen.fillStyle = '#39466a';
  grid.costs().forEach((cost, i) => {
    if (cost === 255) pen.fillRect(i % 80, Math.floor(i / 80), 1, 1);
  });
  pen.fillStyle = '#38d0f0';
  const at = crowd.positions(); // x, y pairs
  for (let i = 0; i < at.length; i += 2) {
    pen.fillRect(at[i] - 0.2, at[i + 1] - 0.2, 0.4, 0.4);
  }
  requestAnimationFrame(frame);
}
frame();
