// The pages that show demos: the gallery, one for each demo, the frame and the idle screen.

import { demos } from '../../www/demos/registry.js';
import type { Demo, Registry } from '../../www/widget/demo.js';
import { allowedValues, attributeName } from '../../www/widget/parameters.js';
import { writeArticle } from './article.js';
import { DESCRIPTION, link, type WritePage } from './pages.js';
import { escapeText, type Markup, template } from './template.js';

function attributeRows(demo: Demo): Markup[] {
  return Object.entries(demo.parameters).map(([key, parameter]) => {
    const cells = Object.entries({
      Meaning: parameter.about,
      Values: allowedValues(parameter),
      Default: parameter.default,
    }).map(([column, text]) => `<td data-column="${column}">${escapeText(text)}</td>`);
    return { html: `<tr><td><code>${attributeName(key)}</code></td>${cells.join('')}</tr>` };
  });
}

function card([name, { title, summary, description, preview = {} }]: [string, Demo]): Markup {
  const attributes = Object.entries(preview).map(
    ([key, value]) => `${attributeName(key)}="${escapeText(value ?? '')}"`,
  );
  const html = attributes.join(' ');
  return template('www/site/card.html', { name, title, summary, description, preview: { html } });
}

function idleChoice([name, { title, preview, idle, parameters }]: [string, Demo]): Markup {
  const values = { ...('seed' in parameters ? { seed: 1 } : {}), ...(idle ?? preview) };
  return template('www/site/idle-choice.html', { name, title, values: JSON.stringify(values) });
}

export async function writeDemoPages(writePage: WritePage): Promise<void> {
  const all: [string, Demo][] = [];
  for (const [name, load] of Object.entries(demos as Registry)) all.push([name, (await load()).default]);

  await writePage({
    path: 'index.html',
    title: 'motionlab: pathfinding and particle physics, live',
    description: DESCRIPTION,
    section: 'Demos',
    content: template('index.html', { cards: all.map(card) }),
  });
  await writePage({
    path: 'embed/index.html',
    title: 'motionlab',
    description: DESCRIPTION,
    framed: true,
    content: { html: '<p id="embed">This simulation needs JavaScript.</p>' },
  });
  await writePage({
    path: 'idle/index.html',
    title: 'Idle screen · motionlab',
    description: 'The demos in turn, full screen, for a wall display or a desk at rest.',
    section: 'Idle',
    content: template('www/site/idle.html', { choices: all.map(idleChoice) }),
  });
  for (const [name, demo] of all) {
    const { title, summary, description } = demo;
    const { engine } = demos[name as keyof typeof demos];
    const article = await writeArticle(writePage, name, title, engine);
    const links = all.map(([other, { title }]) => link(`../${other}/index.html`, title, other === name));
    const values = { name, title, summary, description, article, links, attributes: attributeRows(demo) };
    await writePage({
      path: `${name}/index.html`,
      title: `${title} · motionlab`,
      description: summary,
      section: 'Demos',
      preview: name,
      content: template('www/site/demo.html', values),
    });
  }
}
