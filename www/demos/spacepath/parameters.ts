import type { ShipModel } from '../../api/index.js';
import { type Parameters, SEED, type Value, type Values } from '../../widget/parameters.js';

const isFlying = ({ pilot }: Record<string, Value>): boolean => pilot === true;

export const parameters = {
  course: {
    kind: 'choice',
    label: 'Course',
    about: 'Random scenes, whose rocks stand or drift, or one that makes a point',
    default: 'random',
    options: {
      random: 'Random',
      drift: 'Drifting asteroids',
      gate: 'Closing gate',
      slalom: 'Slalom',
      trap: 'Dead end',
      overshoot: 'Too fast',
      sealed: 'Sealed goal',
    },
    restarts: true,
  },
  headings: {
    kind: 'choice',
    label: 'Headings',
    about: 'How many ways the ship can point',
    default: '8',
    options: { '8': '8', '16': '16', '32': '32' },
  },
  angularMomentum: {
    kind: 'toggle',
    label: 'Angular momentum',
    about: 'A turn changes the spin, and the ship must also stop spinning',
    default: false,
  },
  weight: {
    kind: 'number',
    label: 'Weight',
    about: 'Above 1, a plan may take this many times the fewest steps. At 1, the planner does the best it can',
    default: 1,
    min: 1,
    max: 3,
    step: 0.01,
    hidden: isFlying,
  },
  pace: {
    kind: 'number',
    label: 'Steps a second',
    about: 'How fast the flight is played',
    default: 5,
    min: 1,
    max: 20,
    step: 1,
    hidden: isFlying,
  },
  showSearch: {
    kind: 'toggle',
    label: 'Show the search',
    about: 'Marks where states were expanded, and plays the search slowly before each flight',
    default: true,
    hidden: isFlying,
  },
  tour: {
    kind: 'toggle',
    label: 'New scene after landing',
    about: 'Another random scene follows each flight, unless the scene has been edited',
    default: true,
    hidden: isFlying,
  },
  pilot: {
    kind: 'toggle',
    label: 'Fly it yourself',
    about: 'The visitor flies the ship, one step at a time',
    default: false,
    hidden: true,
  },
  seed: SEED,
} as const satisfies Parameters;

export type Settings = Values<typeof parameters>;

export function modelOf({ headings, angularMomentum }: Settings): Required<ShipModel> {
  return { headings: Number(headings) as 8 | 16 | 32, angularMomentum };
}
