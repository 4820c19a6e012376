import { hullEdges, solveThomson } from 'motionlab';

const count = 8; // an antiprism, not a cube. Try 12, or 72
const { positions, energy } = solveThomson(count);
const edges = hullEdges(positions); // pairs of neighbours
console.log(`energy ${energy.toFixed(9)}, with ${edges.length / 2} edges`);

const pen = canvas.getContext('2d');
pen.setTransform(220, 0, 0, 220, 400, 250);
pen.lineWidth = 0.012;
pen.strokeStyle = '#38d0f0';
pen.fillStyle = '#fbc740';

function frame(milliseconds) {
  const [cos, sin] = [Math.cos(milliseconds / 3000), Math.sin(milliseconds / 3000)];
  const points = Array.from({ length: count }, (_, i) => {
    const [x, y, z] = positions.subarray(3 * i);
    return { x: x * cos + z * sin, y, near: (1 + z * cos - x * sin) / 2 };
  });

  pen.clearRect(-2, -2, 4, 4);
  for (let i = 0; i < edges.length; i += 2) {
    const [a, b] = [points[edges[i]], points[edges[i + 1]]];
    pen.globalAlpha = 0.15 + 0.4 * (a.near + b.near);
    pen.stroke(new Path2D(`M ${a.x} ${a.y} L ${b.x} ${b.y}`));
  }
  pen.globalAlpha = 1;
  for (const { x, y, near } of points) {
    pen.beginPath();
    pen.arc(x, y, 0.025 + 0.04 * near, 0, 2 * Math.PI);
    pen.fill();
  }
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
