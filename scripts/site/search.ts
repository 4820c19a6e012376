// The index that the manual's search box reads.

import { writeFile } from 'node:fs/promises';
import MiniSearch from 'minisearch';
import { INDEX_FILE, INDEX_OPTIONS, type Passage } from '../../www/site/search/options.js';
import { unescapeText } from './template.js';

/** The parts of an article that are not its text. */
const CONTROLS = /<nav.*?<\/nav>|<div class="figure-card">.*?(?=<figcaption>)/gs;

const passages: Passage[] = [];

function plain(html: string): string {
  const spaced = html.replace(/<annotation.*?<\/annotation>|<p>|<\/(p|li|t[dh]|pre|div|dt|dd|h\d|figcaption)>/gs, ' ');
  return unescapeText(spaced.replace(/<[^>]*>/g, ''))
    .replace(/\s+/g, ' ')
    .trim();
}

/** Adds a page's article, a passage for each heading. */
export function addToIndex(path: string, page: string, html: string): void {
  const article = /<article>(.*)<\/article>/s.exec(html)?.[1].replace(CONTROLS, '') ?? '';
  for (const section of article.split(/(?=<h[1-3][ >])/)) {
    const [tag = '', attributes = '', heading = page] = /^<h\d([^>]*)>(.*?)<\/h\d>/s.exec(section) ?? [];
    const id = / id="(.*?)"/.exec(attributes)?.[1];
    const text = plain(section.slice(tag.length));
    const address = id ? `${path}#${id}` : path;
    if (text) passages.push({ id: passages.length, address, page, heading: plain(heading), text });
  }
}

export async function writeIndex(folder: string): Promise<void> {
  const index = new MiniSearch(INDEX_OPTIONS);
  index.addAll(passages);
  await writeFile(`${folder}/${INDEX_FILE}`, JSON.stringify(index));
}
