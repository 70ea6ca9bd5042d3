import Papa from 'papaparse';
import type { Cases, Draft } from '../draft/draft.ts';
import { columnIndex, columnKey, FILE_COLUMN, placeholdersIn } from '../draft/placeholders.ts';
import { parseJson, syntaxProblem } from '../json/parse.ts';
import { stringify } from '../json/stringify.ts';
import { asArray, entriesOf, isObject, type Json } from '../json/value.ts';
import { LIMITS } from '../limits.ts';
import { formatNumber, pluralize } from '../wording.ts';
import { answerSchema, expectedColumnTest, headerFor, isPathHeader, placeOf } from './headers.ts';
import { endsInTotals } from './totals.ts';
import { quoteLiteralCells, swallowsRows } from './tsv.ts';

export type Table = Pick<Cases, 'columns' | 'rows'>;

export type Sheet = { name: string; rows: (string | number)[][] };

export const isWorkbookName = (fileName: string): boolean => /\.xls[xm]?$/i.test(fileName);

/** For a table that is not UTF-8. */
export const ENCODING_ADVICE = 'Save it as “CSV UTF-8”, or use the .xlsx workbook itself';

export class TableError extends Error {}

/** Called for each non-empty part of the text that is not read as a case. */
type OnSkipped = (note: string) => void;

const MAX_HEADER_LENGTH = 200;
const MAX_EXCERPT_LENGTH = 60;
const SEPARATORS = ['\t', ',', ';', '|'];
/** How far down a header is looked for, below titles and notes. */
const MAX_LEADING_ROWS = 20;
const PREVIEW_ROWS = 3 * MAX_LEADING_ROWS;

const isBlank = (cell: string | undefined): boolean => !cell?.trim();
const widthOf = (row: string[]): number => row.filter((cell) => !isBlank(cell)).length;

function excerpt(row: string[]): string {
  const text = row
    .filter((cell) => !isBlank(cell))
    .join(', ')
    .replace(/\s+/g, ' ')
    .trim();
  return `“${text.length > MAX_EXCERPT_LENGTH ? `${text.slice(0, MAX_EXCERPT_LENGTH)}…` : text}”`;
}

/** The column of a member of an expected object. */
export const memberColumn = (name: string, key: string): string =>
  `${name}${/^[^.[\]]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`}`;

function fromJsonLines(text: string, onSkipped: OnSkipped): Table {
  const comments = text.match(/^[ \t]*(?:#|\/\/).*/gm) ?? [];
  if (comments.length > 0) onSkipped(`Skipped ${pluralize(comments.length, 'comment line')}: ${excerpt(comments)}.`);
  const whole = parseJson(text);
  const isList = !syntaxProblem(whole) && Array.isArray(whole.root?.value);
  const lines: [number, Json | undefined][] = isList
    ? asArray(whole.root?.value).map((value, index) => [index + 1, value])
    : text.split(/\r\n?|\n/).flatMap((line, index) => {
        const parsed = /^\s*(?:$|#|\/\/)/.test(line) ? undefined : parseJson(line);
        const problem = parsed && syntaxProblem(parsed);
        if (problem) throw new TableError(`Line ${index + 1} is not JSON. ${problem.message}`);
        return parsed ? [[index + 1, parsed.root?.value]] : [];
      });
  // Only expected values spread into columns, and there null is a value of its own.
  const cells = (name: string, value: Json): [string, string][] => {
    const isExpected = isPathHeader(name);
    if (isExpected && isObject(value) && entriesOf(value).length > 0)
      return entriesOf(value).flatMap(([key, member]) => cells(memberColumn(name, key), member));
    return [[name, typeof value === 'string' ? value : value === null && !isExpected ? '' : stringify(value)]];
  };
  const records = lines.map(([number, value]) => {
    if (!isObject(value)) throw new TableError(`${isList ? 'Item' : 'Line'} ${number} is not a JSON object.`);
    return new Map(entriesOf(value).flatMap(([name, member]) => cells(name, member)));
  });
  const columns = [...new Set(records.flatMap((record) => [...record.keys()]))];
  return { columns, rows: records.map((record) => columns.map((name) => record.get(name) ?? '')) };
}

/** A header may have one blank name, as pandas writes for its index column. Numbers do not count as names. */
function headerWidth(row: string[]): number {
  const names = row.filter((cell) => /\p{L}/u.test(cell)).length;
  const isNamed = names === widthOf(row) && names >= row.length - 1 && (names > 1 || isBlank(row[0]));
  return isNamed ? row.length : widthOf(row);
}

type Header = { header: number; score: number };

/** The header is the row that names the most wanted columns, and then the one that is as wide as the rows below it. */
function findHeader(firstRows: string[][], isWanted: (cell: string) => boolean): Header {
  const scores = firstRows.slice(0, MAX_LEADING_ROWS).map((row, index) => {
    const below = firstRows.slice(index + 1).filter((other) => widthOf(other) > 0);
    const fitting = below.filter((other) => other.length === row.length).length / Math.max(below.length, 1);
    const wanted = new Set(row.filter(isWanted).map(columnKey)).size;
    return widthOf(row) === 0 ? -1 : wanted * 1000 + headerWidth(row) * fitting + (below.length > 0 ? 0.5 : 0);
  });
  const score = Math.max(...scores);
  return { score, header: scores.indexOf(score) };
}

const best = <T extends Header>(all: T[]): T =>
  all.reduce((first, other) => (other.score > first.score ? other : first));

/** The cases below a header. `firstLine` is the number that the user knows the grid's first row by. */
function fromGrid(grid: string[][], header: number, firstLine: number, onSkipped: OnSkipped): Table {
  const names = grid[header] ?? [];
  const rows = grid.slice(header + 1).filter((row) => widthOf(row) > 0);
  for (const [index, row] of grid.slice(0, header).entries())
    if (widthOf(row) > 0) onSkipped(`Skipped row ${index + firstLine}, above the header: ${excerpt(row)}.`);
  if (endsInTotals(rows, widthOf(names)))
    onSkipped(`Skipped the last row, which looks like totals: ${excerpt(rows.pop() ?? [])}.`);
  // Where the header has a space after each separator, that space is not part of a value.
  const isSpaced = names.length > 1 && names.slice(1).every((name) => name.startsWith(' '));
  const cellAt = (row: string[], index: number): string =>
    (isSpaced && index > 0 ? row[index]?.replace(/^ /, '') : row[index]) ?? '';
  // A column with values and no name, such as a row number, is kept under a made-up one.
  const kept = names.flatMap((name, index) =>
    !isBlank(name) || rows.some((row) => !isBlank(row[index])) ? [index] : [],
  );
  return {
    columns: kept.map((index) => names[index]?.trim() || `column ${index + 1}`),
    rows: rows.map((row) => kept.map((index) => cellAt(row, index))),
  };
}

/** `hint` is a first line that states the separator, and `header` counts the rows between it and the header. */
type Layout = { hint: string; separator: string; header: number };

function layoutOf(whole: string, isWanted: (cell: string) => boolean): Layout {
  const [hint = '', stated] = /^"?sep=(.)"?\n/i.exec(whole) ?? [];
  const text = whole.slice(hint.length);
  const asTsv = quoteLiteralCells(text);
  const textFor = (candidate: string): string => (candidate === '\t' ? asTsv : text);
  const { separator, header } = best(
    (stated ? [stated] : SEPARATORS).map((delimiter) => {
      const { data } = Papa.parse<string[]>(textFor(delimiter), { delimiter, preview: PREVIEW_ROWS });
      return { separator: delimiter, ...findHeader(data, isWanted) };
    }),
  );
  return { hint, separator, header };
}

function fromSeparated(whole: string, isWanted: (cell: string) => boolean, onSkipped: OnSkipped): Table {
  const { hint, separator, header } = layoutOf(whole, isWanted);
  const text = whole.slice(hint.length);
  const quoted = separator === '\t' ? quoteLiteralCells(text) : text;
  const { data, errors } = Papa.parse<string[]>(quoted, { delimiter: separator });
  const number = (index: number): number => index + 1 + (hint ? 1 : 0);
  const broken = errors.find(({ type }) => type === 'Quotes');
  if (broken)
    throw new TableError(
      `Row ${number(broken.row ?? 0)} has a quotation mark that is not closed. Within a quoted cell, write it twice.`,
    );
  const names = data[header] ?? [];
  for (const [index, row] of data.entries()) {
    if (index <= header || widthOf(row) === 0) continue;
    if (row.slice(names.length).some((cell) => !isBlank(cell)))
      throw new TableError(
        `Row ${number(index)} has more cells than the header. Put a cell that holds “${separator}” in double quotes.`,
      );
    if (separator === '\t' && swallowsRows(row, names.length))
      throw new TableError(
        `Row ${number(index)} has a quotation mark that closes only on a later line, and the lines between look like rows. If they are, put the cell in quotation marks and write its own twice. If they are one cell, save the table as CSV.`,
      );
    // A line on its own may be the rest of a cell whose quotation marks were not doubled.
    if (quoted !== text && row.length === 1 && names.length > 1)
      throw new TableError(
        `Row ${number(index)} has one cell only, and the table has a quotation mark that is not closed. Within a quoted cell, write it twice.`,
      );
  }
  return fromGrid(data, header, number(0), onSkipped);
}

/** Reads the sheet whose header fits the draft best. */
function fromSheets(sheets: Sheet[], draft: Draft, isWanted: (cell: string) => boolean, onSkipped: OnSkipped): Table {
  const used = sheets.filter(({ rows }) => rows.some((row) => row.some((cell) => cell !== '')));
  if (used.length === 0) throw new TableError('The workbook is empty.');
  const { sheet, header } = best(
    used.map((each) => ({
      sheet: each,
      ...findHeader(
        each.rows.slice(0, PREVIEW_ROWS).map((row) => row.map(String)),
        isWanted,
      ),
    })),
  );
  const others = used.filter((each) => each !== sheet).map(({ name }) => name);
  if (others.length > 0) onSkipped(`Read the sheet “${sheet.name}”, and skipped ${excerpt(others)}.`);
  const root = answerSchema(draft);
  const isExpected = expectedColumnTest(draft);
  const expectsNumber = (sheet.rows[header] ?? []).map(String).map((name) => {
    const place = isExpected(name) && placeOf(name, root);
    return place && 'described' in place && !place.described.types.includes('string');
  });
  // As text, 1.234 could be a thousand and more. With a further zero it cannot.
  const textOf = (cell: string | number, column: number): string =>
    typeof cell === 'number' && expectsNumber[column]
      ? String(cell).replace(/^-?[1-9]\d{0,2}\.\d{3}$/, '$&0')
      : String(cell);
  return fromGrid(
    sheet.rows.map((row) => row.map(textOf)),
    header,
    1,
    onSkipped,
  );
}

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

function fromText(source: string, isWanted: (cell: string) => boolean, onSkipped: OnSkipped): Table {
  const text = source
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^\s*```\w*\n(.*)\n```\s*$/s, '$1');
  if (isBlank(text)) throw new TableError('The table is empty.');
  return JSON_START.test(text) ? fromJsonLines(text, onSkipped) : fromSeparated(text, isWanted, onSkipped);
}

/** Reads CSV, TSV, JSON Lines or a workbook's sheets. Cells stay as typed, and a column that the draft knows takes its spelling. */
export function readTable(source: string | Sheet[], draft: Draft, onSkipped: OnSkipped = () => {}): Table {
  const spelling = headerReader(draft);
  const isWanted = (cell: string): boolean => spelling(cell) !== undefined;
  const { columns: given, rows } =
    typeof source === 'string' ? fromText(source, isWanted, onSkipped) : fromSheets(source, draft, isWanted, onSkipped);
  const columns = given.map((name) => spelling(name) ?? name);
  const seen = new Set<string>();
  const repeated = columns.find((name) => seen.size === seen.add(isPathHeader(name) ? name : columnKey(name)).size);
  if (repeated !== undefined) throw new TableError(`Two columns are called \`${repeated}\`. Rename one.`);
  if (rows.length > LIMITS.cases)
    throw new TableError(
      `The table has ${formatNumber(rows.length)} cases, and the limit is ${formatNumber(LIMITS.cases)}.`,
    );
  if (rows.length === 0) throw new TableError('The table has a header and no rows.');
  return { columns, rows };
}
