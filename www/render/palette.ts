/** The colours of a picture, as `#rrggbb`. */
export interface Palette {
  isDark: boolean;
  background: string;
  floor: string;
  grid: string;
  /** Outlines and labels. */
  ink: string;
  muted: string;
  cyan: string;
  yellow: string;
  green: string;
  red: string;
  violet: string;
  blue: string;
  /** For the lines of a plot, in order. */
  series: string[];
}

export const DARK: Palette = {
  isDark: true,
  background: '#0a0f1d',
  floor: '#172038',
  grid: '#222c45',
  ink: '#e7ecf6',
  muted: '#9aa7c0',
  cyan: '#38d0f0',
  yellow: '#fbc740',
  green: '#3fdc8b',
  red: '#f4555e',
  violet: '#b98cff',
  blue: '#5a9cff',
  series: ['#56c2f5', '#fbc740', '#e7ecf6'],
};

export const LIGHT: Palette = {
  isDark: false,
  background: '#f1f4f9',
  floor: '#e0e6f0',
  grid: '#dbe1ec',
  ink: '#172033',
  muted: '#55627a',
  cyan: '#0786b0',
  yellow: '#eaa400',
  green: '#1fb868',
  red: '#e5404b',
  violet: '#9560ec',
  blue: '#2f7bf0',
  series: ['#2f8fe0', '#d97a00', '#172033'],
};

/** Red, green and blue, from 0 to 1. */
export type Rgb = [number, number, number];

export function rgb(hex: string): Rgb {
  const bits = Number.parseInt(hex.slice(1, 7), 16);
  return [(bits >> 16) / 255, ((bits >> 8) & 255) / 255, (bits & 255) / 255];
}

/** A CSS colour with an opacity from 0 to 1. */
export function faded(hex: string, opacity: number): string {
  return (
    hex +
    Math.round(255 * opacity)
      .toString(16)
      .padStart(2, '0')
  );
}

/** A bright colour from anywhere on the wheel. A whole turn is 1. */
export function hue(turn: number): Rgb {
  return [0, 2 / 3, 1 / 3].map((phase) => 0.63 + 0.36 * Math.cos(2 * Math.PI * (turn + phase))) as Rgb;
}

/** From low to high. Lightness rises all along it, so it reads without telling hues apart. */
export const RAMP = ['#3b4cc0', '#9a48c4', '#e8567c', '#fb9a3c', '#ffe45c'];

/** `RAMP` in `count` even steps, as one flat array. */
export function rampTable(count: number): Float32Array {
  const stops = RAMP.map(rgb);
  return Float32Array.from({ length: 3 * count }, (_, at) => {
    const along = (Math.floor(at / 3) / (count - 1)) * (stops.length - 1);
    const index = Math.min(Math.floor(along), stops.length - 2);
    const [from, to] = [stops[index][at % 3], stops[index + 1][at % 3]];
    return from + (to - from) * (along - index);
  });
}
