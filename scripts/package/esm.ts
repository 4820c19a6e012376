// Writes the ES modules. Each file of the API, and each wasm module, stays a file of its own, so that a user's
// bundler can leave out whole files. The entries share them, and so share their instances and MotionlabError.

import { readdir, writeFile } from 'node:fs/promises';
import { posix } from 'node:path';
import type { Plugin } from 'esbuild';
import type { Engine } from '../../www/api/runtime/index.js';
import { bundle } from '../bundle.js';
import { builtAs, MODULE_NAMES, type ModuleName } from '../modules.js';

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
        const [, part, name] = /^#(glue|wasm)\/(\w+)$/.exec(path) ?? [];
        if (part) return importOf(`${part}/${builtAs(name as ModuleName)}.js`);
        const source = posix.relative('www', posix.resolve(resolveDir, path));
        return source.startsWith('api/') ? importOf(source) : undefined;
      });
    },
  };
}

/** Returns the names that the file exports. */
async function writeOne(out: string, entry: string, path: string): Promise<string[]> {
  const plugins = [sharedFiles(posix.dirname(path))];
  const outfile = `${out}/${path}`;
  const { metafile } = await bundle({ entryPoints: [entry], format: 'esm', outfile, plugins, metafile: true });
  return metafile?.outputs[outfile].exports ?? [];
}

/**
 * Writes an entry that ties each export to its engine's wasm, in a call that is dropped if the export is not used.
 * `gridModule` is the module that its grids are made in.
 */
async function writeEntry(
  out: string,
  file: string,
  exports: Map<string, string[]>,
  gridModule: Engine,
): Promise<void> {
  let entry = `import { init as load } from './api/runtime/init.js';
import { withOwnWasm } from './api/runtime/loading.js';
export { MotionlabError } from './api/error.js';
export { memorySize } from './api/runtime/index.js';
export const init = /* @__PURE__ */ withOwnWasm(load);\n`;
  for (const [folder, engine] of Object.entries(FOLDERS)) {
    const module = engine === 'grid' ? gridModule : engine;
    const path = module === engine ? `${folder}.js` : `${folder}-in-${module}.js`;
    const names = exports.get(`api/${folder}/index.js`) ?? [];
    const lines = [
      `import { ${names.map((name) => `${name} as bare${name}`).join(', ')} } from './api/${folder}/index.js';`,
      `import { withWasm } from './api/runtime/index.js';`,
      `import wasm from './wasm/${builtAs(module)}.js';`,
      ...names.map((name) => `export const ${name} = /* @__PURE__ */ withWasm(bare${name}, wasm);`),
    ];
    await writeFile(`${out}/${path}`, `${lines.join('\n')}\n`);
    entry += `export { ${names.join(', ')} } from './${path}';\n`;
  }
  await writeFile(`${out}/${file}`, entry);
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
  for (const name of MODULE_NAMES.filter((name) => builtAs(name) === name)) {
    await writeOne(out, `#glue/${name}`, `glue/${name}.js`);
    // core.wasm is shipped as a file. Only a quick build needs it inlined.
    if (name !== 'core' || MODULE_NAMES.some((other) => builtAs(other) !== other)) {
      await writeOne(out, `#wasm/${name}`, `wasm/${name}.js`);
    }
  }
  await writeEntry(out, 'index.js', exports, 'grid');
  // A bundler cannot drop the small module on the ground that the large one is there, so this entry never names it.
  await writeEntry(out, 'crowds.js', exports, 'flow');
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
