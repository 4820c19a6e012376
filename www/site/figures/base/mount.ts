// Brings the figures of a page to life, once their engine is running.

import type { Figures } from './figure.js';
import { bindInputs } from './inputs.js';
import { part } from './panel.js';
import { Player } from './player.js';
import { State } from './state.js';

/** The room that a frame needs beside the figure, for its margins and its link. */
const FRAME_MARGIN = 40;

/** Keeps the snippet true to the figure as the reader has left it. */
function bindSnippet(element: HTMLElement, state: State): void {
  const [toggle, snippet] = [part(element, 'embed'), part(element, 'snippet')];
  const [text, copy, link] = [part<HTMLTextAreaElement>(snippet, 'code'), part(snippet, 'copy'), part(snippet, 'link')];
  const address = new URL((link as HTMLAnchorElement).href);
  let height = 0;
  const write = (): void => {
    address.search = state.toQuery();
    const frame = document.createElement('iframe');
    Object.assign(frame, { src: address.href, title: state.figure.title, width: '100%', height, frameBorder: 0 });
    frame.setAttribute('loading', 'lazy');
    link.setAttribute('href', address.href);
    [text.value, copy.textContent] = [frame.outerHTML, 'Copy'];
  };
  state.listen((_, cause) => cause === 'reader' && !snippet.hidden && write());
  toggle.addEventListener('click', () => {
    if (snippet.hidden) height = 10 * Math.ceil((element.offsetHeight + FRAME_MARGIN) / 10);
    snippet.hidden = !snippet.hidden;
    toggle.setAttribute('aria-expanded', String(!snippet.hidden));
    write();
  });
  copy.addEventListener('click', async () => {
    text.select();
    try {
      await navigator.clipboard.writeText(text.value);
      copy.textContent = 'Copied';
    } catch {
      // A page that is not served securely has no clipboard.
      copy.textContent = 'Selected: copy it by hand';
    }
  });
}

/** `query` sets the controls, in a page that holds one figure. */
export function mount(figures: Figures, query = ''): void {
  for (const element of document.querySelectorAll<HTMLElement>('figure.figure')) {
    const state = new State(figures[element.id]);
    state.readQuery(query);
    bindInputs(element.id, state);
    if (part(element, 'embed')) bindSnippet(element, state);
    new Player(element, state);
  }
}
