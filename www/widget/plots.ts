// The plots under the picture. This module is loaded only for a demo that has some.

import { type Chart, drawChart } from '../render/chart.js';
import type { Palette } from '../render/palette.js';
import { openSurface } from '../render/surface.js';
import type { Plot } from './demo.js';
import { formatNumber } from './format.js';
import type { Session } from './session.js';

function tick(value: number): string {
  const size = Math.abs(value);
  return size !== 0 && (size < 1e-3 || size >= 1e7) ? formatNumber(value) : String(Number(value.toPrecision(7)));
}

function chartOf({ table, series, xLabel, fromZero }: Plot, { run, history }: Session): Chart {
  const columns = table === undefined ? undefined : run.table?.(table);
  const x = columns?.x ?? (history.column('seconds') as number[]);
  return {
    x,
    series: series.map((one) => ({ ...one, values: columns?.[one.key] ?? history.column(one.key) })),
    xLabel,
    xEnd: Math.max(x.at(-1) ?? 0, columns ? 0 : 5) || 1,
    fromZero,
    format: tick,
  };
}

function figure(plot: Plot, palette: Palette, canvas: HTMLCanvasElement): HTMLElement {
  const caption = document.createElement('figcaption');
  caption.append(Object.assign(document.createElement('b'), { textContent: plot.title }));
  plot.series.forEach(({ label }, i) => {
    const key = caption.appendChild(Object.assign(document.createElement('span'), { textContent: label }));
    key.style.setProperty('--key', palette.series[i]);
  });
  const element = document.createElement('figure');
  element.append(caption, canvas);
  return element;
}

export class Plots {
  private readonly container: HTMLElement;
  private charts: { plot: Plot; canvas: HTMLCanvasElement }[] = [];
  private shown: { plots: Plot[] | undefined; palette: Palette } | undefined;

  constructor(container: HTMLElement) {
    this.container = container;
  }

  update(session: Session, palette: Palette): void {
    const plots = session.run.plots ?? session.demo.plots;
    if (this.shown?.plots !== plots || this.shown?.palette !== palette) {
      this.clear();
      this.shown = { plots, palette };
      this.charts = (plots ?? []).map((plot) => ({ plot, canvas: document.createElement('canvas') }));
      this.container.append(...this.charts.map(({ plot, canvas }) => figure(plot, palette, canvas)));
    }
    for (const { plot, canvas } of this.charts) {
      const surface = openSurface(canvas, palette);
      if (surface) drawChart(surface, chartOf(plot, session));
    }
  }

  clear(): void {
    this.container.replaceChildren();
    this.charts = [];
    this.shown = undefined;
  }
}
