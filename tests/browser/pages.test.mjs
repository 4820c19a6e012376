// The site as a whole: what every page has, the manual, the examples and the idle screen.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { after, afterEach, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import * as api from '../../dist/package/esm/index.js';
import { startBrowser, widget } from '../support/browser.mjs';
import { isPrivate } from '../support/declarations.mjs';
import { DEMOS } from '../support/demos.mjs';
import { assertFitsAPhone, violations } from '../support/pages.mjs';

const site = new URL('../../dist/site/', import.meta.url);
let browser;
let page;
before(async () => {
  browser = await startBrowser();
});
afterEach(() => page?.close());
after(() => browser.close());

test('every page has a title, a description and a picture, and every link within the site leads somewhere', () => {
  const pages = readdirSync(site, { recursive: true }).filter((path) => /^(?!examples).*\.html$/.test(path));
  assert.ok(pages.length > 20);
  for (const path of pages) {
    const html = readFileSync(new URL(path, site), 'utf8').replace(/<pre>.*?<\/pre>/gs, '');
    for (const tag of [/<title>\w/, /name="description" content=".{20}/, /"og:image"/]) assert.match(html, tag, path);
    for (const [, link] of html.matchAll(/ (?:href|src|property="og:image" content)="(?!https:)(.*?)"/g)) {
      const target = new URL(link, new URL(path, site));
      assert.ok(existsSync(target), `${path} links to ${link}`);
      if (target.hash)
        assert.ok(readFileSync(target, 'utf8').includes(`id="${target.hash.slice(1)}"`), `${path} links to ${link}`);
    }
  }
});

test("without JavaScript a demo's page still has its picture and its text", async () => {
  page = await browser.open('repulsion/index.html', { javaScriptEnabled: false });
  assert.ok(await page.getByRole('img', { name: /wireframe globe/ }).isVisible());
  assert.match(await page.locator('article').innerText(), /square antiprism/);
});

test('each demo loads only its own wasm, and its first load is within 460 kB gzipped', async (context) => {
  const size = (path) => gzipSync(readFileSync(new URL(path, site)), { level: 9 }).length;
  for (const demo of DEMOS) {
    page = await browser.open(`${demo}/index.html`, { reducedMotion: 'reduce' });
    await widget(page);
    await page.waitForLoadState('networkidle');
    const loaded = await page.evaluate(() => [
      location.href,
      ...performance.getEntriesByType('resource').map(({ name }) => name),
    ]);
    const total = loaded.reduce((sum, address) => sum + size(address.replace(browser.site, '')), 0);
    context.diagnostic(`${demo}: ${total} bytes`);
    assert.equal(loaded.filter((address) => address.endsWith('.wasm')).length, 1, demo);
    assert.ok(total <= 460_000, `${demo} loads ${total} bytes`);
    await page.close();
  }
});

test('the reference has every export and every method', async () => {
  page = await browser.open('api/index.html');
  for (const [name, value] of Object.entries(api)) {
    const text = await page.locator(`h3#${name}`).evaluate((heading) => {
      let text = '';
      for (let at = heading.nextElementSibling; at && !/^H\d/.test(at.tagName); at = at.nextElementSibling)
        text += at.textContent;
      return text;
    });
    const members = Object.getOwnPropertyNames(value.prototype ?? {}).filter(
      (member) => member !== 'constructor' && !isPrivate(name, member),
    );
    for (const member of [name, ...members]) assert.ok(text.includes(member), `${name} lacks ${member}`);
  }
});

test('the manual, the reference and the idle page are accessible, and fit a phone', async () => {
  for (const [i, path] of [
    'docs/embedding.html',
    'docs/benchmarks.html',
    'api/index.html',
    'idle/index.html',
  ].entries()) {
    page = await browser.open(path, { colorScheme: i % 2 ? 'dark' : 'light' });
    assert.deepEqual(await violations(page), [], path);
    await assertFitsAPhone(page);
    await page.close();
  }
});

test("on a phone, every cell of the manual's tables and of a demo's is in sight, with the name of its column", async () => {
  const manual = readdirSync(new URL('docs/', site)).map((name) => `docs/${name}`);
  page = await browser.open(manual[0], { viewport: { width: 320, height: 640 }, reducedMotion: 'reduce' });
  for (const path of [...manual, 'repulsion/index.html']) {
    await page.goto(browser.site + path);
    const lost = await page.locator('td:not(:empty)').evaluateAll((cells) => {
      const isNamed = (cell) => {
        const { cells: names } = cell.closest('table').tHead.rows[0];
        const name = names[cell.cellIndex].textContent;
        return (
          cell.cellIndex === 0 || names.length < 3 || !name || getComputedStyle(cell, '::before').content !== 'none'
        );
      };
      const fits = (cell) => cell.getBoundingClientRect().left + cell.scrollWidth <= 320;
      return cells.filter((cell) => !fits(cell) || !isNamed(cell)).map((cell) => cell.textContent);
    });
    assert.deepEqual(lost, [], path);
  }
});

test('the examples run', async () => {
  const says = (pattern) => page.locator('output').filter({ hasText: pattern }).waitFor();

  const click = (x, y) => page.locator('canvas').click({ position: { x, y } });

  page = await browser.open('examples/three-spheres/index.html');
  await says(/^[1-9]\d+ collisions/);
  assert.deepEqual(page.problems, []);
  await page.close();

  page = await browser.open('examples/worker-planning/index.html');
  await says(/^\d+ steps/);
  await click(280, 192);
  await says('no-path');
  assert.deepEqual(page.problems, []);
});

test('the idle screen cycles full screen, turns its camera and keeps the screen awake, until a click', async () => {
  const before = () => {
    window.locks = 0;
    const request = async () => ++locks && { release: async () => locks-- };
    Object.defineProperty(navigator, 'wakeLock', { value: { request } });
  };
  const viewport = { width: 500, height: 400 };
  page = await browser.open('idle/index.html?demos=collisions,repulsion&seconds=1', { before, viewport });
  await page.getByRole('button', { name: 'Start' }).click();
  for (const [demo, seed] of [
    ['collisions', 1],
    ['repulsion', 1],
    ['collisions', 2],
  ]) {
    const shows = ([demo, seed]) => {
      const scene = document.querySelector('motion-lab')?.scene;
      return scene?.demo === demo && scene.parameters.seed === seed && scene.edits?.camera;
    };
    await page.waitForFunction(shows, [demo, seed]);
  }
  const state = () =>
    page.evaluate(() => [locks, document.fullscreenElement !== null, document.querySelectorAll('motion-lab').length]);
  assert.deepEqual(await state(), [1, true, 1]);
  await page.mouse.click(100, 100);
  await page.waitForFunction(() => !document.fullscreenElement);
  assert.deepEqual(await state(), [0, false, 0]);
  assert.deepEqual(page.problems, []);
});

test('the idle page gives an address that starts by itself, and a click ends it while a demo is loading', async () => {
  page = await browser.open('idle/');
  await page.getByRole('link', { name: /seconds=/ }).waitFor();
  for (const box of (await page.getByRole('checkbox').all()).slice(1)) await box.uncheck();
  await page.getByRole('spinbutton').fill('7');
  const address = await page.getByRole('link', { name: /start$/ }).textContent();
  assert.equal(
    address,
    `${browser.site}idle/?demos=${await page.getByRole('checkbox').first().inputValue()}&seconds=7&start`,
  );

  // The wasm never arrives.
  await page.route('**/*.wasm', () => {});
  await page.goto(address);
  await page.getByRole('dialog').click();
  await page.getByRole('dialog', { includeHidden: true }).waitFor({ state: 'detached' });
  await page.waitForFunction(() => !document.fullscreenElement);
});
