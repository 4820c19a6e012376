// One wasm module for each engine: what a bundle carries, and how the modules start.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';
import { dice } from '../support/dice.mjs';
import { installPacked, root, script } from '../support/install.mjs';
import { inOwnProcess } from '../support/own-process.mjs';
import { api } from '../support/subjects/common.mjs';
import { CLASSES, create, FUNCTIONS, invoke } from '../support/subjects.mjs';

const ORIGIN = '{ x: 0, y: 0 }';
const CROWD = `((grid) => new Crowd(grid).spawn(new FlowField(grid, { goals: [${ORIGIN}] }), 2).length)(new Grid(4, 4))`;
/** What each imports and prints, the modules that it carries, its budget in kB after gzip, and its entry. */
const PROGRAMS = [
  ['Grid', `Grid.parse('....').findPath(${ORIGIN}, { x: 3, y: 0 }).cost`, '3', ['grid'], 166],
  [
    'planShip',
    `planShip({ width: 9, height: 9, start: { x: 1, y: 1, vx: 0, vy: 0, heading: 0 }, goal: { x: 6, y: 6, radius: 2 }, obstacles: [] }).status`,
    'found',
    ['spacepath'],
    96,
  ],
  ['Grid, FlowField, Crowd', CROWD, '2', ['flow'], 362, 'motionlab/crowds'],
  ['Grid, FlowField, Crowd', CROWD, '2', ['flow', 'grid'], 518],
  ['Maze, Bot', `new Bot(${ORIGIN}, { x: 1, y: 0 }).runRound(new Maze(2, 1).getFullContext()).x`, '1', ['maze'], 203],
  [
    'ElasticBand',
    `new ElasticBand({ start: ${ORIGIN}, target: { x: 2, y: 0 } }).length.toFixed()`,
    '2',
    ['elastic'],
    305,
  ],
  [
    'SphereWorld, solveThomson',
    'SphereWorld.collisions({ count: 3 }).count + solveThomson(2).energy.toFixed(1)',
    '30.5',
    ['spheres'],
    260,
  ],
];

describe('a bundle carries only the engines that it imports, and starts them at once', () => {
  let folder;
  before(() => {
    ({ folder } = installPacked('split'));
  });

  const bundlers = {
    esbuild: async (entry) =>
      (await esbuild.build({ entryPoints: [entry], bundle: true, minify: true, write: false })).outputFiles[0].text,
    async vite(entry) {
      const build = { write: false, rollupOptions: { input: entry } };
      return (await vite.build({ root: folder, logLevel: 'error', build })).output[0].code;
    },
    async webpack(entry) {
      const options = { mode: 'production', entry, output: { path: folder, filename: 'webpack.js' } };
      await new Promise((resolve, reject) => webpack(options, (error) => (error ? reject(error) : resolve())));
      return readFileSync(join(folder, 'webpack.js'), 'utf8');
    },
  };
  /** A stretch of a module's base64. */
  const markOf = (name, entry = '') =>
    /[\w+/]{1000}/.exec(readFileSync(join(root, 'dist/package/esm', entry, `wasm/${name}.js`), 'utf8'))[0];

  for (const [bundler, bundle] of Object.entries(bundlers)) {
    test(bundler, async (context) => {
      for (const [names, expression, printed, modules, budget, from = 'motionlab'] of PROGRAMS) {
        const entry = join(folder, 'entry.js');
        writeFileSync(entry, `import { ${names} } from '${from}'; console.log(String(${expression}));`);
        const code = await bundle(entry);
        const carried = ['elastic', 'flow', 'grid', 'maze', 'spacepath', 'spheres'].filter((name) =>
          code.includes(markOf(name)),
        );
        assert.deepEqual(carried, modules, names);
        const size = gzipSync(code, { level: 9 }).length / 1000;
        context.diagnostic(`${names} from ${from}: ${size} kB`);
        assert.ok(size <= budget, `${names} takes ${size} kB`);
        assert.equal(script(folder, 'bundled.js', code), printed);
      }
    });
  }

  test('of motionlab/threads, it carries only the threaded module that it needs, whenever that is loaded', async () => {
    writeFileSync(join(folder, 'later.js'), "export { Crowd, FlowField, Grid } from 'motionlab/threads';");
    const contents = `import { startThreads } from 'motionlab/threads';
      const threads = await startThreads(2);
      const { Crowd, FlowField, Grid } = await import('./later.js');
      console.log(String([threads, ${CROWD}]));`;
    const stdin = { contents, resolveDir: folder };
    const [{ text }] = (await esbuild.build({ stdin, bundle: true, format: 'esm', write: false })).outputFiles;
    const carried = ['flow-threads', 'spheres-threads'].filter((name) => text.includes(markOf(name, 'threads')));
    assert.deepEqual(carried, ['flow-threads']);
    assert.equal(script(folder, 'threaded.js', text), '2,2');
  });

  test('`using` works as esbuild compiles it, with Symbol.dispose and without', async () => {
    const contents = `import { Grid } from 'motionlab';
      let kept;
      { using grid = new Grid(1, 1); kept = grid; }
      try { kept.width; } catch (error) { console.log(error.code); }`;
    const { outputFiles } = await esbuild.build({
      stdin: { contents, resolveDir: folder },
      bundle: true,
      target: 'es2022',
      write: false,
    });
    const older = `const real = globalThis.Symbol;
      const Symbol = Object.assign((name) => real(name), { for: real.for, toStringTag: real.toStringTag });`;
    for (const prelude of ['', older]) {
      assert.equal(script(folder, 'using.js', prelude + outputFiles[0].text), 'freed');
    }
  });
});

test('a grid from before its crowd was imported moves to the crowd, with its costs and its revision', () => {
  const seen = inOwnProcess(
    [],
    async ({ Grid }, load) => {
      const grid = Grid.parse('1,1,1\n1,255,9');
      grid.set(0, 1, 4);
      const before = [grid.revision, grid.toText()];
      const { Crowd, FlowField } = await load('flow.js');
      const field = new FlowField(grid, { goals: [{ x: 0, y: 0 }] });
      const after = [grid.revision, grid.toText(), field.costAt(2, 1)];
      const count = new Crowd(grid).spawn(field, 2).length;
      grid.set(2, 1, 2);
      return { before, after, count, edited: [grid.revision > before[0], field.costAt(2, 1)] };
    },
    'grid.js',
  );
  assert.deepEqual(seen.after, [...seen.before, 11]);
  assert.deepEqual([seen.count, seen.edited], [2, [true, 4]]);
});

test('with init(source), the default entry runs on core.wasm, and keeps the objects that it has', () => {
  const seen = inOwnProcess([], async ({ FlowField, Grid, init, solveThomson }) => {
    const early = new Grid(3, 1);
    const { readFileSync } = await import('node:fs');
    await init(new WebAssembly.Module(readFileSync('dist/package/core.wasm')));
    // Some hosts forbid compiling from bytes, which is why a program would pass its own module.
    WebAssembly.Module = WebAssembly.compile = undefined;
    return [new FlowField(early, { goals: [{ x: 0, y: 0 }] }).costAt(2, 0), solveThomson(2).energy.toFixed(1)];
  });
  assert.deepEqual(seen, [2, '0.5']);
});

test('init says why it cannot take a core.wasm of another version, or the URL of a file', () => {
  const [stale, local] = inOwnProcess(
    [],
    async ({ init }) => {
      const [{ readFileSync }, { pathToFileURL }] = [await import('node:fs'), await import('node:url')];
      const bytes = readFileSync('dist/package/core.wasm');
      bytes[bytes.length - 1] ^= 1;
      const refusal = (source) => init(source).catch((error) => `${error.code}: ${error.message}`);
      return [await refusal(bytes), await refusal(pathToFileURL('dist/package/core.wasm'))];
    },
    'slim.js',
  );
  assert.match(stale, /^not-initialized: .* another version of motionlab/);
  assert.match(local, /^not-initialized: .*core\.wasm could not be fetched.* give its bytes/);
});

test('beside the element, the slim entry starts from its wasm, and calls that overlap compile it once', () => {
  const seen = inOwnProcess(
    [],
    async ({ Grid, init, solveThomson }, load) => {
      await load('element.js');
      const [compile, sizes] = [WebAssembly.compile, []];
      WebAssembly.compile = (bytes) => sizes.push(bytes.length) && compile(bytes);
      await Promise.all([init(), init(), init()]);
      return [new Grid(2, 2).width, solveThomson(2).energy.toFixed(1), sizes.length === new Set(sizes).size];
    },
    'slim.js',
  );
  assert.deepEqual(seen, [2, '0.5', true]);
});

test('an unknown option gets one warning that names it, and a known one gets none', (context) => {
  const warn = context.mock.method(console, 'warn', () => {});
  const attempt = (call) => {
    try {
      call();
    } catch (error) {
      if (!(error instanceof api.MotionlabError)) throw error;
    }
  };
  for (let seed = 1; seed <= 10; seed++) {
    const r = dice(seed);
    for (const [name, make] of Object.entries(FUNCTIONS)) attempt(() => api[name](...make(r)));
    for (const [name, { make, calls }] of Object.entries(CLASSES)) {
      for (const way of Object.keys(make)) {
        const shared = {};
        attempt(() => {
          const object = create(name, way, make[way](r, shared));
          for (const member of Object.keys(calls)) attempt(() => invoke(object, member, calls[member](r, shared)));
        });
      }
    }
  }
  const warnings = () => warn.mock.calls.map((call) => call.arguments[0]).filter((text) => text.includes('is unknown'));
  assert.deepEqual(warnings(), []);

  const [point, grid] = [{ x: 0, y: 0, z: 0 }, new api.Grid(3, 3)];
  const [ends, scene] = [{ start: point, target: { x: 1, y: 1, z: 1 } }, api.randomShipScene(1)];
  const mistakes = [
    (options) => new api.Crowd(grid).change([0], options),
    (options) => new api.Crowd(grid, options),
    (options) => new api.FlowField(grid, { goals: [point], ...options }),
    (options) => grid.findPath(point, point, options),
    (options) => api.Grid.generate(9, 9, options),
    (options) => api.Grid.parse('..', options),
    (options) => api.Maze.generate(9, 9, options),
    (options) => new api.Bot(point, point, options),
    (options) => new api.ElasticBand({ ...ends, ...options }),
    (options) => new api.ElasticBand3d(ends).configure(options),
    (options) => new api.ElasticBand(ends).update(options),
    (options) =>
      new api.ElasticBand({ ...ends, obstacles: [{ x: 5, y: 5, radius: 1 }] }).moveObstacle(0, {
        translation: point,
        ...options,
      }),
    (options) => new api.ElasticPathfinder(options),
    (options) => api.planShip(scene, { maxExpanded: 1, ...options }),
    (options) => api.SphereWorld.collisions(options),
    (options) => api.SphereWorld.collisions().configure(options),
    (options) => api.SphereWorld.collisions().change(0, options),
    (options) => api.solveThomson(2, options),
  ];
  mistakes.forEach((mistake, i) => {
    for (let again = 0; again < 2; again++) mistake({ [`sped${i}`]: 1 });
    assert.equal(warnings().filter((text) => text.includes(`"sped${i}"`)).length, 1, String(mistake));
  });
});

test('the wasm does not name the home folder of whoever built it', () => {
  assert.doesNotMatch(readFileSync(join(root, 'dist/package/core.wasm'), 'latin1'), /\/\.(cargo|rustup)\//);
});

test('motionlab.js holds the notice of every library in it', () => {
  const text = readFileSync(join(root, 'dist/package/motionlab.js'), 'utf8');
  const notices = text.slice(text.lastIndexOf('/*!'));
  for (const name of [
    'lit-html',
    'gifenc',
    'gl-matrix',
    'fflate',
    'pako',
    'yaml',
    'glam',
    'libm',
    'talc',
    'wasm-bindgen',
  ]) {
    assert.match(notices, new RegExp(`^${name} \\d`, 'm'));
  }
  assert.match(notices, /Copyright.*Rust Project/);
});
