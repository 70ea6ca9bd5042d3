import Papa from 'papaparse';
import {
  best,
  findHeader,
  fromGrid,
  isBlank,
  type OnSkipped,
  PREVIEW_ROWS,
  type Table,
  TableError,
  widthOf,
} from './grid.ts';
import { quoteLiteralCells, swallowsRows } from './tsv.ts';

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

export function fromSeparated(whole: string, isWanted: (cell: string) => boolean, onSkipped: OnSkipped): Table {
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
