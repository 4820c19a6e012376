// Runs the front page's scene while it is in sight, and gives it the pointer.

import { prepare } from '../../api/runtime/loading.js';
import { DARK } from '../../render/palette.js';
import { openSurface } from '../../render/surface.js';
import { formatNumber } from '../../widget/format.js';
import { Pace, wake } from '../../widget/loop.js';
import { Stream } from './stream.js';

/** How long the agents go on following a finger that has lifted, in milliseconds. */
const LINGER = 4000;

export async function setUpScene(figure: HTMLElement): Promise<void> {
  const canvas = figure.querySelector('canvas') as HTMLCanvasElement;
  const button = figure.querySelector('button') as HTMLButtonElement;
  const count = figure.querySelector('[data-count]') as HTMLElement;
  const pace = new Pace();
  let stream: Stream | undefined;
  let isInSight = true;
  let isPaused = matchMedia('(prefers-reduced-motion: reduce)').matches;
  let lingering: ReturnType<typeof setTimeout> | undefined;

  /** Without WebGL2 or its wasm, the page does without the scene. The gallery below says what is wrong. */
  function giveUp(): void {
    figure.hidden = true;
    stream = undefined;
  }

  function draw(): void {
    const surface = openSurface(canvas, DARK);
    try {
      if (surface) stream?.draw(surface);
    } catch {
      giveUp();
    }
  }

  function tick(elapsed: number): boolean {
    if (isPaused || !isInSight || !stream) return false;
    if (pace.advance(elapsed, () => stream?.step())) draw();
    return true;
  }

  function setPaused(paused: boolean): void {
    isPaused = paused;
    button.textContent = paused ? 'Play' : 'Pause';
    wake(tick);
  }

  function follow(event?: MouseEvent): void {
    clearTimeout(lingering);
    stream?.follow(event && { x: event.offsetX / canvas.clientWidth, y: event.offsetY / canvas.clientHeight });
  }

  await prepare('flow').catch(giveUp);
  new ResizeObserver(() => {
    if (canvas.clientWidth === 0 || canvas.clientHeight === 0) return;
    stream?.free();
    stream = new Stream(canvas.clientWidth, canvas.clientHeight);
    count.textContent = `About ${formatNumber(Number(stream.count.toPrecision(1)))} agents`;
    draw();
    wake(tick);
  }).observe(canvas);
  new IntersectionObserver((entries) => {
    isInSight = entries.at(-1)?.isIntersecting ?? true;
    wake(tick);
  }).observe(canvas);

  // The canvas's touch-action leaves upward and downward swipes to the page, which then cancels the pointer.
  for (const type of ['pointerdown', 'pointermove'] as const) canvas.addEventListener(type, follow);
  canvas.addEventListener('pointercancel', () => stream?.follow(undefined));
  canvas.addEventListener('pointerleave', ({ pointerType }) => {
    lingering = setTimeout(() => follow(), pointerType === 'mouse' ? 0 : LINGER);
  });
  button.addEventListener('click', () => setPaused(!isPaused));
  button.hidden = false;
  setPaused(isPaused);
}
