// The public types of <motion-lab>.

/** The readouts. `steps` counts the fixed steps since the last reset. */
export type Stats = { steps: number } & Record<string, number | string>;

/** Plain JSON: all that is needed to start the same run again. */
export interface Scene {
  version: number;
  demo: string;
  parameters: Record<string, number | boolean | string>;
  /** What has been edited in the picture. Its form is the demo's own. */
  edits?: unknown;
  /** Where the run begins, if that is not at its start. */
  moment?: SceneMoment;
}

/** A state of a demo, as **Share** saves it. */
export interface SceneMoment {
  steps: number;
  /** Those under which it was saved. */
  parameters: Record<string, number | boolean | string>;
  /** Its form is the demo's own. The strings are bytes in base64, such as an engine's snapshot. */
  state: Record<string, number | number[] | string>;
}

export interface MotionLabEventMap extends Omit<HTMLElementEventMap, 'error' | 'change'> {
  /** The first frame of a demo has been drawn. */
  ready: CustomEvent<null>;
  /** The widget shows this error too. It does not bubble. */
  error: CustomEvent<Error>;
  /** The visitor has changed the scene. */
  change: CustomEvent<null>;
  /** The demo has gone on to another scene by itself, such as its next course. */
  advance: CustomEvent<null>;
  /** A search has ended. */
  finish: CustomEvent<null>;
}

export interface Events {
  addEventListener<K extends keyof MotionLabEventMap>(
    type: K,
    listener: (event: MotionLabEventMap[K]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<K extends keyof MotionLabEventMap>(
    type: K,
    listener: (event: MotionLabEventMap[K]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
}

export interface Members<Name extends string> {
  /** Mirrors the attribute. */
  demo: Name;
  /** True at first for a visitor who has asked for reduced motion. */
  paused: boolean;
  /** Resolves once the first frame is drawn; rejects with the error that the widget also shows. */
  readonly ready: Promise<void>;
  /** The readouts. */
  readonly stats: Stats;
  /** Setting a damaged or newer scene throws, and leaves the current one alone. */
  get scene(): Scene;
  set scene(scene: object);
  play(): void;
  pause(): void;
  /** Takes fixed steps and redraws, also while paused. */
  step(count?: number): void;
  /** Returns to the start of the motion, keeping parameters and edits, and redraws. */
  reset(): void;
}
