// The default search against the records. `--seed=N` is the first seed, and `--seeds=N` how many are tried for each
// count up to 120.

import { bestKnown } from '../www/demos/repulsion/records.js';
import { figure, type Motionlab, median, table, time } from './harness.js';

/** How far above the record the search ends. It stops at the record, since its best energy never rises. */
function excess({ ThomsonSearch }: Motionlab, n: number, seed: number): number {
  const search = new ThomsonSearch(n, { seed });
  for (;;) {
    const { energy, done } = search.step({ milliseconds: 2 });
    const above = energy / (bestKnown(n) ?? Number.NaN) - 1;
    if (!done && above > 1e-9) continue;
    search.free();
    return above > 1e-9 ? above : 0;
  }
}

function range(first: number, last: number, step = 1): number[] {
  return Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, i) => first + i * step);
}

export function run(motionlab: Motionlab, { seed = '1', seeds = '20' }: Record<string, string | undefined>): void {
  const row = table('The Thomson search');
  const first = Number(seed);
  const runs = range(2, 120).flatMap((n) =>
    range(first, first + Number(seeds) - 1).map((one) => excess(motionlab, n, one)),
  );
  const reached = runs.filter((above) => above === 0).length;
  row({
    work: `2 to 120 charges, ${seeds} seeds each`,
    measured: `${reached.toLocaleString('en')} of ${runs.length.toLocaleString('en')} reach the record`,
  });

  const times = range(2, 120).map((n) => time(() => motionlab.solveThomson(n, { seed: first })) / 1000);
  row({
    work: '… the whole default search',
    measured: `Median ${figure(median(times))} s, slowest ${figure(Math.max(...times))} s`,
  });

  for (const [from, to] of [
    [125, 200],
    [205, 300],
    [305, 400],
  ]) {
    const all = range(from, to, 5).map((n) => excess(motionlab, n, first));
    row({
      work: `Every fifth count from ${from} to ${to}`,
      measured: `${all.filter((above) => above === 0).length} of ${all.length} reach it; the worst is ${figure(Math.max(...all))} above`,
    });
  }

  const large = [200, 300, 400].map((n) => time(() => motionlab.solveThomson(n, { seed: first })) / 1000);
  row({
    work: 'The whole default search for 200, 300 and 400',
    measured: `${large.map((seconds) => figure(seconds)).join(', ')} s`,
  });
}
