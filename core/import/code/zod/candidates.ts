import { childrenOf, findAll, type Node, type Source } from '../syntax.ts';
import { type Declaration, type Declarations, isZod } from './declarations.ts';

/** Functions that take the schema of a reply. */
const SENDS = /^(?:(?:beta)?zodOutputFormat|zod(?:Response|Text)Format|(?:zod)?toJSONSchema|withStructuredOutput)$/i;
/** Methods that use a schema rather than build one. */
const USES = /^(?:(?:safe)?(?:parse|decode|encode)(?:Async)?|toJSONSchema|config|registry|\w+Error)$/i;

/** The last name of what is called: `date` in `z.coerce.date()`. */
export function calleeOf(source: Source, call: Node | null | undefined): string {
  const callee = call?.name === 'CallExpression' ? call.firstChild : undefined;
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

export function reachable(from: Declaration[], declarations: Declarations): Set<Declaration> {
  const reached = new Set(from);
  for (const declaration of reached) for (const needed of declarations.needs(declaration)) reached.add(needed);
  return reached;
}

/** The declarations that may be schemas, in the order written, and those of them that are sent to a model. */
export function findCandidates(
  source: Source,
  declarations: Declarations,
): { candidates: Declaration[]; sent: Set<Declaration> } {
  const users = new Map<Declaration, Declaration[]>(declarations.all.map((declaration) => [declaration, []]));
  for (const user of declarations.all) for (const needed of declarations.needs(user)) users.get(needed)?.push(user);
  const touchingZod = new Set(declarations.all.filter(isZod));
  for (const declaration of touchingZod) for (const user of users.get(declaration) ?? []) touchingZod.add(user);

  const builds = (expression: Node, seen: Declaration[] = []): boolean => {
    if (expression.name === 'ConditionalExpression') return builds(expression.lastChild as Node, seen);
    const { head, steps } = chainOf(expression);
    const methods = steps.map((step) => calleeOf(source, step));
    if (head.name !== 'VariableName' || methods.some((method) => USES.test(method))) return false;
    const start = declarations.find(source.of(head), head);
    if (!start?.code && methods.some((method) => /^(?:extend|safeExtend|merge|pick|omit|partial)$/.test(method))) {
      return /schema/i.test(source.of(head)) || /\bz\./.test(source.of(expression));
    }
    if (!start || !touchingZod.has(start) || seen.includes(start)) return false;
    if (isZod(start)) return true;
    const body = start.value ?? start.node;
    if (/Function|ObjectExpression/.test(body.name)) return steps.length > 0 && body.firstChild?.name !== 'async';
    return builds(body, [...seen, start]);
  };

  const candidates = declarations.all.filter(({ value }) => value && builds(value));
  const sent = new Set<Declaration>();
  const addInPlace = (value: Node, name: string): Declaration | undefined => {
    if (!builds(value)) return undefined;
    const declaration = { name, node: value, value, code: `let ${name} = ${source.of(value)}` };
    candidates.push(declaration);
    return declaration;
  };
  for (const node of findAll(source.root, 'CallExpression', 'Property', 'ExpressionStatement', 'ExportDeclaration')) {
    const isSent = SENDS.test(calleeOf(source, node));
    const isOption = node.name === 'Property' && /^(?:\w*[sS]chema|parameters)$/.test(source.of(node.firstChild));
    const isBare = node.parent?.name === 'Script' && node.name !== 'Property';
    const holder = isSent ? node.getChild('ArgList') : isOption || isBare ? node : undefined;
    const value = childrenOf(holder).find((child) => child.type.is('Expression') || child.name === 'VariableName');
    if (!value) continue;
    const named = value.name === 'VariableName' ? declarations.find(source.of(value), value) : undefined;
    const declaration = named ?? addInPlace(value, '$schema');
    if (!declaration || !isSent) continue;
    sent.add(declaration);
    if (!candidates.includes(declaration) && !declaration.node.name.endsWith('List')) candidates.push(declaration);
  }

  // What a helper declares inside itself is a step of that helper, not a schema of the file.
  const bodies = [...reachable(candidates, declarations)].flatMap(({ code, value, node }) =>
    code ? (value ?? node) : [],
  );
  const isStep = ({ node }: Declaration): boolean => bodies.some(({ from, to }) => from < node.from && node.to <= to);
  return { candidates: candidates.filter((each) => !isStep(each)).sort((a, b) => a.node.from - b.node.from), sent };
}
