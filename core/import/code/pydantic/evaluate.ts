import { parser } from '@lezer/python';
import { numberFrom } from '../../../json/value.ts';
import { unescaped } from '../../escapes.ts';
import { type Modules, memberPath } from '../python/modules.ts';
import { childrenOf, findAll, itemsOf, type Node, Source } from '../syntax.ts';
import { type Binding, Names, scopeOf } from './names.ts';
import { argumentsOf, headOf, type Keywords, type Term } from './terms.ts';

const KNOWN_MODULES =
  /^(?:pydantic|typing|typing_extensions|annotated_types|enum|datetime|decimal|uuid|pathlib|ipaddress|collections|dataclasses|abc|re)(?:\.|$)|^anthropic(?:$|\..*(?:transform_schema|Param|types)$)/;
const V1_MODULES = /^(?:pydantic\.v1|langchain(?:_core)?\.pydantic_v1)(?:\.|$)/;
const MAX_TEXT = 1_000_000;
const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '**': (a, b) => a ** b,
};

const unknown = (at: Node, reason: string): Term => ({ at, kind: 'unknown', reason });

/** Works out what expressions stand for, as far as that is possible without running code. */
export class Evaluator {
  readonly names: Names;
  private readonly constants = new Map<Binding, Term>();
  /** The imports being followed, since modules may import each other. */
  private readonly importing = new Set<string>();

  constructor(
    readonly source: Source,
    private readonly modules: Modules,
    /** The members of an enum, by name. */
    private readonly membersOf: (definition: Node) => Keywords | undefined,
  ) {
    this.names = new Names(source, modules);
  }

  /** A forward reference, read where it is written. */
  quoted(text: string, at: Node): Term {
    const inner = new Source(`(${text})\n`, parser);
    const expression = inner.root.firstChild?.firstChild;
    if (expression && findAll(inner.root, '⚠').length === 0) return this.evaluate(expression, inner, at);
    return unknown(at, 'this string is not a type');
  }

  /** The arguments of a call or the bases of a class. */
  arguments(list: Node | null, source = this.source, quote?: Node): { items: Term[]; entries: Keywords } {
    const items: Term[] = [];
    const entries: Keywords = new Map();
    for (const [first, second, third, ...rest] of itemsOf(childrenOf(list)) as [Node, ...Node[]][]) {
      const term = this.evaluate(third ?? second ?? first, source, quote);
      if (!second) items.push(term);
      else if (second.name === 'AssignOp' && rest.length === 0) entries.set(source.of(first), term);
      else if (source.of(first) === '*' && term.kind === 'list') items.push(...term.items.slice(0, 10_000));
      else if (source.of(first) === '**' && term.kind === 'dict')
        for (const entry of term.entries) entries.set(...entry);
      else entries.set('**', unknown(quote ?? first, 'these arguments are known only when the program runs'));
    }
    return { items, entries };
  }

  evaluate(node: Node, source = this.source, quote?: Node): Term {
    const at = quote ?? node;
    const parts = childrenOf(node);
    const inner = (child: Node | undefined): Term => (child ? this.evaluate(child, source, quote) : dynamic);
    const dynamic = unknown(at, `${source.of(node).slice(0, 60).split('\n')[0]} is known only when the program runs`);
    if (parts.some((part) => part.type.isError)) return unknown(at, 'this is not valid Python');
    const list = (items: Node[]): Term[] =>
      itemsOf(items).flatMap(([first, second, ...rest]) => {
        const spread = source.of(first) === '*' && rest.length === 0 ? inner(second) : dynamic;
        if (!second) return inner(first);
        return spread.kind === 'list' && spread.items.length < 10_000 ? spread.items : dynamic;
      });

    switch (node.name) {
      case 'None':
        return { at, kind: 'scalar', value: null };
      case 'Boolean':
        return { at, kind: 'scalar', value: source.of(node) === 'True' };
      case 'Ellipsis':
        return { at, kind: 'known', name: '...' };
      case 'Number': {
        const digits = source.of(node).replaceAll('_', '');
        if (!Number.isFinite(Number(digits))) return dynamic;
        return { at, kind: 'scalar', value: /^[1-9]\d*$/.test(digits) ? numberFrom(digits) : Number(digits) };
      }
      case 'String':
      case 'FormatString':
      case 'ContinuedString': {
        const pieces = (node.name === 'ContinuedString' ? parts : [node]).map((piece) =>
          this.text(piece, source, inner),
        );
        const value = pieces.join('');
        return pieces.includes(undefined) || value.length > MAX_TEXT ? dynamic : { at, kind: 'scalar', value };
      }
      case 'VariableName':
        return this.resolve(source.of(node), this.names.find(source.of(node), at), at);
      case 'ParenthesizedExpression':
        return inner(parts[1]);
      case 'ArrayExpression':
      case 'TupleExpression':
      case 'SetExpression':
        return { at, kind: 'list', items: list(parts) };
      case 'DictionaryExpression': {
        const entries: Keywords = new Map();
        for (const [first, second, value] of itemsOf(parts)) {
          const isSpread = source.of(first) === '**';
          const key = inner(isSpread ? second : first);
          if (isSpread && key.kind === 'dict') for (const entry of key.entries) entries.set(...entry);
          else if (!isSpread && key.kind === 'scalar') entries.set(String(key.value), inner(value));
          else return dynamic;
        }
        return { at, kind: 'dict', entries };
      }
      case 'CallExpression': {
        const of = inner(parts[0]);
        return of.kind === 'unknown' ? of : { at, kind: 'call', of, ...this.arguments(node.lastChild, source, quote) };
      }
      case 'MemberExpression': {
        const of = inner(parts[0]);
        if (of.kind === 'unknown') return of;
        if (parts[1]?.name === 'Subscript') return { at, kind: 'subscript', of, items: list(childrenOf(parts[1])) };
        return this.attribute(of, source.of(parts[2]), at) ?? dynamic;
      }
      case 'UnaryExpression':
      case 'BinaryExpression': {
        const left: Term = parts.length === 2 ? { at, kind: 'scalar', value: 0 } : inner(parts[0]);
        return combine(left, source.of(parts.at(-2)), inner(parts.at(-1)), at) ?? dynamic;
      }
      default:
        return dynamic;
    }
  }

  private text(node: Node, source: Source, inner: (node: Node | undefined) => Term): string | undefined {
    const [opening, prefix = '', quote = ''] = /^([a-z]*)("""|'''|"|')/i.exec(source.of(node)) ?? [];
    if (!opening || findAll(node, '⚠').length > 0) return undefined;
    if (!/r/i.test(prefix) && source.of(node).includes('\\N{')) return undefined;
    const literal = (from: number, to: number): string => {
      const written = source.text.slice(from, to);
      const content = /f/i.test(prefix) ? written.replace(/([{}])\1/g, '$1') : written;
      return /r/i.test(prefix) ? content : unescaped(content);
    };
    let [text, from] = ['', node.from + opening.length];
    for (const hole of node.getChildren('FormatReplacement')) {
      const [, expression, ...rest] = childrenOf(hole);
      const term = inner(expression);
      // 1.0 and 1 are one number here but print differently in Python.
      const isPlain =
        term.kind === 'scalar' && (typeof term.value === 'string' || /^\d+$/.test(this.source.of(term.at)));
      if (!isPlain || rest.length > 1 || expression?.name === 'MemberExpression') return undefined;
      text += literal(from, hole.from) + term.value;
      from = hole.to;
    }
    return text + literal(from, node.to - quote.length);
  }

  private attribute(of: Term, name: string, at: Node): Term | undefined {
    if (of.kind === 'known') return { at, kind: 'known', name, isV1: of.isV1 || name === 'v1' };
    if (of.kind === 'module') return this.imported(name, memberPath(of.path, name), of.origin, at);
    // An enum member is already its value.
    if (of.kind === 'scalar' && name === 'value') return of;
    const adapted = name === 'json_schema' && headOf(of) === 'TypeAdapter' ? argumentsOf(of)[0] : undefined;
    if (adapted || (of.kind === 'defined' && /^(?:model_json_)?schema$/.test(name)))
      return { at, kind: 'subscript', of: { at, kind: 'known', name: 'model_json_schema' }, items: [adapted ?? of] };
    if (of.kind !== 'defined') return undefined;
    const bindings = this.names.within(of.node, name);
    return this.membersOf(of.node)?.get(name) ?? (bindings.length > 0 ? this.resolve(name, bindings, at) : undefined);
  }

  /** What the import statement `origin` gets for a dotted path. */
  private imported(name: string, path: string, origin: Node, at: Node): Term {
    const [, parent = '', member = ''] = /^(.*?)(\w*)$/.exec(path) ?? [];
    const from = parent.replace(/(?<=\w)\.$/, '');
    if (KNOWN_MODULES.test(path) || V1_MODULES.test(path))
      return { at, kind: 'known', name: member, isV1: V1_MODULES.test(path) };
    const key = `${origin.from} ${path}`;
    const missing = unknown(at, `${name} is imported from ${from || path}`);
    if (this.importing.has(key)) return missing;
    this.importing.add(key);
    const module = from ? this.modules.find(from, origin.from) : undefined;
    const term = module && this.exported(module.start, member, at);
    this.importing.delete(key);
    if (term && term.kind !== 'unknown') return term;
    // A package's `from . import name` binds the name to its submodule.
    const isModule = this.modules.find(path, origin.from) || (!from && this.modules.isPackageName(path));
    return isModule ? { at, kind: 'module', path, origin } : (term ?? missing);
  }

  private exported(offset: number, name: string, at: Node): Term | undefined {
    const bindings = this.names.global(offset, name);
    if (bindings.length > 0) return this.resolve(name, bindings, at, bindings.at(-1));
    return this.names
      .global(offset, '*')
      .map(({ path = '', node }) => this.imported(name, path.replace('*', name), node, at))
      .findLast((term) => term.kind !== 'unknown' && term.kind !== 'known');
  }

  private resolve(
    name: string,
    bindings: Binding[],
    at: Node,
    binding = bindings.findLast(({ node }) => node.to <= at.from) ?? bindings[0],
  ): Term {
    // Snippets often come without their imports.
    if (!binding) return this.exported(at.from, name, at) ?? { at, kind: 'known', name };
    const { node, path, value } = binding;
    if (path) return this.imported(name, path, node, at);
    if (/^(?:Class|Type)Definition$/.test(node.name)) return { at, kind: 'defined', node };
    if (!value || (bindings.length > 1 && !isInSequence(bindings, at)))
      return unknown(at, `${name} is known only when the program runs`);
    if (!this.constants.has(binding)) {
      this.constants.set(binding, unknown(at, `${name} is defined by itself`));
      this.constants.set(binding, this.evaluate(value));
    }
    return this.constants.get(binding) as Term;
  }
}

/** Whether a name is only assigned again and again in the scope that uses it, as in a notebook, so that the last counts. */
function isInSequence(bindings: Binding[], at: Node): boolean {
  const scope = scopeOf(at);
  return bindings.every(
    ({ node, value }) => value && node.parent?.from === scope?.from && node.parent?.name === scope?.name,
  );
}

function combine(left: Term, operator: string, right: Term, at: Node): Term | undefined {
  if (
    operator === '+' &&
    left.kind === 'list' &&
    right.kind === 'list' &&
    left.items.length + right.items.length < 10_000
  )
    return { at, kind: 'list', items: [...left.items, ...right.items] };
  if (operator === '|') {
    const items = headOf(left) === 'Union' && left.at.from === at.from ? [...argumentsOf(left), right] : [left, right];
    return { at, kind: 'subscript', of: { at, kind: 'known', name: 'Union' }, items };
  }
  if (left.kind !== 'scalar' || right.kind !== 'scalar') return undefined;
  const [a, b] = [left.value, right.value];
  if (typeof a === 'string' && typeof b === 'string' && operator === '+' && a.length + b.length < MAX_TEXT) {
    return { at, kind: 'scalar', value: a + b };
  }
  const value = typeof a === 'number' && typeof b === 'number' ? ARITHMETIC[operator]?.(a, b) : undefined;
  return value !== undefined && Math.abs(value) <= Number.MAX_SAFE_INTEGER ? { at, kind: 'scalar', value } : undefined;
}
