import { readFile, writeFile } from 'node:fs/promises';
import { type BuildOptions, type BuildResult, build, type Plugin, transform } from 'esbuild';
import { notices } from './licenses.js';
import { builtAs, folderOf, isThreaded, MODULES, type ModuleName, versionOf, withThreads } from './modules.js';

/** The oldest browsers that run the wasm. */
const TARGET = ['es2022', 'chrome96', 'firefox93', 'safari16.4'];

export interface BundleOptions extends BuildOptions {
  /** Whether core.wasm serves every engine, as is best for a bundle that holds them all. */
  oneModule?: boolean;
  /** Whether it is part of `motionlab/threads`. */
  threads?: boolean;
}

/** The text of a threaded module's workers. It talks through `port`, which www/api/threads/platform.ts defines. */
async function workerSource(name: ModuleName): Promise<string> {
  const contents = `import * as glue from './${folderOf(name)}/bindings_bg.js';
    import { serve } from './www/api/threads/worker.js';
    serve(glue, port);`;
  const stdin = { contents, resolveDir: '.' };
  const { outputFiles } = await bundle({ stdin, outfile: 'worker.js', minify: true, write: false });
  if (!outputFiles) throw new Error('esbuild gave no output');
  return outputFiles[0].text;
}

/** Supplies the imports `#glue/<module>`, `#wasm/<module>` and `#url/<module>`, which www/assets.d.ts describes. */
function wasmModules(oneModule: boolean, threads: boolean): Plugin {
  const sources: Record<string, (name: ModuleName) => Promise<string> | string> = {
    async glue(name) {
      const version = versionOf(folderOf(name));
      const module = `{ engines: ${JSON.stringify(MODULES[name])}, version: '${version}', glue: { ...glue } }`;
      const head = `import * as glue from './${folderOf(name)}/bindings_bg.js';`;
      if (!isThreaded(name)) return `${head} export default ${module};`;
      return `${head} import { threaded } from './www/api/threads/pool.js';
        export default threaded(${module}, ${JSON.stringify(await workerSource(name))});`;
    },
    async wasm(name) {
      const deflated = await readFile(`${folderOf(name)}/module.deflated`);
      // In a quick build, core.wasm must not take over the engines that have a module of their own.
      const engines = MODULES[name].filter(
        (engine) => oneModule || name !== 'core' || builtAs(threads ? withThreads(engine) : engine) === 'core',
      );
      return `import module from '#glue/${name}';
        import { inlined } from './www/api/runtime/inlined.js';
        export default inlined({ ...module, engines: ${JSON.stringify(engines)} }, '${deflated.toString('base64')}');`;
    },
    url: (name) => `import module from '#glue/${name}';
      import url from './${folderOf(name)}/module.wasm';
      export default { ...module, url };`,
  };
  return {
    name: 'wasm-modules',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^#(glue|wasm|url)\// }, ({ path }) => {
        const [kind, name] = path.slice(1).split('/');
        return { path: `${kind}/${oneModule ? 'core' : builtAs(name as ModuleName)}`, namespace: 'module' };
      });
      onLoad({ filter: /./, namespace: 'module' }, async ({ path }) => {
        const [kind, name] = path.split('/');
        return { contents: await sources[kind](name as ModuleName), resolveDir: '.' };
      });
    },
  };
}

/** The widget carries its styles as text, which the bundler would otherwise leave as it is. */
const compactStyles: Plugin = {
  name: 'compact-styles',
  setup({ onLoad }) {
    onLoad({ filter: /widget.styles.*\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: 'css', minify: true, target: TARGET });
      return { contents: code, loader: 'text' };
    });
  },
};

/** Bundles with the settings that the package and the site share. */
export function bundle({
  oneModule = false,
  threads = false,
  plugins = [],
  ...options
}: BundleOptions): Promise<BuildResult> {
  return build({
    bundle: true,
    target: TARGET,
    logLevel: 'warning',
    plugins: [...plugins, wasmModules(oneModule, threads), compactStyles],
    ...options,
    loader: { '.css': 'text', '.csv': 'text', '.glsl': 'text', '.wasm': 'file', ...options.loader },
  });
}

/**
 * Writes motionlab.js. It is one named function, so that it can read its own text for a page that runs offline,
 * even where it came from another origin and could not be fetched. People copy it alone, so the licence notices
 * are inside that function. Returns them.
 */
export async function bundleScript(outfile: string, { inSite }: { inSite: boolean }): Promise<string> {
  const { outputFiles, metafile } = await bundle({
    entryPoints: ['www/entries/script.ts'],
    oneModule: true,
    format: 'iife',
    globalName: 'motionlab',
    minify: true,
    keepNames: true,
    define: { IN_SITE: String(inSite) },
    legalComments: 'none',
    metafile: true,
    write: false,
    outfile,
  });
  if (!outputFiles || !metafile) throw new Error('esbuild gave no output');
  const text = notices(metafile);
  // The script may be put inside a page, and be read in any encoding.
  const comment = text.replace(/\*\/|<(?=[/!])/g, ' ').replace(/[^\n -~]/g, '?');
  const code = `${outputFiles[0].text}globalThis.motionlab??=motionlab`;
  await writeFile(outfile, `(function motionlabScript(){${code};\n/*!\n${comment}*/})();\n`);
  return text;
}
