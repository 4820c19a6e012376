// Takes the pictures that stand for the pages in a link's preview, in the README and without JavaScript.

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { demos } from '../www/demos/registry.js';
import type { MotionLabElement } from '../www/entries/element-types.js';
import type { Registry } from '../www/widget/demo.js';
import { attributeName } from '../www/widget/parameters.js';
import { EXAMPLES } from './site/examples.js';

/** A large crowd takes longer to form its streams. The gallery's cards take their steps by themselves. */
const stepsFor = (name: string): number => ({ 'flow-field': 1200, gallery: 0 })[name] ?? 200;
/** How long an example runs before its picture is taken. */
const EXAMPLE_MILLISECONDS = 9000;

const server = createServer(sirv('dist/site', { dev: true })).listen(0, '127.0.0.1');
await once(server, 'listening');
const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const browser = await chromium.launch({
  executablePath: execFileSync(process.execPath, ['tests/support/find-browser.mjs', 'chromium']).toString().trim(),
  args: [
    '--disable-gpu-compositing',
    '--disable-accelerated-2d-canvas',
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
    '--disable-background-networking',
  ],
});

async function take(name: string, path: string, style: string): Promise<void> {
  const viewport = { width: 1200, height: 630 };
  const page = await browser.newPage({ viewport, colorScheme: 'dark', reducedMotion: 'reduce' });
  await page.goto(`${site}/${path}`);
  await page.addStyleTag({ content: style });
  for (const lab of await page.locator('motion-lab').all()) {
    await lab.evaluate(async (element: MotionLabElement, steps) => {
      await element.ready;
      element.step(steps);
    }, stepsFor(name));
  }
  await page.screenshot({ path: `www/site/previews/${name}.jpg`, quality: 78 });
  await page.close();
}

const pictureOnly = '::part(frame) { border: 0 } ::part(play) { display: none }';
for (const [name, load] of Object.entries(demos as Registry)) {
  const { idle, preview = {} } = (await load()).default;
  const query = Object.entries(idle ?? preview).map(([key, value]) => `&${attributeName(key)}=${value}`);
  await take(name, `embed/index.html?demo=${name}&controls=none${query.join('')}`, pictureOnly);
}
for (const name of EXAMPLES) {
  const page = await browser.newPage({ viewport: { width: 900, height: 900 }, deviceScaleFactor: 0.7 });
  await page.goto(`${site}/examples/${name}/index.html`);
  await page.waitForTimeout(EXAMPLE_MILLISECONDS);
  await page
    .locator('canvas')
    .first()
    .screenshot({ path: `www/site/previews/example-${name}.jpg`, quality: 78 });
  await page.close();
}
const cardsOnly = `body > :not(main), main > :not(:has(motion-lab)), .shelf > h2, .gallery p { display: none !important }
  main { display: grid; align-content: center; height: 630px; padding: 0 12px } .shelf, .gallery { margin: 0 }
  .gallery { gap: 12px } .gallery motion-lab { --motion-lab-aspect: 2.45; aspect-ratio: 2.45 }
  .gallery h3 { padding: 8px 14px; font-size: 1rem }`;
await take('gallery', 'index.html', cardsOnly);
await browser.close();
server.close();
