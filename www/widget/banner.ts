// The message over the widget. It stays in sight while any of the widget is, wherever the visitor has scrolled.

import { bringIntoSight } from './framed.js';

export class Banner {
  readonly element = document.createElement('div');
  private readonly text = this.element.appendChild(document.createElement('p'));
  private readonly closer = this.element.appendChild(document.createElement('button'));
  private readonly refuge: HTMLElement;

  /** `refuge` takes the focus when the banner closes with the focus in it. */
  constructor(refuge: HTMLElement) {
    this.refuge = refuge;
    const { element, text, closer } = this;
    Object.assign(element, { className: 'message', hidden: true });
    element.setAttribute('part', 'message');
    text.setAttribute('role', 'alert');
    Object.assign(closer, { type: 'button', title: 'Dismiss' });
    closer.setAttribute('aria-label', 'Dismiss');
    closer.addEventListener('click', () => this.show(''));
    // A press elsewhere in the widget closes the banner. One on its text may be meant to select and copy it.
    element.addEventListener('pointerdown', (event) => event.stopPropagation());
  }

  /** An empty text takes the banner away. */
  show(text: string, kind: 'error' | 'notice' = 'error'): void {
    if (!text && this.element.matches(':focus-within')) this.refuge.focus({ preventScroll: true });
    this.element.hidden = !text;
    this.element.classList.toggle('error', kind === 'error');
    const isNew = text !== this.text.textContent;
    this.text.textContent = text;
    if (text && isNew) bringIntoSight(this.element);
    // A damaged link is reported before the focus has ever been in the widget, so the whole document is heard.
    if (text) document.addEventListener('keydown', this.onKey);
    else document.removeEventListener('keydown', this.onKey);
  }

  private readonly onKey = ({ key }: KeyboardEvent): void => {
    if (!this.element.isConnected) document.removeEventListener('keydown', this.onKey);
    // The styles hide the button where no demo runs, since the message is then all there is to see.
    else if (key === 'Escape' && this.closer.offsetParent) this.show('');
  };
}
