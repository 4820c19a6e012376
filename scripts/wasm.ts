// Compiles each wasm module into build/bindings: cargo, then wasm-bindgen, then wasm-opt.
// $MOTIONLAB_OPTIMIZE names the modules to build in full. The others then come from one quick build of core.wasm.

import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { relative } from 'node:path';
import { folderOf, MODULE_NAMES, MODULES, type ModuleName } from './modules.js';

type Profile = 'release' | 'quick';

const TARGET = 'wasm32-unknown-unknown';
const TARGET_DIR = process.env.CARGO_TARGET_DIR ?? 'target';
const CACHE = `${TARGET_DIR}/modules`;
const SETTINGS = [
  'Cargo.toml',
  'Cargo.lock',
  '.cargo/config.toml',
  'scripts/wasm.ts',
  'scripts/modules.ts',
  'scripts/bindgen/main.rs',
  'scripts/bindgen/Cargo.lock',
  'node_modules/binaryen/package.json',
  ...readdirSync('crates').map((crate) => `crates/${crate}/Cargo.toml`),
];
const COMPILER = execFileSync('rustc', ['--version']);
// A caller's flags would replace those of .cargo/config.toml, and so turn SIMD off.
const { RUSTFLAGS: _flags, CARGO_ENCODED_RUSTFLAGS: _encodedFlags, ...env } = process.env;

async function run(command: string, ...words: string[]): Promise<void> {
  // All output goes to stderr, because `npm pack` runs the build and its callers read stdout.
  const [code] = await once(spawn(command, words, { env, stdio: ['ignore', 2, 2] }), 'exit');
  if (code !== 0) process.exit(1);
}

function fingerprint(sources: string[]): string {
  const hash = createHash('sha256').update(COMPILER);
  for (const file of [...SETTINGS, ...sources]) hash.update(existsSync(file) ? readFileSync(file) : '');
  return hash.digest('hex');
}

/** The modules are one crate with different features, so cargo alone would link each of them again in every build. */
function isFresh(folder: string): boolean {
  if (!existsSync(`${folder}/stamp.json`)) return false;
  const stamp: { sources: string[]; hash: string } = JSON.parse(readFileSync(`${folder}/stamp.json`, 'utf8'));
  return stamp.hash === fingerprint(stamp.sources);
}

/** Returns the source files that went into the module. */
async function compile(name: ModuleName, profile: Profile, folder: string): Promise<string[]> {
  const features = name === 'core' ? [] : ['--no-default-features', `--features=${MODULES[name].join()}`];
  await run(
    'cargo',
    'build',
    '--locked',
    '-p',
    'motionlab-wasm',
    '--target',
    TARGET,
    '--profile',
    profile,
    ...features,
  );
  const output = `${TARGET_DIR}/${TARGET}/${profile}/motionlab_wasm`;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  cpSync(`${output}.wasm`, `${folder}/compiled.wasm`);
  // A makefile's rule, in which the spaces of a path are escaped.
  const [, ...sources] = readFileSync(`${output}.d`, 'utf8')
    .trim()
    .split(/(?<!\\) /);
  return sources.map((path) => relative('.', path.replaceAll('\\ ', ' ')));
}

async function finish(profile: Profile, folder: string): Promise<void> {
  const [compiled, bound, module] = ['compiled', 'bindings_bg', 'module'].map((file) => `${folder}/${file}.wasm`);
  await run('motionlab-bindgen', compiled, folder);
  if (profile === 'release') await run('wasm-opt', '-O2', bound, '-o', module);
  else renameSync(bound, module);
  for (const file of [compiled, bound]) rmSync(file, { force: true });
}

const wanted = process.env.MOTIONLAB_OPTIMIZE?.split(/[ ,]+/) ?? MODULE_NAMES;
const builds = MODULE_NAMES.filter((name) => name === 'core' || wanted.includes(name)).map((name) => {
  const profile: Profile = wanted.includes(name) ? 'release' : 'quick';
  return { name, profile, folder: `${CACHE}/${name}-${profile}` };
});

// cargo makes one module at a time, and the later steps run beside the next.
const finishing: Promise<void>[] = [];
for (const { name, profile, folder } of builds.filter(({ folder }) => !isFresh(folder))) {
  console.error(`==> Compiling ${name}.wasm`);
  const began = Date.now();
  const sources = await compile(name, profile, folder);
  // A file that was saved meanwhile may not be in the module.
  const isSettled = sources.every((file) => statSync(file).mtimeMs < began);
  const stamp = JSON.stringify({ sources, hash: isSettled ? fingerprint(sources) : '' });
  finishing.push(finish(profile, folder).then(() => writeFileSync(`${folder}/stamp.json`, stamp)));
}
await Promise.all(finishing);

rmSync('build/bindings', { recursive: true, force: true });
for (const { name, folder } of builds) cpSync(folder, folderOf(name), { recursive: true });
