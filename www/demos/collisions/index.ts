import { defineDemo, type Run } from '../../widget/demo.js';
import { formatPercent } from '../../widget/format.js';
import { cameraHints } from '../shared/orbit.js';
import { ENERGY_PLOT, ENERGY_READOUTS } from '../shared/sphere-run.js';
import { Cradle } from './cradle.js';
import { GaltonBoard } from './galton.js';
import { Gas } from './gas.js';
import { Hourglass } from './hourglass.js';
import { type Controls, parameters, type Settings } from './parameters.js';
import { Piston } from './piston.js';
import { BallPit } from './pit.js';

const SETUPS: Record<Settings['setup'], new (values: Settings, host: Controls, edits: unknown) => Run> = {
  gas: Gas,
  galton: GaltonBoard,
  piston: Piston,
  hourglass: Hourglass,
  cradle: Cradle,
  pit: BallPit,
};

export default defineDemo({
  title: 'Collisions',
  summary: 'A gas of hard spheres that never loses energy, a Galton board, a piston, an hourglass and a ball pit.',
  description: 'Coloured spheres bounce, roll and pile up in a wireframe cube, or in a piece of apparatus.',
  hints: cameraHints(),
  narrowAspect: 1,
  parameters,
  readouts: [
    ...ENERGY_READOUTS,
    { key: 'energyDrift', label: 'Energy change', format: formatPercent },
    { key: 'overlap', label: 'Deepest overlap', format: formatPercent },
    { key: 'collisions', label: 'Collisions' },
    { key: 'landed', label: 'Landed' },
    { key: 'spread', label: 'Spread ÷ binomial' },
    { key: 'volume', label: 'Volume' },
    { key: 'pressure', label: 'Pressure' },
    { key: 'temperature', label: 'Temperature' },
    { key: 'above', label: 'Still to fall' },
  ],
  plots: [
    {
      title: 'Speeds',
      xLabel: 'speed',
      table: 'speeds',
      fromZero: true,
      series: [
        { label: 'measured', key: 'measured', bars: true },
        { label: 'Maxwell-Boltzmann', key: 'theory' },
      ],
    },
    ENERGY_PLOT,
  ],
  start: (values, host, edits) => new SETUPS[values.setup](values, host, edits),
});
