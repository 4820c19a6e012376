// Runs and draws one of the small, fixed scenes.

import type { Point } from '../../../api/index.js';
import { CellPainter } from '../../../render/cells.js';
import { circle, fill, stroke } from '../../../render/flat.js';
import { DARK, rgb } from '../../../render/palette.js';
import type { Surface } from '../../../render/surface.js';
import type { Archive } from '../../../widget/archive.js';
import { type Action, ARROWS, type Drag, type Input, REACH, type Run } from '../../../widget/demo.js';
import { Viewport } from '../../shared/viewport.js';
import { Shading } from '../shading.js';
import { DensityMap } from './density.js';
import type { Scenario } from './scenario.js';

/** How far an arrow key moves the lure, in cells. */
const NUDGE = 3;
/** The lure may be on the move, and so is harder to hit than most things. */
const LURE_REACH = 2 * REACH;

export class ScenarioRun implements Run {
  readonly view: Viewport;
  readonly input: Input;
  readonly open: Run['open'];
  private readonly scenario: Scenario;
  private readonly shading: Shading;
  private readonly density: DensityMap | undefined;
  private readonly painter = new CellPainter();
  private palette = DARK;
  private version = 0;

  constructor(scenario: Scenario, open: Run['open']) {
    const { grid, densityTile, crowd } = scenario;
    this.scenario = scenario;
    this.open = open;
    this.view = new Viewport({ x: grid.width, y: grid.height }, { closest: 80 });
    this.shading = new Shading(grid);
    this.density = densityTile ? new DensityMap(grid.width, grid.height, densityTile) : undefined;
    this.density?.startFrom(crowd.positions());
    this.input = scenario.lure
      ? this.lureInput(scenario.lure)
      : { hints: { pointer: 'Zoom in to watch one person.', keyboard: '+ and − zoom, and arrows pan.' } };
  }

  step(): void {
    this.scenario.step();
    this.density?.add(this.scenario.crowd.positions());
  }

  keep(archive: Archive): void {
    this.scenario.keep(archive);
    if (archive.isLoading) this.density?.startFrom(this.scenario.crowd.positions());
  }

  draw(surface: Surface): void {
    const { scenario, view, density } = this;
    const { context, palette } = surface;
    const { crowd, radius, lure } = scenario;
    this.palette = palette;
    view.fit({ x: 0, y: 0, width: surface.width, height: surface.height });
    const map = this.shading.image(palette, undefined);
    density?.paint(map, this.shading.costs(), palette);
    const colors = scenario.colors(palette).map(rgb);
    const kinds = scenario.kinds(new Uint16Array(crowd.count));
    const dots = {
      count: crowd.count,
      positions: crowd.positions(),
      kinds,
      colors,
      radius: density ? 0.6 * radius : radius,
    };
    const image = { ...map, version: ++this.version };
    this.painter.draw(surface, view.projection.toScreen({ x: 0, y: 0 }), view.projection.scale, image, dots);
    if (!lure) return;
    circle(context, view.projection.toScreen(lure), 8);
    fill(context, palette.yellow);
    stroke(context, palette.background, 3);
  }

  stats(): Record<string, number | string> {
    return this.scenario.stats();
  }

  legend(): { label: string; color: string }[] {
    return this.scenario.legend(this.palette);
  }

  status(): { text: string } | undefined {
    const text = this.scenario.status?.();
    return text === undefined ? undefined : { text };
  }

  actions(): Action[] {
    return this.scenario.actions?.() ?? [];
  }

  free(): void {
    this.painter.free();
    this.scenario.free();
  }

  private lureInput(lure: Point): Input {
    const lead = (at: Point | undefined): void => at && this.scenario.moveLure?.(this.view.projection.toScene(at));
    const holds = (at: Point): boolean => {
      const { x, y } = this.view.projection.toScreen(lure);
      return Math.hypot(at.x - x, at.y - y) <= LURE_REACH;
    };
    const drag = (): Drag => {
      let before: Point | undefined;
      return {
        move: (to) => {
          before ??= { ...lure };
          lead(to);
        },
        cancel: () => before && this.scenario.moveLure?.(before),
      };
    };
    return {
      hints: {
        pointer: 'Point, and the horde comes for you.',
        touch: 'Tap the map or drag the yellow dot, and the horde comes for it.',
        keyboard: 'Arrows move the lure, and + and − zoom.',
      },
      hover: lead,
      tap: lead,
      // A finger on any other ground scrolls the page.
      grab: (at) => (holds(at) ? drag() : undefined),
      key: (key) => {
        const arrow = ARROWS[key];
        if (arrow) this.scenario.moveLure?.({ x: lure.x + NUDGE * arrow.x, y: lure.y + NUDGE * arrow.y });
        return arrow !== undefined;
      },
    };
  }
}
