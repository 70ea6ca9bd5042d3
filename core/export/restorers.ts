import type { Plan } from '../adapt/plan.ts';
import type { Json } from '../json/value.ts';
import { type Code, list, quote } from './layout.ts';

/** A helper is emitted only if a plan uses it. `box` and `kind` serve other helpers. */
export type Helper = Plan['op'] | 'box' | 'kind';

/** What differs between the languages. The calls that make up a `restore` are the same in both. */
export type RestoreSyntax = {
  helpers: Record<Helper, string>;
  call(name: string, items: Code[]): Code;
  literal(value: Json): Code;
  field(key: string, options: [name: string, value: Code][]): Code;
};

const NAMES: Record<Plan['op'], string> = {
  text: 'from_json_text',
  array: 'each_item',
  object: 'with_fields',
  nullable: 'from_nullable_list',
  wrapped: 'unwrap',
  union: 'by_branch',
  slots: 'from_slots',
  map: 'from_entries',
  tuple: 'from_positions',
  spread: 'with_further_keys',
};
const NEEDS: Partial<Record<Helper, Helper>> = { object: 'box', nullable: 'box', slots: 'box', union: 'kind' };

function childrenOf(plan: Plan): Plan[] {
  if (plan.op === 'text') return [];
  if (plan.op === 'array') return [plan.items];
  const holders =
    plan.op === 'object'
      ? plan.fields
      : plan.op === 'union'
        ? plan.branches
        : plan.op === 'slots'
          ? plan.slots
          : [plan];
  return holders.flatMap(({ inner }) => inner ?? []);
}

export type Restorers = { helpers: string[]; parts: Code[]; roots: Code[] };

/** Writes plans as calls of small helpers. A part that is used twice is written once, as `part1`, `part2` and so on. */
export function restorersOf(plans: Plan[], syntax: RestoreSyntax): Restorers {
  const uses = new Map<Plan, number>();
  const pending = [...plans];
  for (const plan of pending) {
    if (!uses.has(plan)) pending.push(...childrenOf(plan));
    uses.set(plan, (uses.get(plan) ?? 0) + 1);
  }
  const parts: Code[] = [];
  const shared = new Map<Plan, string>();
  const maybe = (inner: Plan | undefined): Code[] => (inner ? [codeOf(inner)] : []);

  function argumentsOf(plan: Plan): Code[] {
    switch (plan.op) {
      case 'text':
        return [];
      case 'array':
        return [codeOf(plan.items)];
      case 'object':
        return plan.fields.map(({ key, name, boxed, nullIfAbsent, inner }) => {
          const options: [string, Code][] = name === key ? [] : [['name', quote(name)]];
          if (boxed) options.push(['boxed', syntax.literal(true)]);
          if (nullIfAbsent) options.push(['null_if_absent', syntax.literal(true)]);
          if (inner) options.push(['inner', codeOf(inner)]);
          return syntax.field(key, options);
        });
      case 'union':
        return plan.branches.flatMap(({ signature, inner }) =>
          inner ? [list('[', [syntax.literal(signature as Json), codeOf(inner)], ']')] : [],
        );
      case 'slots':
        return plan.slots.map(({ key, inner }) => list('[', [quote(key), inner ? codeOf(inner) : 'keep'], ']'));
      case 'wrapped':
        return [quote(plan.key), ...maybe(plan.inner)];
      case 'tuple':
        return [syntax.literal(plan.keys), ...maybe(plan.inner)];
      case 'spread':
        return [quote(plan.key), syntax.literal(plan.listed), ...maybe(plan.inner)];
      default:
        return maybe(plan.inner);
    }
  }

  function codeOf(plan: Plan): Code {
    const known = shared.get(plan);
    if (known) return known;
    const code = syntax.call(NAMES[plan.op], argumentsOf(plan));
    if (uses.get(plan) === 1 || plan.op === 'text') return code;
    shared.set(plan, `part${parts.push(code)}`);
    return codeOf(plan);
  }

  const roots = plans.map(codeOf);
  const needed = new Set([...uses.keys()].flatMap(({ op }) => [op, NEEDS[op]]));
  const helpers = Object.entries(syntax.helpers).filter(([name]) => needed.has(name as Helper));
  return { helpers: helpers.map(([, source]) => source), parts, roots };
}
