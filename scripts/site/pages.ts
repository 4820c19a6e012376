// What every page has: its head, its script and styles, the header and the footer.

import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import type { BuildOptions, Metafile } from 'esbuild';
import { bundle } from '../bundle.js';
import { highlightListings } from './highlight.js';
import { insertAll } from './insertions.js';
import { REPOSITORY } from './repository.js';
import { addToIndex } from './search.js';
import { type Markup, template } from './template.js';

export const OUT = 'dist/site';
export const DESCRIPTION =
  'Pathfinding and particle physics that you can play with, embed in a page, or use in your own code.';

const SECTIONS = {
  Demos: 'index.html',
  Manual: 'docs/index.html',
  API: 'api/index.html',
  Idle: 'idle/index.html',
};

export interface Page {
  path: string;
  title: string;
  description: string;
  content: Markup;
  /** Which link of the header to mark. A page of no section has no header and no footer. */
  section?: keyof typeof SECTIONS;
  /** The name of its picture in www/site/previews. */
  preview?: string;
  /** It has no widget, and so needs no script but that of its search box, if it has one. */
  still?: boolean;
  /** It is shown in other people's frames, which may be sandboxed. */
  framed?: boolean;
}

export type WritePage = (page: Page) => Promise<void>;

/** Every source file in the site's scripts. */
export const bundled: Metafile = { inputs: {}, outputs: {} };

/** Bundles one file under a name that changes with its content, and returns that name. */
async function asset(entry: string, options: BuildOptions): Promise<string> {
  const { metafile } = await bundle({
    entryPoints: [entry],
    outdir: `${OUT}/assets`,
    entryNames: '[name]-[hash]',
    minify: true,
    metafile: true,
    ...options,
  });
  Object.assign(bundled.inputs, metafile?.inputs);
  const [path] = Object.entries(metafile?.outputs ?? {}).find(([, output]) => output.entryPoint === entry) ?? [''];
  return relative(OUT, path);
}

/** The Worker that runs a visitor's program is made from text. */
async function playgroundWorker(): Promise<string> {
  const entryPoints = ['www/site/playground/worker.ts'];
  const { outputFiles } = await bundle({ entryPoints, format: 'iife', minify: true, outdir: OUT, write: false });
  return outputFiles?.[0].text ?? '';
}

export function link(href: string, text: string, isCurrent: boolean): Markup {
  return template('www/site/link.html', { href, text, current: String(isCurrent) });
}

export async function pageWriter(): Promise<WritePage> {
  const worker = { PLAYGROUND_WORKER: JSON.stringify(await playgroundWorker()) };
  const code = await asset('www/site/main.ts', { format: 'esm', splitting: true, define: worker });
  const searchCode = await asset('www/site/search/search.ts', { format: 'esm', splitting: true });
  const define = { MAIN_SCRIPT: JSON.stringify(`../${code}`) };
  const frameCode = await asset('www/site/frame.ts', { format: 'iife', define });
  const styles = await asset('www/site/styles/site.css', { loader: { '.css': 'css' } });
  // Most programs that show a link's preview want the picture's whole address.
  const address = process.env.SITE_URL?.replace(/\/?$/, '/');

  return async ({ path, title, description, content, section, preview = 'gallery', still, framed }) => {
    const root = path.includes('/') ? '../' : '';
    const links = Object.entries(SECTIONS).map(([name, href]) => link(root + href, name, name === section));
    if (REPOSITORY) links.push(link(REPOSITORY, 'Source', false));
    if (section) addToIndex(path, title.replace(' · motionlab', ''), content.html);
    const main = { html: highlightListings(insertAll(content.html)) };
    const body = section ? template('www/site/chrome.html', { root, links, content: main }) : main;
    const image = `${address ?? root}previews/${preview}.jpg`;
    const source = framed ? `defer src="${root}${frameCode}"` : `type="module" src="${root}${code}"`;
    const search = main.html.includes('role="search"')
      ? `<script type="module" src="${root}${searchCode}"></script>`
      : '';
    const script = { html: still ? search : `<script ${source}></script>` };
    const { html } = template('www/site/layout.html', { title, description, image, root, script, styles, body });
    await mkdir(dirname(`${OUT}/${path}`), { recursive: true });
    await writeFile(`${OUT}/${path}`, html);
  };
}
