// Public names are kept for good. tests/samples/api.txt lists them, and a line may be added to it but never taken out.
// After adding a name, run this file with UPDATE=1.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as api from '../../dist/package/esm/index.js';
import { DECLARATIONS } from '../support/declarations.mjs';
import { root } from '../support/install.mjs';

const LIST = join(root, 'tests/samples/api.txt');
const read = (...path) => readFileSync(join(...path), 'utf8');

/** Every exported type and class with its members, and each demo's attributes. */
function typeScriptNames() {
  const entries = DECLARATIONS.filter((text) => / from '/.test(text)).join('\n');
  const reexported = [...entries.matchAll(/^export (?:type )?\{(.*?)\} from/gms)].flatMap(([, names]) =>
    names.match(/\w+/g),
  );
  const isPublic = (name) => [...reexported, 'Band', 'Owned', 'DemoParameters'].includes(name);
  const names = [];
  let owner;
  for (const line of DECLARATIONS.join('\n').split('\n')) {
    const depth = Math.ceil(line.search(/\S/) / (owner?.[0] === 'DemoParameters' ? 2 : 4));
    const declared = /^export (?:declare )?(?:abstract )?(?:class|interface|type|function) (\w+)/.exec(line);
    if (depth === 0 && /^\w/.test(line)) owner = declared && isPublic(declared[1]) ? [declared[1]] : undefined;
    if (!owner || /^\s*(private|protected|$)/.test(line)) continue;
    names.push(`ts ${owner.slice(0, depth).join('.')}${depth > 0 ? ' ' : ''}${line.trim()}`);
    if (depth > 0) owner[depth] = /[\w-]+/.exec(line)?.[0];
  }
  return names.filter((name) => !/ [})]+;?$/.test(name));
}

/** What rustdoc shows of each core: items, fields, variants and inherent methods. */
function rustNames() {
  const folder = join(process.env.CARGO_TARGET_DIR ?? join(root, 'target'), 'doc');
  rmSync(folder, { recursive: true, force: true });
  const words = ['doc', '--quiet', '--locked', '--no-deps', '--workspace', '--exclude', 'motionlab-wasm'];
  execFileSync('cargo', words, { cwd: root, env: { ...process.env, RUSTDOCFLAGS: '-D warnings' } });
  const crates = readdirSync(folder).filter((name) => name.startsWith('motionlab_'));
  return crates.flatMap((crate) =>
    [...read(folder, crate, 'all.html').matchAll(/<li><a href="([\w/.]+\.html)">([\w:]+)</g)].flatMap(
      ([, page, item]) => {
        const [own] = read(folder, crate, page).split(
          /id="(?:trait-implementations|synthetic-implementations|deref-methods)/,
        );
        // The members of a re-exported type are listed where it is defined.
        const isOwn = own.includes(`/src/${crate}/`);
        const members = [
          ...(isOwn ? own : '').matchAll(/ id="(?:method|structfield|variant|associatedconstant)\.(\w+)"/g),
        ];
        return [item, ...members.map(([, member]) => `${item}::${member}`)].map((name) => `rust ${crate}::${name}`);
      },
    ),
  );
}

test('no public name has gone or changed, and every new one is listed', () => {
  const now = new Set([
    ...Object.keys(JSON.parse(read(root, 'package.json')).exports).map((path) => `entry ${path}`),
    ...Object.keys(api).map((name) => `export ${name}`),
    ...typeScriptNames(),
    // crates/spheres/tests/released.rs checks this re-export, which rustdoc does not list.
    ...rustNames().flatMap((name) => [name, name.replace('motionlab_thomson::', 'motionlab_spheres::thomson::')]),
  ]);
  const kept = read(LIST).split('\n').filter(Boolean);
  assert.deepEqual(
    kept.filter((line) => !now.has(line)),
    [],
  );
  if (process.env.UPDATE) writeFileSync(LIST, `${[...now].sort().join('\n')}\n`);
  else assert.deepEqual([...now].sort(), kept);
});
