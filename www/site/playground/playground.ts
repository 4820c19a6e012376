// An editor with a picture beside it. A program comes only from the page's own text and from the keyboard.

import { home } from '../../widget/home.js';
import { compile } from './compile.js';
import { Editor } from './editor.js';
import { CANVAS, type Fault, MOST_LINES, type Report } from './messages.js';
import { Sandbox } from './sandbox.js';

/** In milliseconds: the time between a program's frames, on any display, and between looks at one that wants none. */
const PERIODS = { animating: 1000 / 60, resting: 200 };
/** A program that has not answered for this many milliseconds is said to be busy. */
const PATIENCE = 2000;

export class Playground {
  readonly editor: Editor;
  private readonly root: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly original: string;
  private library: string | undefined;
  private sandbox: Sandbox | undefined;
  private lines: string[] = [];
  /** Counts runs and stops, so that a run which is still loading can tell that it is no longer wanted. */
  private turns = 0;
  private isInSight = true;
  /** When the next frame is due, and since when one has been awaited. */
  private due = Infinity;
  private asked: number | undefined;

  constructor(root: HTMLElement) {
    this.root = root;
    this.canvas = this.part('canvas');
    const listing = this.part('.source pre');
    this.original = listing.textContent ?? '';
    this.editor = new Editor(listing, this.original, () => this.run());
    new IntersectionObserver((entries) => {
      this.isInSight = entries.at(-1)?.isIntersecting ?? true;
    }).observe(root);
    // A drag that is let go outside the picture still ends.
    this.canvas.addEventListener('pointerdown', ({ pointerId }) => this.canvas.setPointerCapture(pointerId));
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'click'] as const) {
      this.canvas.addEventListener(type, ({ offsetX, offsetY, buttons }) => {
        const { width, height, clientWidth, clientHeight } = this.canvas;
        const scale = Math.max(width / clientWidth, height / clientHeight);
        this.sandbox?.send({
          kind: 'pointer',
          type,
          offsetX: width / 2 + (offsetX - clientWidth / 2) * scale,
          offsetY: height / 2 + (offsetY - clientHeight / 2) * scale,
          buttons,
        });
        if (this.asked === undefined && this.due > performance.now() + PERIODS.animating) this.hurry();
      });
    }
  }

  async run(): Promise<void> {
    this.stop();
    const turn = this.turns;
    this.lines = [];
    this.print([]);
    this.editor.mark();
    const program = compile(this.editor.text);
    if ('message' in program) return this.fail(program);
    this.say('running', 'Loading…');
    try {
      this.library ??= await home.source?.();
    } catch {
      if (turn === this.turns) this.fail({ message: 'motionlab.js could not be loaded. Check your connection' });
    }
    if (turn !== this.turns || !this.library) return;
    this.sandbox = new Sandbox(this.library, program, (report) => this.hear(report));
    this.tick(turn);
  }

  stop(): void {
    this.turns++;
    this.sandbox?.stop();
    [this.sandbox, this.asked, this.due] = [undefined, undefined, Infinity];
    this.say('stopped', 'Stopped');
  }

  reset(): Promise<void> {
    this.editor.text = this.original;
    return this.run();
  }

  private part<T extends HTMLElement>(selector: string): T {
    return this.root.querySelector(selector) as T;
  }

  private hurry(): void {
    if (this.due < Infinity) this.due = performance.now();
  }

  /** Asks for one frame at a time, so that a slow program falls behind and builds up no queue. */
  private tick(turn: number): void {
    if (turn !== this.turns) return;
    const now = performance.now();
    if (this.asked !== undefined) {
      if (now - this.asked > PATIENCE) this.say('running', 'The program is busy. Stop ends it');
    } else if (this.isInSight && now >= this.due - PERIODS.animating / 4) {
      [this.asked, this.due] = [now, Math.max(this.due + PERIODS.animating, now)];
      this.sandbox?.send({ kind: 'frame' });
    }
    requestAnimationFrame(() => this.tick(turn));
  }

  private hear(report: Report): void {
    if (report.kind === 'fault') this.fail(report);
    else if (report.kind === 'lines') this.print(report.lines);
    else if (report.kind === 'started') {
      this.due = performance.now();
      this.say('running', 'Running');
    } else {
      this.show(report.picture);
      this.asked = undefined;
      if (!report.isAnimating) this.due = performance.now() + PERIODS.resting;
      this.say('running', 'Running');
    }
  }

  /** A program may resize its canvas. The style sheet then fits the picture, whole, into the same box. */
  private show(picture: ImageBitmap | undefined): void {
    const { canvas } = this;
    const { width, height } = picture ?? CANVAS;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d');
    context?.clearRect(0, 0, width, height);
    if (picture) context?.drawImage(picture, 0, 0);
    picture?.close();
  }

  private print(lines: string[]): void {
    const log = this.part('[role="log"]');
    this.lines = [...this.lines, ...lines].slice(-MOST_LINES);
    log.textContent = this.lines.join('\n');
    log.scrollTop = log.scrollHeight;
  }

  private fail({ message, line }: Fault): void {
    this.stop();
    this.say('failed', line ? `Line ${line}: ${message}` : message);
    this.editor.mark(line);
  }

  private say(state: 'running' | 'stopped' | 'failed', text: string): void {
    const status = this.part('[role="status"]');
    if (status.textContent === text && this.root.dataset.state === state) return;
    status.textContent = text;
    this.root.dataset.state = state;
    this.part<HTMLButtonElement>('[value="stop"]').disabled = state !== 'running';
  }
}
