// Looks a query up in the index, and makes the list of what it found.

import MiniSearch, { type SearchOptions, type SearchResult } from 'minisearch';
import { INDEX_FILE, INDEX_OPTIONS, type Passage } from './options.js';

const MOST_RESULTS = 12;
/** In characters: the length of an excerpt, and how much of it comes before the first match. */
const EXCERPT = { length: 170, lead: 40 };

/** The words of a question that say nothing of its subject. */
const FILLERS = /(?<!\S)(?:an?|can|do|does|how|i|in|is|my|of|the|to|what)\s+/gi;

/** It is written for contributors, and names everything that the other pages explain. */
const LAST_RESORT = 'docs/architecture.html';

const LOOKUP: SearchOptions = {
  boost: { heading: 6, page: 2 },
  boostDocument: (_id, _term, stored) => (String(stored?.address).startsWith(LAST_RESORT) ? 0.4 : 1),
  prefix: true,
  fuzzy: (term) => (term.length > 4 ? 0.2 : false),
  processTerm: (term) => term.toLowerCase(),
};

function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** The text round the first match, with each match marked. Terms hold only letters, digits and stars. */
function excerpt(text: string, terms: string[]): (Node | string)[] {
  const longestFirst = [...terms].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`(${longestFirst.join('|').replaceAll('*', '\\*')})`, 'i');
  const start = text.lastIndexOf(' ', text.search(pattern) - EXCERPT.lead) + 1;
  const end = `${text} `.indexOf(' ', Math.min(start + EXCERPT.length, text.length));
  const shown = `${start > 0 ? '… ' : ''}${text.slice(start, end)}${end < text.length ? ' …' : ''}`;
  return shown.split(pattern).map((piece, i) => (i % 2 ? element('mark', piece) : piece));
}

/** `root` is the address of the site's folder. */
export async function loadSearch(root: URL): Promise<(query: string) => HTMLElement[]> {
  const response = await fetch(new URL(INDEX_FILE, root));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  const index = MiniSearch.loadJSON(await response.text(), INDEX_OPTIONS);

  function item(result: SearchResult): HTMLElement {
    const { address, page, heading, text } = result as SearchResult & Passage;
    const title = element('b', heading === page ? page : `${page} › ${heading}`);
    const link = element('a', title, element('span', ...excerpt(text, result.terms)));
    link.href = new URL(address, root).href;
    return element('li', link);
  }
  return (question) => {
    const query = question.replace(FILLERS, '');
    const withAll = index.search(query, { ...LOOKUP, combineWith: 'AND' });
    return (withAll.length > 0 ? withAll : index.search(query, LOOKUP)).slice(0, MOST_RESULTS).map(item);
  };
}
