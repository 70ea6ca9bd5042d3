import type { Draft } from '../draft/draft.ts';
import { readJson } from '../json/parse.ts';
import { describePointer, type Path, toPointer, valueAt } from '../json/pointer.ts';
import { equal, type Json, numberFrom } from '../json/value.ts';
import { Described } from '../schema/described.ts';
import { columnKey } from './fill.ts';
import { dateReadings, numberReadings, type Reading, truthReadings } from './spellings.ts';

const PREFIX = /^\s*expected\s*(?=[.[]|$)/i;
const STEP = /\[\s*(\d+)\s*\]|\[("(?:[^"\\]|\\.)*")\]|\.([^.[]+)/g;

export const isExpectedColumn = (name: string): boolean => PREFIX.test(name);

/** The schema whose values the cases are about: the output's, or else the first tool's. */
export const answerSchema = ({ output, tools }: Draft): Described =>
  Described.of(readJson(output.enabled ? output.schema : (tools[0]?.schema ?? '')));

/** A column's place in the answer, in the schema's own spelling. */
function placeOf(column: string, root: Described): { path: Path; described: Described; isKnown: boolean } {
  const path: (string | number)[] = [];
  let described = root;
  let isKnown = true;
  for (const [, index, quoted, plain = ''] of column.replace(PREFIX, '').matchAll(STEP)) {
    const written = quoted ? String(readJson(quoted)) : plain.trim();
    const isIndex = index !== undefined || (/^\d+$/.test(written) && described.types.includes('array'));
    const { keys } = described;
    const key = keys.includes(written) ? written : keys.find((name) => columnKey(name) === columnKey(written));
    isKnown &&= isIndex
      ? described.types.length === 0 || described.types.includes('array')
      : key !== undefined || keys.length === 0 || described.isMap;
    path.push(isIndex ? Number(index ?? written) : (key ?? written));
    described = isIndex ? described.items(Number(index ?? written)) : described.member(key ?? written).described;
  }
  return { path, described, isKnown };
}

/** `Expected Total` and `expected_total` mean `expected.total`, where the schema has such a field. */
export function dottedColumn(column: string, draft: Draft): string {
  const dotted = column.replace(/^\s*expected[\s_:-]+(?=[^\s_:.[-])|^\s*expected(?=\p{L})/iu, 'expected.');
  const root = answerSchema(draft);
  return root.keys.length > 0 && placeOf(dotted, root).isKnown ? dotted : column;
}

export function expectedColumnName(column: string, draft: Draft): string {
  const place = describePointer(toPointer(placeOf(column, answerSchema(draft)).path));
  return `expected${place === '' || place.startsWith('[') ? '' : '.'}${place}`;
}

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
const instant = (text: string): string =>
  (/^\d{4}-.*:.*(?:Z|[+-]\d\d:\d\d)$/i.test(text) && new Date(text).toJSON()) || text;

export class ExpectationError extends Error {}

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
  const { path, described, isKnown } = placeOf(column, root);
  if (!isKnown) throw new ExpectationError(`The column \`${column}\` names nothing in the schema.`);
  const { types } = described;
  const may = (...names: string[]): boolean => types.length === 0 || names.some((name) => types.includes(name));
  const isDate = described.text('format') === 'date';
  const fold = described.isListed ? caseless : described.text('format') === 'date-time' ? instant : asTyped;
  const readNumber = columnReader(
    may('number', 'integer') ? cells : [],
    (cell) => numberReadings(cell).filter(({ value }) => may('number') || Number.isInteger(Number(value))),
    // JSON's own way of writing a number wins where nothing speaks against it, but nobody writes the integer 1 as `1.000`.
    hasCommas || !may('number') || cells.some((cell) => cell.includes(',')) ? undefined : 'decimal point',
  );
  const readDate = columnReader(isDate ? cells : [], dateReadings);
  return cells.map((cell, row) => {
    if (cell === '') return undefined;
    const fail = (why: string): never => {
      throw new ExpectationError(`In case ${row + 1}, \`${cell}\` under \`${column}\` ${why}.`);
    };
    const numbers = may('number', 'integer') ? readNumber(cell) : [];
    const dates = isDate ? readDate(cell) : [];
    const [first, second] = dates.length > 1 ? dates : numbers;
    if (second) fail(`could be ${meaning(first)} or ${meaning(second)}. Write it in a way that leaves no doubt`);
    const json = may('array', 'object') && /^[[{]/.test(cell) ? readJson(cell) : undefined;
    const accepted: Json[] = [
      ...(isDate ? dates.map(({ value }) => value) : may('string') ? [cell] : []),
      ...numbers.map(({ value }) => numberFrom(value)),
      ...(may('boolean') ? truthReadings(cell).map(({ value }) => value === 'true') : []),
      ...(cell.toLowerCase() === 'null' ? [null] : []),
      ...(json === undefined ? [] : [json]),
    ];
    if (accepted.length === 0)
      fail(`is not ${isDate ? 'a date' : `of type ${types.join(' or ')}`}. Empty the cell to leave it unchecked`);
    return { column, pointer: toPointer(path), path, cell, accepted, fold };
  });
}

/** For each case, what is expected of its answer. Throws an `ExpectationError` for a cell that cannot be read. */
export function expectationsOf(draft: Draft): Expectation[][] {
  const { columns = [], rows = [] } = draft.cases ?? {};
  const root = answerSchema(draft);
  const expected = columns.flatMap((column, index) => (isExpectedColumn(column) ? [index] : []));
  const hasCommas = rows.some((row) => expected.some((index) => /^-?[\d.]+,\d{1,2}$/.test(row[index] ?? '')));
  const byColumn = expected.map((index) =>
    columnExpectations(
      columns[index] as string,
      rows.map((row) => row[index]?.trim() ?? ''),
      root,
      hasCommas,
    ),
  );
  return rows.map((_, row) => byColumn.flatMap((cells) => cells[row] ?? []));
}

/** An absent value counts as null. */
export function isMet({ path, accepted, fold }: Expectation, answer: Json | undefined): boolean {
  if (answer === undefined) return false;
  const actual = valueAt(answer, path) ?? null;
  return accepted.some((value) =>
    typeof value === 'string' && typeof actual === 'string' ? fold(value) === fold(actual) : equal(value, actual),
  );
}
