/** In 2D, x grows rightward and y downward. */
export interface Point {
  x: number;
  y: number;
}

export interface Point3 {
  x: number;
  y: number;
  z: number;
}

export interface Circle {
  x: number;
  y: number;
  radius: number;
}

export type Floats = Float32Array | Float64Array;

/** What crowds, sphere worlds, bands, travellers and bots have in common. Each class also has `fromSnapshot`. */
export interface Snapshots {
  /** All that decides what happens next, ids included. */
  snapshot(): Uint8Array;
  /** Rewinds the object. The steps that follow give the same bits as they did. */
  restore(snapshot: Uint8Array): void;
}
