// Threads in a browser: the site as `./build.sh serve` serves it, and pages that can and cannot share memory.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import * as plain from '../../dist/package/esm/index.js';
import { startBrowser, widget } from '../support/browser.mjs';
import { root } from '../support/install.mjs';
import { runLargeJobs } from '../support/large-jobs.mjs';
import { ISOLATION, serveThreadedPage } from '../support/threaded-page.mjs';

const EXPECTED = runLargeJobs(plain);

let browser;
let server;
let site;
before(async () => {
  const outfile = join(root, 'build/scripts/serve.mjs');
  const entryPoints = [join(root, 'scripts/serve.ts')];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm', packages: 'external' });
  server = spawn(process.execPath, [outfile, '0'], { cwd: root, stdio: ['ignore', 'pipe', 'inherit'] });
  const [port] = /(?<=:)\d+/.exec(await once(server.stdout, 'data'));
  site = `http://127.0.0.1:${port}/`;
  browser = await startBrowser();
});
after(async () => {
  server.kill();
  await browser.close();
});

function openSite(path) {
  const threeCores = () => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 });
  return browser.open(site + path, { allow: site, reducedMotion: 'reduce', before: threeCores });
}

async function runPage(context, headers) {
  const { server, origin } = await serveThreadedPage(headers);
  context.after(() => server.close());
  const page = await browser.open(origin, { allow: origin });
  const warnings = [];
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
  const answer = await page.evaluate(() => run());
  await page.close();
  return { answer, warnings: warnings.join('\n') };
}

test('a page that is not isolated runs on one thread, and says why', async (context) => {
  const { answer, warnings } = await runPage(context, {});
  assert.deepEqual(answer, [1, EXPECTED]);
  assert.match(warnings, /^motionlab runs on one thread: .*cross-origin isolated$/);
});

test('so does a page whose content security policy forbids the workers', async (context) => {
  const policy = { 'content-security-policy': "default-src 'self' 'wasm-unsafe-eval'" };
  const { answer, warnings } = await runPage(context, { ...ISOLATION, ...policy });
  assert.deepEqual(answer, [1, EXPECTED]);
  assert.match(warnings, /motionlab runs on one thread: a worker could not start .*worker-src/);
});

test('the server sends the headers of the _headers file', async () => {
  const [path, ...lines] = readFileSync(join(root, 'dist/site/_headers'), 'utf8').trim().split('\n');
  const listed = Object.fromEntries(lines.map((line) => line.trim().toLowerCase().split(': ')));
  assert.deepEqual([path, listed], ['/*', { ...ISOLATION, 'cross-origin-resource-policy': 'cross-origin' }]);
  const { headers } = await fetch(`${site}motionlab.js`, { method: 'HEAD' });
  for (const [name, value] of Object.entries(listed)) assert.equal(headers.get(name), value);
});

for (const demo of ['flow-field', 'attraction', 'repulsion']) {
  test(`${demo} uses the threads and shows how many, from a first load within 500 kB gzipped`, async (context) => {
    const page = await openSite(`${demo}/index.html`);
    const lab = await widget(page);
    await page.waitForFunction(() => document.querySelector('motion-lab').stats.threads === 3);
    await lab.evaluate((element) => element.step(2));
    await lab.locator('.readouts', { hasText: /Threads\s*3/ }).waitFor();
    const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    const files = [page.url(), ...loaded].filter((address) => address.startsWith(site));
    const size = (address) => gzipSync(readFileSync(join(root, 'dist/site', address.slice(site.length))), { level: 9 });
    const total = files.reduce((sum, address) => sum + size(address).length, 0);
    context.diagnostic(`${demo}: ${total} bytes`);
    assert.deepEqual([files.filter((address) => address.endsWith('.wasm')).length, page.problems], [1, []]);
    await page.close();
    assert.ok(total <= 500_000, `${demo} loads ${total} bytes`);
  });
}

test('on the isolated site, a light demo starts no workers, and the editor runs', async () => {
  const page = await openSite('collisions/index.html');
  const lab = await widget(page);
  assert.deepEqual([await page.evaluate(() => crossOriginIsolated), page.workers()], [true, []]);
  assert.equal(await lab.evaluate((element) => element.stats.threads), undefined);
  await page.locator('.playground').getByRole('button', { name: 'Run', exact: true }).click();
  await page.waitForFunction(() => {
    const picture = document.querySelector('.playground canvas')?.getContext('2d').getImageData(0, 0, 800, 500);
    return picture?.data.some((red, i) => i % 4 === 0 && Math.abs(red - picture.data[i + 2]) > 100);
  });
  assert.deepEqual(page.problems, []);
  await page.close();
});

test('pages of another origin, isolated or not, can load its script and frame it', async () => {
  const frame = `src="${site}embed/index.html?demo=repulsion&paused"`;
  const body = `<script src="${site}motionlab.js"></script><motion-lab demo="repulsion" paused></motion-lab>
    <iframe ${frame} width="300"></iframe><iframe ${frame} width="300" sandbox="allow-scripts"></iframe>`;
  for (const headers of [{}, ISOLATION]) {
    const page = await browser.embed(body, { script: false, allow: site, headers });
    for (const place of [page, page.frameLocator('iframe').first(), page.frameLocator('iframe').last()]) {
      const { count, threads } = await (await widget(place)).evaluate((element) => element.stats);
      assert.deepEqual([count, threads], [6, undefined]);
    }
    assert.deepEqual(page.problems, []);
    await page.close();
  }
});
