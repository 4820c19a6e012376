import type { Parameters, Values } from '../../widget/parameters.js';

export const parameters = {
  preset: {
    kind: 'choice',
    label: 'Scenery',
    about: 'The set that the rail runs through',
    default: 'course',
    options: {
      course: 'Obstacle course',
      hoop: 'One hoop',
      knot: 'Turning knot',
      rocks: 'Drifting rocks',
      own: 'Your OBJ file',
    },
    restarts: true,
  },
  view: {
    kind: 'choice',
    label: 'View',
    about: 'From outside, from the camera on the rail, or one set into the other',
    default: 'both',
    options: { orbit: 'Orbit', ride: 'Ride', both: 'Both' },
    buttons: true,
  },
  speed: {
    kind: 'number',
    label: 'Camera speed',
    about: 'In metres a second. The room is 20 metres long',
    default: 2,
    min: 0,
    max: 6,
    step: 0.1,
  },
  motion: {
    kind: 'number',
    label: 'Scenery speed',
    about: 'How fast the scenery moves. At 0 the rail comes to rest',
    default: 1,
    min: 0,
    max: 3,
    step: 0.1,
  },
  clearance: {
    kind: 'number',
    label: 'Clearance',
    about: 'The rail never comes closer than this to the scenery, in metres',
    default: 0.35,
    min: 0.2,
    max: 1.5,
    step: 0.05,
  },
  repulsionStrength: {
    kind: 'number',
    label: 'Repulsion strength',
    about: 'How hard the scenery pushes. At 0 the rail pulls taut',
    default: 4000,
    min: 0,
    max: 20_000,
    step: 100,
  },
  stiffness: {
    kind: 'number',
    label: 'Stiffness',
    about: 'A stiffer rail answers faster and passes closer',
    default: 0.15,
    min: 0.01,
    max: 0.9,
    step: 0.01,
  },
} as const satisfies Parameters;

export type Settings = Values<typeof parameters>;
