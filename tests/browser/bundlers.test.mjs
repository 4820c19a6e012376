// The packed tarball in a user's build tools, with no configuration: the API, a Worker, the widget in React, and threads.
// The servers send the headers that isolate a page.

import assert from 'node:assert/strict';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import * as esbuild from 'esbuild';
import sirv from 'sirv';
import * as vite from 'vite';
import webpack from 'webpack';
import * as plain from '../../dist/package/esm/index.js';
import { pixels, serve, startBrowser, widget } from '../support/browser.mjs';
import { installPacked, root } from '../support/install.mjs';
import { runLargeJobs } from '../support/large-jobs.mjs';
import { ISOLATION, THREADED } from '../support/threaded-page.mjs';

const MAIN = `
  import { Grid, MotionlabError, solveThomson } from 'motionlab';
  import 'motionlab/element';
  import { createElement as h, StrictMode, useState } from 'react';
  import { createRoot } from 'react-dom/client';
  import { run } from './threaded.js';

  function App() {
    const [count, setCount] = useState(4);
    window.setCount = setCount;
    const onerror = ({ detail }) => { window.fault = detail instanceof MotionlabError; };
    return h('motion-lab', { demo: 'repulsion', count, paused: true, onerror });
  }
  createRoot(document.querySelector('main')).render(h(StrictMode, null, h(App)));
  const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  window.answers = new Promise((resolve) => {
    const { cost } = Grid.parse('....').findPath({ x: 0, y: 0 }, { x: 3, y: 0 });
    worker.onmessage = ({ data }) => resolve([cost, solveThomson(2).energy.toFixed(9), data]);
  });
  window.runThreaded = async () => [
    await run(),
    await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage(null);
    }),
  ];`;
const WORKER = `
  import { SphereWorld } from 'motionlab';
  import { solveThomson, startThreads } from 'motionlab/threads';

  postMessage(SphereWorld.collisions({ count: 7 }).count);
  onmessage = async () => postMessage([await startThreads(3), solveThomson(150, { starts: 4 }).energy]);`;
const THREADED_ANSWERS = [
  [2, runLargeJobs(plain)],
  [3, plain.solveThomson(150, { starts: 4 }).energy],
];
const PAGE =
  '<!doctype html><link rel="icon" href="data:,"><main></main><script type="module" src="./main.js"></script>';

let browser;
let folder;
before(async () => {
  ({ folder } = installPacked('app'));
  for (const name of ['react', 'react-dom']) {
    symlinkSync(join(root, 'tests/node_modules', name), join(folder, 'node_modules', name));
  }
  const files = { 'main.js': MAIN, 'worker.js': WORKER, 'threaded.js': THREADED, 'index.html': PAGE };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  browser = await startBrowser();
});
after(() => browser.close());

async function assertRuns(origin) {
  const page = await browser.open(origin, { allow: origin });
  const lab = await widget(page);
  assert.deepEqual(await page.evaluate(() => answers), [3, '0.500000000', 7]);
  await page.evaluate(() => setCount(12));
  await page.waitForFunction(() => document.querySelector('motion-lab').stats.count === 12);
  assert.ok((await pixels(lab, 'any')).count > 100);
  await lab.locator('figure canvas').waitFor();
  await page.evaluate(() => setCount(-1));
  await page.waitForFunction(() => window.fault);
  assert.deepEqual(await page.evaluate(() => runThreaded()), THREADED_ANSWERS);
  assert.deepEqual(page.problems, []);
  await page.close();
}

async function assertBuildRuns(context, output) {
  const setHeaders = (response) => response.setHeaders(new Headers(ISOLATION));
  const { server, origin } = await serve(sirv(join(folder, output), { dev: true, setHeaders }));
  context.after(() => server.close());
  await assertRuns(origin);
}

test("Vite's development server", async (context) => {
  const settings = { host: '127.0.0.1', port: 0, headers: ISOLATION };
  const server = await vite.createServer({ root: folder, logLevel: 'error', server: settings });
  context.after(() => server.close());
  await server.listen();
  await assertRuns(server.resolvedUrls.local[0]);
});

test("Vite's build", async (context) => {
  await vite.build({ root: folder, logLevel: 'error' });
  await assertBuildRuns(context, 'dist');
});

test('webpack', async (context) => {
  const options = {
    mode: 'development',
    context: folder,
    entry: './main.js',
    output: { path: join(folder, 'webpack') },
  };
  const stats = await new Promise((resolve, reject) =>
    webpack(options, (error, stats) => (error ? reject(error) : resolve(stats))),
  );
  assert.deepEqual([...stats.compilation.errors, ...stats.compilation.warnings], []);
  writeFileSync(join(folder, 'webpack/index.html'), PAGE.replace('type="module"', 'defer'));
  await assertBuildRuns(context, 'webpack');
});

test('esbuild', async (context) => {
  const options = { absWorkingDir: folder, entryPoints: ['main.js', 'worker.js'], outdir: 'esbuild' };
  const { warnings } = await esbuild.build({ ...options, bundle: true, format: 'esm', minify: true });
  assert.deepEqual(warnings, []);
  writeFileSync(join(folder, 'esbuild/index.html'), PAGE);
  await assertBuildRuns(context, 'esbuild');
});
