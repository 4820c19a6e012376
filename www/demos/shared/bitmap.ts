// A picture with one pixel for each cell, which is stretched over a panel.

import { rgb } from '../../render/palette.js';

/** Red, green and blue from 0 to 1, as a pixel. */
export function pixel([red, green, blue]: ArrayLike<number> & Iterable<number>): number {
  return new Uint32Array(Uint8ClampedArray.of(255 * red, 255 * green, 255 * blue, 255).buffer)[0];
}

export function pixelOf(hex: string): number {
  return pixel(rgb(hex));
}

export class Bitmap {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint32Array;
  private readonly image: ImageData;
  private readonly canvas = document.createElement('canvas');

  constructor(width: number, height: number) {
    this.width = this.canvas.width = width;
    this.height = this.canvas.height = height;
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  /** Shows what has been written to `pixels`. */
  commit(): void {
    this.canvas.getContext('2d')?.putImageData(this.image, 0, 0);
  }

  /** Draws with a cell as the unit. `pixelsInCell` is in device pixels. */
  draw(context: CanvasRenderingContext2D, pixelsInCell: number): void {
    // Where cells are hardly a pixel wide, picking the nearest would drop whole walls.
    context.imageSmoothingEnabled = pixelsInCell < 2;
    context.drawImage(this.canvas, 0, 0);
  }
}
