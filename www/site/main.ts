// The script of every page that has a widget.

import './load-wasm.js';
import '../entries/element-slim.js';
import type { MotionLabElement } from '../entries/element-slim.js';
import { lifecycleOf } from '../widget/element.js';
import { home } from '../widget/home.js';
import { SCENE_VERSION } from '../widget/scene.js';
import { loadFiguresWhenSeen } from './figures/watch.js';
import { keepScene } from './keeper.js';
import { setUpPlayground } from './playground/index.js';

/** Under reduced motion the gallery stands still. Its cards show this step, since a search's first has nothing to see. */
const STILL_STEPS = 200;

home.site = new URL('..', import.meta.url).href;
home.script = `${home.site}motionlab.js`;
home.source = async () => {
  const response = await fetch(`${home.site}motionlab.js`);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response.text();
};

function setUpDemoPage(lab: MotionLabElement): void {
  const { demo } = lab;
  const lifecycle = lifecycleOf(lab);
  if (!lifecycle) return;
  keepScene(lifecycle);
  loadFiguresWhenSeen(demo);
  for (const button of document.querySelectorAll<HTMLElement>('[data-try]')) {
    button.addEventListener('click', () => {
      lifecycle.visit({ version: SCENE_VERSION, demo, parameters: JSON.parse(button.dataset.try ?? '{}') });
      lab.play();
      lab.scrollIntoView({ block: 'start' });
    });
  }
}

const lab = document.querySelector<MotionLabElement>('main > motion-lab');
if (lab) setUpDemoPage(lab);

for (const card of document.querySelectorAll<MotionLabElement>('.gallery motion-lab')) {
  card.addEventListener('ready', () => card.paused && card.step(STILL_STEPS), { once: true });
}

for (const playground of document.querySelectorAll<HTMLElement>('.playground')) setUpPlayground(playground);

const scene = document.querySelector<HTMLElement>('main > .scene');
if (scene) import('./front/index.js').then(({ setUpScene }) => setUpScene(scene));

const idle = document.querySelector<HTMLFormElement>('#idle');
if (idle) import('./idle.js').then(({ setUpIdleScreen }) => setUpIdleScreen(idle));

// The pages do not know their own address until they are opened.
for (const address of document.querySelectorAll<HTMLElement>('[data-address]')) {
  // Highlighted, the text is in an element of its own.
  (address.firstElementChild ?? address).textContent = new URL(address.textContent ?? '', location.href).href;
}
