// The script of every page that has a widget.

import './load-wasm.js';
import '../entries/element-slim.js';
import type { MotionLabElement } from '../entries/element-slim.js';
import { home } from '../widget/home.js';
import { followAddress, keepInAddress } from './address.js';

home.site = new URL('..', import.meta.url).href;
home.script = `${home.site}motionlab.js`;
home.source = async () => {
  const response = await fetch(`${home.site}motionlab.js`);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response.text();
};

function setUpDemoPage(lab: MotionLabElement): void {
  const { demo } = lab;
  const changed = keepInAddress(lab, demo);
  followAddress(lab);
  for (const button of document.querySelectorAll<HTMLElement>('[data-try]')) {
    button.addEventListener('click', () => {
      lab.scene = { version: lab.scene.version, demo, parameters: JSON.parse(button.dataset.try ?? '{}') };
      lab.play();
      lab.scrollIntoView({ block: 'start' });
      changed();
    });
  }
}

const lab = document.querySelector<MotionLabElement>('main > motion-lab');
if (lab) setUpDemoPage(lab);

const idle = document.querySelector<HTMLFormElement>('#idle');
if (idle) import('./idle.js').then(({ setUpIdleScreen }) => setUpIdleScreen(idle));

// The pages do not know their own address until they are opened.
for (const address of document.querySelectorAll<HTMLElement>('[data-address]')) {
  address.textContent = new URL(address.textContent ?? '', location.href).href;
}
