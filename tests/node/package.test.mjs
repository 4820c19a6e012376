// The package as a user gets it: installed outside the checkout, from a tarball and from a git URL.

import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { publint } from 'publint';
import { install, installPacked, root, run, scratch, script } from '../support/install.mjs';

const STEP_BOTH = `
  const chain = new ElasticPathfinder({ numParticles: 3 });
  chain.init({ x: 0, y: 0 }, { x: 200, y: 0 }, [{ x: 100, y: 30, radius: 5 }]);
  chain.step();
  const world = new SphereWorld({ container: { cube: 5 }, positions: [0, 0, 0], velocities: [2, 0, 0], radii: [1] });
  world.step(0.5);
  console.log(chain.getPath()[1].y.toFixed(2), world.positions().join());`;
const STEPPED = '-2.05 1,0,0';
const IMPORT = "import { ElasticPathfinder, SphereWorld } from 'motionlab';";

function assertTypes(folder, file, text, lib) {
  writeFileSync(join(folder, file), text);
  const compilerOptions = {
    jsx: 'react-jsx',
    strict: true,
    noEmit: true,
    module: 'nodenext',
    target: 'es2022',
    types: [],
    lib,
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: [file] }));
  assert.equal(run(folder, join(root, 'node_modules/.bin/tsc'), '-p', '.'), '');
}

const TYPED = `${IMPORT}
  const floats: Float32Array = SphereWorld.collisions({ count: 3 }).positions(new Float32Array(9));
  import { Crowd, Grid, startThreads } from 'motionlab/threads';
  startThreads(2).then((threads) => threads.toFixed() + new Crowd(new Grid(2, 2)).count);
  import type { Band, FieldOptions, Floats, Point, Snapshots } from 'motionlab';
  export type Named = [Band<Point, unknown>['gaveUp'], FieldOptions['gradual'], Floats];
  const saved: Snapshots[] = [SphereWorld.collisions(), new Crowd(new Grid(2, 2))];
  // @ts-expect-error: the count is a number
  new ElasticPathfinder({ numParticles: 'three' });`;

test('installed from a git URL, it builds itself, steps a chain and a world, and has types', () => {
  // The working tree, as a repository of its own, so that what is not yet committed is tested too.
  const source = join(scratch, 'source');
  const isBuilt = (path) =>
    /^\/(\.git|build|dist|(\w+\/)?(node_modules|target|corpus))$/.test(path.slice(root.length - 1));
  cpSync(root, source, { recursive: true, filter: (path) => !isBuilt(path) });
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  run(source, 'git', 'init', '-q');
  run(source, 'git', 'add', '-A');
  run(source, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '-qm', 'Test');
  const folder = install('from-git', `git+${pathToFileURL(source)}`);
  assert.equal(script(folder, 'main.js', IMPORT + STEP_BOTH), STEPPED);
  const threads = "import { startThreads } from 'motionlab/threads'; console.log(String(await startThreads(2)));";
  assert.equal(script(folder, 'threads.js', threads), '2');
  assertTypes(folder, 'typed.ts', TYPED, ['es2022']);
});

describe('installed from npm pack', () => {
  let folder;
  let tarball;
  before(() => {
    ({ folder, tarball } = installPacked('from-tarball'));
  });

  test('Are the Types Wrong finds no fault', () => {
    const attw = join(root, 'tests/node_modules/.bin/attw');
    run(folder, attw, tarball, '--no-definitely-typed', '--exclude-entrypoints', 'core.wasm', 'motionlab.js');
  });

  test('it has no dependencies, and publint finds no fault', async () => {
    assert.deepEqual(
      readdirSync(join(folder, 'node_modules')).filter((name) => name[0] !== '.'),
      ['motionlab'],
    );
    const { messages } = await publint({
      pkgDir: join(folder, 'node_modules/motionlab'),
      pack: false,
      level: 'warning',
    });
    assert.deepEqual(messages, []);
  });

  test('it works by import, by require, in a Worker and in a bundle', () => {
    assert.equal(script(folder, 'main.js', IMPORT + STEP_BOTH), STEPPED);
    const required = "const { ElasticPathfinder, SphereWorld } = require('motionlab');";
    assert.equal(script(folder, 'main.cjs', required + STEP_BOTH), STEPPED);
    assert.equal(
      script(folder, 'worker.js', "import { Worker } from 'node:worker_threads'; new Worker('./main.js');"),
      STEPPED,
    );
    const [bundled] = buildSync({
      entryPoints: [join(folder, 'main.js')],
      bundle: true,
      minify: true,
      write: false,
    }).outputFiles;
    assert.equal(script(folder, 'bundled.cjs', bundled.text), STEPPED);
  });

  test('its types hold with and without the DOM', () => {
    for (const file of ['typed.ts', 'typed.cts']) assertTypes(folder, file, TYPED, ['es2022']);
    const element = `import 'motionlab/element';
      const lab = document.createElement('motion-lab');
      lab.demo = 'repulsion';
      lab.addEventListener('error', (event) => event.detail.message + lab.stats.steps.toFixed());
      // @ts-expect-error: there is no such demo
      lab.demo = 'nothing';`;
    assertTypes(folder, 'element.ts', element, ['es2022', 'dom']);

    mkdirSync(join(folder, 'node_modules/@types'));
    symlinkSync(join(root, 'node_modules/@types/react'), join(folder, 'node_modules/@types/react'));
    const jsx = `import 'motionlab/element';
      <motion-lab demo="collisions" count={9} wall-restitution="0.5" trace ref={(lab) => lab?.play()} onerror={(event) => event.detail.message} />;
      // @ts-expect-error: that is another demo's attribute
      <motion-lab demo="collisions" layout="best" />;
      // @ts-expect-error: there is no such layout
      <motion-lab demo="repulsion" layout="worst" />;`;
    assertTypes(folder, 'element.tsx', jsx, ['es2022', 'dom']);
  });

  test('every entry can be imported with no DOM', () => {
    const entries = ['', '/crowds', '/threads', '/slim', '/element', '/element/slim', '/motionlab.js'].map(
      (path) => `import 'motionlab${path}';`,
    );
    assert.equal(script(folder, 'entries.js', `${entries.join('')} console.log('fine');`), 'fine');
  });

  test('the slim entry needs init, which can fail, be tried again, and be called twice at once', () => {
    const text = `import { readFileSync } from 'node:fs';
      import { ElasticPathfinder, SphereWorld, init } from 'motionlab/slim';
      try { SphereWorld.collisions(); } catch (error) { console.log(error.code); }
      await init(new Uint8Array(9)).catch((error) => console.log(error.code));
      const bytes = readFileSync(new URL(import.meta.resolve('motionlab/core.wasm')));
      let early;
      await Promise.all([init(new Response(bytes)).then(() => { early = SphereWorld.collisions(); }), init(bytes)]);
      console.log(String(early.count));`;
    assert.equal(script(folder, 'slim.js', text + STEP_BOTH), `not-initialized\nnot-initialized\n28\n${STEPPED}`);
  });

  test('the examples in the README, the docs and the pages run', () => {
    const inFolder = (path, file) => readdirSync(join(root, path)).map((name) => join(path, name, file));
    const files = ['README.md', 'index.html', ...inFolder('docs', ''), ...inFolder('www/demos', 'page.html')];
    let count = 0;
    for (const file of files.filter((path) => /\.(md|html)$/.test(path) && existsSync(join(root, path)))) {
      // Its files import one another, and tests/browser/tutorial.test.mjs runs them together.
      if (file.endsWith('tutorial.md')) continue;
      const pattern = file.endsWith('.md') ? /```js\n(.*?)```/gs : /<pre><code>(import .*?)<\/code>/gs;
      for (const [, example] of readFileSync(join(root, file), 'utf8').matchAll(pattern)) {
        const text = example.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
        // An example for a page has no DOM here.
        if (text.includes('document.')) continue;
        script(folder, `${file.replace(/\W/g, '-')}-${count++}.js`, text);
      }
    }
    assert.ok(count >= 20, `only ${count} examples were found`);
  });
});
