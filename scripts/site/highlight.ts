// Colours code at build time. Each token gets a class, which www/site/styles/code.css colours for light and dark.

import { createCssVariablesTheme, createHighlighter, type ThemedToken } from 'shiki';
import { escapeText, unescapeText } from './template.js';

const LANGUAGES = ['js', 'ts', 'tsx', 'html', 'css', 'json', 'sh', 'rust', 'toml', 'yaml'] as const;
type Language = (typeof LANGUAGES)[number];

const theme = createCssVariablesTheme({ name: 'site', variablePrefix: '--' });
const shiki = await createHighlighter({ themes: [theme], langs: [...LANGUAGES] });

function paint({ content, color }: ThemedToken): string {
  const kind = /token-(keyword|string|constant|function|parameter|comment)/.exec(color ?? '')?.[0];
  return kind && content.trim() ? `<span class="${kind}">${escapeText(content)}</span>` : escapeText(content);
}

/**
 * `html` is escaped code, in which elements such as links may hold plain text. They are kept. `context` is code
 * that is taken to come before it, such as the head of the class that it is a member of.
 */
export function highlight(html: string, lang: Language, context?: string): string {
  // The odd pieces are tags, and the even ones the text between them.
  const pieces = html.split(/(<[a-z/][^>]*>)/).map((piece, i) => (i % 2 ? piece : unescapeText(piece)));
  const text = pieces.filter((_, i) => i % 2 === 0).join('');
  const tokens = shiki.codeToTokensBase(text, {
    lang,
    theme,
    grammarContextCode: context,
    tokenizeTimeLimit: 0,
  });
  const all = tokens.flatMap((line) => [...line, { content: '\n', offset: 0 }]);
  let next = 0;
  /** Paints the next `length` characters, and splits the token in which they end. */
  const take = (length: number): string => {
    let painted = '';
    for (let left = length; left > 0; ) {
      const token = all[next];
      const content = token.content.slice(0, left);
      painted += paint({ ...token, content });
      left -= content.length;
      token.content = token.content.slice(content.length);
      if (token.content === '') next++;
    }
    return painted;
  };
  return pieces.map((piece, i) => (i % 2 ? piece : take(piece.length))).join('');
}

/** Colours every listing of a page. One that names no language is HTML if it starts with a tag, and else JavaScript. */
export function highlightListings(html: string): string {
  const listing = /(<pre\b[^>]*>)<code(?: class="language-(\w+)")?>(.*?)<\/code>/gs;
  return html.replace(listing, (whole, pre: string, named: string | undefined, code: string) => {
    const wanted = named ?? (/^&(lt|#60);/.test(code) ? 'html' : 'js');
    const language = LANGUAGES.find((each) => each === wanted);
    return language ? `${pre}<code>${highlight(code, language)}</code>` : whole;
  });
}
