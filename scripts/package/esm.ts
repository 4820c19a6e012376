// Writes the ES modules. Each file of the API, and each wasm module, stays a file of its own, so that a user's
// bundler can leave out whole files. The entries but `threads` share them, and so share their instances.

import { appendFile, cp, readdir, rm, writeFile } from 'node:fs/promises';
import { posix } from 'node:path';
import type { Plugin } from 'esbuild';
import type { Engine } from '../../www/api/runtime/index.js';
import { bundle } from '../bundle.js';
import { builtAs, isThreaded, type ModuleName, withThreads } from '../modules.js';

/** The folders of www/api, and the engine that each one needs. */
const FOLDERS: Record<string, Engine> = {
  elastic: 'elastic',
  flow: 'flow',
  grid: 'grid',
  maps: 'grid',
  maze: 'maze',
  spacepath: 'spacepath',
  spheres: 'spheres',
  thomson: 'spheres',
};

/** Leaves the API and the wasm modules as imports of a file that is written to the folder `from`. */
function sharedFiles(from: string): Plugin {
  const importOf = (path: string) => ({ path: `./${posix.relative(`/${from}`, `/${path}`)}`, external: true });
  return {
    name: 'shared-files',
    setup({ onResolve }) {
      onResolve({ filter: /^[.#]/ }, ({ path, kind, resolveDir }) => {
        if (kind === 'entry-point') return undefined;
        const [, part, name] = /^#(glue|wasm)\/([\w-]+)$/.exec(path) ?? [];
        if (part) return importOf(`${part}/${builtAs(name as ModuleName)}.js`);
        const source = posix.relative('www', posix.resolve(resolveDir, path));
        return source.startsWith('api/') ? importOf(source) : undefined;
      });
    },
  };
}

/** Returns the names that the file exports. */
async function writeOne(out: string, entry: string, path: string, threads = false): Promise<string[]> {
  const plugins = [sharedFiles(posix.dirname(path))];
  const outfile = `${out}/${path}`;
  const options = { entryPoints: [entry], outfile, plugins, threads };
  const { metafile } = await bundle({ ...options, format: 'esm', metafile: true });
  return metafile?.outputs[outfile].exports ?? [];
}

/** Writes the glue and the bytes of modules. `init` takes core.wasm as a file, and so needs its glue in any case. */
async function writeModules(out: string, names: ModuleName[], threads: boolean): Promise<void> {
  const built = new Set(names.map(builtAs));
  for (const name of new Set(['core', ...built])) await writeOne(out, `#glue/${name}`, `glue/${name}.js`);
  for (const name of built) await writeOne(out, `#wasm/${name}`, `wasm/${name}.js`, threads);
}

/**
 * Writes an entry that ties each export to its engine's wasm, in a call that is dropped if the export is not used.
 * `moduleOf` gives the module that serves an engine.
 */
async function writeEntry(
  out: string,
  file: string,
  exports: Map<string, string[]>,
  moduleOf: (engine: Engine) => ModuleName,
): Promise<void> {
  let entry = `import { init as load } from './api/runtime/init.js';
import { withOwnWasm } from './api/runtime/loading.js';
export { MotionlabError } from './api/error.js';
export { memorySize } from './api/runtime/index.js';
export const init = /* @__PURE__ */ withOwnWasm(load);\n`;
  for (const [folder, engine] of Object.entries(FOLDERS)) {
    const module = moduleOf(engine);
    const path = module === engine ? `${folder}.js` : `${folder}-in-${module}.js`;
    const names = exports.get(`api/${folder}/index.js`) ?? [];
    const [tie, home] = isThreaded(module) ? ['withThreads', 'threads'] : ['withWasm', 'runtime'];
    const lines = [
      `import { ${names.map((name) => `${name} as bare${name}`).join(', ')} } from './api/${folder}/index.js';`,
      `import { ${tie} } from './api/${home}/index.js';`,
      `import wasm from './wasm/${builtAs(module)}.js';`,
      ...names.map((name) => `export const ${name} = /* @__PURE__ */ ${tie}(bare${name}, wasm);`),
    ];
    await writeFile(`${out}/${path}`, `${lines.join('\n')}\n`);
    entry += `export { ${names.join(', ')} } from './${path}';\n`;
  }
  await writeFile(`${out}/${file}`, entry);
}

/**
 * Writes `motionlab/threads` as a copy of the API with instances of its own, so that what a program has done with the
 * other entries cannot keep an engine on one thread. Only MotionlabError is shared.
 */
async function writeThreads(plain: string, exports: Map<string, string[]>): Promise<void> {
  const out = `${plain}/threads`;
  await cp(`${plain}/api`, `${out}/api`, { recursive: true });
  await rm(`${plain}/api/threads`, { recursive: true });
  await writeFile(`${out}/api/error.js`, "export * from '../../api/error.js';\n");
  await writeModules(out, Object.values(FOLDERS).map(withThreads), true);
  await writeEntry(out, 'index.js', exports, withThreads);
  await appendFile(`${out}/index.js`, "export { startThreads } from './api/threads/index.js';\n");
}

export async function writeEsm(out: string): Promise<void> {
  const exports = new Map<string, string[]>();
  const sources = (await readdir('www/api', { recursive: true })).filter((file) => file.endsWith('.ts'));
  await Promise.all(
    sources.map(async (source) => {
      const path = `api/${source.replace(/\.ts$/, '.js')}`;
      exports.set(path, await writeOne(out, `www/api/${source}`, path));
    }),
  );
  await writeModules(out, Object.values(FOLDERS), false);
  await writeEntry(out, 'index.js', exports, (engine) => engine);
  // A bundler cannot drop the small module on the ground that the large one is there, so this entry never names it.
  await writeEntry(out, 'crowds.js', exports, (engine) => (engine === 'grid' ? 'flow' : engine));
  await writeThreads(out, exports);
  await writeOne(out, 'www/entries/slim.ts', 'slim.js');
  // The "sideEffects" of package.json name these files, and their chunks, as `element*`.
  await bundle({
    entryPoints: ['www/entries/element.ts', 'www/entries/element-slim.ts'],
    format: 'esm',
    splitting: true,
    outdir: out,
    chunkNames: 'element-[hash]',
    plugins: [sharedFiles('')],
  });
}
