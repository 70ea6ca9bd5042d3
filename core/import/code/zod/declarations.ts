import { childrenOf, findAll, itemsOf, type Node, type Source } from '../syntax.ts';

/** Something that has a name in the source, or a schema written in place. */
export type Declaration = {
  name: string;
  node: Node;
  /** The file that it is written in. */
  home: Declarations;
  /** The expression that it is set to. */
  value?: Node;
  /** A statement that declares it; none where it comes from outside. */
  code?: string;
  /** The module that it is imported from, and under what name: `*` for the module itself. */
  origin?: { module: string; member: string };
  /** What an import turned out to be. */
  target?: Declaration;
  /** The names in code that was made up rather than written, as for a module's namespace. */
  bindings?: Map<string, Declaration>;
};

export const resolved = (declaration: Declaration): Declaration =>
  declaration.target ? resolved(declaration.target) : declaration;

/** An expression that has no name of its own. */
export const declareInPlace = (home: Declarations, value: Node): Declaration => ({
  name: '$schema',
  node: value,
  home,
  value,
  code: `let $schema = ${home.source.of(value)}`,
});

const SCOPES =
  /^(?:Script|Block|ArrowFunction|Function(?:Declaration|Expression)|MethodDeclaration|ForStatement|Property)$/;
const keyOf = (scope: Node, name: string): string => `${scope.from} ${scope.to} ${name}`;

export const isZod = ({ origin }: Declaration): boolean =>
  /^(?:npm:)?zod(?:$|[/@])|zod-openapi$/.test(origin?.module ?? '');

/** Every declaration of a file, found by name as JavaScript would find it. */
export class Declarations {
  readonly all: Declaration[] = [];
  private readonly scoped = new Map<string, Declaration>();

  constructor(
    readonly source: Source,
    /** From the folder of the file that was given, which itself has none. */
    readonly path = '',
  ) {
    const kinds = ['VariableDeclaration', 'FunctionDeclaration', 'ClassDeclaration', 'EnumDeclaration'];
    for (const node of findAll(source.root, ...kinds, 'ImportDeclaration', 'ParamList')) {
      if (node.name === 'VariableDeclaration') this.addVariables(node);
      else if (node.name === 'ImportDeclaration') this.addImports(node);
      else if (node.name === 'ParamList') for (const name of this.boundBy(node)) this.add({ name, node });
      else {
        const name = source.of(node.getChild('VariableDefinition') ?? node.getChild('TypeDefinition'));
        this.add({ name, node, code: source.of(node) });
      }
    }
    // A snippet often comes without its import, and projects re-export `z` from a module of their own.
    const z = this.find('z', source.root);
    if (!z?.code && !(z && isZod(z)))
      this.add({ name: 'z', node: source.root, origin: { module: 'zod', member: '*' } });
  }

  find(name: string, from: Node): Declaration | undefined {
    for (let scope: Node | null = from; scope; scope = scope.parent) {
      const found = this.scoped.get(keyOf(scope, name));
      if (found) return resolved(found);
    }
    return undefined;
  }

  /** Where a declaration's code mentions a name. */
  mentions({ node, value, code, bindings }: Declaration): Node[] {
    if (!code || bindings) return [];
    const isShorthand = (name: Node): boolean => name.parent?.name === 'Property' && name.parent.to === name.to;
    return findAll(value ?? node, 'VariableName', 'PropertyDefinition').filter(
      (name) => name.name === 'VariableName' || isShorthand(name),
    );
  }

  needs(declaration: Declaration): Declaration[] {
    if (declaration.bindings) return [...declaration.bindings.values()].map(resolved);
    return this.mentions(declaration).flatMap((name) => this.find(this.source.of(name), name) ?? []);
  }

  private add(parts: Omit<Declaration, 'home'>): void {
    const declaration = { ...parts, home: this };
    let scope = declaration.node.parent;
    while (scope && !SCOPES.test(scope.name)) scope = scope.parent;
    this.scoped.set(keyOf(scope ?? this.source.root, declaration.name), declaration);
    this.all.push(declaration);
  }

  private boundBy(pattern: Node): string[] {
    return findAll(pattern, 'VariableDefinition', 'PatternProperty')
      .map((node) => (node.name === 'PatternProperty' && !node.getChild(':') ? node.getChild('PropertyName') : node))
      .filter((node) => node && node.name !== 'PatternProperty')
      .map((node) => this.source.of(node));
  }

  private addVariables(statement: Node): void {
    for (const parts of itemsOf(childrenOf(statement).slice(1))) {
      const node = parts[0] as Node;
      const equals = parts.findIndex((part) => part.name === 'Equals');
      const value = equals < 0 ? undefined : parts[equals + 1];
      const module = /^(?:require|await import)\(['"]([^'"]+)['"]\)(?:\.z)?$/.exec(this.source.of(value))?.[1];
      for (const name of this.boundBy(node)) {
        if (module) this.add({ name, node, origin: { module, member: this.memberOf(node, name) } });
        else if (!value) this.add({ name, node });
        else this.add({ name, node, value, code: `let ${this.source.text.slice(node.from, parts.at(-1)?.to)}` });
      }
    }
  }

  /** What `const { a: b } = require(...)` takes for a name. */
  private memberOf(pattern: Node, name: string): string {
    if (pattern.name !== 'ObjectPattern') return '*';
    const renamed = findAll(pattern, 'VariableDefinition').find((each) => this.source.of(each) === name);
    return this.source.of(renamed?.parent?.getChild('PropertyName')) || name;
  }

  private addImports(node: Node): void {
    const module = this.source.of(node.getChild('String')).slice(1, -1);
    for (const local of findAll(node, 'VariableDefinition')) {
      const exported = local.prevSibling?.name === 'as' ? local.prevSibling.prevSibling : local;
      const whole = local.prevSibling?.name === 'as' ? '*' : 'default';
      const member = local.parent?.name === 'ImportGroup' ? this.source.of(exported) : whole;
      this.add({ name: this.source.of(local), node, origin: { module, member } });
    }
  }
}
