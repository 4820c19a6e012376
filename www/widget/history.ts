import type { Stats } from './contract.js';
import { STEP } from './demo.js';

interface Source {
  readonly steps: number;
  stats(): Stats;
}

const MOST_ROWS = 1200;

/** The numeric stats of a whole run. As it grows it is thinned, so that its memory stays flat. */
export class History {
  private rows: Record<string, number>[] = [];
  private stride = 6;
  private readonly source: Source;

  constructor(source: Source) {
    this.source = source;
  }

  wants(steps: number): boolean {
    return steps % this.stride === 0;
  }

  add(): void {
    // A run that was wound back now goes another way.
    while ((this.rows.at(-1)?.steps ?? -1) >= this.source.steps) this.rows.pop();
    this.rows.push(this.presentRow());
    if (this.rows.length > MOST_ROWS) {
      this.stride *= 2;
      this.rows = this.rows.filter((kept) => this.wants(kept.steps));
    }
  }

  column(key: string): (number | null)[] {
    return this.rows.filter(({ steps }) => steps <= this.source.steps).map((row) => row[key] ?? null);
  }

  /** The last row is the present. It holds only the demo's own names, and numbers, so nothing needs quoting. */
  toCsv(): string {
    const present = this.presentRow();
    const rows = [...this.rows.filter(({ steps }) => steps < present.steps), present];
    const keys = [...new Set(rows.flatMap(Object.keys))];
    return [keys, ...rows.map((row) => keys.map((key) => row[key] ?? ''))].map((row) => `${row.join()}\n`).join('');
  }

  private presentRow(): Record<string, number> {
    const stats = this.source.stats();
    const row: Record<string, number> = { steps: stats.steps, seconds: stats.steps * STEP };
    for (const [key, value] of Object.entries(stats)) if (typeof value === 'number') row[key] = value;
    return row;
  }
}
