// What a snapshot and a restore cost, beside a step of the same object.

import { figure, type Motionlab, median, table, time } from './harness.js';

const [COUNT, DT, WARM_UP, ROUNDS] = [10_000, 1 / 60, 120, 40];
/** The steps that a rollback plays again. */
const REPLAYED = 4;

interface Rewindable {
  step(dt: number): number;
  snapshot(): Uint8Array;
  restore(snapshot: Uint8Array): void;
}

/** A restore may leave caches for the next step to rebuild, so what that step then takes longer is counted with it. */
function measure(object: Rewindable): { step: number; snapshot: number; restore: number; next: number } {
  const step = (): number => object.step(DT);
  time(step, WARM_UP);
  const rounds = Array.from({ length: ROUNDS }, () => {
    let bytes: Uint8Array = new Uint8Array();
    const snapshot = time(() => {
      bytes = object.snapshot();
    });
    const [first, rest] = [time(step), time(step, REPLAYED - 1)];
    const restore = time(() => object.restore(bytes));
    const next = time(step) - first;
    time(step, REPLAYED - 1);
    return { step: (first + (REPLAYED - 1) * rest) / REPLAYED, snapshot, restore, next };
  });
  const of = (key: keyof (typeof rounds)[0]): number => median(rounds.map((round) => round[key]));
  return { step: of('step'), snapshot: of('snapshot'), restore: of('restore'), next: Math.max(0, of('next')) };
}

export function run({ Crowd, FlowField, Grid, SphereWorld }: Motionlab): void {
  const row = table('Snapshots');
  const report = (name: string, object: Rewindable, emptyBytes: number, mostBytes: number): void => {
    const { step, snapshot, restore, next } = measure(object);
    const steps = (milliseconds: number): string => `${figure(milliseconds / step)} steps`;
    const measured = `${steps(snapshot)} of ${figure(step)} ms`;
    row({ work: `${name}: a snapshot`, measured, target: '1 step', met: snapshot <= step });
    const restoring = `${steps(restore)}, and ${steps(next)} more in the next`;
    row({ work: `${name}: a restore`, measured: restoring, target: '1 step', met: restore <= step });
    const each = (object.snapshot().length - emptyBytes) / COUNT;
    row({ work: `${name}: bytes for each`, measured: figure(each), target: `${mostBytes}`, met: each <= mostBytes });
  };

  const grid = Grid.generate(512, 512, { kind: 'scatter', density: 0.1 });
  const goal = grid.nearestOpen({ x: 256, y: 256 }, { region: 1 }) ?? { x: 0, y: 0 };
  const field = new FlowField(grid, { goals: [goal] });
  const plain = new Crowd(grid, { onArrive: 'respawn' });
  const gridBytes = plain.snapshot().length;
  plain.spawn(field, COUNT);
  report('10,000 agents on a field', plain, gridBytes, 100);
  const ordered = new Crowd(grid, { solid: true });
  ordered.moveTo(ordered.spawn(field, COUNT), goal);
  report('10,000 solid agents under orders', ordered, gridBytes, 100);
  row({ work: 'Their grid of 512 × 512', measured: `${figure(gridBytes / 1000)} kB` });

  report('A gas of 10,000 spheres', SphereWorld.collisions({ count: COUNT }), 0, 200);
  const pile = SphereWorld.collisions({ count: COUNT });
  pile.configure({ gravity: { x: 0, y: 0, z: -10 }, restitution: 0.2, wallRestitution: 0.2, friction: 0.5 });
  report('A pile of 10,000 rough spheres', pile, 0, 200);
}
