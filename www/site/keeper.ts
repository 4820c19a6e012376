// Keeps the scene of a demo's page through a reload, and through Back and Forward.
//
// The address holds the scene when it can. Writing that takes a moment, and a large map does not fit, so the browser
// stores the scene with the page's entry in its history too. Browsers limit how often that entry may be written, so
// what changes just before the page is left goes to the tab's session storage.

import type { Scene } from '../widget/contract.js';
import type { Lifecycle } from '../widget/lifecycle.js';
import { encodeLink } from '../widget/link.js';
import { attributeName } from '../widget/parameters.js';
import { applyQuery, codeInAddress } from './address.js';

/** Safari allows a hundred writes in thirty seconds, and each scene takes two. */
const QUIET_MILLISECONDS = 700;
const LONGEST_CODE = 60_000;
/** The fragment of a page whose scene is too large for it. */
const STORED = '#stored';
const HANDOVER = 'motionlab-scene';

/** Leaves a scene's JSON or code for the next page of this tab to find, if it has this address. */
function handOver(address: string, text: string): void {
  try {
    // If this one does not fit, an older one must not be taken for it.
    sessionStorage.removeItem(HANDOVER);
    sessionStorage.setItem(HANDOVER, `${address}\n${text}`);
  } catch {
    // Storage is off or full. The history's entry is then all there is.
  }
}

function takeHandover(): string | undefined {
  try {
    const [address, text] = sessionStorage.getItem(HANDOVER)?.split('\n') ?? [];
    sessionStorage.removeItem(HANDOVER);
    // A save may have changed the address while a slow reload of the old one was on its way.
    const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    const isReload = navigation?.type === 'reload' && new URL(address).pathname === location.pathname;
    return address === location.href || isReload ? text : undefined;
  } catch {
    return undefined;
  }
}

function fragmentFor(code: string): string {
  return code.length <= LONGEST_CODE ? `#scene=${code}` : STORED;
}

/** The text round the picture is about one demo, so a scene of another belongs on that one's page. */
async function sendOn(scene: Scene, how: 'assign' | 'replace'): Promise<void> {
  const code = await encodeLink(scene);
  const address = new URL(`../${scene.demo}/index.html${fragmentFor(code)}`, location.href).href;
  // This runs after the page's own listener, which would otherwise overwrite it.
  addEventListener('pagehide', () => address.endsWith(STORED) && handOver(address, code), { once: true });
  location[how](address);
}

class Keeper {
  private readonly lifecycle: Lifecycle;
  private readonly demo: string | null;
  /** The query that the page was opened with. Saving takes its parameters out of the address, but Reset returns to them. */
  private readonly query: string = history.state?.query ?? location.search;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isUnsaved = false;
  /** Whether the scene has changed since the page came to this entry of its history. */
  private hasChanged = false;
  /** Counts saves and moves through the history, so that a slow save cannot overwrite a later scene. */
  private turns = 0;

  constructor(lifecycle: Lifecycle) {
    this.lifecycle = lifecycle;
    this.demo = lifecycle.getAttribute('demo');
    const { element } = lifecycle;
    applyQuery(element, this.query);
    const handed = takeHandover();
    if (handed) {
      lifecycle.visitLink(handed);
      element.addEventListener('ready', () => this.changed(), { once: true });
    } else this.readEntry();

    for (const type of ['change', 'advance']) {
      element.addEventListener(type, ({ target }) => target === element && this.changed());
    }
    element.addEventListener('ready', () => this.isAtHome || sendOn(lifecycle.scene, 'replace'));
    lifecycle.divert = (scene) => this.save().then(() => sendOn(scene, 'assign'));
    addEventListener('popstate', () => this.follow());
    addEventListener('pagehide', () => {
      // A widget that has not started has no scene of its own yet, so what it was handed is passed on.
      if (!lifecycle.player?.session) {
        if (handed) handOver(location.href, handed);
      } else if ((this.hasChanged || location.hash === STORED) && this.isAtHome) {
        handOver(location.href, JSON.stringify(lifecycle.scene));
      }
    });
  }

  private get isAtHome(): boolean {
    return this.lifecycle.getAttribute('demo') === this.demo;
  }

  /** Opens the scene of the history's present entry, and returns whether it has one. */
  private readEntry(): boolean {
    const { lifecycle } = this;
    const text: unknown = history.state?.scene ?? codeInAddress();
    if (typeof text === 'string') lifecycle.visitLink(text);
    else if (location.hash === STORED && !lifecycle.player) {
      const problem = 'That scene was too large for an address, and stayed in the tab that made it. Share it as a file';
      lifecycle.element.addEventListener('ready', () => lifecycle.report(problem), { once: true });
    }
    return typeof text === 'string';
  }

  private follow(): void {
    this.turns++;
    this.isUnsaved = this.hasChanged = false;
    if (this.readEntry()) return;
    // An entry with no fragment is the page as it first was. Any other is a place in the page, and the scene goes along.
    if (location.hash === '') this.lifecycle.restore();
    else if (this.lifecycle.player?.session) this.store(JSON.stringify(this.lifecycle.scene));
  }

  /** The first change is saved at once, and those that follow closely are saved together. */
  private changed(): void {
    this.isUnsaved = this.hasChanged = true;
    if (this.timer !== undefined) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.isUnsaved) this.changed();
    }, QUIET_MILLISECONDS);
    this.save();
  }

  private async save(): Promise<void> {
    if (!this.isUnsaved || !this.isAtHome) return;
    const [{ scene }, turn] = [this.lifecycle, ++this.turns];
    this.isUnsaved = !this.store(JSON.stringify(scene));
    const code = await encodeLink(scene);
    if (turn !== this.turns) return;
    const address = new URL(location.href);
    for (const key of ['scene', ...Object.keys(scene.parameters)]) address.searchParams.delete(attributeName(key));
    address.hash = fragmentFor(code);
    if (this.store(address.hash === STORED ? code : undefined, address)) return;
    this.isUnsaved = false;
    this.lifecycle.report('This browser could not keep the scene for a reload. Share saves it as a file');
  }

  /** Returns whether the browser took it. */
  private store(scene: string | undefined, address?: URL): boolean {
    try {
      history.replaceState({ scene, query: this.query }, '', address);
      return true;
    } catch {
      return false;
    }
  }
}

export function keepScene(lifecycle: Lifecycle): void {
  new Keeper(lifecycle);
}
