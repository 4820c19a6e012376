import type { SearchMethod } from '../../api/index.js';
import { defineDemo } from '../../widget/demo.js';
import { Course, MAX_CELLS } from './course.js';
import { NAMES, parameters } from './parameters.js';
import { formatTime } from './race.js';
import { ShortestPathRun, STATS } from './run.js';

const twoPlaces = (length: number): string => length.toFixed(2);

export default defineDemo({
  title: 'Shortest path',
  summary: 'Four searches race over one map, and only one finds the truly shortest way. See what each looks at.',
  description:
    'Four copies of a map, with a yellow start and a green goal. A search spreads over each in its own colour, and then draws its path.',
  hints: {
    pointer: 'Drag the start or the goal. Drag elsewhere to draw or erase walls. Drop in a map file.',
    touch: 'Drag the start or the goal. To change the walls, choose Draw or Erase. Pinch to zoom.',
    keyboard:
      'Enter selects an end or the brush, arrows move it, P paints, Shift with arrows extends that, comma and full stop step through the searches, + and − zoom.',
  },
  narrowAspect: 1.25,
  maps: { longestSide: Math.sqrt(MAX_CELLS) },
  parameters,
  preview: { search: 'any-angle', size: 48, speed: 8, loop: false },
  idle: { speed: 8 },
  readouts: [
    { key: 'cells', label: 'Cells' },
    { key: 'gridLength', label: 'Length on the grid', format: twoPlaces },
    { key: 'anyAngleLength', label: 'Length at any angle', format: twoPlaces },
    ...(Object.keys(NAMES) as SearchMethod[]).map((method) => ({
      key: `${STATS[method]}Time`,
      label: `Time: ${NAMES[method]}`,
      format: formatTime,
    })),
  ],
  start: (values, host, edits) => new ShortestPathRun(values, host, Course.fromScene(edits, values)),
});
