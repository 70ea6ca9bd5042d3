import type { Cases, Draft } from '../draft/draft.ts';
import { columnIndex, FILE_COLUMN, fileNamed, fileNameIn, placeholdersIn } from '../draft/placeholders.ts';
import { expectedColumnTest } from './headers.ts';

/** Expected values, and Formwork's own notes on them, such as `$reviewed`. */
export function labelColumnTest(draft: Draft): (name: string) => boolean {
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

/** Each row's identity, which is its input. Rows with the same input are told apart by their order. */
function keysOf(cases: Cases, inputs: string[]): string[] {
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

function matchInputs(from: Cases, to: Cases, inputs: string[]): (number | undefined)[] {
  // Mostly only the labels have changed, and then no key need be made of each document.
  const isInPlace = inputs.every((name) => {
    const [before, now] = [columnIndex(from, name), columnIndex(to, name)];
    return from.rows.every((row, index) => row[before] === to.rows[index]?.[now]);
  });
  if (isInPlace && from.rows.length <= to.rows.length) return [...from.rows.keys()];
  const rows = new Map(keysOf(to, inputs).map((key, row) => [key, row]));
  return keysOf(from, inputs).map((key) => rows.get(key));
}

/** For each row of `from`, the row of `to` that has the same input. */
export function matchRows(from: Draft, to: Draft): (number | undefined)[] {
  const { cases } = from;
  if (!cases || !to.cases) return cases ? cases.rows.map(() => undefined) : [to.cases ? undefined : 0];
  const other = to.cases;
  const inputs = inputColumns(from);
  const hashes = new Set(other.files.map(({ hash }) => hash));
  const hasNewFiles = cases.files.some(({ hash }) => !hashes.has(hash));
  return matchInputs(cases, other, inputs).map((match, row) =>
    hasNewFiles && isOtherFile(cases, other, cases.rows[row] ?? []) ? undefined : match,
  );
}

/** A batch's draft with the present rules, checks and labels. A case that the table no longer has keeps its own. */
export function relabel(sent: Draft, present: Draft, matches = matchRows(sent, present)): Draft {
  const draft = { ...sent, match: present.match, checks: present.checks };
  const { cases } = sent;
  const table = present.cases;
  if (!cases || !table) return draft;
  const wasLabel = labelColumnTest(sent);
  const labels = table.columns.filter(wasLabel);
  const hasOwnLabels = matches.includes(undefined);
  const kept = cases.columns.filter((name) => !wasLabel(name) || hasOwnLabels || labels.includes(name));
  const columns = [...kept, ...labels.filter((name) => !kept.includes(name))];
  const sources = columns.map((name) => ({
    isLabel: wasLabel(name),
    before: cases.columns.indexOf(name),
    now: table.columns.indexOf(name),
  }));
  const rows = cases.rows.map((row, index) => {
    const match = table.rows[matches[index] ?? -1];
    return sources.map(({ isLabel, before, now }) => (isLabel && match ? match[now] : row[before]) ?? '');
  });
  return { ...draft, cases: { ...cases, columns, rows } };
}
