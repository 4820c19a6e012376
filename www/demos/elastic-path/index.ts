import { choice } from '../../api/arguments.js';
import { defineDemo } from '../../widget/demo.js';
import { EDITS, fields } from '../shared/edits.js';
import { type Layout, readLayout } from './layout.js';
import { parameters, type Settings } from './parameters.js';
import { PRESETS } from './presets.js';
import { ElasticPath } from './run.js';

/** Edits belong to the scene that they were made in, so choosing another drops them. */
function layoutFor({ preset }: Settings, edits: unknown): Layout {
  if (edits === undefined) return PRESETS[preset].layout();
  const madeIn = fields(EDITS, edits).preset ?? preset;
  choice(`${EDITS}.preset`, madeIn, Object.keys(PRESETS));
  return madeIn === preset ? readLayout(edits) : PRESETS[preset].layout();
}

export default defineDemo({
  title: 'Elastic path',
  summary: 'A springy band finds its way round obstacles, and never cuts one however you move them.',
  description: 'A cyan band of beads runs from a yellow start to a green target, bending round red obstacles.',
  hints: {
    pointer: 'Drag the ends and the obstacles. A dot on a rim reshapes. Pick a tool to draw or erase.',
    keyboard:
      'Enter selects the next thing and C its next corner. Arrows move, + and − resize, R turns, Delete removes. A, W and P add a circle, wall or polygon.',
  },
  narrowAspect: 1.5,
  parameters,
  preview: { preset: 'moving', numParticles: 30 },
  readouts: [
    { key: 'status', label: 'Band' },
    { key: 'length', label: 'Length' },
    { key: 'beads', label: 'Beads' },
    { key: 'rover', label: 'Rover' },
    { key: 'trips', label: 'Trips' },
    { key: 'hits', label: 'Hits' },
    { key: 'chainLength', label: "Chain's length" },
    { key: 'cuts', label: "Chain's cuts" },
    { key: 'topSpeed', label: "Chain's fastest bead", format: (speed) => speed.toFixed(2) },
    { key: 'inside', label: 'Beads in obstacles' },
  ],
  start: (values, host, edits) => new ElasticPath(values, host, layoutFor(values, edits)),
});
