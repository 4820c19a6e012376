// The fixed skeleton in the shadow root. It is there at once, so the page does not jump when a demo arrives.

import { Banner } from './banner.js';
import { guardSliders } from './sliders.js';
import controlsCss from './styles/controls.css';
import frameCss from './styles/frame.css';
import layoutCss from './styles/layout.css';
import readoutsCss from './styles/readouts.css';

const sheets = new Map<string, CSSStyleSheet>();

/** A constructed sheet is parsed once for all widgets, and is allowed where inline styles are not. */
export function adoptStyles(root: ShadowRoot, text: string): void {
  let sheet = sheets.get(text);
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    sheets.set(text, sheet);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

export class Shell {
  readonly root: ShadowRoot;
  readonly frame: HTMLElement;
  readonly stage: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  /** Holds the play button of a widget that has no controls. */
  readonly corner: HTMLElement;
  /** The strip under the picture, with the legend, the status and the zoom buttons. */
  readonly overlay: HTMLElement;
  readonly toolbar: HTMLElement;
  readonly panel: HTMLElement;
  readonly plots: HTMLElement;
  readonly footer: HTMLElement;
  private readonly banner: Banner;

  constructor(host: HTMLElement) {
    const add = (parent: Node, name: string, tag = 'div'): HTMLElement => {
      const element = parent.appendChild(document.createElement(tag));
      element.className = name;
      element.setAttribute('part', name);
      return element;
    };
    this.root = host.attachShadow({ mode: 'open' });
    for (const css of [frameCss, controlsCss, readoutsCss, layoutCss]) adoptStyles(this.root, css);
    this.frame = add(this.root, 'frame');
    // Safari does not focus a button that is clicked. The frame then takes the focus, so Ctrl+Z and paste still arrive.
    this.frame.tabIndex = -1;
    this.stage = add(this.frame, 'stage');
    this.canvas = add(this.stage, 'picture', 'canvas') as HTMLCanvasElement;
    this.canvas.tabIndex = 0;
    // It takes the arrow keys, which a screen reader would keep for itself over a mere image.
    this.canvas.setAttribute('role', 'application');
    this.canvas.setAttribute('aria-label', 'Simulation');
    this.canvas.setAttribute('aria-describedby', 'keys');
    this.corner = add(this.stage, 'play');
    this.banner = new Banner(this.canvas);
    this.frame.append(this.banner.element);
    this.overlay = add(this.frame, 'overlay');
    this.toolbar = add(this.frame, 'toolbar');
    this.panel = add(this.frame, 'panel');
    this.plots = add(this.frame, 'plots');
    this.footer = add(this.frame, 'footer');
    guardSliders(this.root);
  }

  /** Shows an error. An empty text takes any message away. */
  tell(text: string): void {
    this.banner.show(text);
  }

  /** Shows a message that is not an error. */
  note(text: string): void {
    this.banner.show(text, 'notice');
  }
}
