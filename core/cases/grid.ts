import type { Cases } from '../draft/draft.ts';
import { columnKey } from '../draft/placeholders.ts';
import { endsInTotals } from './totals.ts';

export type Table = Pick<Cases, 'columns' | 'rows'>;

export class TableError extends Error {}

/** Called for each non-empty part of the text that is not read as a case. */
export type OnSkipped = (note: string) => void;

/** Where a table's rows are kept as they are read. */
export type RowStore = {
  add(row: string[]): void;
  /** The first `count` rows, or all, each as `change` gives it. */
  rows(change: (row: string[]) => string[], count?: number): string[][];
};

export function memoryStore(): RowStore {
  const rows: string[][] = [];
  return { add: (row) => void rows.push(row), rows: (change, count) => rows.slice(0, count).map(change) };
}

const MAX_EXCERPT_LENGTH = 60;
/** How far down a header is looked for, below titles and notes. */
const MAX_LEADING_ROWS = 20;
export const PREVIEW_ROWS = 3 * MAX_LEADING_ROWS;

export const isBlank = (cell: string | undefined): boolean => !cell?.trim();
export const widthOf = (row: string[]): number => row.filter((cell) => !isBlank(cell)).length;

export function excerpt(row: string[]): string {
  const text = row
    .filter((cell) => !isBlank(cell))
    .join(', ')
    .replace(/\s+/g, ' ')
    .trim();
  return `“${text.length > MAX_EXCERPT_LENGTH ? `${text.slice(0, MAX_EXCERPT_LENGTH)}…` : text}”`;
}

/** A header may have one blank name, as pandas writes for its index column. Numbers do not count as names. */
function headerWidth(row: string[]): number {
  const names = row.filter((cell) => /\p{L}/u.test(cell)).length;
  const isNamed = names === widthOf(row) && names >= row.length - 1 && (names > 1 || isBlank(row[0]));
  return isNamed ? row.length : widthOf(row);
}

type Header = { header: number; score: number };

/** The header is the row that names the most wanted columns, and then the one that is as wide as the rows below it. */
export function findHeader(firstRows: string[][], isWanted: (cell: string) => boolean): Header {
  const scores = firstRows.slice(0, MAX_LEADING_ROWS).map((row, index) => {
    const below = firstRows.slice(index + 1).filter((other) => widthOf(other) > 0);
    const fitting = below.filter((other) => other.length === row.length).length / Math.max(below.length, 1);
    const wanted = new Set(row.filter(isWanted).map(columnKey)).size;
    return widthOf(row) === 0 ? -1 : wanted * 1000 + headerWidth(row) * fitting + (below.length > 0 ? 0.5 : 0);
  });
  const score = Math.max(...scores);
  return { score, header: scores.indexOf(score) };
}

export const best = <T extends Header>(all: T[]): T =>
  all.reduce((first, other) => (other.score > first.score ? other : first));

/** The cases below a header. `firstLine` is the number that the user knows the grid's first row by. */
export function fromGrid(
  grid: Iterable<string[]>,
  header: number,
  firstLine: number,
  onSkipped: OnSkipped,
  store = memoryStore(),
): Table {
  const top: string[][] = [];
  for (const row of grid) {
    if (top.length <= header) top.push(row);
    else if (widthOf(row) > 0) store.add(row);
  }
  const names = top[header] ?? [];
  for (const [index, row] of top.slice(0, header).entries())
    if (widthOf(row) > 0) onSkipped(`Skipped row ${index + firstLine}, above the header: ${excerpt(row)}.`);
  const rows = store.rows((row) => row);
  const hasTotals = endsInTotals(rows, widthOf(names));
  if (hasTotals) onSkipped(`Skipped the last row, which looks like totals: ${excerpt(rows.at(-1) ?? [])}.`);
  const count = rows.length - (hasTotals ? 1 : 0);
  // Where the header has a space after each separator, that space is not part of a value.
  const isSpaced = names.length > 1 && names.slice(1).every((name) => name.startsWith(' '));
  const cellAt = (row: string[], index: number): string =>
    (isSpaced && index > 0 ? row[index]?.replace(/^ /, '') : row[index]) ?? '';
  // A column with values and no name, such as a row number, is kept under a made-up one.
  const kept = names.flatMap((name, index) =>
    !isBlank(name) || rows.some((row, at) => at < count && !isBlank(row[index])) ? [index] : [],
  );
  return {
    columns: kept.map((index) => names[index]?.trim() || `column ${index + 1}`),
    rows: store.rows((row) => kept.map((index) => cellAt(row, index)), count),
  };
}
