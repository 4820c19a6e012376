// The examples: as pages that run, and as a list for the front page.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { bundle } from '../bundle.js';
import { inRepository } from './repository.js';
import { escapeText, type Markup, template, unescapeText } from './template.js';

export const EXAMPLES = readdirSync('examples').filter((name) => existsSync(`examples/${name}/index.html`));

/** An example imports 'motionlab' by name, as a user's code would. */
export async function writeExamples(folder: string): Promise<void> {
  for (const name of EXAMPLES) {
    const scripts = readdirSync(`examples/${name}`).filter((file) => /^(main|worker)\.ts$/.test(file));
    await bundle({
      entryPoints: scripts.map((file) => `examples/${name}/${file}`),
      format: 'esm',
      alias: { motionlab: './dist/package/esm/crowds.js' },
      minify: true,
      outdir: `${folder}/${name}`,
    });
    const source = inRepository(`examples/${name}`);
    const style = 'style="color: inherit"';
    const links = [`Made with <a ${style} href="../../index.html">motionlab</a>.`];
    if (source) links.push(`<a ${style} href="${escapeText(source)}">Read its source</a>.`);
    const page = readFileSync(`examples/${name}/index.html`, 'utf8');
    await writeFile(
      `${folder}/${name}/index.html`,
      page.replace('</body>', () => `<p>${links.join(' ')}</p>\n</body>`),
    );
  }
}

function card(name: string): Markup {
  const page = readFileSync(`examples/${name}/index.html`, 'utf8');
  const [title, summary] = [/<title>(.*?)<\/title>/, /<meta name="description" content="(.*?)">/].map((pattern) => {
    const text = pattern.exec(page)?.[1];
    if (!text) throw new Error(`examples/${name}/index.html needs a title and a description`);
    return unescapeText(text);
  });
  // A new example has no picture until `./build.sh previews` has run, and that needs the site.
  const path = `previews/example-${name}.jpg`;
  const picture = { html: existsSync(`www/site/${path}`) ? `<img src="${path}" alt="" loading="lazy">` : '' };
  return template('www/site/example.html', { name, title, summary, picture });
}

export function exampleList(): string {
  return `<ul class="gallery examples">${EXAMPLES.map((name) => card(name).html).join('')}</ul>`;
}
