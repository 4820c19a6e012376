// The notices of all the libraries that are shipped, found from what the build really links and bundles.

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Metafile } from 'esbuild';

interface Library {
  name: string;
  version: string;
  license: string;
  folder: string;
}

interface Crate {
  name: string;
  version: string;
  license: string;
  source: string | null;
  manifest_path: string;
}

const WASM = 'wasm32-unknown-unknown';
const RULE = `\n${'-'.repeat(80)}\n\n`;

function cargo(...words: string[]): string {
  return execFileSync('cargo', [...words, '--all-features', '--locked', '--quiet'], {
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
}

/** Macros run only at build time, and leave none of their own code in the wasm. */
function crates(): Library[] {
  const edges = ['--edges=normal,no-proc-macro', '--prefix=none'];
  const tree = cargo('tree', '-p', 'motionlab-wasm', '--target', WASM, ...edges);
  const linked = new Set(tree.match(/^\S+ v\S+/gm));
  const all: Crate[] = JSON.parse(cargo('metadata', '--format-version=1', '--filter-platform', WASM)).packages;
  return all
    .filter(({ name, version, source }) => source !== null && linked.has(`${name} v${version}`))
    .map(({ name, version, license, manifest_path }) => ({ name, version, license, folder: dirname(manifest_path) }));
}

function packages({ inputs }: Metafile): Library[] {
  const folders = Object.keys(inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    return { name, version, license, folder };
  });
}

/** For a library that names the MIT licence, and brings no text of it. */
function mitLicense(holder: string): string {
  return readFileSync('LICENSE', 'utf8')
    .trim()
    .replace(/^Copyright.*$/m, `Copyright (c) ${holder}`);
}

/** Where a library offers a choice that includes the MIT licence, that one is taken. */
function textOf({ name, license, folder }: Library): string {
  const files = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|copyright|notice)/i.test(file))
    .sort();
  const chosen = /\bAND\b/.test(license) ? files : files.filter((file) => /mit/i.test(file));
  if (files.length === 0 && /^MIT\b/.test(license)) return mitLicense(`The authors of ${name}`);
  if (files.length === 0) throw new Error(`${name} is shipped, but has no licence file in ${folder}`);
  return (chosen.length > 0 ? chosen : files)
    .map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim())
    .join('\n\n');
}

/** `bundled` describes a bundle of everything that is shipped. Libraries with the same notice share one copy of it. */
export function notices(bundled: Metafile): string {
  const own = readFileSync('LICENSE', 'utf8').trim();
  const standard = mitLicense('The Rust Project Contributors');
  const holders = new Map([
    [own, ['motionlab']],
    [standard, ['The Rust standard library (MIT OR Apache-2.0)']],
  ]);
  for (const library of [...crates(), ...packages(bundled)]) {
    const text = textOf(library).replaceAll('\r\n', '\n');
    holders.set(text, [...(holders.get(text) ?? []), `${library.name} ${library.version} (${library.license})`]);
  }
  return [...holders].map(([text, names]) => `${names.join('\n')}\n\n${text}\n`).join(RULE);
}

/** Adds to `text` the notices of the packages in a bundle that it does not name yet. */
export function withMoreNotices(text: string, bundled: Metafile): string {
  const titleOf = ({ name, version, license }: Library): string => `${name} ${version} (${license})`;
  const more = packages(bundled).filter((library) => !text.includes(titleOf(library)));
  return [text, ...more.map((library) => `${titleOf(library)}\n\n${textOf(library)}\n`)].join(RULE);
}
