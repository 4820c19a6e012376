// The API reference, from the declarations that the package ships.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from '@babel/parser';
import type { Node } from '@babel/types';
import { highlight } from './highlight.js';
import { inlineHtml } from './manual.js';
import { link, type WritePage } from './pages.js';
import { escapeText, template } from './template.js';

const TYPES = 'dist/package/types';
/** The sections, and the files whose exports each holds. The first that matches takes a file. */
const SECTIONS: [title: string, files: RegExp][] = [
  ['Elastic paths', /elastic|band/],
  ['Spaceship', /spacepath/],
  ['Grids and crowds', /grid|flow|maps/],
  ['Mazes', /maze/],
  ['Spheres', /sphere|thomson/],
  ['Widget', /widget|demos|entries/],
  ['Common', /./],
];

interface Declaration {
  name: string;
  file: string;
  source: string;
  /** With its comment and `export`, and without. */
  statement: Node;
  node: Node;
}

function nameOf(node: Node | null | undefined): string {
  return node?.type === 'Identifier' ? node.name : '';
}

/** What a file declares or imports, and which of that it exports. */
function scan(file: string, withImports = false): { known: Declaration[]; exported: Declaration[] } {
  const source = readFileSync(file, 'utf8');
  const { body } = parse(source, { sourceType: 'module', plugins: [['typescript', { dts: true }]] }).program;
  const [known, exported]: Declaration[][] = [[], []];
  for (const statement of body) {
    const from = 'source' in statement ? statement.source?.value : undefined;
    if (from !== undefined) {
      const names = 'specifiers' in statement ? statement.specifiers : undefined;
      const wanted = names?.map((each) => nameOf('exported' in each ? each.exported : each.local));
      if (statement.type === 'ImportDeclaration' && (!withImports || !from.startsWith('.'))) continue;
      const found = scan(join(dirname(file), from.replace(/\.js$/, '.d.ts'))).exported;
      const list = statement.type === 'ImportDeclaration' ? known : exported;
      list.push(...found.filter(({ name }) => wanted?.includes(name) ?? true));
      continue;
    }
    const isExport = statement.type === 'ExportNamedDeclaration';
    const node = isExport ? statement.declaration : statement;
    const id = node?.type === 'VariableDeclaration' ? node.declarations[0].id : node && 'id' in node ? node.id : null;
    if (!node || !nameOf(id)) continue;
    const declaration = { name: nameOf(id), file, source, statement, node };
    known.push(declaration);
    if (isExport) exported.push(declaration);
  }
  return { known, exported };
}

function comment(node: Node): string {
  const text = node.leadingComments?.findLast(({ value }) => value.startsWith('*'))?.value;
  return text ? inlineHtml(text.replace(/^\s*\*+ ?/gm, '').trim()) : '';
}

/** Its own members, and then those of the class that it extends. */
function members(declaration: Declaration): { node: Node; source: string }[] {
  const { node, source, file } = declaration;
  if (node.type !== 'ClassDeclaration' && node.type !== 'TSInterfaceDeclaration') return [];
  const own = (node.body.body as Node[])
    .filter((member) => !/^(private|protected|#|set )/.test(source.slice(member.start ?? 0)))
    .map((member) => ({ node: member, source }));
  const base = 'superClass' in node && scan(file, true).known.find(({ name }) => name === nameOf(node.superClass));
  return base ? [...own, ...members(base)] : own;
}

function describe(declaration: Declaration, names: Set<string>): string {
  const { name, node, source, statement } = declaration;
  const code = (text: string): string => {
    const plain = text.replace(/\s*\/\*\*.*?\*\//gs, '').replace(/\s+/g, ' ');
    return escapeText(plain.replace(/^declare |;$|;(?= \})/g, '').trim()).replace(/\w+/g, (word) =>
      word !== name && names.has(word) ? `<a href="#${word}">${word}</a>` : word,
    );
  };
  const hasBody = node.type === 'ClassDeclaration' || node.type === 'TSInterfaceDeclaration';
  const head = source.slice(node.start ?? 0, (hasBody ? node.body.start : node.end) ?? 0);
  const rows = members(declaration).map(({ node, source }) => {
    const about = comment(node);
    const text = source.slice(node.start ?? 0, node.end ?? 0);
    // An accessor reads better as the property that it is to a user.
    const asProperty = text.replace(/^get (\w+)\(\)/, (_, key: string) =>
      source.includes(`set ${key}(`) ? key : `readonly ${key}`,
    );
    return `<li><code>${highlight(code(asProperty), 'ts', 'declare class Owner {')}</code>${about && `<p>${about}</p>`}</li>`;
  });
  return `<h3 id="${name}">${name}</h3><pre><code class="language-ts">${code(head)}</code></pre>
<p>${comment(statement)}</p>${rows.length > 0 ? `<ul class="members">${rows.join('\n')}</ul>` : ''}`;
}

export async function writeReference(writePage: WritePage): Promise<void> {
  const files = ['entries/threads', 'widget/contract', 'entries/element-types'];
  const found = files.flatMap((file) => scan(`${TYPES}/${file}.d.ts`).exported);
  // A signature may name a type that is not exported.
  const isType = ({ node }: Declaration): boolean => /^TS(Interface|TypeAlias)/.test(node.type);
  const unnamed = [...new Set(found.map(({ file }) => file))].flatMap((file) => scan(file, true).known).filter(isType);
  const all = [...new Map([...found, ...unnamed].map((each) => [each.name, each])).values()];
  const names = new Set(all.map(({ name }) => name));
  const rank = ({ node }: Declaration): number => ['TSDeclareFunction', 'ClassDeclaration'].indexOf(node.type);
  const sections = SECTIONS.map(([title]) => {
    const held = all.filter(({ file }) => SECTIONS.find(([, files]) => files.test(file))?.[0] === title);
    return { title, id: title.replaceAll(' ', '-').toLowerCase(), held: held.sort((a, b) => rank(b) - rank(a)) };
  }).filter(({ held }) => held.length > 0);

  const links = sections.flatMap(({ title, id, held }) => [
    { html: `<b>${link(`#${id}`, title, false).html}</b>` },
    ...held.filter((each) => rank(each) >= 0).map(({ name }) => link(`#${name}`, name, false)),
  ]);
  const body = sections.map(
    ({ title, id, held }) => `<h2 id="${id}">${title}</h2>\n${held.map((each) => describe(each, names)).join('\n')}`,
  );
  const article = template('www/site/reference.html', { sections: { html: body.join('\n') } });
  await writePage({
    path: 'api/index.html',
    title: 'API reference · motionlab',
    description: 'Every class, function and type of the motionlab package.',
    section: 'API',
    still: true,
    content: template('www/site/manual.html', { links, label: 'Contents', article }),
  });
}
