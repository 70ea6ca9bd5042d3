import type { Draft } from '../draft/draft.ts';
import { best, excerpt, findHeader, fromGrid, type OnSkipped, PREVIEW_ROWS, type Table, TableError } from './grid.ts';
import { answerSchema, expectedColumnTest, placeOf } from './headers.ts';

export type Sheet = { name: string; rows: (string | number)[][] };

export const isWorkbookName = (fileName: string): boolean => /\.xls[xm]?$/i.test(fileName);

/** Reads the sheet whose header fits the draft best. */
export function fromSheets(
  sheets: Sheet[],
  draft: Draft,
  isWanted: (cell: string) => boolean,
  onSkipped: OnSkipped,
): Table {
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
