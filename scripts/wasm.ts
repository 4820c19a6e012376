// Compiles each wasm module into build/bindings: cargo, then wasm-bindgen, then wasm-opt, then Zopfli.
// $MOTIONLAB_OPTIMIZE names the modules to build in full. The others then come from one quick build of core.wasm.
// The word `threads` there adds quick builds of the threaded modules.

import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import {
  appendFileSync,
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
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { folderOf, isThreaded, MODULE_NAMES, MODULES, type ModuleName, versionOf } from './modules.js';

type Profile = 'release' | 'quick';

interface Build {
  name: ModuleName;
  profile: Profile;
  folder: string;
}

const TARGET = 'wasm32-unknown-unknown';
const TARGET_DIR = process.env.CARGO_TARGET_DIR ?? 'target';
const CACHE = `${TARGET_DIR}/modules`;
const SETTINGS = [
  'Cargo.toml',
  'Cargo.lock',
  '.cargo/config.toml',
  'scripts/wasm.ts',
  'scripts/modules.ts',
  'scripts/deflate.ts',
  'scripts/bindgen/main.rs',
  'scripts/bindgen/Cargo.lock',
  'node_modules/binaryen/package.json',
  ...readdirSync('crates').map((crate) => `crates/${crate}/Cargo.toml`),
];
const COMPILER = execFileSync('rustc', ['--version']);
const SYSROOT = execFileSync('rustc', ['--print', 'sysroot'], { encoding: 'utf8' }).trim();
// A caller's flags would replace those of .cargo/config.toml, and so turn SIMD off.
const { RUSTFLAGS: _flags, CARGO_ENCODED_RUSTFLAGS: _encodedFlags, ...env } = process.env;

/** A word for cargo that adds flags to those of .cargo/config.toml. */
function rustFlags(flags: string[]): string {
  return `--config=target.${TARGET}.rustflags=${JSON.stringify(flags)}`;
}

/** A panic's message names its source file. What is shipped must not name the folders of whoever built it. */
const PLAIN_PATHS = rustFlags([
  `--remap-path-prefix=${env.CARGO_HOME ?? join(homedir(), '.cargo')}=cargo`,
  `--remap-path-prefix=${SYSROOT}=rust`,
]);

/** A folder of its own, because RUSTC_BOOTSTRAP makes cargo rebuild the macros, and all that uses them. */
const THREADS_DIR = `${TARGET_DIR}/threads`;
const THREADS_LINKING = [
  '--shared-memory',
  '--import-memory',
  `--max-memory=${2 ** 32}`,
  // wasm-bindgen gives each thread its own storage through these.
  ...['__wasm_init_tls', '__tls_size', '__tls_align', '__tls_base'].map((name) => `--export=${name}`),
];
const THREADS_FLAGS = ['-Ctarget-feature=+atomics', ...THREADS_LINKING.map((flag) => `-Clink-arg=${flag}`)];
/**
 * The standard library that Rust ships for wasm has no atomics, so it is built from source, which stable Rust does only
 * with RUSTC_BOOTSTRAP.
 */
const THREADS = {
  env: { RUSTC_BOOTSTRAP: '1' },
  words: ['-Zbuild-std=std,panic_abort', `--target-dir=${THREADS_DIR}`, rustFlags(THREADS_FLAGS)],
};

const started: Promise<unknown>[] = [];
let hasFailed = false;

/** After a failure nothing more is started, and the build ends once all that is running has ended. */
async function run(command: string, words: string[], moreEnv = {}): Promise<void> {
  if (!hasFailed) {
    // All output goes to stderr, because `npm pack` runs the build and its callers read stdout.
    const exit = once(spawn(command, words, { env: { ...env, ...moreEnv }, stdio: ['ignore', 2, 2] }), 'exit');
    started.push(exit);
    if ((await exit)[0] !== 0) hasFailed = true;
  }
  if (!hasFailed) return;
  // Killing cargo would leave its compilers running.
  await Promise.allSettled(started);
  process.exit(1);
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
  const features = [...MODULES[name], ...(isThreaded(name) ? ['threads'] : [])];
  const words = ['build', '--locked', '-p', 'motionlab-wasm', '--target', TARGET, '--profile', profile];
  if (name !== 'core') words.push('--no-default-features', `--features=${features.join()}`);
  if (profile === 'release') words.push(PLAIN_PATHS);
  if (isThreaded(name)) await run('cargo', [...words, ...THREADS.words], THREADS.env);
  else await run('cargo', words);
  const output = `${isThreaded(name) ? THREADS_DIR : TARGET_DIR}/${TARGET}/${profile}/motionlab_wasm`;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  cpSync(`${output}.wasm`, `${folder}/compiled.wasm`);
  // A makefile's rule, in which the spaces of a path are escaped.
  const [, ...sources] = readFileSync(`${output}.d`, 'utf8')
    .trim()
    .split(/(?<!\\) /);
  return sources.map((path) => relative('.', path.replaceAll('\\ ', ' ')));
}

/** Adds a custom section, by which the runtime knows a module that was copied from another version. */
function markVersion(folder: string): void {
  // The section's id is 0. Its length follows, and then its name, after the length of that.
  const content = Buffer.from(`\x09motionlab${versionOf(folder)}`);
  appendFileSync(`${folder}/module.wasm`, Buffer.from([0, content.length, ...content]));
}

async function finish(profile: Profile, folder: string): Promise<void> {
  const [compiled, bound, module] = ['compiled', 'bindings_bg', 'module'].map((file) => `${folder}/${file}.wasm`);
  await run('motionlab-bindgen', [compiled, folder]);
  // The glue of a threaded module would make its memory on import. It gives the sizes instead.
  const glue = `${folder}/bindings_bg.js`;
  writeFileSync(glue, readFileSync(glue, 'utf8').replace(/new WebAssembly\.Memory\((\{.*?\})\)/, '$1'));
  if (profile === 'release') await run('wasm-opt', ['-O2', bound, '-o', module]);
  else renameSync(bound, module);
  markVersion(folder);
  const deflated = `${folder}/module.deflated`;
  if (profile === 'release') await run(process.execPath, ['build/scripts/deflate.mjs', module, deflated]);
  else writeFileSync(deflated, deflateRawSync(readFileSync(module)));
  for (const file of [compiled, bound]) rmSync(file, { force: true });
}

function profileOf(name: ModuleName): Profile | undefined {
  const wanted = process.env.MOTIONLAB_OPTIMIZE?.split(/[ ,]+/) ?? MODULE_NAMES;
  if (wanted.includes(name)) return 'release';
  return name === 'core' || (isThreaded(name) && wanted.includes('threads')) ? 'quick' : undefined;
}

/** Installs the source of the standard library, unless it is there. Returns whether it is there now. */
function findRustSource(): boolean {
  const isThere = () => existsSync(`${SYSROOT}/lib/rustlib/src/rust/library/Cargo.lock`);
  if (isThere()) return true;
  console.error("==> Installing the source of Rust's standard library");
  spawnSync('rustup', ['component', 'add', 'rust-src'], { stdio: ['ignore', 2, 2] });
  if (isThere()) return true;
  console.error(
    '==> WARNING: In this build, motionlab/threads will run on one thread. For more, run: ' +
      'rustup component add rust-src (or install that source with what installed Rust)',
  );
  return false;
}

/** cargo makes one module at a time in a folder, and the later steps run beside the next. */
async function buildInTurn(builds: Build[]): Promise<void> {
  const finishing: Promise<void>[] = [];
  for (const { name, profile, folder } of builds) {
    console.error(`==> Compiling ${name}.wasm`);
    const began = Date.now();
    const sources = await compile(name, profile, folder);
    // A file that was saved meanwhile may not be in the module.
    const isSettled = sources.every((file) => statSync(file).mtimeMs < began);
    const stamp = JSON.stringify({ sources, hash: isSettled ? fingerprint(sources) : '' });
    finishing.push(finish(profile, folder).then(() => writeFileSync(`${folder}/stamp.json`, stamp)));
  }
  await Promise.all(finishing);
}

const builds = MODULE_NAMES.flatMap((name): Build[] => {
  const profile = profileOf(name);
  return profile ? [{ name, profile, folder: `${CACHE}/${name}-${profile}` }] : [];
});
const stale = builds.filter(({ folder }) => !isFresh(folder));
const staleThreaded = stale.filter(({ name }) => isThreaded(name));
const leftOut = staleThreaded.length === 0 || findRustSource() ? [] : staleThreaded.splice(0);
await Promise.all([buildInTurn(stale.filter(({ name }) => !isThreaded(name))), buildInTurn(staleThreaded)]);

rmSync('build/bindings', { recursive: true, force: true });
for (const build of builds) {
  if (!leftOut.includes(build)) cpSync(build.folder, folderOf(build.name), { recursive: true });
}
