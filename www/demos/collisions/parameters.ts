import type { Host } from '../../widget/demo.js';
import { type Parameters, SEED, type Value, type Values } from '../../widget/parameters.js';
import { bounceParameter, countParameter, STEPPER } from '../shared/sphere-run.js';

/** Hides a control in all setups but these. */
function onlyIn(...setups: string[]): { hidden(values: Record<string, Value>): boolean } {
  return { hidden: ({ setup }) => !setups.includes(String(setup)) };
}

export const parameters = {
  setup: {
    kind: 'choice',
    label: 'Scene',
    about: 'What the spheres are put in',
    default: 'gas',
    options: {
      gas: 'A gas',
      galton: 'Galton board',
      piston: 'Piston',
      hourglass: 'Hourglass',
      cradle: "Newton's cradle",
      pit: 'Ball pit',
    },
    restarts: true,
  },
  count: { ...countParameter(28, 2, 20_000), ...onlyIn('gas') },
  restitution: { ...bounceParameter(1, 'sphere'), ...onlyIn('gas') },
  wallRestitution: { ...bounceParameter(1, 'wall'), ...onlyIn('gas') },
  friction: {
    kind: 'number',
    label: 'Friction',
    about: "Coulomb's coefficient in the gas. With any, the spheres spin",
    default: 0,
    min: 0,
    max: 1,
    step: 0.05,
    ...onlyIn('gas'),
  },
  gravity: {
    kind: 'number',
    label: 'Gravity',
    about: 'The downward acceleration',
    default: 0,
    min: 0,
    max: 10,
    step: 0.1,
    ...onlyIn('gas'),
  },
  stepper: { ...STEPPER, ...onlyIn('gas') },
  color: {
    kind: 'choice',
    label: 'Colour',
    about: 'What the colours show',
    default: 'random',
    options: { random: 'At random', speed: 'By speed' },
    ...onlyIn('gas'),
  },
  trace: {
    kind: 'toggle',
    label: 'Trace one sphere',
    about: 'Draws the path of one sphere',
    default: false,
    ...onlyIn('gas'),
  },
  volume: {
    kind: 'number',
    label: 'Piston',
    about: 'The share of the cylinder that the piston is to leave to the gas',
    default: 1,
    min: 0.3,
    max: 1,
    step: 0.01,
    ...onlyIn('piston'),
  },
  lifted: {
    kind: 'number',
    label: 'Balls lifted',
    about: "How many of the cradle's five balls start on the slope",
    default: 1,
    min: 1,
    max: 4,
    step: 1,
    restarts: true,
    ...onlyIn('cradle'),
  },
  stir: {
    kind: 'number',
    label: 'Stirring',
    about: "How fast the pit's paddle turns, in radians a second",
    default: 1,
    min: 0,
    max: 3,
    step: 0.1,
    ...onlyIn('pit'),
  },
  roughness: {
    kind: 'number',
    label: 'Roughness',
    about: "Coulomb's coefficient of friction in the hourglass and the pit",
    default: 0.4,
    min: 0,
    max: 1,
    step: 0.05,
    ...onlyIn('hourglass', 'pit'),
  },
  seed: SEED,
} as const satisfies Parameters;

export type Settings = Values<typeof parameters>;
export type Controls = Host<typeof parameters>;
