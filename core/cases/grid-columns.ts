import type { Draft } from '../draft/draft.ts';
import { childPointer, describePointer, type Path, toPath } from '../json/pointer.ts';
import type { Described } from '../schema/described.ts';
import { variantDrafts } from './batch.ts';
import { answerSchema } from './headers.ts';

export type Column = { pointer: string; path: Path; label: string; isListed: boolean };

const MAX_COLUMNS = 60;
const MAX_COLUMN_DEPTH = 3;

/** The fields of every variant's answer, and then any other places at which something is `expected`. */
export function gridColumns(draft: Draft, expected: string[]): Column[] {
  const listed = new Map<string, boolean>();
  const visit = (described: Described, pointer: string, depth: number): void => {
    const keys = depth < MAX_COLUMN_DEPTH && listed.size < MAX_COLUMNS ? described.keys : [];
    if (keys.length === 0) listed.set(pointer, described.isListed || described.types.includes('boolean'));
    for (const key of keys) visit(described.member(key).described, childPointer(pointer, key), depth + 1);
  };
  for (const variant of variantDrafts(draft)) visit(answerSchema(variant), '', 0);
  const shown = new Map([...listed].slice(0, MAX_COLUMNS));
  for (const pointer of expected) if (!shown.has(pointer)) shown.set(pointer, false);
  return [...shown].map(([pointer, isListed]) => ({
    pointer,
    path: toPath(pointer),
    label: describePointer(pointer) || 'value',
    isListed,
  }));
}
