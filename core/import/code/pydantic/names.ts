import { type Modules, memberPath } from '../python/modules.ts';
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

export function scopeOf(node: Node): Node | undefined {
  let scope = node.parent;
  while (scope && !isScope(scope)) scope = scope.parent;
  return scope ?? undefined;
}

const CHANGING_METHOD = /^(?:append|extend|insert|update|add|remove|pop|popitem|setdefault|clear|sort|reverse)$/;
const CHANGES_SOMETHING = /\]\s*[+|]?=(?!=)|\bdel\s|\.(?:append|extend|update|pop|setdefault|remove)\(/;

/** `TABLE` of `TABLE[a].get(b)`. */
function ownerOf(node: Node | null): Node | null {
  return node && /^(?:Member|Call)Expression$/.test(node.name) ? ownerOf(node.firstChild) : node;
}

const before = (node: Node, name: string): Node[] => {
  const parts = childrenOf(node);
  return parts.slice(
    0,
    Math.max(
      parts.findLastIndex((part) => part.name === name),
      0,
    ),
  );
};

/** Every name that a program binds, found as Python would find it. Each module has its own outermost scope. */
export class Names {
  private readonly bindings = new Map<string, Binding[]>();

  constructor(
    private readonly source: Source,
    private readonly modules: Modules,
  ) {
    for (const node of findAll(source.root, 'ClassDefinition', 'FunctionDefinition', 'TypeDefinition'))
      this.bind(node.getChild('VariableName'), { node });
    for (const node of findAll(source.root, 'ImportStatement')) this.addImports(node);
    for (const node of findAll(source.root, 'AssignStatement')) this.addAssignment(node);
    for (const node of findAll(source.root, 'ForStatement'))
      for (const name of before(node, 'in').flatMap((part) => findAll(part, 'VariableName'))) this.bind(name, { node });
    for (const node of findAll(source.root, 'WithStatement'))
      for (const as of node.getChildren('as')) this.bind(as.nextSibling, { node });
    for (const list of findAll(source.root, 'ParamList')) {
      const body = list.parent?.getChild('Body');
      for (const name of body ? list.getChildren('VariableName') : [])
        if (name.prevSibling?.name !== 'AssignOp') this.bind(name, { node: name }, body as Node);
    }
    this.addChanges();
  }

  /** The bindings of the nearest scope that has any. */
  find(name: string, from: Node): Binding[] {
    for (let scope = scopeOf(from); scope; scope = scopeOf(scope)) {
      const found = this.bindings.get(this.keyOf(scope, from.from, name));
      if (found) return found;
    }
    return [];
  }

  within(definition: Node, name: string): Binding[] {
    const body = definition.getChild('Body');
    return (body && this.bindings.get(this.keyOf(body, body.from, name))) ?? [];
  }

  /** At the top level of the module that holds this offset. The name `*` gives its star imports. */
  global(offset: number, name: string): Binding[] {
    return this.bindings.get(this.keyOf(undefined, offset, name)) ?? [];
  }

  private keyOf(scope: Node | undefined, offset: number, name: string): string {
    return `${scope?.parent ? scope.from : `module ${this.modules.at(offset).start}`} ${name}`;
  }

  private bind(name: Node | null | undefined, binding: Binding, scope = scopeOf(binding.node)): void {
    if (name?.name !== 'VariableName' && !(binding.path && this.source.of(name) === '*')) return;
    const key = this.keyOf(scope, binding.node.from, this.source.of(name));
    this.bindings.set(key, this.bindings.get(key) ?? []);
    this.bindings.get(key)?.push(binding);
  }

  private addAssignment(node: Node): void {
    const { annotation, value } = assignmentOf(this.source, node) ?? {};
    const isField =
      annotation && scopeOf(node)?.parent?.name === 'ClassDefinition' && !/ClassVar/.test(this.source.of(annotation));
    if (isField || (annotation && !value)) return;
    for (const target of before(node, 'AssignOp')) this.bind(target, { node, value });
  }

  /** A value that is changed in place, from whatever scope, is known only when the program runs. */
  private addChanges(): void {
    const { source } = this;
    const change = (target: Node | null, node: Node): void => {
      const owner = ownerOf(target);
      const bindings = owner?.name === 'VariableName' ? this.find(source.of(owner), node) : [];
      if (bindings.some(({ value, path }) => value || path)) bindings.push({ node });
      // The same goes for whatever a second name was taken from, as in `fields = SCHEMA["properties"]`.
      const [first] = bindings;
      if (first?.value && /^(?:MemberExpression|VariableName)$/.test(first.value.name) && bindings.length === 2)
        change(first.value, first.node);
      if (first?.node.name === 'ForStatement' && bindings.length === 1) {
        bindings.push({ node });
        change(first.node.getChild('in')?.nextSibling ?? null, first.node);
      }
    };
    const isItem = (node: Node | null): boolean => Boolean(node?.getChild('Subscript'));
    for (const node of findAll(source.root, 'AssignStatement', 'DeleteStatement'))
      for (const target of node.getChildren('MemberExpression'))
        if (isItem(target) && (target.nextSibling || node.name === 'DeleteStatement')) change(target, node);
    for (const node of findAll(source.root, 'UpdateStatement'))
      if (isItem(node.firstChild) || node.firstChild?.name === 'VariableName') change(node.firstChild, node);
    for (const node of findAll(source.root, 'CallExpression')) {
      const callee = node.firstChild as Node;
      if (CHANGING_METHOD.test(source.of(callee.getChild('PropertyName')))) change(callee, node);
      if (node.parent?.name !== 'ExpressionStatement' || callee.name !== 'VariableName') continue;
      const definition = this.find(source.of(callee), node)[0]?.node;
      if (definition?.name === 'FunctionDefinition' && CHANGES_SOMETHING.test(source.of(definition)))
        for (const argument of node.getChild('ArgList')?.getChildren('VariableName') ?? [])
          if (this.find(source.of(argument), node).some(({ value }) => value)) change(argument, node);
    }
  }

  private addImports(node: Node): void {
    const parts = childrenOf(node);
    const spell = (nodes: Node[]): string => nodes.map((part) => this.source.of(part)).join('');
    const split = parts.findIndex((part) => part.name === 'import');
    const module = spell(parts.slice(1, Math.max(split, 1)));
    for (const item of itemsOf(parts.slice(split + 1))) {
      const isRenamed = item.at(-2)?.name === 'as';
      const imported = spell(isRenamed ? item.slice(0, -2) : item.slice(0, 1));
      this.bind(isRenamed ? item.at(-1) : item[0], { node, path: module ? memberPath(module, imported) : imported });
    }
  }
}
