// Installs the package into folders outside the checkout.

import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), 'motionlab-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
// An install from git builds the package afresh, but for the wasm modules whose sources are the checkout's own.
const env = { ...process.env, CARGO_TARGET_DIR: process.env.CARGO_TARGET_DIR ?? join(root, 'target') };
delete env.NODE_TEST_CONTEXT;

export function run(cwd, command, ...words) {
  try {
    return execFileSync(command, words, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Error(`${command} ${words.join(' ')}\n${error.stdout}\n${error.stderr}`);
  }
}

export function install(name, what) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  // npm 12 needs leave to fetch from git and to run `prepare`. Older ones ignore both settings.
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ private: true, type: 'module', allowScripts: { [what]: true } }),
  );
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--allow-git=root', what);
  return folder;
}

export function script(folder, name, text) {
  writeFileSync(join(folder, name), text);
  return run(folder, process.execPath, name).trim();
}

/** Installs the tarball of what has been built. */
export function installPacked(name) {
  const folder = join(scratch, `${name}-source`);
  cpSync(join(root, 'dist/package'), join(folder, 'dist/package'), { recursive: true });
  // Without its scripts, or packing would build it again.
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  // npm 12 gives an object by name, and older ones an array.
  const [{ filename }] = Object.values(JSON.parse(run(folder, 'npm', 'pack', '--json')));
  return { tarball: join(folder, filename), folder: install(name, join(folder, filename)) };
}
