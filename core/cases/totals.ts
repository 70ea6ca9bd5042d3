import { numberReadings } from '../spellings/numbers.ts';

const LABEL = /^\s*(?:(?:grand )?totals?|sum|summe|gesamt|合计|总计|合計):?\s*$/i;
/** A total may be rounded to cents. */
const ROUNDING = 0.005;

const nonBlank = (row: string[]): string[] => row.filter((cell) => cell.trim());

/** Whether the last of several rows is a label such as "Total" followed by numbers. */
export function endsLikeTotals(rows: string[][]): boolean {
  const [label = '', ...numbers] = nonBlank(rows.at(-1) ?? []);
  const areNumbers = numbers.length > 0 && numbers.every((cell) => numberReadings(cell).length > 0);
  return rows.length > 1 && LABEL.test(label) && areNumbers;
}

/** A cell such as `1,234` has two readings, so the column is added up with a decimal point and with a decimal comma. */
function endsInSum(cells: string[]): boolean {
  return [0, -1].some((reading) => {
    const numbers = nonBlank(cells).map((cell) => Number(numberReadings(cell).at(reading)?.value));
    const total = numbers.pop() ?? Number.NaN;
    return Math.abs(numbers.reduce((sum, number) => sum + number, 0) - total) <= ROUNDING;
  });
}

/** Whether the last row is surely a spreadsheet's totals: it also has gaps, or its numbers are the columns' sums. */
export function endsInTotals(rows: string[][], columnCount: number): boolean {
  if (!endsLikeTotals(rows)) return false;
  const [, ...numberColumns] = (rows.at(-1) ?? []).flatMap((cell, column) => (cell.trim() ? [column] : []));
  const hasGaps = numberColumns.length < columnCount - 1;
  return hasGaps || numberColumns.every((column) => endsInSum(rows.map((row) => row[column] ?? '')));
}
