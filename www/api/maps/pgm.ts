// Netpbm's grey maps: P5 holds bytes, and P2 holds decimal numbers.

import { checkSize } from '../grid/size.js';
import { unreadable } from './unreadable.js';

/** @internal */
export interface GreyMap {
  width: number;
  height: number;
  white: number;
  /** Row by row, from the top. */
  shades: ArrayLike<number>;
}

const [LF, CR, HASH, ZERO] = [10, 13, 35, 48];

function isSpace(byte: number): boolean {
  return byte === 32 || (byte >= 9 && byte <= CR);
}

/** The decimal numbers of a file, between white space and comments. */
class Words {
  private readonly bytes: Uint8Array;
  at: number;

  constructor(bytes: Uint8Array, at: number) {
    this.bytes = bytes;
    this.at = at;
  }

  skipComment(): void {
    const { bytes } = this;
    if (bytes[this.at] !== HASH) return;
    while (this.at < bytes.length && bytes[this.at] !== LF && bytes[this.at] !== CR) this.at++;
  }

  hasMore(): boolean {
    for (this.skipComment(); isSpace(this.bytes[this.at]); this.skipComment()) this.at++;
    return this.at < this.bytes.length;
  }

  next(what: string): number {
    if (!this.hasMore()) throw unreadable(`image ends before ${what}`);
    const { bytes } = this;
    let value = 0;
    for (; this.at < bytes.length && !isSpace(bytes[this.at]) && bytes[this.at] !== HASH; this.at++) {
      const digit = bytes[this.at] - ZERO;
      if (digit < 0 || digit > 9) throw unreadable(`image has no whole number for ${what}, at byte ${this.at}`);
      value = 10 * value + digit;
    }
    return value;
  }
}

function readBinary(bytes: Uint8Array, words: Words, count: number, white: number): Uint8Array | Uint16Array {
  const length = white > 255 ? 2 * count : count;
  words.skipComment();
  // One white space ends the header. A header that was written as text on Windows ends in two.
  const isCrLf = bytes[words.at] === CR && bytes[words.at + 1] === LF && bytes.length - words.at - 2 >= length;
  const rest = bytes.subarray(words.at + (isCrLf ? 2 : 1));
  if (rest.length < length || rest.length > length + 2 || !rest.subarray(length).every(isSpace)) {
    throw unreadable(`image has ${rest.length} bytes of pixels, but its header calls for ${length}`);
  }
  if (white <= 255) return rest.subarray(0, count);
  return new Uint16Array(count).map((_, i) => (rest[2 * i] << 8) | rest[2 * i + 1]);
}

function readDecimal(words: Words, count: number, white: number): Uint32Array {
  // Anything past white stays past it, and so is refused.
  const shades = new Uint32Array(count).map(() => Math.min(words.next('all of its pixels'), white + 1));
  if (words.hasMore()) throw unreadable(`image goes on past the ${count} pixels that its header calls for`);
  return shades;
}

/** @internal */
export function readPgm(bytes: Uint8Array): GreyMap {
  const start = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  const words = new Words(bytes, start);
  words.hasMore();
  const magic = String.fromCharCode(...bytes.subarray(words.at, words.at + 2));
  if (magic !== 'P5' && magic !== 'P2') {
    throw unreadable('image is not a PGM, which begins with P5 or P2; for another kind of picture, use Grid.fromImage');
  }
  words.at += 2;
  const [width, height, white] = ['its width', 'its height', 'its greatest value'].map((what) => words.next(what));
  if (width < 1 || height < 1) throw unreadable(`image has no pixels, since it is ${width} × ${height}`);
  const count = checkSize('image', width, height);
  if (white < 1 || white > 65_535) throw unreadable(`image must have a greatest value from 1 to 65535, not ${white}`);
  const shades = magic === 'P5' ? readBinary(bytes, words, count, white) : readDecimal(words, count, white);
  const stray = shades.findIndex((shade: number) => shade > white);
  if (stray >= 0) {
    throw unreadable(
      `image has a pixel above its greatest value of ${white}, at (${stray % width}, ${Math.floor(stray / width)})`,
    );
  }
  return { width, height, white, shades };
}
