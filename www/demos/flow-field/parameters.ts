import { type Parameters, SEED, type Values } from '../../widget/parameters.js';

export const MAX_GROUPS = 6;

const isScenario = (values: Record<string, unknown>): boolean => values.scenario !== 'rivers';
/** The worked example and the other scenes have a crowd of their own. */
const isFixed = (values: Record<string, unknown>): boolean => values.map === 'example' || isScenario(values);

/** Whether the picture has something that belongs to one group's field. */
export function showsField({ show, path }: Record<string, unknown>): boolean {
  return show === 'integration' || show === 'arrows' || path === true;
}

export const parameters = {
  scenario: {
    kind: 'choice',
    label: 'Scene',
    about: 'What the crowd does. The rest of this table, but for congestion and the seed, is for the rivers',
    default: 'rivers',
    options: { rivers: 'Rivers', horde: 'A horde', doors: 'Two doors', lanes: 'Lanes' },
    restarts: true,
  },
  congestion: {
    kind: 'toggle',
    label: 'Congestion',
    about: 'With two doors, crowded cells are dearer, so some take the longer way',
    default: true,
    restarts: true,
    hidden: (values) => values.scenario !== 'doors',
  },
  tool: {
    kind: 'choice',
    label: 'Tool',
    about: 'What dragging on the map does',
    default: 'move',
    options: { move: 'Move', wall: 'Wall', rough: 'Mud', erase: 'Erase' },
    buttons: true,
    hidden: isScenario,
  },
  brush: {
    kind: 'number',
    label: 'Brush',
    about: 'The width of the brush, in cells',
    default: 3,
    min: 1,
    max: 32,
    step: 1,
    hidden: (values) => values.tool === 'move' || isFixed(values),
  },
  show: {
    kind: 'choice',
    label: 'Show',
    about: 'The crowd alone, or over one of the three fields. Numbers appear when zoomed in',
    default: 'crowd',
    options: { crowd: 'The crowd', costs: 'Cost field', integration: 'Integration field', arrows: 'Arrows' },
    hidden: isScenario,
  },
  group: {
    kind: 'number',
    label: 'Field of group',
    about: "Whose field and path are shown. While they are, selecting a goal chooses its group's",
    default: 1,
    min: 1,
    max: MAX_GROUPS,
    step: 1,
    hidden: (values) => !showsField(values) || values.groups === 1 || isFixed(values),
  },
  map: {
    kind: 'choice',
    label: 'Map',
    about: 'The kind of map. A file that is dropped in becomes your own',
    default: 'scatter',
    options: {
      scatter: 'Scattered blocks',
      caves: 'Caves',
      rooms: 'Rooms',
      maze: 'Maze',
      rough: 'Rough ground',
      example: 'The 5 × 5 example',
      own: 'Your own',
    },
    restarts: true,
    hidden: isScenario,
  },
  size: {
    kind: 'number',
    label: 'Columns',
    about: 'The width of a generated map, in cells',
    default: 160,
    min: 16,
    max: 512,
    step: 1,
    logarithmic: true,
    restarts: true,
    hidden: true,
  },
  count: {
    kind: 'number',
    label: 'Agents',
    about: 'The size of the crowd. More agents are smaller, and a tiny map holds fewer',
    default: 100_000,
    min: 1,
    max: 1_000_000,
    step: 1,
    logarithmic: true,
    restarts: true,
    hidden: isFixed,
  },
  groups: {
    kind: 'number',
    label: 'Groups',
    about: 'Each has its own colour, goals and field',
    default: 4,
    min: 1,
    max: MAX_GROUPS,
    step: 1,
    restarts: true,
    hidden: isFixed,
  },
  speed: {
    kind: 'number',
    label: 'Speed',
    about: "In an agent's own widths a second. Above 12, a step is divided and takes longer",
    default: 12,
    min: 1,
    max: 40,
    step: 1,
    hidden: isScenario,
  },
  onArrive: {
    kind: 'choice',
    label: 'On arrival',
    about: 'What an agent does at a goal. When all have left or gathered, a new crowd comes',
    default: 'respawn',
    options: { respawn: 'Start again', gather: 'Gather', leave: 'Leave' },
    hidden: isScenario,
  },
  moves: {
    kind: 'choice',
    label: 'Directions',
    about: 'The directions that a cell may point in',
    default: 'smooth',
    options: { smooth: 'Any angle', eight: '8 neighbours', four: '4 neighbours' },
    hidden: isScenario,
  },
  separation: { kind: 'toggle', label: 'Separation', about: 'Agents keep apart', default: true, hidden: isScenario },
  movingWalls: {
    kind: 'toggle',
    label: 'Moving walls',
    about: 'Walls appear, slide and vanish by themselves',
    default: false,
    hidden: isFixed,
  },
  path: {
    kind: 'toggle',
    label: 'One A* path',
    about: "Shows a single search's path, with its cost beside the field's",
    default: false,
    hidden: isScenario,
  },
  adapt: {
    kind: 'toggle',
    label: 'Fewer if slow',
    about: 'Lowers the default count where the device cannot hold the frame rate. Other counts are always kept',
    default: true,
    hidden: (values) => values.count !== 100_000 || isFixed(values),
  },
  seed: SEED,
} as const satisfies Parameters;

export type Settings = Values<typeof parameters>;
