// How the index is made at build time, and so how it must be read in the page.

import type { Options } from 'minisearch';

/** A heading, and the text under it. */
export interface Passage {
  id: number;
  /** From the site's root. */
  address: string;
  page: string;
  heading: string;
  text: string;
}

export const INDEX_FILE = 'search-index.json';

export const INDEX_OPTIONS: Options<Passage> = {
  fields: ['heading', 'page', 'text'],
  storeFields: ['address', 'page', 'heading', 'text'],
  // The star of A* and D* is part of the name.
  tokenize: (text) => text.match(/\p{L}\*(?![\p{L}\p{N}*])|[\p{L}\p{N}]+/gu) ?? [],
  // A name such as findAnyAnglePath is found whole, and by each of its words.
  processTerm: (term) =>
    [...new Set([term, ...term.split(/(?<=\p{Ll})(?=\p{Lu})/u)])].map((each) => each.toLowerCase()),
};
