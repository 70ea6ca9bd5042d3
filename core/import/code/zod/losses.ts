import type { CodeProblem } from '../reading.ts';
import { findAll, type Node } from '../syntax.ts';
import { calleeOf, chainOf } from './candidates.ts';
import { type Declaration, type Declarations, isZod } from './declarations.ts';
import { isComputedDefault } from './units.ts';

const METHODS: [RegExp, string][] = [
  [/^(?:refine|superRefine)$/, 'is a check that JSON Schema cannot express, so the model is not held to it.'],
  [/^(?:transform|overwrite|codec)$/, 'changes the value after it arrives. The schema describes the value before.'],
  [/^preprocess$/, 'changes the value before Zod checks it. The schema describes the value that is checked.'],
  [/^pipe$/, 'has a second stage that is left out. The schema describes the first.'],
];
const NO_JSON_FORM = /^(?:date|bigint|u?int64|map|set|symbol|custom|instanceof|function|nan|undefined|void)$/;

const PLACEHOLDERS = {
  date: 'it became a date-time string. Parse it with z.coerce.date()',
  integer: 'it became an integer. Parse it with z.coerce.bigint()',
  any: 'any value is allowed in its place',
};

/** `placeholder` is set where a type with no JSON form was replaced. */
export type Loss = CodeProblem & { placeholder?: keyof typeof PLACEHOLDERS };

export function replacedType(type: string, subject: string, line: number): Loss {
  const placeholder = type === 'date' ? 'date' : /int/.test(type) ? 'integer' : 'any';
  return {
    line,
    message: `${subject} has no JSON form, so ${PLACEHOLDERS[placeholder]}.`,
    isRemark: true,
    placeholder,
  };
}

/** What the code that ran says and the schema cannot, each at its line. */
export function findLosses(declarations: Declarations, everyRan: Declaration[]): Loss[] {
  const { source } = declarations;
  const ran = everyRan.filter(({ home, bindings }) => home === declarations && !bindings);
  const problems: Loss[] = [];
  const remark = (at: Node, message: string): number =>
    problems.push({ line: source.lineOf(at), message, isRemark: true });
  const headOf = (node: Node): Declaration | undefined => declarations.find(source.of(chainOf(node).head), node);

  for (const { value, node, code } of ran) {
    for (const call of code ? findAll(value ?? node, 'CallExpression') : []) {
      const name = calleeOf(source, call);
      const at = call.getChild('ArgList') ?? call;
      const owner = /^[\w$]+(?:\.coerce)?\.\w+$/.test(source.of(call.firstChild)) && headOf(call);
      const loss = METHODS.find(([methods]) => methods.test(name))?.[1];
      if (loss) remark(at, `.${name}() ${loss}`);
      else if (isComputedDefault(source, call))
        remark(at, `.${name}() computes its value, so the schema has no default.`);
      else if (/^(?:string|number|boolean)$/.test(name) && /\bdescription\s*:/.test(source.of(at))) {
        remark(at, 'Zod 4 ignores the description option. Use .describe().');
      } else if (owner && isZod(owner) && NO_JSON_FORM.test(name))
        problems.push(replacedType(name, `z.${name}()`, source.lineOf(at)));
      else if (name === 'check' && /Function/.test(at.firstChild?.nextSibling?.name ?? '')) {
        remark(at, `.check() ${METHODS[0]?.[1]}`);
      } else if (name === 'httpUrl' || (name === 'url' && /\b(?:protocol|hostname)\b/.test(source.of(at)))) {
        remark(at, `.${name}() limits the protocol or host, which the "uri" format does not.`);
      } else if (name === 'regex' && at.firstChild?.nextSibling) {
        const given = at.firstChild.nextSibling;
        const flags = /\/[a-z]*[ims][a-z]*$/.exec(source.of(headOf(given)?.value ?? given))?.[0];
        if (flags) remark(at, `A JSON Schema pattern has no flags, so ${flags} is lost.`);
      }
    }
  }

  // Only declarations run, so a constant that a later statement fills in is seen unfinished.
  const targetOf = (change: Node): Node | null | undefined => {
    if (change.name === 'AssignmentExpression') return change.firstChild;
    if (change.name === 'UnaryExpression') return change.getChild('delete') && change.lastChild;
    const callee = calleeOf(source, change);
    if (/^(?:push|unshift|splice|pop|shift|add|set)$/.test(callee)) return change.firstChild;
    const code = (change.parent?.name === 'ExpressionStatement' && declarations.find(callee, change)?.code) || '';
    const changesArgument = callee === 'assign' || /\bdelete\s|(?:\.\w+|\])\s*=[^=>]/.test(code);
    return changesArgument ? change.getChild('ArgList')?.firstChild?.nextSibling : undefined;
  };
  for (const change of findAll(source.root, 'AssignmentExpression', 'CallExpression', 'UnaryExpression')) {
    const target = targetOf(change);
    const changed = target && headOf(target);
    const didRun = ({ value, node }: Declaration): boolean =>
      (value ?? node).from <= change.from && change.to <= (value ?? node).to;
    if (changed?.code && everyRan.includes(changed) && !ran.some((each) => each.code && didRun(each))) {
      const message = `This changes ${changed.name}, but only declarations are run, so the schema does not reflect it.`;
      problems.push({ line: source.lineOf(change), message });
    }
  }
  return problems;
}
