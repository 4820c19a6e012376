// Turns a module that imports 'motionlab' into a classic script, since a Worker of an opaque origin cannot be a module.
// Parsing it here also finds the line of a syntax error, which browsers do not all give.

import { type ImportDeclaration, type Node, parse } from 'acorn';
import type { Compiled, Fault } from './messages.js';

/** The entries that hold the API with its wasm. */
const ENTRIES = ['motionlab', 'motionlab/crowds'];

const lineOf = (node: Node): number => node.loc?.start.line ?? 1;

/** Each local name of an import, with the export that it stands for, or with nothing for the whole package. */
function bindings({ specifiers }: ImportDeclaration): { local: string; name?: string; line: number }[] {
  return specifiers.map((specifier) => {
    const [local, line] = [specifier.local.name, lineOf(specifier)];
    if (specifier.type === 'ImportNamespaceSpecifier') return { local, line };
    if (specifier.type === 'ImportDefaultSpecifier') return { local, name: 'default', line };
    const { imported } = specifier;
    return { local, name: imported.type === 'Identifier' ? imported.name : String(imported.value), line };
  });
}

export function compile(source: string): Compiled | Fault {
  let statements: ReturnType<typeof parse>['body'];
  try {
    statements = parse(source, { ecmaVersion: 'latest', sourceType: 'module', locations: true }).body;
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number } };
    return { message: `SyntaxError: ${message.replace(/ \(\d+:\d+\)$/, '')}`, line: loc?.line };
  }

  const imports: Compiled['imports'] = [];
  let [head, body, copied] = ['', '', 0];
  for (const statement of statements) {
    const line = lineOf(statement);
    if (statement.type.startsWith('Export'))
      return { message: 'Nothing imports this program, so it cannot export', line };
    if (statement.type !== 'ImportDeclaration') continue;
    const from = String(statement.source.value);
    if (!ENTRIES.includes(from)) return { message: `Only 'motionlab' can be imported here, not '${from}'`, line };
    for (const { local, name, line } of bindings(statement)) {
      head += `const ${local} = self.motionlab${name === undefined ? '' : `[${JSON.stringify(name)}]`};`;
      if (name !== undefined) imports.push({ name, line });
    }
    const lineBreaks = source.slice(statement.start, statement.end).replace(/[^\n]/g, '');
    body += `${source.slice(copied, statement.start)};${lineBreaks}`;
    copied = statement.end;
  }
  // The body has a block of its own, so that a program may name a variable `self`.
  return { script: `self.program = async () => {'use strict';${head}{${body}${source.slice(copied)}\n}}`, imports };
}
