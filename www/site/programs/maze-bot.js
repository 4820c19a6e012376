import { Bot, Maze } from 'motionlab';

const maze = Maze.generate(40, 25, { kind: 'maze', loops: 0.1, seed: 3 });
const { start, goal } = maze.farEnds();
const bot = new Bot(start, goal, { strategy: 'replan' }); // or 'heuristic'
const SIGHT = 5;
console.log(`The shortest way is ${maze.shortestDistance(start, goal).toFixed(1)}`);

const pen = canvas.getContext('2d');
pen.scale(20, 20);

function cell({ x, y }, color) {
  pen.fillStyle = color;
  pen.fillRect(x, y, 1, 1);
}

let frames = 0;
function frame() {
  // All that the bot knows is what it has been shown.
  if (frames++ % 4 === 0) bot.runRound(maze.getSurroundings(bot.position, SIGHT));

  bot.knownCells().forEach((known, i) => {
    const color = ['#0a0f1d', '#1d2c50', '#8b98b0'][known];
    cell({ x: i % maze.width, y: Math.floor(i / maze.width) }, color);
  });
  for (const step of bot.route()) cell(step, '#38d0f070');
  cell(goal, '#3fdc8b');
  cell(bot.position, '#fbc740');

  if (bot.status === 'exploring') requestAnimationFrame(frame);
  else console.log(bot.status, `after ${bot.distance.toFixed(1)}`);
}
frame();
