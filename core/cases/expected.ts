import type { Draft } from '../draft/draft.ts';
import { readJson } from '../json/parse.ts';
import { type Path, toPointer, valueAt } from '../json/pointer.ts';
import { equal, type Json, numberFrom } from '../json/value.ts';
import type { Described } from '../schema/described.ts';
import { dateReadings } from '../spellings/dates.ts';
import { numberReadings } from '../spellings/numbers.ts';
import type { Reading } from '../spellings/reading.ts';
import { dateTimeReadings, timeReadings } from '../spellings/times.ts';
import { truthReadings } from '../spellings/truth.ts';
import { answerSchema, expectedColumnTest, placeOf } from './headers.ts';

/** `accepted` holds each value that the cell can mean under the schema's types. */
export type Expectation = {
  column: string;
  pointer: string;
  path: Path;
  cell: string;
  accepted: Json[];
  /** What of a string counts. */
  fold: (text: string) => string;
};

const meaning = (reading?: Reading): string | undefined => reading?.value.replace(/\.0+$/, '');
const asTyped = (text: string): string => text.trim().normalize('NFC');
const caseless = (text: string): string => asTyped(text).toLowerCase();

const OFFSET = /(?:Z|[+-]\d\d:\d\d)$/i;
const instant = (text: string): string =>
  (OFFSET.test(text) && new Date(/^\d\d:/.test(text) ? `2000-01-01T${text}` : text).toJSON()) || text;
/** A cell with no offset says what the clock shows, whichever offset the answer gives. */
const clockTime = (text: string): string => instant(`${text.replace(OFFSET, '')}Z`);

const CALENDAR_FORMATS = new Map([
  ['date', { readings: dateReadings, name: 'a date' }],
  ['date-time', { readings: dateTimeReadings, name: 'a date with a time, such as 2027-03-12 14:30' }],
  ['time', { readings: timeReadings, name: 'a time, such as 14:30' }],
]);

class ExpectationError extends Error {}

/** A column that shows its convention in one cell keeps to it in all, which settles cells such as `1,234`. */
function columnReader(
  cells: string[],
  readings: (cell: string) => Reading[],
  usual?: string,
): (cell: string) => Reading[] {
  const styles = new Set(
    cells.map(readings).flatMap(([only, another]) => (only?.style && !another ? [only.style] : [])),
  );
  const style = styles.size === 1 ? [...styles][0] : usual;
  return (cell) => {
    const all = readings(cell);
    const fitting = all.filter((reading) => reading.style === style);
    return all.length > 1 && fitting.length === 1 ? fitting : all;
  };
}

/** `hasCommas` says that a number elsewhere in the table has a decimal comma. */
function columnExpectations(
  column: string,
  cells: string[],
  root: Described,
  hasCommas: boolean,
): (Expectation | undefined)[] {
  const place = placeOf(column, root);
  if ('problem' in place) throw new ExpectationError(place.problem);
  const { path, described } = place;
  const { types } = described;
  const may = (...names: string[]): boolean => types.length === 0 || names.some((name) => types.includes(name));
  const format = described.text('format') ?? '';
  const calendar = CALENDAR_FORMATS.get(format);
  const readNumber = columnReader(
    may('number', 'integer') ? cells : [],
    (cell) => numberReadings(cell).filter(({ value }) => may('number') || Number.isInteger(Number(value))),
    // JSON's own way of writing a number wins where nothing speaks against it, but nobody writes the integer 1 as `1.000`.
    hasCommas || !may('number') || cells.some((cell) => cell.includes(',')) ? undefined : 'decimal point',
  );
  const readDate = calendar && columnReader(cells, calendar.readings);
  return cells.map((cell, row) => {
    if (cell === '') return undefined;
    const fail = (why: string): never => {
      throw new ExpectationError(`In case ${row + 1}, \`${cell}\` under \`${column}\` ${why}.`);
    };
    const numbers = may('number', 'integer') ? readNumber(cell) : [];
    const dates = readDate?.(cell) ?? [];
    const [first, second] = dates.length > 1 ? dates : numbers;
    if (second) fail(`could be ${meaning(first)} or ${meaning(second)}. Write it in a way that leaves no doubt`);
    const json = may('array', 'object') && /^[[{]/.test(cell) ? readJson(cell) : undefined;
    const accepted: Json[] = [
      ...(calendar ? dates.map(({ value }) => value) : may('string') ? [cell] : []),
      ...numbers.map(({ value }) => numberFrom(value)),
      ...(may('boolean') ? truthReadings(cell).map(({ value }) => value === 'true') : []),
      ...(cell.toLowerCase() === 'null' ? [null] : []),
      ...(json === undefined ? [] : [json]),
    ];
    if (accepted.length === 0)
      fail(`is not ${calendar?.name ?? `of type ${types.join(' or ')}`}. Empty the cell to leave it unchecked`);
    const timeFold = OFFSET.test(dates[0]?.value ?? '') ? instant : clockTime;
    const fold = calendar && format !== 'date' ? timeFold : described.isListed ? caseless : asTyped;
    return { column, pointer: toPointer(path), path, cell, accepted, fold };
  });
}

/** For each case, what is expected of its answer. A column that cannot be read gives a problem instead. */
export function readExpectations(draft: Draft): { byCase: Expectation[][]; problems: string[] } {
  const { columns = [], rows = [] } = draft.cases ?? {};
  const root = answerSchema(draft);
  const isExpected = expectedColumnTest(draft);
  const expected = columns.flatMap((column, index) => (isExpected(column) ? [index] : []));
  const hasCommas = rows.some((row) => expected.some((index) => /^-?[\d.]+,\d{1,2}$/.test(row[index] ?? '')));
  const problems: string[] = [];
  const byColumn = expected.map((index) => {
    const cells = rows.map((row) => row[index]?.trim() ?? '');
    try {
      return columnExpectations(columns[index] as string, cells, root, hasCommas);
    } catch (error) {
      if (!(error instanceof ExpectationError)) throw error;
      problems.push(error.message);
      return [];
    }
  });
  return { byCase: rows.map((_, row) => byColumn.flatMap((cells) => cells[row] ?? [])), problems };
}

/** An absent value counts as null. */
export function isMet({ path, accepted, fold }: Expectation, answer: Json | undefined): boolean {
  if (answer === undefined) return false;
  const actual = valueAt(answer, path) ?? null;
  return accepted.some((value) =>
    typeof value === 'string' && typeof actual === 'string' ? fold(value) === fold(actual) : equal(value, actual),
  );
}
