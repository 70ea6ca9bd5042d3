import type { Described } from '../schema/described.ts';
import { spellerOf } from '../schema/spelling.ts';
import { filtersOf, type Node } from './syntax.ts';

const MAX_NESTED_LISTS = 8;

/** A path looks through lists. */
function itemsOf(described: Described): Described {
  let items = described;
  for (let depth = 0; depth < MAX_NESTED_LISTS && items.keys.length === 0 && items.types.includes('array'); depth++)
    items = items.items();
  return items;
}

/** Says which name of the expression the schema lacks. Where it is unclear what a name is looked up in, it passes. */
export function unknownField(tree: Node, root: Described): string | undefined {
  let problem: string | undefined;
  const variables = new Map<unknown, Described | undefined>([['$', root]]);

  const member = (name: string, context: Described): Described | undefined => {
    const owner = itemsOf(context);
    const { keys, types } = owner;
    if (keys.includes(name)) return owner.member(name).described;
    const isOpen = owner.isMap || (keys.length === 0 && (types.length === 0 || types.includes('object')));
    if (isOpen) return undefined;
    const meant = spellerOf(keys)(name);
    problem ??= `\`${name}\` doesn't match any field.${meant ? ` Did you mean \`${meant}\`?` : ''}`;
    return undefined;
  };

  const visitOwn = (node: Node, context: Described | undefined): Described | undefined => {
    switch (node.type) {
      case 'name':
        return context && member(String(node.value), context);
      case 'variable':
        return node.value === '' ? context : variables.get(node.value);
      case 'path':
        return node.steps?.reduce((from, step) => {
          const to = visit(step, from);
          return step.focus ? from : to;
        }, context);
      case 'sort':
        for (const { expression } of node.terms ?? []) visit(expression, context);
        return context;
      case 'block':
        return node.expressions?.map((child) => visit(child, context)).at(-1);
      case 'transform':
        return undefined;
      default: {
        const { lhs, rhs, expression, expressions = [], body, condition } = node;
        const children = [lhs, rhs, expression, expressions, node.arguments, body, condition, node.then, node.else];
        for (const child of children.flat(3)) if (child) visit(child, context);
        return undefined;
      }
    }
  };

  const visit = (node: Node, context: Described | undefined): Described | undefined => {
    const found = visitOwn(node, context);
    for (const filter of filtersOf(node)) visit(filter, node.focus ? context : found);
    return node.group ? undefined : found;
  };

  visit(tree, root);
  return problem;
}
