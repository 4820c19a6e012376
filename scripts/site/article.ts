// Makes a demo's article from its page.html, and a page for each figure that others can put in a frame.

import type { Engine } from '../../www/api/runtime/index.js';
import type { Figures } from '../../www/site/figures/base/figure.js';
import { figuresOf } from '../../www/site/figures/registry.js';
import { bundle } from '../bundle.js';
import { figureMarkup, numberMarkup } from './figure-markup.js';
import { typeset } from './formulas.js';
import { OUT, type WritePage } from './pages.js';
import { type Markup, template } from './template.js';

const FIGURE = /<figure id="(\w+)">(.*?)<\/figure>/gs;
/** `[[wave.step]]` is the slider `step` of the figure `wave`. */
const NUMBER = /\[\[(\w+)\.(\w+)\]\]/g;

function withNumbers(path: string, html: string, figures: Figures): string {
  return html.replace(NUMBER, (whole, id: string, name: string) => {
    const control = figures[id]?.controls[name];
    if (control?.kind !== 'slider') throw new Error(`${path} has ${whole}, which is not a slider of its figures`);
    return numberMarkup(`${id}.${name}`, control);
  });
}

/** Gives each heading an id, so that the site's search can lead to it. */
function withAnchors(html: string): string {
  return html.replace(/<h2>(.*?)<\/h2>/g, (_, heading: string) => {
    const words = heading.toLowerCase().match(/[a-z0-9]+/g) ?? [];
    return `<h2 id="on-${words.join('-')}">${heading}</h2>`;
  });
}

/** A browser would break the line between a formula or a number and the mark that follows it. */
function keepingMarks(source: string): string {
  return source.replace(/(\\\((?:(?!\\\)).)*\\\)|\[\[[\w.]+\]\])[.,:;]/g, '<span class="unbroken">$&</span>');
}

async function bundleForFrames(demo: string, engine: Engine): Promise<void> {
  const contents = `import module from '#wasm/${engine}';
    import * as figures from './${demo}.js';
    import { showInFrame } from './base/frame.js';
    showInFrame(module, figures);`;
  const stdin = { contents, resolveDir: 'www/site/figures' };
  await bundle({ stdin, format: 'iife', minify: true, outfile: `${OUT}/figures/${demo}.js` });
}

export async function writeArticle(writePage: WritePage, demo: string, title: string, engine: Engine): Promise<Markup> {
  const path = `www/demos/${demo}/page.html`;
  const figures = (await figuresOf[demo]?.()) ?? {};
  const text = withNumbers(path, typeset(keepingMarks(template(path).html)), figures);
  const captions = new Map([...text.matchAll(FIGURE)].map(([, id, caption]) => [id, caption.trim()]));
  for (const id of new Set([...captions.keys(), ...Object.keys(figures)])) {
    if (!captions.has(id) || !figures[id]) throw new Error(`The figure ${id} must be both defined and in ${path}`);
  }

  const frameOf = (id: string): string => `figures/${demo}-${id}.html`;
  for (const [id, caption] of captions) {
    const figure = { html: figureMarkup(id, figures[id], caption) };
    await writePage({
      path: frameOf(id),
      title: `${figures[id].title} · motionlab`,
      description: figures[id].alt,
      preview: demo,
      still: true,
      content: template('www/site/figures/templates/frame.html', { demo, id, title, figure }),
    });
  }
  if (captions.size === 0) return { html: withAnchors(text) };
  await bundleForFrames(demo, engine);
  const place = (_: string, id: string, caption: string): string =>
    figureMarkup(id, figures[id], caption.trim(), `../${frameOf(id)}`);
  return { html: template('www/site/figures/templates/hint.html').html + withAnchors(text).replace(FIGURE, place) };
}
