import Papa from 'papaparse';
import { stringify } from '../json/stringify.ts';
import { objectFrom } from '../json/value.ts';
import type { Table } from './grid.ts';
import { FORMULA } from './output.ts';

/**
 * A table as a file that loads again unchanged. It is CSV, unless a spreadsheet would run one of its cells as a formula:
 * escaping that cell would change the case, so such a table is JSON Lines.
 */
export function tableFile({ columns, rows }: Table): { text: string; extension: string; type: string } {
  const cells = rows.map((row) => columns.map((_, index) => row[index] ?? ''));
  if (![columns, ...cells].some((row) => row.some((cell) => FORMULA.test(cell))))
    return { text: `\ufeff${Papa.unparse([columns, ...cells])}\r\n`, extension: 'csv', type: 'text/csv' };
  const lines = cells.map(
    (row) => `${stringify(objectFrom(columns.map((name, index) => [name, row[index] ?? ''])))}\n`,
  );
  return { text: lines.join(''), extension: 'jsonl', type: 'application/jsonl' };
}
