import type { Cases, Draft } from '../draft/draft.ts';
import { columnIndex, FILE_COLUMN, fileNamed, fileNameIn, placeholdersIn } from '../draft/placeholders.ts';
import { expectedColumnTest } from './headers.ts';

/** Expected values, and Formwork's own notes on them, such as `$reviewed`. */
function labelColumnTest(draft: Draft): (name: string) => boolean {
  const isExpected = expectedColumnTest(draft);
  return (name) => isExpected(name) || name.startsWith('$');
}

/** The columns that reach the model. Where a snapshot left the prompts out, any but the labels may have. */
function inputColumns(draft: Draft): string[] {
  const { cases } = draft;
  if (!cases) return [];
  const used = [...placeholdersIn(draft), FILE_COLUMN].filter((name) => columnIndex(cases, name) >= 0);
  const isLabel = labelColumnTest(draft);
  return (used.length > 0 ? used : cases.columns.filter((name) => !isLabel(name))).sort();
}

function keysOf(cases: Cases | undefined, inputs: string[]): string[] {
  if (!cases) return [''];
  const indexes = inputs.map((name) => columnIndex(cases, name));
  const seen = new Map<string, number>();
  return cases.rows.map((row) => {
    const key = JSON.stringify(indexes.map((index) => (index < 0 ? null : (row[index] ?? ''))));
    const count = seen.get(key) ?? 0;
    seen.set(key, count + 1);
    return count === 0 ? key : `${key}${count}`;
  });
}

function isOtherFile(from: Cases, to: Cases, row: string[]): boolean {
  const name = fileNameIn(from, row);
  const [before, after] = [from, to].map((cases) => fileNamed(cases, name)?.hash);
  return before !== undefined && after !== undefined && before !== after;
}

/** For each row of `from`, the row of `to` that has the same input. */
export function matchRows(from: Draft, to: Draft): (number | undefined)[] {
  const { cases } = from;
  if (!cases || !to.cases) return cases ? cases.rows.map(() => undefined) : [to.cases ? undefined : 0];
  const other = to.cases;
  const inputs = inputColumns(from);
  const rows = new Map(keysOf(other, inputs).map((key, row) => [key, row]));
  const hashes = new Set(other.files.map(({ hash }) => hash));
  const hasNewFiles = cases.files.some(({ hash }) => !hashes.has(hash));
  return keysOf(cases, inputs).map((key, row) =>
    hasNewFiles && isOtherFile(cases, other, cases.rows[row] ?? []) ? undefined : rows.get(key),
  );
}
