import { planShip } from 'motionlab';

const scene = {
  width: 160,
  height: 100,
  start: { x: 10, y: 10, vx: 0, vy: 0, heading: 1 },
  goal: { x: 145, y: 85, radius: 6 },
  obstacles: [
    { x: 55, y: 35, radius: 18 },
    { x: 110, y: 70, radius: 16 },
  ],
};
const { status, actions, states } = planShip(scene);
console.log(status, `in ${actions.length} steps`);
console.log(actions.map(({ burn }) => (burn ? 'burn' : 'coast')).join(' '));

const pen = canvas.getContext('2d');
pen.scale(5, 5);

function disc({ x, y }, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

for (const rock of scene.obstacles) disc(rock, rock.radius, '#39466a');
disc(scene.goal, scene.goal.radius, '#3fdc8b');

// The ship after each step, in yellow where its engine burns.
states.forEach(({ x, y, heading }, step) => {
  pen.save();
  pen.translate(x, y);
  pen.rotate((heading * Math.PI) / 4);
  pen.fillStyle = actions[step]?.burn ? '#fbc740' : '#38d0f0';
  pen.fill(new Path2D('M 3 0 L -2 1.8 L -1 0 L -2 -1.8 Z'));
  pen.restore();
});
