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
  ignoresCase: boolean;
};

export class ExpectationError extends Error {}

/** A column that shows its convention in one cell keeps to it in all, which settles cells such as `1,234`. */
function columnReader(cells: string[], readings: (cell: string) => Reading[]): (cell: string) => Reading[] {
  const styles = new Set(
    cells.map(readings).flatMap(([only, another]) => (only?.style && !another ? [only.style] : [])),
  );
  // JSON's own way of writing a number wins where nothing speaks against it.
  const style =
    styles.size === 1 ? [...styles][0] : cells.some((cell) => cell.includes(',')) ? undefined : 'decimal point';
  return (cell) => {
    const all = readings(cell);
    const fitting = all.filter((reading) => reading.style === style);
    return all.length > 1 && fitting.length === 1 ? fitting : all;
  };
}

function columnExpectations(column: string, cells: string[], root: Described): (Expectation | undefined)[] {
  const { path, described, isKnown } = placeOf(column, root);
  if (!isKnown) throw new ExpectationError(`The column \`${column}\` names nothing in the schema.`);
  const { types } = described;
  const may = (...names: string[]): boolean => types.length === 0 || names.some((name) => types.includes(name));
  const isDate = described.text('format') === 'date';
  const readNumber = columnReader(may('number', 'integer') ? cells : [], numberReadings);
  const readDate = columnReader(isDate ? cells : [], dateReadings);
  return cells.map((cell, row) => {
    if (cell === '') return undefined;
    const fail = (why: string): never => {
      throw new ExpectationError(`In case ${row + 1}, \`${cell}\` under \`${column}\` ${why}.`);
    };
    const numbers = may('number', 'integer')
      ? readNumber(cell).filter(({ value }) => may('number') || Number.isInteger(Number(value)))
      : [];
    const dates = isDate ? readDate(cell) : [];
    const [first, second] = dates.length > 1 ? dates : numbers;
    if (second) fail(`could be ${first?.value} or ${second.value}. Write it in one of those ways`);
    const json = may('array', 'object') && /^[[{]/.test(cell) ? readJson(cell) : undefined;
    const accepted: Json[] = [
      ...(isDate ? dates.map(({ value }) => value) : may('string') ? [cell] : []),
      ...numbers.map(({ value }) => numberFrom(value)),
      ...(may('boolean') ? truthReadings(cell).map(({ value }) => value === 'true') : []),
      ...(cell.toLowerCase() === 'null' ? [null] : []),
      ...(json === undefined ? [] : [json]),
    ];
    if (accepted.length === 0) fail(`is not ${isDate ? 'a date' : `of type ${types.join(' or ')}`}`);
    return { column, pointer: toPointer(path), path, cell, accepted, ignoresCase: described.isListed };
  });
}

/** For each case, what is expected of its answer. Throws an `ExpectationError` for a cell that cannot be read. */
export function expectationsOf(draft: Draft): Expectation[][] {
  const { columns = [], rows = [] } = draft.cases ?? {};
  const root = answerSchema(draft);
  const byColumn = columns.flatMap((column, index) =>
    isExpectedColumn(column)
      ? [
          columnExpectations(
            column,
            rows.map((row) => row[index]?.trim() ?? ''),
            root,
          ),
        ]
      : [],
  );
  return rows.map((_, row) => byColumn.flatMap((cells) => cells[row] ?? []));
}

/** An absent value counts as null. */
export function isMet({ path, accepted, ignoresCase }: Expectation, answer: Json | undefined): boolean {
  if (answer === undefined) return false;
  const actual = valueAt(answer, path) ?? null;
  const fold = (text: string): string => (ignoresCase ? text.toLowerCase() : text).trim().normalize('NFC');
  return accepted.some((value) =>
    typeof value === 'string' && typeof actual === 'string' ? fold(value) === fold(actual) : equal(value, actual),
  );
}
