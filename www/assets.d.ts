// What the bundler makes of files that are not code, and the one library that brings no types.

declare module '*.css' {
  const text: string;
  export default text;
}

declare module '*.csv' {
  const text: string;
  export default text;
}

declare module '*.glsl' {
  const text: string;
  export default text;
}

/** The JavaScript of a wasm module, without its bytes. */
declare module '#glue/*' {
  const module: import('./api/runtime/index.js').WasmModule;
  export default module;
}

/** The same, with its bytes inlined. */
declare module '#wasm/*' {
  const module: import('./api/runtime/index.js').InlinedModule;
  export default module;
}

/** The same, with the address of its file, relative to the script. */
declare module '#url/*' {
  const module: import('./api/runtime/index.js').WasmModule & { url: string };
  export default module;
}

declare module 'gifenc/dist/gifenc.esm.js' {
  type Colors = number[][];
  export function quantize(rgba: Uint8ClampedArray, count: number): Colors;
  export function applyPalette(rgba: Uint8ClampedArray, palette: Colors): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: { palette: Colors; delay: number }): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
