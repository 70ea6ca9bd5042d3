import { childrenOf, findAll, type Node, type Source } from '../syntax.ts';
import { type Declaration, type Declarations, declareInPlace, isZod } from './declarations.ts';

/** Methods that use a schema rather than build one. */
export const USES = /^(?:(?:safe)?(?:parse|decode|encode)(?:Async)?|toJSONSchema|config|registry|\w+Error)$/i;

/** The last name of what is called: `date` in `z.coerce.date()`. */
export function calleeOf(source: Source, call: Node | null | undefined): string {
  const called = call?.name === 'CallExpression' ? call.firstChild : undefined;
  const callee = called?.name === 'InstantiationExpression' ? called.firstChild : called;
  return source.of(callee?.name === 'MemberExpression' ? callee.lastChild : callee);
}

/** What a chain such as `z.string().min(1)` starts from, and the steps that follow. */
export function chainOf(expression: Node): { head: Node; steps: Node[] } {
  const steps: Node[] = [];
  for (let head = expression; ; ) {
    const isCast = head.name === 'BinaryExpression' && (head.getChild('as') ?? head.getChild('satisfies'));
    const isStep = isCast || /^(?:Call|Member|Parenthesized|Postfix)Expression$/.test(head.name);
    const inner = isStep && childrenOf(head).find((child) => child.name !== '(');
    if (!inner) return { head, steps };
    steps.push(head);
    head = inner;
  }
}

export function reachable(from: Declaration[]): Set<Declaration> {
  const reached = new Set(from);
  for (const declaration of reached) for (const needed of declaration.home.needs(declaration)) reached.add(needed);
  return reached;
}

/** Whether an expression makes a Zod schema. */
function builds(home: Declarations, expression: Node, seen: Declaration[] = []): boolean {
  const { source } = home;
  if (expression.name === 'ConditionalExpression') return builds(home, expression.lastChild as Node, seen);
  const { head, steps } = chainOf(expression);
  const methods = steps.map((step) => calleeOf(source, step));
  if (head.name !== 'VariableName' || methods.some((method) => USES.test(method))) return false;
  const start = home.find(source.of(head), head);
  if (!start?.code && methods.some((method) => /^(?:extend|safeExtend|merge|pick|omit|partial)$/.test(method))) {
    return /schema/i.test(source.of(head)) || /\bz\./.test(source.of(expression));
  }
  if (!start || seen.includes(start)) return false;
  if (isZod(start)) return true;
  if (!start.code) return false;
  const body = start.value ?? start.node;
  if (!start.bindings && !/Function|ObjectExpression/.test(body.name))
    return builds(start.home, body, [...seen, start]);
  const mayBuild = (steps.length > 0 || start.bindings !== undefined) && body.firstChild?.name !== 'async';
  return mayBuild && [...reachable([start])].some(isZod);
}

/** Whether it is a JSON Schema that is written out as an object. */
function isWrittenSchema({ source }: Declarations, value: Node): boolean {
  const { head, steps } = chainOf(value);
  if (head.name !== 'ObjectExpression' || steps.some(({ name }) => /^(?:Call|Member)/.test(name))) return false;
  return head.getChildren('Property').some((each) => /^["']?type["']?\s*:\s*["']object["']/.test(source.of(each)));
}

/** The declarations and loose expressions of a file that may be schemas, in the order written. */
export function findCandidates(home: Declarations): Declaration[] {
  const { source } = home;
  const isSchema = (value: Node): boolean => builds(home, value) || isWrittenSchema(home, value);
  const candidates = home.all.filter(({ value }) => value && isSchema(value));
  for (const node of findAll(source.root, 'Property', 'ExpressionStatement', 'ExportDeclaration')) {
    const isOption = node.name === 'Property' && /^(?:\w*[sS]chema|parameters)$/.test(source.of(node.firstChild));
    if (!isOption && (node.parent?.name !== 'Script' || node.name === 'Property')) continue;
    const value = childrenOf(node).find((child) => child.type.is('Expression') || child.name === 'VariableName');
    if (!value || !isSchema(value)) continue;
    const isOwn = value.name === 'VariableName' && home.find(source.of(value), value)?.home === home;
    if (!isOwn) candidates.push(declareInPlace(home, value));
  }

  // What a helper declares inside itself is a step of that helper, not a schema of the file.
  const bodies = [...reachable(candidates)].flatMap((each) =>
    each.code && each.home === home && !each.bindings ? (each.value ?? each.node) : [],
  );
  const isStep = ({ node }: Declaration): boolean => bodies.some(({ from, to }) => from < node.from && node.to <= to);
  return candidates.filter((each) => !isStep(each)).sort((a, b) => a.node.from - b.node.from);
}
