// The package's type declarations, as it ships them.

import { readdirSync, readFileSync } from 'node:fs';

const folder = new URL('../../dist/package/types/', import.meta.url);

/** Each file's text, without comments. */
export const DECLARATIONS = readdirSync(folder, { recursive: true })
  .filter((path) => path.endsWith('.d.ts'))
  .sort()
  .map((path) => readFileSync(new URL(path, folder), 'utf8').replace(/\/\*.*?\*\//gs, ''));

/** Whether a method is there at run time, but not for users. */
export function isPrivate(className, member) {
  const text = DECLARATIONS.find((file) => new RegExp(` class ${className}[ <]`).test(file));
  const parent = new RegExp(` class ${className} extends (\\w+)<`).exec(text)?.[1];
  return text.includes(`private ${member};`) || (parent !== undefined && isPrivate(parent, member));
}
