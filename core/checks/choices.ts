import type { Described } from '../schema/described.ts';

/** A field that a ready-made check can use. `list` leads to the list whose items hold it, and `path` goes on from there. */
export type Choice = {
  /** As `lines[].amount`. */
  label: string;
  list?: string[];
  path: string[];
  kind: 'number' | 'date' | 'text' | 'list';
  isNullable: boolean;
};

const MAX_DEPTH = 4;
const MAX_VISITS = 1000;
const DATE_NAME = /date|issued|due|deadline|expir|(?:^|_)(?:start|end|at|on)$/i;
const PLAIN_NAME = /^(?!(?:true|false|null|and|or|in|function)$)[A-Za-z_]\w*$/;

function kindOf(described: Described, name: string): Choice['kind'] | undefined {
  const { types } = described;
  if (types.includes('number') || types.includes('integer')) return 'number';
  if (types.includes('array')) return 'list';
  if (!types.includes('string')) return undefined;
  const format = described.text('format');
  return (format ? format.startsWith('date') : DATE_NAME.test(name) && !described.isListed) ? 'date' : 'text';
}

export function choicesIn(root: Described): Choice[] {
  const choices: Choice[] = [];
  const pending: { described: Described; list?: string[]; path: string[] }[] = [{ described: root, path: [] }];
  // Breadth first, so that a large schema loses its deepest fields.
  for (const { described, list, path } of pending) {
    const kind = kindOf(described, path.at(-1) ?? '');
    const label = (list ? [`${list.join('.')}[]`, ...path] : path).join('.') || 'the answer';
    if (kind) choices.push({ label, list, path, kind, isNullable: described.types.includes('null') });
    if (kind === 'list' && !list) pending.push({ described: described.items(), list: path, path: [] });
    for (const key of path.length < MAX_DEPTH ? described.keys : [])
      if (pending.length < MAX_VISITS)
        pending.push({ described: described.member(key).described, list, path: [...path, key] });
  }
  return choices;
}

function step(key: string): string {
  if (PLAIN_NAME.test(key)) return key;
  // A quoted name has no escape for its own quote.
  return key === '' || key.includes('`') ? `$lookup($, ${JSON.stringify(key)})` : `\`${key}\``;
}

/** A path in JSONata. */
export const pathText = (path: string[]): string => path.map(step).join('.') || '$';
