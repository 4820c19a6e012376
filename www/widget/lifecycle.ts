// Keeps a player in line with its element: loading, attributes, scenes and errors.

import { messageOf } from '../api/error.js';
import { whenRunning } from '../api/runtime/index.js';
import { prepare } from '../api/runtime/loading.js';
import type { Scene } from './contract.js';
import type { Demo, Registry } from './demo.js';
import { decodeLink } from './link.js';
import { attributeName, parseValue, type Values } from './parameters.js';
import type { Owner, Player } from './player.js';
import { Readiness } from './readiness.js';
import { adjustScene, checkDemoName, readScene, readValues, SCENE_VERSION } from './scene.js';
import { Shell } from './shell.js';

/** A widget starts when it is this near to being seen. */
const NEARBY = '200px';

/** What to show: `scene`, or else the scene in `link`, or else what the attributes say. */
interface Source {
  scene?: Scene;
  link?: string | null;
  /** The visitor brought it, so Undo leads back from it, and Reset does not lead to it. */
  byVisitor?: boolean;
}

export class Lifecycle implements Owner {
  player: Player | undefined;
  /** A page that is about one demo sets this, to send a visitor's file of another demo elsewhere. */
  divert: ((scene: Scene) => void) | undefined;
  readiness = new Readiness();
  readonly element: HTMLElement;
  private readonly demos: Registry;
  private readonly shell: Shell;
  private readonly attributes = new MutationObserver((records) => this.follow(records));
  private readonly approach = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.start(),
    { rootMargin: NEARBY },
  );
  /** The scene that the page set, which takes the place of the attributes. */
  private given: Scene | undefined;
  /** The demo that the page set, while the visitor has opened another. */
  private givenDemo: string | undefined;
  /** What the visitor brought before the widget had started. */
  private awaited: Source | undefined;
  /** The scene at removal, for an element that comes back. */
  private parked: Scene | undefined;
  /** Counts loads, so that a slow one cannot overwrite a later one. */
  private loads = 0;
  private active = false;
  private demanded = false;
  private wantsStillness = matchMedia('(prefers-reduced-motion: reduce)').matches;

  constructor(element: HTMLElement, demos: Registry) {
    this.element = element;
    this.demos = demos;
    this.shell = new Shell(element);
    // Each demo has its own attributes, so they cannot be listed in `observedAttributes`.
    this.attributes.observe(element, { attributes: true, attributeOldValue: true });
  }

  get paused(): boolean {
    return this.wantsStillness || this.element.hasAttribute('paused');
  }

  set paused(paused: boolean) {
    this.wantsStillness = false;
    this.element.toggleAttribute('paused', paused);
    this.player?.invalidate();
  }

  get scene(): Scene {
    const unloaded = { version: SCENE_VERSION, demo: this.getAttribute('demo') ?? '', parameters: {} };
    return this.player?.session?.scene() ?? structuredClone(this.parked ?? this.given ?? unloaded);
  }

  set scene(value: unknown) {
    this.flush();
    const scene = readScene(value, this.demos);
    const session = this.player?.session;
    if (session?.name === scene.demo && this.readiness.settled) this.open(scene.demo, session.demo, { scene });
    else if (this.active) this.load({ scene });
    else this.accept(scene);
  }

  getAttribute(name: string): string | null {
    return this.element.getAttribute(name);
  }

  emit(type: string, detail: unknown = null): void {
    // An error event that bubbled would reach window.onerror.
    this.element.dispatchEvent(new CustomEvent(type, { detail, bubbles: type !== 'error' }));
  }

  report(thrown: unknown): Error {
    const error = thrown instanceof Error ? thrown : new Error(messageOf(thrown));
    this.shell.tell(error.message);
    this.emit('error', error);
    return error;
  }

  restore(): void {
    this.flush();
    const [session, source] = [this.player?.session, { scene: this.given, byVisitor: true }];
    if (!session) return;
    if (this.givenDemo !== undefined) {
      this.reflect(this.givenDemo);
      this.load(source);
      return;
    }
    try {
      this.open(session.name, session.demo, source);
      this.emit('change');
    } catch (error) {
      this.report(error);
    }
  }

  async openText(text: string): Promise<void> {
    const scene = readScene(await decodeLink(text), this.demos);
    if (!this.divert || scene.demo === this.getAttribute('demo')) return this.visit(scene);
    // A scene with a bad parameter is refused here, and the visitor stays on this page.
    readValues(scene, (await this.demos[scene.demo]()).default);
    this.divert(scene);
  }

  /** Opens a scene that the visitor has chosen. If it is of the demo on show, that happens at once, or throws. */
  visit(scene: Scene): void {
    this.flush();
    const [session, source] = [this.player?.session, { scene, byVisitor: true }];
    if (session?.name === scene.demo && this.readiness.settled) {
      this.open(scene.demo, session.demo, source);
      this.emit('change');
    } else if (this.active) this.load(source);
    else this.awaited = source;
  }

  /** Opens a link that the visitor has followed, or a scene's JSON. */
  visitLink(link: string): void {
    this.flush();
    if (this.active) this.load({ link, byVisitor: true });
    else this.awaited = { link, byVisitor: true };
  }

  reflect(name: string): void {
    this.flush();
    const own = this.givenDemo ?? this.getAttribute('demo') ?? name;
    this.givenDemo = own === name ? undefined : own;
    this.element.setAttribute('demo', name);
    this.attributes.takeRecords();
  }

  connect(): void {
    this.flush();
    if (this.active) return;
    // A script may have asked for `ready` before the element was in the page.
    if (this.demanded) this.start();
    else this.approach.observe(this.element);
  }

  start(): void {
    this.demanded = true;
    if (this.active || !this.element.isConnected) return;
    this.active = true;
    this.approach.disconnect();
    const scene = this.parked ?? this.given;
    this.load(this.awaited ?? (scene ? { scene } : { link: this.getAttribute('scene') }));
    this.awaited = undefined;
  }

  disconnect(): void {
    // Moving an element removes it and puts it straight back.
    queueMicrotask(() => {
      if (this.element.isConnected) return;
      this.approach.disconnect();
      if (!this.active) return;
      this.active = false;
      this.loads++;
      this.parked = this.player?.session?.scene() ?? this.parked;
      this.player?.close();
    });
  }

  /** Applies attribute changes now, so that a script sees them in its next line. */
  flush(): void {
    this.follow(this.attributes.takeRecords());
  }

  private follow(records: MutationRecord[]): void {
    const changed = new Set<string | null>();
    for (const { attributeName: name, oldValue } of records) {
      if (name && this.getAttribute(name) !== oldValue) changed.add(name);
    }
    if (changed.size === 0) return;
    if (changed.has('demo') && this.getAttribute('demo') !== this.given?.demo) this.given = undefined;
    if (changed.has('demo')) this.givenDemo = undefined;
    if (changed.has('demo') || !this.active) this.parked = undefined;
    if (!this.active) {
      if (changed.has('scene')) this.given = undefined;
      return;
    }
    const session = this.player?.session;
    if (changed.has('scene')) {
      this.load({ link: this.getAttribute('scene') });
    } else if (changed.has('demo')) {
      this.load({ scene: this.given });
    } else if (!session && this.readiness.settled) {
      // A change may be what mends a failed start.
      this.load(this.given ? { scene: this.given } : { link: this.getAttribute('scene') });
    } else if (session) {
      this.player?.invalidate();
      try {
        const values = this.readAttributes(session.demo, changed);
        if (Object.keys(values).length === 0) return;
        this.player?.impose(values);
        if (this.given?.demo === session.name) adjustScene(this.given, session.demo, values);
        this.shell.tell('');
      } catch (error) {
        this.report(error);
      }
    }
  }

  private readAttributes(demo: Demo, only?: Set<string | null>): Values {
    const values: Values = {};
    for (const [key, parameter] of Object.entries(demo.parameters)) {
      const name = attributeName(key);
      if (!only || only.has(name)) values[key] = parseValue(name, parameter, this.getAttribute(name));
    }
    return values;
  }

  private load(source: Source, complaint?: unknown): void {
    const { scene, link, byVisitor } = source;
    if (this.readiness.settled) this.readiness = new Readiness();
    const load = ++this.loads;
    const isCurrent = (): boolean => load === this.loads;
    const start = async (): Promise<void> => {
      const wanted = link ? readScene(await decodeLink(link), this.demos) : scene;
      const name = wanted?.demo ?? checkDemoName('demo', this.getAttribute('demo'), this.demos);
      const { engine } = this.demos[name];
      const wasm = prepare(engine).catch((error: unknown) => {
        whenRunning(engine).then(() => isCurrent() && this.load(source));
        throw error;
      });
      // The player's libraries touch the DOM when they are imported, so they wait until there is one.
      const [{ Player }, { default: demo }] = await Promise.all([import('./player.js'), this.demos[name](), wasm]);
      if (!isCurrent()) return;
      const isFirst = !this.player?.session;
      if (link && wanted && (isFirst || !byVisitor)) {
        const attributes = this.readAttributes(demo, new Set(this.element.getAttributeNames()));
        // A page's attributes adjust the page's own link. They only fill the gaps in a visitor's.
        const { parameters } = wanted;
        wanted.parameters = byVisitor ? { ...attributes, ...parameters } : { ...parameters, ...attributes };
      }
      this.player ??= new Player(this.shell, this);
      this.open(name, demo, { scene: wanted, byVisitor });
      if (complaint) this.report(complaint);
      this.readiness.settle();
      this.emit('ready');
      if (byVisitor && !(isFirst && link)) this.emit('change');
    };
    start().catch((error: unknown) => {
      if (!isCurrent()) return;
      // A damaged link on a page that names a demo gives that demo, and says what went wrong.
      if (link && !this.player?.session && this.getAttribute('demo')) return this.load({}, error);
      // A bad scene leaves the old one playing. Bad attributes leave nothing that matches them.
      if (!scene && !link) this.player?.close();
      const { readiness } = this;
      readiness.settled = true;
      readiness.settle(this.report(error));
    });
  }

  private open(name: string, demo: Demo, { scene, byVisitor = false }: Source): void {
    const values = scene ? readValues(scene, demo) : this.readAttributes(demo);
    this.player?.open(name, demo, values, scene ?? {}, byVisitor);
    this.shell.tell('');
    if (byVisitor) {
      this.reflect(name);
      this.player?.focusGame();
    } else if (scene && scene !== this.parked) this.accept(scene);
    this.parked = undefined;
  }

  private accept(scene: Scene): void {
    this.given = scene;
    this.givenDemo = this.parked = this.awaited = undefined;
    this.element.setAttribute('demo', scene.demo);
    // The scene is newer than any change of attribute that is still waiting.
    this.attributes.takeRecords();
  }
}
