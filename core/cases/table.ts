import type { Draft } from '../draft/draft.ts';
import { columnIndex, columnKey, FILE_COLUMN, placeholdersIn } from '../draft/placeholders.ts';
import { LIMITS, megabytes } from '../limits.ts';
import { formatNumber } from '../wording.ts';
import { isBlank, memoryStore, type OnSkipped, type RowStore, type Table, TableError } from './grid.ts';
import { answerSchema, expectedColumnTest, headerFor, isPathHeader, placeOf } from './headers.ts';
import { fromJsonLines } from './json-lines.ts';
import { fromSeparated, type Layout, layoutOf } from './separated.ts';
import { fromSheets, type Sheet } from './sheets.ts';

/** For a table that is not UTF-8. */
export const ENCODING_ADVICE = 'Save it as “CSV UTF-8”, or use the .xlsx workbook itself';

const MAX_HEADER_LENGTH = 200;
const knownColumns = (draft: Draft): Map<string, string> =>
  new Map([FILE_COLUMN, ...placeholdersIn(draft)].map((name) => [columnKey(name), name]));

const withoutBraces = (name: string): string => name.trim().replace(/^\{\{(.*)\}\}$/, '$1');

/** Gives the draft's own spelling of a header, if the draft has a placeholder or a field for it. */
function headerReader(draft: Draft): (cell: string) => string | undefined {
  const known = knownColumns(draft);
  const root = answerSchema(draft);
  const isExpected = expectedColumnTest(draft);
  return (cell) => {
    const input = known.get(columnKey(withoutBraces(cell)));
    if (input !== undefined || cell.length > MAX_HEADER_LENGTH || !isExpected(cell)) return input;
    const place = placeOf(cell, root);
    return 'path' in place ? headerFor(place.path) : isPathHeader(cell) ? cell : undefined;
  };
}

/** Whether pasted text is cells from a spreadsheet under a header for this draft, rather than one value with tabs in it. */
export function isPastedTable(text: string, draft: Draft): boolean {
  const header = /^(.*\t.*)\r?\n./.exec(text)?.[1]?.split('\t') ?? [];
  const spelling = headerReader(draft);
  return header.some((cell) => spelling(cell) !== undefined || (draft.cases && columnIndex(draft.cases, cell) >= 0));
}

const JSON_START = /^\s*(?:(?:#|\/\/).*\n\s*)*(?:\{\s*["}]|\[\s*\{)/;

/** How `readTable` divides a text whose lines end in LF. Undefined if it is JSON. */
export function tableLayout(text: string, draft: Draft): Layout | undefined {
  const spelling = headerReader(draft);
  return JSON_START.test(text) ? undefined : layoutOf(text, (cell) => spelling(cell) !== undefined);
}

/** Text that is too long to hold. Each piece but the last ends with a line, and the first shows the layout. */
export type LongText = { first: string; later: Iterable<string>; store: RowStore };

const withLf = (text: string): string => text.replace(/\r\n?/g, '\n');

function* withLfs(pieces: Iterable<string>): Generator<string> {
  for (const piece of pieces) yield withLf(piece);
}

/** A JSON list and a fenced block cannot be read in pieces. */
const WHOLE_START = /^\s*(?:```|\[\s*\{)/;

function joined(first: string, later: Iterable<string>): string {
  let text = first;
  for (const piece of later) {
    text += piece;
    if (text.length > LIMITS.snapshotBytes)
      throw new TableError(`A table over ${megabytes(LIMITS.snapshotBytes)} must be CSV, TSV or JSON Lines.`);
  }
  return text;
}

function fromText({ first, later, store }: LongText, isWanted: (cell: string) => boolean, onSkipped: OnSkipped): Table {
  const isWhole = WHOLE_START.test(first);
  const text = withLf(isWhole ? joined(first, later) : first)
    .replace(/^\ufeff/, '')
    .replace(/^\s*```\w*\n(.*)\n```\s*$/s, '$1');
  if (isBlank(text)) throw new TableError('The table is empty.');
  const rest = withLfs(isWhole ? [] : later);
  return JSON_START.test(text)
    ? fromJsonLines(text, rest, onSkipped, store)
    : fromSeparated(text, rest, isWanted, onSkipped, store);
}

/** Reads CSV, TSV, JSON Lines or a workbook's sheets. Cells stay as typed, and a column that the draft knows takes its spelling. */
export function readTable(
  source: string | LongText | Sheet[],
  draft: Draft,
  onSkipped: OnSkipped = () => {},
  maxCases: number = LIMITS.cases,
): Table {
  const spelling = headerReader(draft);
  const isWanted = (cell: string): boolean => spelling(cell) !== undefined;
  const content = typeof source === 'string' ? { first: source, later: [], store: memoryStore() } : source;
  const { columns: given, rows } = Array.isArray(content)
    ? fromSheets(content, draft, isWanted, onSkipped)
    : fromText(content, isWanted, onSkipped);
  const columns = given.map((name) => spelling(name) ?? name);
  const seen = new Set<string>();
  const repeated = columns.find((name) => seen.size === seen.add(isPathHeader(name) ? name : columnKey(name)).size);
  if (repeated !== undefined) throw new TableError(`Two columns are called \`${repeated}\`. Rename one.`);
  if (rows.length > maxCases)
    throw new TableError(
      `The table has ${formatNumber(rows.length)} cases, and the limit is ${formatNumber(maxCases)}.`,
    );
  if (rows.length === 0) throw new TableError('The table has a header and no rows.');
  return { columns, rows };
}
