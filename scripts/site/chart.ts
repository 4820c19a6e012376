// The benchmarks' table of works and engines as bars, so that the figures stand in one place.

import { type Markup, template } from './template.js';

interface Entry {
  engine: string;
  /** As the table writes them. */
  milliseconds: string;
  /** Its time over ours, or NaN if it could not do the work. */
  ratio: number;
}

interface Contest {
  work: string;
  entries: Entry[];
}

/** The front page shows the first contest whose work begins with each of these. */
const HEADLINES = ['A path:', 'A step of a crowd:', 'A step of hard spheres:'];

function readContests(markdown: string): Contest[] {
  const rows = /^\| Work +\| Engine .*\n.*\n((?:\|.*\n)+)/m.exec(markdown)?.[1].trim().split('\n');
  if (!rows) throw new Error('docs/benchmarks.md has no table of works and engines');
  const contests: Contest[] = [];
  for (const row of rows) {
    const [, work, engine, milliseconds, ratio] = row.split('|').map((cell) => cell.trim());
    if (work) contests.push({ work, entries: [] });
    contests.at(-1)?.entries.push({ engine, milliseconds, ratio: Number.parseFloat(ratio.replaceAll(',', '')) });
  }
  return contests;
}

function chart(contests: Contest[], label: (entry: Entry) => string): string {
  const figures = contests.map(({ work, entries }) => {
    const slowest = Math.max(...entries.map(({ ratio }) => ratio || 0));
    const bar = (entry: Entry): Markup =>
      template('www/site/bar.html', {
        engine: entry.engine,
        owner: entry.engine.startsWith('motionlab') ? 'ours' : 'theirs',
        share: ((100 * (entry.ratio || 0)) / slowest).toFixed(2),
        label: entry.ratio ? label(entry) : 'no result',
      });
    return template('www/site/bars.html', { work, bars: entries.map(bar) });
  });
  return `<div class="chart">${figures.map(({ html }) => html).join('')}</div>`;
}

export function benchmarkChart(markdown: string): string {
  return chart(readContests(markdown), ({ ratio }) => `${ratio.toLocaleString('en')}×`);
}

export function headlineChart(markdown: string): string {
  const all = readContests(markdown);
  const chosen = HEADLINES.map((start) => {
    const contest = all.find(({ work }) => work.startsWith(start));
    if (!contest) throw new Error(`The front page needs a work that begins '${start}' in docs/benchmarks.md`);
    return contest;
  });
  return chart(chosen, ({ milliseconds }) => `${milliseconds} ms`);
}
