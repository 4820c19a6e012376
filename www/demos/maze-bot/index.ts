import { defineDemo } from '../../widget/demo.js';
import { LONGEST_SIDE, readStart } from './course.js';
import { parameters } from './parameters.js';
import { MazeRun } from './run.js';

const length = (cells: number): string => cells.toFixed(1);
const times = (ratio: number): string => `${ratio.toFixed(2)} ×`;

export default defineDemo({
  title: 'Maze bot',
  summary: 'A bot that sees only a few cells ahead feels its way through a maze, and shows you what it thinks.',
  description:
    'A cyan bot explores a maze in fog, from a yellow start to a green goal. Two heat maps beside it show its scores.',
  hints: {
    pointer: 'Drag the start or the goal. Drag elsewhere to draw or erase walls.',
    touch: 'Drag the start or the goal. To change the walls, choose Draw or Erase. Pinch to zoom.',
    keyboard:
      'Arrows move the cursor, Enter adds or removes a wall, Shift and arrows extend it, S and G place the start and the goal, comma and full stop step through rounds, + and − zoom.',
  },
  narrowAspect: 0.62,
  maps: { longestSide: LONGEST_SIDE },
  parameters,
  preview: { maze: 'corridors', size: 21, strategy: 'race', heatMaps: false, speed: 10 },
  readouts: [
    { key: 'file', label: 'File' },
    { key: 'cells', label: 'Cells' },
    { key: 'shortest', label: 'Shortest path', format: length },
    { key: 'heuristicWalked', label: 'Scores walked', format: length },
    { key: 'heuristicRatio', label: 'Scores ÷ shortest', format: times },
    { key: 'replanWalked', label: 'Replan walked', format: length },
    { key: 'replanRatio', label: 'Replan ÷ shortest', format: times },
  ],
  start: (values, host, edits) => new MazeRun(values, host, readStart(edits, values)),
});
