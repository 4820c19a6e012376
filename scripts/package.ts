// Writes dist/package.

import { execFileSync } from 'node:child_process';
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { demos } from '../www/demos/registry.js';
import type { Registry } from '../www/widget/demo.js';
import { allowedValues, type Parameter } from '../www/widget/parameters.js';
import { type BundleOptions, bundle, bundleScript } from './bundle.js';
import { folderOf } from './modules.js';
import { writeEsm } from './package/esm.js';

const OUT = 'dist/package';
const entryPoints = ['index', 'slim', 'element', 'element-slim'].map((name) => `www/entries/${name}.ts`);

function typeOf(parameter: Parameter): string {
  if (parameter.kind !== 'choice') return parameter.kind === 'number' ? 'number' : 'boolean';
  return Object.keys(parameter.options)
    .map((option) => JSON.stringify(option))
    .join(' | ');
}

/** The types of www/demos/names.ts, written out. The registry's own would bring every demo's insides with them. */
async function spellOutDemos(): Promise<string> {
  let text = 'export type DemoName = keyof DemoParameters;\nexport interface DemoParameters {\n';
  for (const [name, load] of Object.entries(demos as Registry)) {
    const fields = Object.entries((await load()).default.parameters).map(
      ([key, parameter]) =>
        `    /** ${parameter.about}: ${allowedValues(parameter)}. Default: ${parameter.default}. */\n    ${key}: ${typeOf(parameter)};\n`,
    );
    text += `  '${name}': {\n${fields.join('')}  };\n`;
  }
  return `${text}}\n`;
}

async function writeTypes(): Promise<void> {
  await rm('build/types', { recursive: true, force: true });
  execFileSync('node_modules/.bin/tsc', ['-p', 'tsconfig.package.json'], {
    stdio: ['ignore', process.stderr, 'inherit'],
  });
  for (const path of ['api', 'entries', 'widget/contract.d.ts']) {
    await cp(`build/types/${path}`, `${OUT}/types/${path}`, { recursive: true });
  }
  await mkdir(`${OUT}/types/demos`);
  await writeFile(`${OUT}/types/demos/names.d.ts`, await spellOutDemos());
  await cp(`${OUT}/types`, `${OUT}/cjs/types`, { recursive: true });
}

await rm(OUT, { recursive: true, force: true });
await writeEsm(`${OUT}/esm`);
// With this platform esbuild marks the exports, so that Node can find their names. The libraries are still the browser's.
const commonJs: BundleOptions = {
  format: 'cjs',
  platform: 'node',
  conditions: ['browser'],
  mainFields: ['module', 'main'],
  outdir: `${OUT}/cjs`,
};
await bundle({ ...commonJs, entryPoints, oneModule: true });
await bundle({ ...commonJs, entryPoints: ['www/entries/threads.ts'], threads: true });
await writeFile(`${OUT}/cjs/package.json`, '{ "type": "commonjs" }\n');
await writeFile(`${OUT}/THIRD-PARTY-LICENSES.txt`, await bundleScript(`${OUT}/motionlab.js`, { inSite: false }));
await cp(`${folderOf('core')}/module.wasm`, `${OUT}/core.wasm`);
await writeTypes();
