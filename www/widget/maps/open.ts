// Turns any map that a visitor brings into text that `Grid.parse` reads. It is loaded when the first one arrives.

import * as check from '../../api/arguments.js';
import { Grid, MotionlabError } from '../../api/index.js';
import { describeTiled, gridFromOccupancy, gridFromTiled } from '../../api/maps/index.js';
import { prepare } from '../../api/runtime/loading.js';
import type { MapEnds } from '../demo.js';
import type { Brought } from '../files.js';
import type { Shell } from '../shell.js';
import { fit, pgmOf, pixelsOf } from './picture.js';
import { ask, type Choice } from './question.js';

export interface OpenedMap {
  content: Uint8Array | string;
  name?: string;
  ends?: MapEnds;
  /** What was decided for the visitor. */
  note?: string;
}

/** More numbers than this cannot be chosen from in a list. */
const MOST_NUMBERS = 200;

const textOf = ({ content }: Brought): string => check.text('file', content);
const isYaml = (file: Brought): boolean =>
  /^\s*(image|resolution|negate|\w+_thresh):/m.test(textOf(file).slice(0, 2000));

function consume(grid: Grid, format: 'maze' | 'table' = 'maze'): string {
  const text = grid.toText(format);
  grid.free();
  return text;
}

function askTiled(shell: Shell, text: string): Promise<Grid | undefined> | Grid {
  const { layers, properties } = describeTiled(text);
  if (layers.length === 1 && properties.length === 0) return gridFromTiled(text);
  const likely = (names: string[]): number => names.findIndex((name) => /wall|colli|solid|block|obstac/i.test(name));
  const choices: Choice[] = [
    { legend: 'Layer', options: layers, chosen: [likely(layers) < 0 ? layers.length >> 1 : likely(layers)] },
    {
      legend: 'Walls',
      options: ['Every tile', ...properties.map((name) => `Tiles with “${name}”`)],
      chosen: [likely(properties) + 1],
    },
  ];
  return ask(shell, 'Which tiles are walls?', choices, ([[layer], [property]]) =>
    gridFromTiled(text, { layer: layers[layer], property: properties[property - 1] }),
  );
}

/** `refusal` is why the text cannot be read without being told what its numbers mean. */
function askNumbers(shell: Shell, text: string, refusal: unknown): Promise<Grid | undefined> {
  const numbers = refusal instanceof MotionlabError && refusal.code === 'parse' ? Grid.parseNumbers(text) : [];
  if (numbers.length === 0) throw refusal;
  if (numbers.length > MOST_NUMBERS) {
    const problem = `The table has ${numbers.length} different numbers, which are not all costs from 0 to 255`;
    throw new MotionlabError('limit', `${problem}. Save it with one number for walls and another for floor`);
  }
  // Editors write -1 or 0 for an empty cell. Without either, the commonest number is the likeliest floor.
  const most = Math.max(...numbers.map(({ count }) => count));
  const floor = numbers[0].value <= 0 ? 0 : numbers.findIndex(({ count }) => count === most);
  const canBeCosts = numbers.every(({ value }) => Number.isInteger(value) && value >= 0 && value <= 255);
  const choices: Choice[] = [
    {
      legend: 'Walls',
      options: numbers.map(
        ({ value, count }) => `${value} (${count.toLocaleString('en')} ${count === 1 ? 'cell' : 'cells'})`,
      ),
      chosen: numbers.flatMap((_, i) => (i === floor ? [] : i)),
      many: true,
    },
    {
      legend: 'The numbers are',
      options: ['Tiles', ...(canBeCosts ? ['Costs, with 0 for a goal and 255 for a wall'] : [])],
      chosen: [0],
    },
  ];
  return ask(shell, 'Which numbers are walls?', choices, ([walls, [meaning]]) =>
    Grid.parse(text, meaning === 1 ? { costs: true } : { walls: walls.map((i) => numbers[i].value) }),
  );
}

/** A picture is a ROS map if it is a PGM, or comes with a YAML file. */
async function openPicture(
  bytes: Uint8Array,
  yaml: string | undefined,
  longestSide: number,
): Promise<OpenedMap | undefined> {
  const isPgm = /^P[25]\s/.test(String.fromCharCode(...bytes.subarray(0, 3)));
  const pixels = isPgm ? undefined : await pixelsOf(bytes);
  if (!isPgm && !pixels) return undefined;
  const isPlain = pixels && yaml === undefined;
  const whole = isPlain ? Grid.fromImage(pixels) : gridFromOccupancy(pixels ? pgmOf(pixels) : bytes, { yaml });
  const { grid, factor } = fit(whole, longestSide);
  let note = isPlain ? 'Dark pixels are walls.' : 'Occupied and unknown cells are walls.';
  if (factor > 1)
    note += ` To fit, each cell stands for ${factor} × ${factor} pixels, and is a wall if any of them is.`;
  return { content: consume(grid), note };
}

async function openText(shell: Shell, text: string): Promise<OpenedMap | undefined> {
  let grid: Grid | undefined;
  if (/^\s*</.test(text) ? text.includes('<map') : /^\s*\{\s*"/.test(text) && text.includes('"tilewidth"')) {
    grid = await askTiled(shell, text);
  } else if (/^\s*\{\s*"/.test(text)) {
    // It may be in a format of the demo's own.
    return { content: text };
  } else {
    try {
      return { content: text, ends: Grid.parseEnds(text) };
    } catch (refusal) {
      grid = await askNumbers(shell, text, refusal);
    }
  }
  return grid && { content: consume(grid, 'table') };
}

/** Gives nothing if the visitor cancels a question. A picture is shrunk to `longestSide`. */
export async function openMap(shell: Shell, files: Brought[], longestSide: number): Promise<OpenedMap | undefined> {
  await prepare('grid');
  const [yamls, maps] = [files.filter(isYaml), files.filter((file) => !isYaml(file))];
  if (maps.length === 0)
    throw new MotionlabError('parse', 'That is the YAML of a ROS map. Open it together with its picture');
  if (maps.length > 1 || yamls.length > 1) throw new MotionlabError('parse', 'Open one map at a time');
  const [{ content, name }] = maps;
  const yaml = yamls.map(textOf).at(0);
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  const opened = (await openPicture(bytes, yaml, longestSide)) ?? (await openText(shell, textOf(maps[0])));
  return opened && { ...opened, name };
}
