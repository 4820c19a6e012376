import type { Point } from '../../api/index.js';
import { circle, fill, label, polyline, stroke } from '../../render/flat.js';
import { faded, type Palette } from '../../render/palette.js';
import type { Surface } from '../../render/surface.js';
import type { Projection, Viewport } from '../shared/viewport.js';
import { drawHalo, drawObstacle, paintAround } from './draw-obstacles.js';
import { drawBeads, drawCable, drawCuts, drawForces, drawRover } from './draw-paths.js';
import type { Editor } from './editor.js';
import { allEnds, place, type Shape, SIZE } from './layout.js';
import type { Settings } from './parameters.js';
import type { World } from './world.js';

export interface Picture {
  world: World;
  editor: Editor;
  values: Settings;
  /** What is being drawn by hand. */
  draft: Shape | undefined;
}

function cableColor({ cyan, yellow, green, violet, blue }: Palette, index: number): string {
  const colors = [cyan, yellow, violet, green, '#f08a3c', blue, '#ec6cb9', '#9bbf2e'];
  return colors[index % colors.length];
}

function drawObstacles(surface: Surface, { world, editor, values, draft }: Picture, unit: number): void {
  const { context, palette } = surface;
  const clearance = world.showsBand ? values.clearance : 0;
  const pushes = values.halos && values.repulsionStrength > 0 && world.repulsionRadius > 0;
  for (const obstacle of world.obstacles) {
    if (pushes) drawHalo(surface, obstacle, clearance + world.repulsionRadius, unit);
    if (clearance > 0) paintAround(context, obstacle, clearance, faded(palette.red, 0.16));
  }
  const selected = editor.selectedShape && place(editor.selectedShape, world.minutes);
  if (selected) {
    paintAround(context, selected, 5.5 * unit, palette.ink);
    paintAround(context, selected, 4 * unit, palette.background);
  }
  for (const obstacle of world.obstacles) drawObstacle(surface, obstacle);
  context.globalAlpha = 0.6;
  if (draft) drawObstacle(surface, place(draft, 0));
  context.globalAlpha = 1;
  for (const shape of world.layout.obstacles) {
    editor.handles(shape).forEach((handle, index) => {
      const isChosen = shape === editor.selected && index === editor.corner;
      circle(context, handle, (isChosen ? 7 : 5) * unit);
      fill(context, isChosen ? palette.ink : palette.background);
      stroke(context, palette.red, 2 * unit);
    });
  }
}

function drawPaths(surface: Surface, { world, values }: Picture, unit: number): void {
  const { context, palette } = surface;
  const [pairs, isBundle] = [allEnds(world.layout), world.bands.length > 1];
  world.chains.forEach(({ particles }, i) => {
    const own = isBundle ? cableColor(palette, i) : palette.cyan;
    drawBeads(surface, particles, world.showsBand ? palette.violet : own, isBundle ? 0.7 * unit : unit);
  });
  drawCuts(surface, world.cuts(), unit);
  if (!world.showsBand) return;
  world.bands.forEach((band, i) => {
    const [path, color] = [band.path(), cableColor(palette, i)];
    if (path.length === 0) {
      const { start, target } = i === 0 && world.rover ? world.rover.ends(pairs[0]) : pairs[i];
      polyline(context, [start, target]);
      stroke(context, faded(palette.muted, 0.7), 1.5 * unit, [2 * unit, 7 * unit]);
    }
    if (values.forces) drawForces(surface, path, band.forces(), unit);
    (isBundle ? drawCable : drawBeads)(surface, path, color, unit);
  });
}

function drawEnds({ context, palette }: Surface, { world, editor }: Picture, unit: number): void {
  const dot = (end: Point, color: string, size: number): void => {
    circle(context, end, 1.7 * size * unit);
    fill(context, faded(color, 0.2));
    circle(context, end, size * unit);
    fill(context, color);
    if (end !== editor.selected) return;
    circle(context, end, 21 * unit);
    stroke(context, palette.ink, 1.5 * unit);
  };
  if (world.bands.length > 1) {
    allEnds(world.layout).forEach(({ start, target }, i) => {
      for (const end of [start, target]) dot(end, cableColor(palette, i), 8);
    });
    return;
  }
  for (const [end, name, color] of [
    [world.layout.start, 'Start', palette.yellow],
    [world.layout.target, 'Target', palette.green],
  ] as const) {
    dot(end, color, 11);
    const below = end.y + 33 * unit * (end.y > 0.85 * SIZE.y ? -1 : 1);
    label(context, name, { x: end.x, y: below }, Math.max(14 * unit, 11 * unit * unit), palette.muted);
  }
}

/** The band stays in the scene's rectangle, so what a wider or taller canvas shows beyond it is shaded. */
function drawRoom({ context, palette }: Surface, unit: number): void {
  context.beginPath();
  context.rect(0, 0, SIZE.x, SIZE.y);
  stroke(context, palette.grid, 1.5 * unit);
  context.rect(-9 * SIZE.x, -9 * SIZE.y, 19 * SIZE.x, 19 * SIZE.y);
  context.fillStyle = faded(palette.floor, 0.55);
  context.fill('evenodd');
}

/** Faint squares over the whole canvas. */
function drawGraphPaper({ context, width, height, palette }: Surface, projection: Projection, spacing: number): void {
  const [first, last] = [projection.toScene({ x: 0, y: 0 }), projection.toScene({ x: width, y: height })];
  context.beginPath();
  for (let x = Math.ceil(first.x / spacing) * spacing; x < last.x; x += spacing) {
    context.moveTo(x, first.y);
    context.lineTo(x, last.y);
  }
  for (let y = Math.ceil(first.y / spacing) * spacing; y < last.y; y += spacing) {
    context.moveTo(first.x, y);
    context.lineTo(last.x, y);
  }
  stroke(context, palette.grid, 0.6 / projection.scale);
}

export function drawPicture(surface: Surface, view: Viewport, picture: Picture): void {
  const { context, width, height, palette } = surface;
  view.fit({ x: 0, y: 0, width, height });
  context.fillStyle = palette.background;
  context.fillRect(0, 0, width, height);
  const { projection } = view;
  projection.draw(context, () => {
    // Marks shrink with the picture, but more slowly, so that they can be seen on a phone.
    const unit = 1 / Math.sqrt(projection.scale);
    drawGraphPaper(surface, projection, 40);
    drawRoom(surface, unit);
    drawObstacles(surface, picture, unit);
    drawPaths(surface, picture, unit);
    drawEnds(surface, picture, unit);
    if (picture.world.rover) drawRover(surface, picture.world.rover, picture.values.clearance, unit);
  });
}
