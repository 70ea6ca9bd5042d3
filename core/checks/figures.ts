import { pluralize } from '../wording.ts';
import type { Trace } from './in-worker.ts';
import { argumentOf, filtersOf, type Node, pathName } from './syntax.ts';

const SIGNS: Record<string, string> = { '+': '+', '-': '−', '*': '×', '/': '÷' };
/** How a comparison reads when it is true, and when it is false. */
const RELATIONS: Record<string, [string, string]> = {
  '=': ['=', '≠'],
  '!=': ['≠', '='],
  '<': ['<', '≥'],
  '<=': ['≤', '>'],
  '>': ['>', '≤'],
  '>=': ['≥', '<'],
};
const FUNCTIONS: Record<string, string> = {
  sum: '',
  count: 'number of ',
  min: 'least ',
  max: 'greatest ',
  average: 'average ',
};

let decimals: Intl.NumberFormat | undefined;

function valueText(value: ReturnType<Trace['get']>, hasCents: boolean): string {
  if (value === undefined) return '(missing)';
  if (typeof value !== 'number') return value instanceof Object ? `(${value.size} items)` : JSON.stringify(value);
  decimals ??= new Intl.NumberFormat('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 6 });
  return hasCents ? decimals.format(value) : decimals.format(value).replace(/\.00$/, '');
}

/** The field that a node stands for, also as `[lines.amount]` or `(tax ?: 0)`. */
function nameOf(node: Node | undefined): string | undefined {
  if (!node) return undefined;
  if (node.expressions?.length === 1) return nameOf(node.expressions[0]);
  if (node.type === 'condition') return node.else?.type === 'number' ? nameOf(node.then) : undefined;
  const distinct = nameOf(argumentOf(node, 'distinct'));
  return distinct ? `different ${distinct}` : pathName(node);
}

/** Why a check is false, in the answer's own figures. Undefined for an expression of a shape that is not known here. */
export function figuresOf(tree: Node, trace: Trace): string | undefined {
  const term = (node: Node | undefined, hasCents: boolean): string | undefined => {
    if (!node || !trace.has(node.serial)) return undefined;
    const value = trace.get(node.serial);
    const sign = node.type === 'binary' && SIGNS[String(node.value)];
    if (sign) return pair(node, sign, hasCents && '+−'.includes(sign));
    const name = nameOf(node);
    if (name) return `${name} ${valueText(value, hasCents)}`;
    const called = String(node.procedure?.value);
    const argument = nameOf(node.arguments?.[0]);
    if (called === 'toMillis' || called === 'trim') return term(node.arguments?.[0], false);
    if (argument && Object.hasOwn(FUNCTIONS, called))
      return `${FUNCTIONS[called]}${argument} ${valueText(value, hasCents && called !== 'count')}`;
    return valueText(value, hasCents);
  };

  const pair = ({ lhs, rhs }: Node, sign: string, hasCents: boolean): string | undefined => {
    const [left, right] = [term(lhs, hasCents), term(rhs, hasCents)];
    return left && right && `${left} ${sign} ${right}`;
  };

  const explain = (node: Node | undefined): string | undefined => {
    if (!node) return undefined;
    const { lhs, rhs, value: operator } = node;
    const isTrue = trace.get(node.serial) === true;
    if (node.type === 'block') return explain(node.expressions?.at(-1));
    if (node.type === 'condition') return explain(node.then && trace.has(node.then.serial) ? node.then : node.else);
    if (node.type !== 'binary' || !lhs || !rhs) return undefined;
    if (operator === 'and' || operator === 'or') return explain(trace.has(rhs.serial) ? rhs : lhs);
    const relation = RELATIONS[String(operator)]?.[isTrue ? 0 : 1];
    if (!relation || argumentOf(lhs, 'type')) return undefined;

    const difference = argumentOf(lhs, 'abs');
    if (difference?.type === 'binary' && difference.value === '-' && '>≥'.includes(relation))
      return pair(difference, '≠', true);

    const counted = argumentOf(lhs, 'count');
    const [filter] = (counted?.steps ?? (counted ? [counted] : [])).flatMap(filtersOf);
    const count = Number(trace.get(lhs.serial));
    const first = filter && rhs.value === 0 && count > 0 && explain(filter);
    const list = nameOf(counted);
    if (filter && list && !first && rhs.value === 0 && count > 0) return `In ${list}: ${pluralize(count, 'item')}`;
    if (first) return `${list ? `In ${list}: ` : ''}${first}${count > 1 ? `, and ${count - 1} more` : ''}`;
    return pair(node, relation, false);
  };
  return explain(tree);
}

/** The first field that the expression read and found null or missing, leaving out those with a default. */
export function emptyField(node: Node | undefined, trace: Trace): string | undefined {
  if (!node) return undefined;
  const name = pathName(node);
  if (name) return trace.has(node.serial) && (trace.get(node.serial) ?? null) === null ? name : undefined;
  const children = [node.lhs, node.rhs, ...(node.expressions ?? []), ...(node.arguments ?? [])];
  return children.map((child) => emptyField(child, trace)).find(Boolean);
}
