// Turns the mouse, the wheel and touches on a canvas into taps, double taps, drags, pinches and zooms.

import type { Point } from '../api/index.js';
import type { Drag, Pointer } from './demo.js';

export interface Press extends Required<Drag> {
  /** Something in the scene is held, so a touch must not scroll the page. */
  isClaimed: boolean;
}

export interface Pinch {
  /** The fingers' middle has moved by `by` to `at`, and their spread has grown by `factor`. */
  move(at: Point, by: Point, factor: number): void;
  end(): void;
}

/** Points are in CSS pixels of the canvas. */
export interface Gestures {
  /** Whether the plain wheel and every touch belong to the picture. Otherwise they scroll the page. */
  isGreedy(): boolean;
  hasView(): boolean;
  press(at: Point, pointer: Pointer, isSecondary: boolean): Press;
  tap(at: Point, pointer: Pointer, isDouble: boolean): void;
  pinch(a: Point, b: Point): Pinch;
  wheel(factor: number, at: Point): void;
  /** Returns whether something there can be dragged. */
  hover(at: Point | undefined): boolean;
}

/** A press that stays within this many CSS pixels is a tap. */
const SLOP = { mouse: 2, touch: 8 };
/** The most time and distance between the two halves of a double tap. */
const DOUBLE_TAP = { milliseconds: 350, pixels: 30 };
/** The pixels in a line, for a wheel that counts lines. */
const LINE = 30;

interface Pressing {
  press: Press;
  pointer: Pointer;
  from: Point;
  last: Point;
  hasMoved: boolean;
  canTap: boolean;
  isDouble: boolean;
}

function difference(to: Point, from: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function middle([a, b]: Point[]): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

function spread([a, b]: Point[]): number {
  return Math.max(1, distance(a, b));
}

export class Recognizer {
  private readonly canvas: HTMLCanvasElement;
  private readonly gestures: Gestures;
  /** The one or two pointers that are down. A third is ignored. */
  private readonly pointers = new Map<number, Point>();
  private pressing: Pressing | undefined;
  private pinch: Pinch | undefined;
  private lastTap: { at: Point; time: number } | undefined;

  constructor(canvas: HTMLCanvasElement, gestures: Gestures) {
    this.canvas = canvas;
    this.gestures = gestures;
    canvas.addEventListener('pointerdown', (event) => this.down(event));
    canvas.addEventListener('pointermove', (event) => this.move(event));
    canvas.addEventListener('pointerup', (event) => this.up(event));
    // The browser cancels a touch when it takes it over to scroll the page.
    canvas.addEventListener('pointercancel', () => this.cancel());
    canvas.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'touch' || gestures.hover(undefined));
    // Only mouse events count clicks, and they do so by the visitor's own setting for a double click.
    canvas.addEventListener('mousedown', ({ detail }) => {
      if (this.pressing && !this.pressing.pointer.touch) this.pressing.isDouble = detail > 0 && detail % 2 === 0;
    });
    canvas.addEventListener('touchstart', (event) => this.claim(event), { passive: false });
    canvas.addEventListener('wheel', (event) => this.wheel(event), { passive: false });
    // No release follows a press that opens the browser's menu.
    canvas.addEventListener('contextmenu', (event) => (gestures.hasView() ? event.preventDefault() : this.cancel()));
  }

  /** Takes back the drag that is under way, and returns whether there was one. A pinch just ends. */
  cancel(): boolean {
    this.pointers.clear();
    this.endPinch();
    const pressing = this.release();
    pressing?.press.cancel();
    return pressing !== undefined;
  }

  private down(event: PointerEvent): void {
    // A first pointer while others seem to be down means that their release was missed.
    if (event.isPrimary) this.cancel();
    if (this.pointers.size === 2) return;
    const [at, lastTap] = [this.locate(event), this.lastTap];
    this.pointers.set(event.pointerId, at);
    this.lastTap = undefined;
    if (event.isTrusted) this.canvas.setPointerCapture(event.pointerId);
    if (this.pointers.size === 2) {
      this.release()?.press.cancel();
      const [a, b] = this.pointers.values();
      this.pinch = this.gestures.pinch(a, b);
      return;
    }
    const pointer = { touch: event.pointerType !== 'mouse', shift: event.shiftKey };
    const isSecondary = event.button !== 0 || event.ctrlKey || event.metaKey;
    const isDouble =
      lastTap !== undefined &&
      event.timeStamp - lastTap.time < DOUBLE_TAP.milliseconds &&
      distance(at, lastTap.at) < DOUBLE_TAP.pixels;
    const press = this.gestures.press(at, pointer, isSecondary);
    this.pressing = { press, pointer, from: at, last: at, hasMoved: false, canTap: !isSecondary, isDouble };
  }

  private move(event: PointerEvent): void {
    const at = this.locate(event);
    if (!this.pointers.has(event.pointerId)) {
      if (event.pointerType !== 'touch') this.canvas.style.cursor = this.gestures.hover(at) ? 'grab' : '';
      return;
    }
    const before = [...this.pointers.values()];
    const after = [...this.pointers.set(event.pointerId, at).values()];
    if (this.pressing) this.drag(this.pressing, at);
    else this.pinch?.move(middle(after), difference(middle(after), middle(before)), spread(after) / spread(before));
  }

  private drag(pressing: Pressing, to: Point): void {
    const { press, pointer, from, last } = pressing;
    const by = difference(to, last);
    if (!pressing.hasMoved) {
      if (distance(to, from) <= (pointer.touch ? SLOP.touch : SLOP.mouse)) return;
      pressing.canTap = false;
      // The browser needs a longer swipe than this before it scrolls, and the view must not twitch meanwhile.
      const mayScroll = pointer.touch && !press.isClaimed && !this.gestures.isGreedy();
      if (mayScroll && Math.abs(by.y) > Math.abs(by.x)) return;
      pressing.hasMoved = true;
      this.canvas.style.cursor = 'grabbing';
    }
    pressing.last = to;
    press.move(to, by);
  }

  private up(event: PointerEvent): void {
    if (!this.pointers.delete(event.pointerId)) return;
    this.endPinch();
    const pressing = this.release();
    if (!pressing) return;
    const { press, pointer, from, hasMoved, canTap, isDouble } = pressing;
    if (hasMoved) press.end();
    else press.cancel();
    if (!canTap) return;
    if (pointer.touch && !isDouble) this.lastTap = { at: from, time: event.timeStamp };
    this.gestures.tap(from, pointer, isDouble);
  }

  /** The style sheet leaves vertical swipes to the page. This runs after `down`, and takes some of them back. */
  private claim(event: TouchEvent): void {
    const isOurs = this.pinch !== undefined || this.pressing?.press.isClaimed || this.gestures.isGreedy();
    if (isOurs && event.cancelable) event.preventDefault();
  }

  private wheel(event: WheelEvent): void {
    // A pinch on a trackpad arrives as a wheel with Ctrl.
    const isOurs = event.ctrlKey || event.metaKey || this.gestures.isGreedy();
    if (!isOurs || !this.gestures.hasView()) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE);
    const amount = Math.max(-0.2, Math.min(0.2, pixels * (event.ctrlKey ? 0.01 : 0.001)));
    this.gestures.wheel(Math.exp(-amount), this.locate(event));
  }

  private release(): Pressing | undefined {
    const { pressing } = this;
    this.pressing = undefined;
    this.canvas.style.cursor = '';
    return pressing;
  }

  private endPinch(): void {
    const { pinch } = this;
    this.pinch = undefined;
    pinch?.end();
  }

  /** The page may have scaled the widget with a transform. */
  private locate({ clientX, clientY }: MouseEvent): Point {
    const { canvas } = this;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return { x: ((clientX - left) * canvas.clientWidth) / width, y: ((clientY - top) * canvas.clientHeight) / height };
  }
}
