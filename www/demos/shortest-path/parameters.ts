import type { SearchMethod } from '../../api/index.js';
import { type Parameters, SEED, type Value, type Values } from '../../widget/parameters.js';

export const NAMES: Record<SearchMethod, string> = {
  dijkstra: 'Dijkstra',
  'a-star': 'A*',
  'jump-point': 'Jump points',
  'any-angle': 'Any angle',
};

export const parameters = {
  search: {
    kind: 'choice',
    label: 'Search',
    about: 'All four side by side, or one by itself',
    default: 'all',
    options: {
      all: 'All four',
      dijkstra: 'Dijkstra',
      'a-star': 'A*',
      'jump-point': 'Jump points',
      'any-angle': 'Any angle',
    },
  },
  map: {
    kind: 'choice',
    label: 'Map',
    about: 'All but the cup are generated from the seed. Your own is empty, until you paint it or open a file',
    default: 'blocks',
    options: {
      blocks: 'Blocks',
      rooms: 'Rooms',
      caves: 'Caves',
      maze: 'Maze',
      noise: 'Noise',
      cup: 'A cup',
      own: 'Your own',
    },
    restarts: true,
  },
  size: {
    kind: 'number',
    label: 'Size',
    about: 'The width of the map, in cells',
    default: 56,
    min: 16,
    max: 512,
    step: 1,
    logarithmic: true,
    restarts: true,
    hidden: ({ map }: Record<string, Value>) => map === 'own',
  },
  radius: {
    kind: 'number',
    label: 'Radius',
    about: "The traveller's, in cells. On the grid it moves as the least square of whole cells that holds it",
    default: 0,
    min: 0,
    max: 4,
    step: 0.05,
  },
  speed: {
    kind: 'number',
    label: 'Steps a second',
    about: 'The pace of the first steps. It quickens as the searches go on, for all of them alike',
    default: 4,
    min: 1,
    max: 100,
    step: 1,
    logarithmic: true,
  },
  tool: {
    kind: 'choice',
    label: 'Dragging',
    about: 'With auto, a mouse draws from an open cell and erases from a wall, and a finger scrolls the page',
    default: 'auto',
    options: { auto: 'Auto', draw: 'Draw', erase: 'Erase' },
    buttons: true,
  },
  loop: {
    kind: 'toggle',
    label: 'Keep going',
    about: 'The searches play again a few seconds after they end',
    default: true,
  },
  seed: SEED,
} as const satisfies Parameters;

export type Settings = Values<typeof parameters>;
