import { parser } from '@lezer/javascript';
import { exceedsBytes, LIMITS } from '../../../limits.ts';
import type { ImportOptions } from '../../found.ts';
import { withLf } from '../../notes.ts';
import { childrenOf, findAll, itemsOf, type Node, Source } from '../syntax.ts';
import { type Declaration, Declarations, declareInPlace, isZod, resolved } from '../zod/declarations.ts';

/** Past this an import stays unread, so that one schema does not cost a whole application. */
const MAX_FILES = 200;
const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.json'];

export function parseScript(text: string): Source {
  const source = new Source(text, parser.configure({ dialect: 'ts' }));
  const hasMarkup = /<\/|\/>/.test(text) && findAll(source.root, '⚠').length > 0;
  return hasMarkup ? new Source(text, parser.configure({ dialect: 'ts jsx' })) : source;
}

/** The files that an import may mean, in TypeScript's order: `./a.js` is `a.ts` before it is `a.js`. */
function pathsOf(specifier: string, importer: string): string[] {
  const steps = importer.split('/').slice(0, -1);
  for (const step of specifier.split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  const path = steps.join('/');
  if (/\.[cm]?jsx?$/.test(path))
    return [...new Set([path.replace(/js(x?)$/, 'ts$1'), path.replace(/\.js$/, '.tsx'), path])];
  if (EXTENSIONS.some((extension) => path.endsWith(extension))) return [path];
  const stems = [...(/(?:^|\/)\.{0,2}$/.test(specifier) ? [] : [path]), [...steps, 'index'].join('/')];
  return stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension));
}

type Exports = { named: Map<string, Declaration>; starred: string[] };

/** In ES modules and in CommonJS. A re-export is a declaration with an origin, like an import. */
function exportsOf(home: Declarations): Exports {
  const { source } = home;
  const named = new Map<string, Declaration>();
  const starred: string[] = [];
  const addValue = (name: string, value: Node | null | undefined): unknown =>
    value && named.set(name, declareInPlace(home, value));
  for (const node of source.root.getChildren('ExportDeclaration')) {
    const module = node.getChild('from') ? source.of(node.getChild('String')).slice(1, -1) : undefined;
    const reExport = (name: string, member: string): Declaration | undefined =>
      module === undefined ? home.find(member, source.root) : { name, node, home, origin: { module, member } };
    const group = node.getChild('ExportGroup');
    const pairs = itemsOf(childrenOf(group)).map((item) => [source.of(item.at(-1)), source.of(item[0])] as const);
    if (node.getChild('Star') && node.getChild('as')) pairs.push([source.of(node.getChild('VariableName')), '*']);
    else if (node.getChild('Star') && module) starred.push(module);
    else if (node.getChild('default')) addValue('default', node.getChild('default')?.nextSibling);
    for (const [name, member] of pairs) {
      const declaration = reExport(name, member);
      if (declaration) named.set(name, declaration);
    }
  }
  for (const declaration of home.all) if (isExported(declaration)) named.set(declaration.name, declaration);
  for (const statement of source.root.getChildren('ExpressionStatement')) {
    const assignment = statement.getChild('AssignmentExpression');
    const [matched, name] = /^(?:module\.)?exports(?:\.([\w$]+))?$/.exec(source.of(assignment?.firstChild)) ?? [];
    if (matched) addValue(name ?? 'module.exports', assignment?.lastChild);
  }
  return { named, starred };
}

export function isExported({ node }: Declaration): boolean {
  const holder = node.parent?.name === 'VariableDeclaration' ? node.parent.parent : node.parent;
  return holder?.name === 'ExportDeclaration' && !holder.getChild('default');
}

/** Points each relative import that the file needs at its declaration. One that cannot be followed stays as it is. */
export async function linkImports(main: Declarations, { readFile, fileName = '' }: ImportOptions): Promise<void> {
  if (!readFile) return;
  const files = new Map<string, Declarations | undefined>([[fileName.replace(/^.*[\\/]/, ''), main]]);
  const exported = new Map<Declarations, Exports>();
  let count = 0;

  async function open(specifier: string, importer: Declarations): Promise<Declarations | undefined> {
    if (!/^\.\.?(?:\/|$)/.test(specifier)) return undefined;
    for (const path of pathsOf(specifier, importer.path)) {
      if (!files.has(path) && count < MAX_FILES) {
        const text = await readFile?.(path);
        files.set(path, undefined);
        if (text === undefined) continue;
        if (exceedsBytes(text, LIMITS.schemaBytes)) return undefined;
        const code = path.endsWith('.json') ? `module.exports = ${withLf(text)}` : withLf(text);
        files.set(path, new Declarations(parseScript(code), path));
        count++;
      }
      if (files.get(path)) return files.get(path);
    }
    return undefined;
  }

  /** With those of `export *`, which a file's own names hide. */
  async function membersOf(file: Declarations, seen = new Set<Declarations>()): Promise<Map<string, Declaration>> {
    seen.add(file);
    const own = exported.get(file) ?? exportsOf(file);
    exported.set(file, own);
    const members = new Map(own.named);
    for (const specifier of own.starred) {
      const other = await open(specifier, file);
      if (!other || seen.has(other)) continue;
      for (const [name, member] of await membersOf(other, seen))
        if (name !== 'default' && !members.has(name)) members.set(name, member);
    }
    return members;
  }

  async function targetOf({ origin, home }: Declaration): Promise<Declaration | undefined> {
    const file = origin && (await open(origin.module, home));
    if (!file) return undefined;
    const members = await membersOf(file);
    const whole = members.get('module.exports');
    const derived = (expression: string, bindings: [string, Declaration][]): Declaration => ({
      name: '$module',
      node: file.source.root,
      home: file,
      code: `let $module = ${expression}`,
      bindings: new Map(bindings),
    });
    const { member } = origin;
    if (members.has(member)) return members.get(member);
    if (whole)
      return /^(?:\*|default)$/.test(member) ? whole : derived(`$all[${JSON.stringify(member)}]`, [['$all', whole]]);
    if (member !== '*') return undefined;
    const getters = [...members.keys()].map((name, index) => `get ${JSON.stringify(name)}() { return $${index} }`);
    return derived(
      `{ ${getters.join(', ')} }`,
      [...members.values()].map((each, index) => [`$${index}`, each]),
    );
  }

  const pending = new Set(main.all);
  for (const declaration of pending) {
    const target = isZod(declaration) ? undefined : await targetOf(declaration);
    // Re-exports that lead in a circle declare nothing.
    if (target && resolved(target) !== declaration) declaration.target = target;
    for (const next of target ? [target] : declaration.home.needs(declaration)) pending.add(next);
  }
}
