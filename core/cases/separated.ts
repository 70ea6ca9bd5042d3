import Papa from 'papaparse';
import { LIMITS } from '../limits.ts';
import {
  best,
  findHeader,
  fromGrid,
  isBlank,
  type OnSkipped,
  PREVIEW_ROWS,
  type RowStore,
  type Table,
  TableError,
  widthOf,
} from './grid.ts';
import { endOfWholeRows, quoteLiteralCells, swallowsRows } from './tsv.ts';

const SEPARATORS = ['\t', ',', ';', '|'];
/** `hint` is a first line that states the separator, and `header` counts the rows between it and the header. */
export type Layout = { hint: string; separator: string; header: number };

export function layoutOf(whole: string, isWanted: (cell: string) => boolean): Layout {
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

type Parsed = { data: string[][]; errors: Papa.ParseError[]; hasLiteralQuotes: boolean };

/** `rest` starts at a row that may go on in the next piece. */
function parsePiece(text: string, delimiter: string, isLast: boolean): Parsed & { rest: string } {
  const isTsv = delimiter === '\t';
  // No request could hold a longer cell, so a quotation mark that is open for so long stays open.
  const isOverlong = text.length > LIMITS.requestBytes;
  const end = isTsv && !isLast && !isOverlong ? endOfWholeRows(text) : text.length;
  const whole = text.slice(0, end);
  const quoted = isTsv ? quoteLiteralCells(whole) : whole;
  const parser = new Papa.Parser({ delimiter, newline: '\n' });
  const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(quoted, 0, !isLast);
  const rest = text.slice(isTsv ? end : meta.cursor);
  if (!isLast && !isTsv && rest.length > LIMITS.requestBytes) return parsePiece(text, delimiter, true);
  return { data, errors, hasLiteralQuotes: quoted !== whole, rest };
}

function* parsePieces(first: string, later: Iterable<string>, delimiter: string): Generator<Parsed> {
  let text = first;
  for (const piece of later) {
    const { rest, ...parsed } = parsePiece(text, delimiter, false);
    yield parsed;
    text = rest + piece;
  }
  yield parsePiece(text, delimiter, true);
}

function* checkedRows(pieces: Iterable<Parsed>, { hint, separator, header }: Layout): Generator<string[]> {
  const rowError = (index: number, problem: string): TableError =>
    new TableError(`Row ${index + (hint ? 2 : 1)} ${problem}`);
  let index = 0;
  let width = 0;
  let hasLiteralQuotes = false;
  let loneCell: number | undefined;
  function check(row: string[]): void {
    if (row.slice(width).some((cell) => !isBlank(cell)))
      throw rowError(index, `has more cells than the header. Put a cell that holds “${separator}” in double quotes.`);
    if (separator === '\t' && swallowsRows(row, width))
      throw rowError(
        index,
        'has a quotation mark that closes only on a later line, and the lines between look like rows. If they are, put the cell in quotation marks and write its own twice. If they are one cell, save the table as CSV.',
      );
    if (row.length === 1 && width > 1) loneCell ??= index;
    // A line on its own may be the rest of a cell whose quotation marks were not doubled.
    if (hasLiteralQuotes && loneCell !== undefined)
      throw rowError(
        loneCell,
        'has one cell only, and the table has a quotation mark that is not closed. Within a quoted cell, write it twice.',
      );
  }
  for (const piece of pieces) {
    hasLiteralQuotes ||= piece.hasLiteralQuotes;
    const broken = piece.errors.find(({ type }) => type === 'Quotes');
    if (broken)
      throw rowError(
        index + (broken.row ?? 0),
        'has a quotation mark that is not closed. Within a quoted cell, write it twice.',
      );
    for (const row of piece.data) {
      if (index === header) width = row.length;
      if (index > header && widthOf(row) > 0) check(row);
      yield row;
      index++;
    }
  }
}

/** The layout is read from `first`. Each piece but the last ends with a line. */
export function fromSeparated(
  first: string,
  later: Iterable<string>,
  isWanted: (cell: string) => boolean,
  onSkipped: OnSkipped,
  store: RowStore,
): Table {
  const layout = layoutOf(first, isWanted);
  const { hint, separator, header } = layout;
  const rows = checkedRows(parsePieces(first.slice(hint.length), later, separator), layout);
  return fromGrid(rows, header, hint ? 2 : 1, onSkipped, store);
}
