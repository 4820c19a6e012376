// The manual's search, highlighted code, and the links to the repository.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, test } from 'node:test';
import { startBrowser } from '../support/browser.mjs';
import { root, scratch } from '../support/install.mjs';
import { assertFitsAPhone, violations } from '../support/pages.mjs';

let browser;
let page;
before(async () => {
  browser = await startBrowser();
});
afterEach(() => page?.close());
after(() => browser.close());

test('search loads when it is used, and finds names, words and misspellings in the manual, the API and the demos', async () => {
  page = await browser.open('docs/tutorial.html');
  const hasIndex = () => page.evaluate(() => performance.getEntries().some(({ name }) => name.endsWith('.json')));
  assert.equal(await hasIndex(), false);
  await page.keyboard.press('/');
  for (const [query, address] of [
    ['wouldBlock', 'api/index.html#Grid'],
    ['ros occupency', 'docs/maps.html#ros-occupancy-maps'],
    ['antipri', 'repulsion/index.html'],
    ['how do I save a game', 'docs/snapshots.html'],
  ]) {
    await page.getByRole('searchbox').fill(query);
    await page.locator(`.search a[href^="${browser.site}${address}"]:has(mark)`).first().waitFor();
  }
  await page.getByRole('searchbox').fill('A*');
  await page.locator('.search mark').getByText('A*').first().waitFor();
  assert.deepEqual(new Set(await page.locator('.search mark').allTextContents()), new Set(['A*']));
  assert.equal(await hasIndex(), true);
  assert.deepEqual(await violations(page), []);
  await assertFitsAPhone(page);

  await page.getByRole('searchbox').fill('<qqzz>(');
  await page.getByText('Nothing has “<qqzz>(”.').waitFor();
  await page.getByRole('searchbox').fill('entry points');
  await page.keyboard.press('Enter');
  await page.waitForURL('**/docs/package.html#entry-points');
  assert.deepEqual(page.problems, []);
});

test('highlighted code keeps its text, and has other colours in the dark', async () => {
  page = await browser.open('docs/tutorial.html');
  const listings = readFileSync(join(root, 'docs/tutorial.md'), 'utf8').matchAll(/```\w+\n(.*?)```/gs);
  const written = Array.from(listings, ([, text]) => text);
  assert.deepEqual(await page.locator('pre').allTextContents(), written);
  const colors = () =>
    page.$$eval('pre span', (spans) => [...new Set(spans.map((span) => getComputedStyle(span).color))]);
  const light = await colors();
  await page.emulateMedia({ colorScheme: 'dark' });
  assert.ok(light.length >= 4 && (await colors()).every((color) => !light.includes(color)));
});

test('the site links to its repository when the build is given the address', () => {
  // The site is written again in a folder that borrows everything else from the checkout.
  const folder = join(scratch, 'site');
  mkdirSync(join(folder, 'dist'), { recursive: true });
  const borrowed = [...readdirSync(root).filter((name) => name !== 'dist'), 'dist/package'];
  for (const name of borrowed) symlinkSync(join(root, name), join(folder, name));
  const env = { ...process.env, REPOSITORY_URL: 'https://example.invalid/some/motionlab.git' };
  execFileSync(process.execPath, ['build/scripts/site.mjs'], { cwd: folder, env });

  const read = (path) => readFileSync(join(folder, 'dist/site', path), 'utf8');
  for (const path of ['index.html', 'docs/maps.html', 'repulsion/index.html']) {
    assert.match(read(path), /href="https:\/\/example.invalid\/some\/motionlab"[^>]*>Source</, path);
  }
  assert.match(read('examples/tower-defence/index.html'), /some\/motionlab\/tree\/HEAD\/examples\/tower-defence"/);
});
