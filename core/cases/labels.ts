import type { Cases, Draft } from '../draft/draft.ts';
import { type Path, toPointer, valueAt } from '../json/pointer.ts';
import { asArray, equal, isObject, type Json, keysOf, typeOf } from '../json/value.ts';
import type { Described } from '../schema/described.ts';
import { numberReadings } from '../spellings/numbers.ts';
import { NO_TOOL } from './expected.ts';
import { cellFor } from './labels-cells.ts';
import { type LabelColumn, labelColumns, labelsInRow, newColumn } from './labels-columns.ts';
import { type Part, partsOf, type Reviewed, startsWith, TOOL_PATH, withValue } from './review-answer.ts';

/** Says that a person accepted a row's labels. Being a column, it stays with the table in any file. No placeholder can name it. */
export const REVIEWED_COLUMN = '$reviewed';
const MAX_COLUMN_DEPTH = 3;

export function reviewMarkOf(cases: Cases | undefined, row: number | undefined): 'accepted' | 'corrected' | undefined {
  const mark = cases?.rows[row ?? -1]?.[cases.columns.indexOf(REVIEWED_COLUMN)]?.trim().toLowerCase();
  return mark === 'accepted' || mark === 'corrected' ? mark : undefined;
}

/** How many rows have labels that a person accepted, and how many have labels that were only loaded or typed. */
export function labelCounts(draft: Draft): { reviewed: number; loaded: number } {
  const columns = labelColumns(draft);
  const labelled = (draft.cases?.rows ?? []).flatMap((cells, row) =>
    columns.some(({ index }) => cells[index]?.trim()) ? [row] : [],
  );
  const reviewed = labelled.filter((row) => reviewMarkOf(draft.cases, row)).length;
  return { reviewed, loaded: labelled.length - reviewed };
}

/** An answer with the row's labels in place of its own values. `paths` are those that have a label. */
export function labelledAnswer(draft: Draft, row: number, answer: Reviewed): { reviewed: Reviewed; paths: Path[] } {
  const { labels } = labelsInRow(draft, row);
  const reviewed = labels
    .toSorted((a, b) => a.path.length - b.path.length)
    .reduce((held, { path, values }) => {
      const present = valueAt(held, path) ?? null;
      // Text that could be a number, a boolean or null is written in quotes, so a bare cell means one of those.
      const [meant = null] = [...values.filter((value) => typeof value !== 'string'), ...values];
      return values.some((value) => equal(value, present)) ? held : withValue(held, path, meant);
    }, answer);
  return { reviewed, paths: labels.map(({ path }) => path) };
}

/** Those of the free-text fields that accepting sets to `ignore`. One with a rule or with labels is left as the user has it. */
export function freeTextToIgnore(draft: Draft, freeText: string[]): string[] {
  const labelled = freeText.length > 0 ? labelColumns(draft).map(({ field }) => field) : [];
  const isLabelled = (field: string): boolean =>
    labelled.some(
      (start) => start === '' || start === field || field.startsWith(`${start}.`) || field.startsWith(`${start}[`),
    );
  return freeText.filter((field) => draft.match?.[field] === undefined && !isLabelled(field));
}

/** One column for each field of an object, and one for a whole list or map. */
function columnsFor(draft: Draft, part: Part, reviewed: Reviewed, path: Path, described: Described): LabelColumn[] {
  const value = valueAt(reviewed, path);
  const { keys, isMap } = described;
  const isSpread =
    isObject(value) &&
    keys.length > 0 &&
    path.length - part.root.length < MAX_COLUMN_DEPTH &&
    !(isMap && keysOf(value).some((key) => !keys.includes(key)));
  const below = isSpread
    ? keys.map((key) => columnsFor(draft, part, reviewed, [...path, key], described.member(key).described))
    : [];
  if (isSpread && below.every((columns) => columns.length > 0)) return below.flat();
  const whole = newColumn(draft, path);
  return whole ? [whole] : below.flat();
}

/** A column that writes `12,5` would become ambiguous with a `12.5` in it. */
function cellIn({ rows }: Cases, { index, path, described }: LabelColumn, value: Json): string {
  if (startsWith(path, TOOL_PATH)) return asArray(value).join(' > ') || NO_TOOL;
  const cell = cellFor(value, described);
  const hasDecimalComma = (cells: string[]): boolean => {
    const [only, another] = cells[index]?.includes(',') ? numberReadings(cells[index]) : [];
    return only?.style === 'decimal comma' && !another;
  };
  return typeOf(value) === 'number' && rows.some(hasDecimalComma) ? cell.replace('.', ',') : cell;
}

function withCells(cases: Cases, row: number, cells: ReadonlyMap<string, string>): Cases {
  const added = [...cells.keys()].filter((name) => !cases.columns.includes(name));
  const all = added.length > 0 ? [...cases.columns, ...added] : cases.columns;
  const rows = added.length > 0 ? cases.rows.map((own) => all.map((_, index) => own[index] ?? '')) : cases.rows;
  const written = all.map((name, index) => cells.get(name) ?? rows[row]?.[index] ?? '');
  return { ...cases, columns: all, rows: rows.with(row, written) };
}

/** What an acceptance did, so that it can be undone after other edits. Cells are by column, as `[before, after]`. */
export type LabelChange = { cells: Map<string, [string, string]>; addedColumns: string[]; ignored: string[] };

/** `sent` is the draft that the model answered, if the open one has changed since. */
type Acceptance = { answer: Reviewed; accepted: Reviewed; sent?: Draft; freeText?: string[] };

/** Makes `accepted` the labels of a row. A label that it agrees with stays as it was written. */
export function acceptLabels(
  draft: Draft,
  row: number,
  { answer, accepted, sent = draft, freeText = [] }: Acceptance,
): { draft: Draft; change: LabelChange } | { problem: string } {
  const cases = draft.cases as Cases;
  const { labels: filled, unread } = labelsInRow(draft, row);
  if (unread.length > 0)
    return {
      problem: `Nothing was accepted, as this case’s label under \`${unread[0]}\` cannot be read. Fix it in the table.`,
    };
  const shown = labelledAnswer(draft, row, answer).reviewed;
  const existing = labelColumns(draft);
  const parts = partsOf(draft, accepted);
  // A missing value becomes the label null only where the model could have given it.
  const isKnown = ({ root }: Part, { path }: LabelColumn): boolean =>
    valueAt(accepted, path) !== undefined ||
    (valueAt(answer, root) !== undefined && newColumn(sent, path) !== undefined);
  const wanted = [
    accepted.tool === undefined ? [] : (newColumn(draft, TOOL_PATH) ?? []),
    ...parts.flatMap((part) =>
      columnsFor(draft, part, accepted, part.root, part.described).filter((column) => isKnown(part, column)),
    ),
  ].flat();
  const fresh = wanted
    .filter(({ path }) => !filled.some((column) => startsWith(path, column.path)))
    .map((column) => existing.find(({ path }) => toPointer(path) === toPointer(column.path)) ?? column);
  const dropped = partsOf(draft, shown).filter(({ tool }) => !parts.some((part) => part.tool === tool));
  const valueFor = (path: Path): Json | undefined =>
    dropped.some(({ root }) => startsWith(path, root)) ? undefined : valueAt(accepted, path);
  const changed: LabelColumn[] = filled.filter(({ path }) => !equal(valueFor(path), valueAt(shown, path)));
  const cells = new Map<string, string>();
  for (const column of [...changed, ...fresh]) {
    const value = valueFor(column.path);
    const isGone = value === undefined && changed.includes(column);
    cells.set(column.name, isGone ? '' : cellIn(cases, column, value ?? null));
  }
  if (cells.size + filled.length === 0)
    return { problem: 'Nothing was accepted, as the draft’s schema has none of this answer’s fields.' };
  const alone = { ...cases, columns: [...cells.keys()], rows: [[...cells.values()]] };
  const unfit = labelsInRow({ ...draft, cases: alone }, 0).unread[0];
  if (unfit)
    return {
      problem: `Nothing was accepted, as the value for \`${unfit}\` does not fit the draft’s schema. Correct it first.`,
    };
  const isCorrected = !equal(accepted, shown) || reviewMarkOf(cases, row) === 'corrected';
  cells.set(REVIEWED_COLUMN, isCorrected ? 'corrected' : 'accepted');
  const ignored = freeTextToIgnore(draft, freeText);
  const rules = ignored.map((field) => [field, 'ignore'] as const);
  const before = (name: string): string => cases.rows[row]?.[cases.columns.indexOf(name)] ?? '';
  return {
    draft: {
      ...draft,
      cases: withCells(cases, row, cells),
      ...(rules.length > 0 && { match: { ...draft.match, ...Object.fromEntries(rules) } }),
    },
    change: {
      cells: new Map([...cells].map(([name, cell]) => [name, [before(name), cell]])),
      addedColumns: [...cells.keys()].filter((name) => !cases.columns.includes(name)),
      ignored,
    },
  };
}

/** Undoes an acceptance. Cells that were edited since stay, and so does a new column that other rows now use. */
export function restoreLabels(draft: Draft, row: number, { cells, addedColumns, ignored }: LabelChange): Draft {
  const cases = draft.cases as Cases;
  const untouched = [...cells].filter(([name, [, after]]) => cases.rows[row]?.[cases.columns.indexOf(name)] === after);
  const { columns, rows } = withCells(cases, row, new Map(untouched.map(([name, [before]]) => [name, before])));
  const isKept = columns.map((name, index) => !addedColumns.includes(name) || rows.some((own) => own[index]));
  const kept = (names: string[]): string[] => names.filter((_, index) => isKept[index]);
  if (isKept.every(Boolean)) return { ...draft, cases: { ...cases, rows } };
  const rules = Object.entries(draft.match ?? {}).filter(
    ([field, rule]) => rule !== 'ignore' || !ignored.includes(field),
  );
  return {
    ...draft,
    cases: { ...cases, columns: kept(columns), rows: rows.map(kept) },
    match: rules.length > 0 ? Object.fromEntries(rules) : undefined,
  };
}
