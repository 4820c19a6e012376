import { readFileSync } from 'node:fs';

/** Text that is HTML already. */
export interface Markup {
  html: string;
}

export function escapeText(text: string | number | boolean): string {
  return String(text).replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', nbsp: '\u00a0' };

/** Reads the entities that this site's pages, and its Markdown, are written with. */
export function unescapeText(html: string): string {
  return html.replace(/&(?:#(\d+)|(\w+));/g, (whole, code?: string, name = '') =>
    code ? String.fromCodePoint(Number(code)) : (ENTITIES[name] ?? whole),
  );
}

/** Fills each `{{name}}` of a file. */
export function template(path: string, values: Record<string, string | Markup | Markup[]> = {}): Markup {
  const text = readFileSync(path, 'utf8').replace(/<!--.*?-->\n/gs, '');
  const html = text.replace(/\{\{(\w+)\}\}/g, (_, name: string) => {
    const value = values[name];
    if (value === undefined) throw new Error(`${path} needs a value for ${name}`);
    return typeof value === 'string'
      ? escapeText(value)
      : [value]
          .flat()
          .map((part) => part.html)
          .join('\n');
  });
  return { html };
}
