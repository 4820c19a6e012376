// The pages of docs/ as HTML, in the order of the README's table.

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { Marked } from 'marked';
import { benchmarkChart } from './chart.js';
import { link, type WritePage } from './pages.js';
import { inRepository } from './repository.js';
import { escapeText, template } from './template.js';

function slug(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w\s-]/g, '')
    .replaceAll(' ', '-');
}

const markdown = new Marked({
  renderer: {
    heading({ tokens, depth, text }) {
      return `<h${depth} id="${slug(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    // On a phone a row becomes a block, in which each cell needs the name of its column.
    table({ header, rows }) {
      const names = header.map(({ text }) => escapeText(text.replaceAll('`', '')));
      const head = header.map((cell) => this.tablecell(cell)).join('');
      const body = rows.map((row) => {
        const cells = row.map((cell, i) => this.tablecell(cell).replace('<td', () => `<td data-column="${names[i]}"`));
        return `<tr>${cells.join('')}</tr>`;
      });
      const table = `<table><thead><tr>${head}</tr></thead><tbody>${body.join('\n')}</tbody></table>`;
      return `<div class="table" tabindex="0" role="group" aria-label="Table">${table}</div>\n`;
    },
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      const target = href.replace(/^([\w-]+)\.md/, '$1.html').replace(/^(\.\.\/examples\/[\w-]+)\/?$/, '$1/index.html');
      // The rest of the repository is not part of the site.
      const isElsewhere = target.startsWith('../') && !/^\.\.\/examples\/[\w-]+\/index\.html$/.test(target);
      const address = isElsewhere ? inRepository(href.slice('../'.length)) : target;
      return address ? `<a href="${escapeText(address)}">${text}</a>` : text;
    },
  },
});

export function inlineHtml(text: string): string {
  return markdown.parseInline(text, { async: false });
}

function toHtml(text: string): string {
  return markdown.parse(text, { async: false });
}

export async function writeManual(writePage: WritePage): Promise<void> {
  const rows = (await readFile('README.md', 'utf8')).matchAll(/^\| \[(.+?)\]\(docs\/([\w-]+)\.md\) +\| (.+?) +\|$/gm);
  const pages = Array.from(rows, ([, title, name, about]) => ({ title, name, about })).filter(({ name }) =>
    existsSync(`docs/${name}.md`),
  );
  const write = (name: string, title: string, description: string, html: string): Promise<void> => {
    const links = pages.map((page) => link(`${page.name}.html`, page.title, page.name === name));
    const content = template('www/site/manual.html', { links, label: 'Manual', article: { html } });
    const path = `docs/${name}.html`;
    return writePage({ path, title: `${title} · motionlab`, description, section: 'Manual', still: true, content });
  };

  const list = pages.map(({ title, name, about }) => `- [${title}](${name}.md). ${about}.`).join('\n');
  await write('index', 'Manual', 'How to use motionlab in a page or a program.', toHtml(`# Manual\n\n${list}`));
  for (const { title, name, about } of pages) {
    const text = await readFile(`docs/${name}.md`, 'utf8');
    const html = toHtml(text).replace('<!-- chart -->', () => benchmarkChart(text));
    await write(name, title, about.replaceAll('`', ''), html);
  }
}
