// The idle screen. One widget is given one scene after another, so nothing piles up.

import { SCENE_VERSION } from '../widget/scene.js';

/** As long as the fade in the style sheet. */
const FADE_MILLISECONDS = 600;

interface Item {
  demo: string;
  values: Record<string, unknown>;
}

function wait(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, signal.aborted ? 0 : milliseconds);
    signal.addEventListener('abort', end);
  });
}

/** A browser drops the lock whenever the page is hidden, and may refuse it, as on a low battery. */
function keepAwake(signal: AbortSignal): void {
  let held: WakeLockSentinel | undefined;
  const ask = async (): Promise<void> => {
    if (document.hidden) return;
    held = await navigator.wakeLock?.request('screen').catch(() => undefined);
    if (signal.aborted) await held?.release();
  };
  document.addEventListener('visibilitychange', ask, { signal });
  signal.addEventListener('abort', () => held?.release());
  ask();
}

async function play(items: Item[], seconds: number): Promise<void> {
  const stop = new AbortController();
  const { signal } = stop;
  const screen = Object.assign(document.createElement('dialog'), {
    className: 'idle-screen',
    ariaLabel: 'Idle screen',
  });
  const lab = screen.appendChild(Object.assign(document.createElement('motion-lab'), { inert: true }));
  for (const [name, value] of Object.entries({ controls: 'none', theme: 'dark', 'auto-rotate': '' })) {
    lab.setAttribute(name, value);
  }
  document.body.append(screen);
  screen.showModal();
  // Without a press there is no full screen, but the window is still filled.
  const enlarging = document.documentElement.requestFullscreen?.().catch(() => {});
  keepAwake(signal);
  for (const type of ['click', 'close']) screen.addEventListener(type, () => stop.abort());
  document.addEventListener('fullscreenchange', () => document.fullscreenElement || stop.abort(), { signal });
  const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve));

  for (let turn = 0; !signal.aborted; turn++) {
    const { demo, values } = items[turn % items.length];
    const seed = 'seed' in values ? { seed: 1 + Math.floor(turn / items.length) } : {};
    lab.scene = { version: SCENE_VERSION, demo, parameters: { ...values, ...seed } };
    lab.play();
    // A demo that cannot run here shows why for its turn.
    await Promise.race([lab.ready.catch(() => {}), stopped]);
    screen.classList.add('showing');
    await wait(1000 * seconds, signal);
    screen.classList.remove('showing');
    await wait(FADE_MILLISECONDS, signal);
  }
  screen.close();
  screen.remove();
  await enlarging;
  if (document.fullscreenElement) await document.exitFullscreen();
}

export function setUpIdleScreen(form: HTMLFormElement): void {
  const boxes = [...form.querySelectorAll<HTMLInputElement>('[name=demos]')];
  const seconds = form.elements.namedItem('seconds') as HTMLInputElement;
  const status = form.querySelector('[role=status]') as HTMLElement;
  const query = new URLSearchParams(location.search);
  // A form that was sent before this script arrived names each demo by itself.
  const wanted = query.getAll('demos').flatMap((names) => names.split(','));
  for (const box of boxes) box.checked = wanted.length === 0 || wanted.includes(box.value);
  seconds.value = query.get('seconds') ?? seconds.value;

  const choices = (): string => {
    const names = boxes.filter((box) => box.checked).map((box) => box.value);
    const some = names.length < boxes.length ? `demos=${names.join()}&` : '';
    return `?${some}seconds=${encodeURIComponent(seconds.value)}`;
  };
  const link = form.querySelector('a') as HTMLAnchorElement;
  const updateLink = (): void => {
    link.href = `${choices()}&start`;
    link.textContent = link.href;
  };
  form.addEventListener('input', updateLink);
  updateLink();

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const chosen = boxes.filter((box) => box.checked);
    status.textContent = chosen.length === 0 ? 'Choose at least one demo.' : '';
    if (chosen.length === 0) return;
    history.replaceState(null, '', choices() + (query.has('start') ? '&start' : ''));
    const items = chosen.map((box) => ({ demo: box.value, values: JSON.parse(box.dataset.values ?? '{}') }));
    play(items, seconds.valueAsNumber);
  });
  if (query.has('start')) form.requestSubmit();
}
