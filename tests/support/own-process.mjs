import { execFileSync } from 'node:child_process';

const ESM = new URL('../../dist/package/esm/', import.meta.url);

/**
 * Runs `work` in a fresh Node with these flags, and returns its result through JSON. It is sent as text, and is given
 * the exports of `entry`, and a function that imports another file of the package.
 */
export function inOwnProcess(flags, work, entry = 'index.js') {
  const script = `const load = (path) => import(new URL(path, '${ESM}'));
    console.log(JSON.stringify(await (${work})(await load('${entry}'), load)));`;
  return JSON.parse(
    execFileSync(process.execPath, [...flags, '--input-type=module', '-e', script], { timeout: 300_000 }),
  );
}
