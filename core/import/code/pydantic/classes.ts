import type { Modules } from '../python/modules.ts';
import type { CodeProblem } from '../reading.ts';
import { childrenOf, type Node, type Source } from '../syntax.ts';
import { Evaluator } from './evaluate.ts';
import { type Assignment, assignmentOf, scopeOf } from './names.ts';
import { headOf, type Keywords, keywordsOf, type Term, Unreadable } from './terms.ts';
import { cleanDocstring } from './text.ts';

/** `foreign` descends from a class that is not in the source, so it may be a model. */
export type ClassKind = 'model' | 'enum' | 'typed-dict' | 'dataclass' | 'foreign' | 'plain';

const KINDS: [ClassKind, RegExp][] = [
  ['enum', /^(?:Str|Int)?Enum$/],
  ['model', /^(?:Base|Root)Model$/],
  ['typed-dict', /^TypedDict$/],
];
const ADDS_NO_FIELDS = /^(?:Generic|ABC|object|str|int|float|Exception|Protocol|NamedTuple|(?:Int)?Flag)$/;
const MAX_STEPS = 300_000;

/** The classes of a source: their ancestry and what their bodies say. It also collects what could not be read. */
export class Classes {
  readonly evaluator: Evaluator;
  readonly problems: CodeProblem[] = [];
  private readonly lineages = new Map<number, Node[]>();
  private readonly members = new Map<number, Keywords>();
  private steps = 0;

  constructor(
    readonly source: Source,
    readonly modules: Modules,
  ) {
    this.evaluator = new Evaluator(source, modules, (node) =>
      this.kindOf(node) === 'enum' ? this.membersOf(node) : undefined,
    );
  }

  /** A place in an imported file is named in the message, as `line` is one of the main file. */
  problemAt(at: Node, message: string): CodeProblem {
    const { start, path } = this.modules.at(at.from);
    const line = this.source.lineOf(at) - this.source.lineOf({ from: start }) + 1;
    return start === 0 ? { line, message } : { message: `${path}, line ${line}: ${message}` };
  }

  report(at: Node, message: string): void {
    this.problems.push(this.problemAt(at, message));
  }

  /** Notes something that does not count as unread: Pydantic's own schema lacks it too, or it cannot change a reply. */
  remark(at: Node, message: string): void {
    this.problems.push({ ...this.problemAt(at, message), isRemark: true });
  }

  /** Runs `read`. If that meets something unreadable, records "subject: reason, so consequence" and gives undefined. */
  attempt<T>(subject: string, consequence: string, read: () => T, how: 'report' | 'remark' = 'report'): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this[how](error.at, `${subject}: ${error.message}, so ${consequence}.`);
      return undefined;
    }
  }

  /** Aliases of aliases expand exponentially, and long lines of inheritance quadratically. */
  step(): void {
    if (++this.steps > MAX_STEPS) throw new Error('its types expand too far.');
  }

  nameOf(node: Node): string {
    return this.source.of(node.getChild('VariableName'));
  }

  /** With the classes that it is nested in: `Prompt.Answer`. */
  fullNameOf(node: Node): string {
    const outer = scopeOf(node)?.parent;
    return (outer?.name === 'ClassDefinition' ? `${this.fullNameOf(outer)}.` : '') + this.nameOf(node);
  }

  header(node: Node): { items: Term[]; entries: Keywords } {
    this.step();
    return this.evaluator.arguments(node.getChild('ArgList'));
  }

  /** The class, then its ancestors in this source, each before its own bases. */
  lineage(node: Node): Node[] {
    if (!this.lineages.has(node.from)) {
      this.lineages.set(node.from, []);
      const inherited = this.header(node).items.flatMap((base) =>
        base.kind === 'defined' ? this.lineage(base.node) : [],
      );
      const lastPlaces = new Map(inherited.map(({ from }, index) => [from, index]));
      this.lineages.set(node.from, [node, ...inherited.filter(({ from }, index) => lastPlaces.get(from) === index)]);
    }
    return this.lineages.get(node.from) as Node[];
  }

  /** Every base that is not a class of this source. */
  outerBases(node: Node): Term[] {
    return this.lineage(node)
      .flatMap((ancestor) => this.header(ancestor).items)
      .filter((base) => base.kind !== 'defined');
  }

  unreadBases(node: Node): Term[] {
    const isUnderstood = (name: string): boolean =>
      ADDS_NO_FIELDS.test(name) || KINDS.some(([, bases]) => bases.test(name));
    return this.outerBases(node).filter((base) => !isUnderstood(headOf(base)));
  }

  kindOf(node: Node): ClassKind {
    const bases = this.outerBases(node);
    const kind = KINDS.find(([, names]) => bases.some((base) => names.test(headOf(base))))?.[0];
    if (kind) return kind;
    if (this.decorators(node).some((name) => name === 'dataclass')) return 'dataclass';
    if (bases.some((base) => base.kind === 'subscript' && base.of.kind === 'defined')) return 'model';
    return this.unreadBases(node).length > 0 ? 'foreign' : 'plain';
  }

  decorators(definition: Node): string[] {
    const decorators =
      definition.parent?.name === 'DecoratedStatement' ? definition.parent.getChildren('Decorator') : [];
    return decorators.map((decorator) => this.source.of(decorator.getChildren('VariableName').at(-1)));
  }

  statements(node: Node): Node[] {
    return childrenOf(node.getChild('Body'))
      .flatMap((statement) => (statement.name === 'StatementGroup' ? childrenOf(statement) : statement))
      .filter((statement) => statement.type.is('Statement') || statement.name === 'AssignStatement');
  }

  assignments(node: Node): Assignment[] {
    return this.statements(node).flatMap((statement) => assignmentOf(this.source, statement) ?? []);
  }

  docstring(statement: Node | null | undefined): string | undefined {
    const literal = statement?.name === 'ExpressionStatement' ? statement.firstChild : undefined;
    const term = literal && /^(?:Continued)?String$/.test(literal.name) ? this.evaluator.evaluate(literal) : undefined;
    return (term?.kind === 'scalar' && cleanDocstring(String(term.value))) || undefined;
  }

  /** What `model_config`, `class Config` and class keywords set, inherited settings included. */
  config(node: Node): Keywords {
    const settings = this.lineage(node)
      .toReversed()
      .flatMap((ancestor): [string, Term][] => {
        const legacy = this.evaluator.names.within(ancestor, 'Config').flatMap(({ node }) => this.assignments(node));
        const modern = this.assignments(ancestor).findLast(({ name }) => name === 'model_config')?.value;
        const given = modern && this.evaluator.evaluate(modern);
        const isReadable = !given || given.kind === 'dict' || /^(?:ConfigDict|dict)$/.test(headOf(given));
        if (!isReadable) this.report(given.at, 'model_config is known only when the program runs, so it is left out.');
        return [
          ...legacy.flatMap(({ name, value }) =>
            value ? [[name, this.evaluator.evaluate(value)] as [string, Term]] : [],
          ),
          ...(isReadable ? keywordsOf(given) : []),
          ...this.header(ancestor).entries,
        ];
      });
    return new Map(settings);
  }

  membersOf(node: Node): Keywords {
    const known = this.members.get(node.from);
    if (known) return known;
    const members: Keywords = new Map();
    this.members.set(node.from, members);
    const isText = this.outerBases(node).some((base) => headOf(base) === 'StrEnum');
    const isMixed = this.outerBases(node).some((base) => headOf(base) === 'str');
    const isCustom = this.lineage(node).some((ancestor) =>
      ['_generate_next_value_', '__new__'].some((hook) => this.evaluator.names.within(ancestor, hook).length > 0),
    );
    let highest = 0;
    for (const { name, value } of this.assignments(node)) {
      if (!value || /^__|^_.*_$/.test(name)) continue;
      let term = this.evaluator.evaluate(value);
      if (isCustom) term = { at: value, kind: 'unknown', reason: 'its values are computed' };
      if (headOf(term) === 'auto')
        term = { at: value, kind: 'scalar', value: isText ? name.toLowerCase() : highest + 1 };
      if (term.kind === 'scalar' && typeof term.value === 'number') {
        highest = Math.max(highest, term.value);
        if (isMixed) term = { ...term, value: String(term.value) };
      }
      members.set(name, term);
    }
    return members;
  }
}
