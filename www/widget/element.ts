import { describe, invalid } from '../api/arguments.js';
import type { Members, Scene, Stats } from './contract.js';
import type { Registry } from './demo.js';
import { Lifecycle } from './lifecycle.js';

/** Ten minutes of simulated time. */
const MOST_STEPS = 36_000;

const lifecycles = new WeakMap<Element, Lifecycle>();

/** The inside of a widget, for motionlab's own site. The package does not export it. */
export function lifecycleOf(element: Element): Lifecycle | undefined {
  return lifecycles.get(element);
}

/** Defines `<motion-lab>`. It does nothing without a DOM, or a second time. */
export function defineElement(demos: Registry): void {
  if (typeof customElements === 'undefined' || customElements.get('motion-lab')) return;

  class MotionLab extends HTMLElement implements Members<string> {
    readonly #lifecycle = new Lifecycle(this, demos);

    constructor() {
      super();
      lifecycles.set(this, this.#lifecycle);
    }

    /** A widget that a script asks about starts at once, seen or not. */
    get #current(): Lifecycle {
      this.#lifecycle.flush();
      this.#lifecycle.start();
      return this.#lifecycle;
    }

    connectedCallback(): void {
      // What was set before the element was defined hides these accessors.
      for (const name of ['demo', 'paused', 'scene']) {
        const early = Object.getOwnPropertyDescriptor(this, name);
        try {
          if (early && Reflect.deleteProperty(this, name)) Reflect.set(this, name, early.value);
        } catch (error) {
          this.#lifecycle.report(error);
        }
      }
      this.#lifecycle.connect();
    }

    disconnectedCallback(): void {
      this.#lifecycle.disconnect();
    }

    get demo(): string {
      return this.getAttribute('demo') ?? '';
    }
    set demo(name: string) {
      this.setAttribute('demo', name);
    }

    get paused(): boolean {
      return this.#lifecycle.paused;
    }
    set paused(paused: boolean) {
      // Some frameworks pass a bare attribute on as an empty string.
      this.#lifecycle.paused = Boolean(paused) || (paused as unknown) === '';
    }

    get scene(): Scene {
      return this.#current.scene;
    }
    set scene(scene: object | string) {
      // Frameworks set a property, where there is one, in place of the attribute.
      if (typeof scene === 'string') this.setAttribute('scene', scene);
      else this.#lifecycle.scene = scene;
    }

    get ready(): Promise<void> {
      return this.#current.readiness.promise;
    }

    get stats(): Stats {
      return this.#current.player?.stats() ?? { steps: 0 };
    }

    play(): void {
      this.#current.paused = false;
    }

    pause(): void {
      this.paused = true;
    }

    step(count = 1): void {
      if (!Number.isInteger(count) || count < 0 || count > MOST_STEPS) {
        throw invalid('count', `must be a whole number from 0 to ${MOST_STEPS}, not ${describe(count)}`);
      }
      const { player } = this.#current;
      for (let i = 0; i < count; i++) player?.session?.step();
      player?.present();
    }

    reset(): void {
      const { player } = this.#current;
      player?.session?.restart();
      player?.present();
      player?.invalidate();
    }
  }

  customElements.define('motion-lab', MotionLab);
}
