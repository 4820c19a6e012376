// A picture as a map.

import { checkSize } from '../../api/grid/size.js';
import { WALL } from '../../api/grid/sources.js';
import { Grid, type Pixels } from '../../api/index.js';

/** The pixels of a file, on white, if the browser takes it for a picture. */
export async function pixelsOf(bytes: Uint8Array): Promise<Pixels | undefined> {
  const bitmap = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>])).catch(() => undefined);
  if (!bitmap) return undefined;
  try {
    const { width, height } = bitmap;
    checkSize('The picture', width, height);
    const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
    if (!context) return undefined;
    context.fillStyle = 'white';
    context.fillRect(0, 0, width, height);
    context.drawImage(bitmap, 0, 0);
    return context.getImageData(0, 0, width, height);
  } finally {
    bitmap.close();
  }
}

/** ROS takes the mean of a pixel's colours for its shade. */
export function pgmOf({ width, height, data }: Pixels): Uint8Array {
  const header = new TextEncoder().encode(`P5 ${width} ${height} 255\n`);
  const bytes = new Uint8Array(header.length + width * height);
  bytes.set(header);
  for (let i = 0; i < width * height; i++) {
    bytes[header.length + i] = Math.round((data[4 * i] + data[4 * i + 1] + data[4 * i + 2]) / 3);
  }
  return bytes;
}

/** Shrinks a grid by a whole factor, and frees the large one. Any wall makes its block a wall, so thin lines stay. */
export function fit(grid: Grid, longestSide: number): { grid: Grid; factor: number } {
  const factor = Math.ceil(Math.max(grid.width, grid.height) / longestSide);
  if (factor === 1) return { grid, factor };
  const [from, fromWidth] = [grid.costs(), grid.width];
  const [width, height] = [grid.width, grid.height].map((side) => Math.ceil(side / factor));
  grid.free();
  const costs = new Uint8Array(width * height).fill(1);
  from.forEach((cost, i) => {
    if (cost === WALL) costs[Math.floor(i / fromWidth / factor) * width + Math.floor((i % fromWidth) / factor)] = WALL;
  });
  return { grid: new Grid(width, height, costs), factor };
}
