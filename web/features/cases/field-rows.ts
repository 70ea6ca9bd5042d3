import type { FieldAccuracy, Share } from '../../../core/cases/accuracy.ts';
import { WHOLE_ANSWER } from '../../../core/cases/line.ts';
import type { FieldSources } from '../../../core/cases/source-figures.ts';
import type { Draft, MatchRule } from '../../../core/draft/draft.ts';

export type FieldRow = { key: string; field: string; isCheck: boolean; correct?: Share[]; sources?: FieldSources };

/** `a[].b[].c` lies in the lists `a` and `a[].b`, which take rules of their own. */
const listsAround = (field: string): string[] =>
  [...field.matchAll(/\[\]/g)].map(({ index }) => field.slice(0, index) || WHOLE_ANSWER);

/**
 * The scored fields and checks, weakest first, then the unscored with the most values not found, then `others`.
 * A field that is ignored has no score, and is listed all the same so that its rule can be changed back.
 */
export function fieldRows(accuracy: FieldAccuracy[], sources: FieldSources[], others: string[]): FieldRow[] {
  const rows = new Map<string, FieldRow>();
  function rowOf(field: string, isCheck = false): FieldRow {
    const key = `${isCheck ? 'check' : 'field'} ${field}`;
    const row = rows.get(key) ?? { key, field, isCheck };
    rows.set(key, row);
    return row;
  }
  for (const { field, isCheck, byVariant } of accuracy) rowOf(field, isCheck).correct = byVariant;
  for (const counts of sources) rowOf(counts.field || WHOLE_ANSWER).sources = counts;
  for (const field of others) rowOf(field);
  for (const { field, isCheck } of accuracy) for (const list of isCheck ? [] : listsAround(field)) rowOf(list);
  return [...rows.values()];
}

/** The rule of the nearest group or list around a field, which holds unless the field has its own. */
export function inheritedRule(match: Draft['match'], field: string): MatchRule | undefined {
  const around = [WHOLE_ANSWER, ...[...field.matchAll(/[.[]/g)].map(({ index }) => field.slice(0, index))];
  const rules = new Map(Object.entries(match ?? {}));
  return around
    .map((outer) => (outer === field ? undefined : rules.get(outer)))
    .findLast((rule) => rule !== undefined && rule !== 'any-order');
}
