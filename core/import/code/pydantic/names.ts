import { childrenOf, findAll, itemsOf, type Node, type Source } from '../syntax.ts';

/** One place where a name gets a value: an import, an assignment, a definition, or a way that cannot be followed. */
export type Binding = { node: Node; path?: string; value?: Node };

export type Assignment = { name: string; node: Node; annotation?: Node; value?: Node };

export function assignmentOf(source: Source, node: Node): Assignment | undefined {
  const [target, ...rest] = node.name === 'AssignStatement' ? childrenOf(node) : [];
  const annotation = childrenOf(node.getChild('TypeDef'))[1];
  const assigned = rest.slice(annotation ? 1 : 0);
  if (target?.name !== 'VariableName' || assigned.length > 2) return undefined;
  return { name: source.of(target), node, annotation, value: assigned[1] };
}

const isScope = (node: Node): boolean =>
  !node.parent || (node.name === 'Body' && /^(?:Class|Function)Definition$/.test(node.parent.name));

function scopeOf(node: Node): Node | undefined {
  let scope = node.parent;
  while (scope && !isScope(scope)) scope = scope.parent;
  return scope ?? undefined;
}

const keyOf = (scope: Node | undefined, name: string): string => `${scope?.parent ? scope.from : ''} ${name}`;

/** Every name that a file binds, found as Python would find it. */
export class Names {
  private readonly bindings = new Map<string, Binding[]>();

  constructor(private readonly source: Source) {
    const definitions = ['ClassDefinition', 'FunctionDefinition', 'TypeDefinition'];
    for (const node of findAll(source.root, ...definitions, 'UpdateStatement'))
      this.bind(node.getChild('VariableName'), { node });
    for (const node of findAll(source.root, 'ImportStatement')) this.addImports(node);
    for (const node of findAll(source.root, 'AssignStatement')) {
      const { annotation, value } = assignmentOf(source, node) ?? {};
      const isField =
        annotation && scopeOf(node)?.parent?.name === 'ClassDefinition' && !/ClassVar/.test(source.of(annotation));
      if (isField || (annotation && !value)) continue;
      // `TABLE[key] = x` changes TABLE too.
      const target = node.firstChild?.name === 'MemberExpression' ? node.firstChild.firstChild : node.firstChild;
      if (value || target?.nextSibling?.name !== '.') this.bind(target, { node, value });
    }
    for (const node of findAll(source.root, 'CallExpression')) {
      const isChange = /^(?:append|extend|insert|update|add|remove|pop)$/.test(source.of(node.firstChild?.lastChild));
      if (isChange) this.bind(node.firstChild?.firstChild, { node });
    }
  }

  /** The bindings of the nearest scope that has any. */
  find(name: string, from: Node): Binding[] {
    for (let scope = scopeOf(from); scope; scope = scopeOf(scope)) {
      const found = this.bindings.get(keyOf(scope, name));
      if (found) return found;
    }
    return [];
  }

  within(definition: Node, name: string): Binding[] {
    return this.bindings.get(keyOf(definition.getChild('Body') ?? undefined, name)) ?? [];
  }

  private bind(name: Node | null | undefined, binding: Binding): void {
    if (name?.name !== 'VariableName') return;
    const key = keyOf(scopeOf(binding.node), this.source.of(name));
    this.bindings.set(key, this.bindings.get(key) ?? []);
    this.bindings.get(key)?.push(binding);
  }

  private addImports(node: Node): void {
    const parts = childrenOf(node);
    const spell = (nodes: Node[]): string => nodes.map((part) => this.source.of(part)).join('');
    const split = parts.findIndex((part) => part.name === 'import');
    const module = spell(parts.slice(1, Math.max(split, 1)));
    for (const item of itemsOf(parts.slice(split + 1))) {
      const isRenamed = item.at(-2)?.name === 'as';
      const imported = spell(isRenamed ? item.slice(0, -2) : item.slice(0, 1));
      this.bind(isRenamed ? item.at(-1) : item[0], { node, path: module ? `${module}.${imported}` : imported });
    }
  }
}
