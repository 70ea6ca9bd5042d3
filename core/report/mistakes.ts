import { isValidResult } from '../cases/batch.ts';
import { type Line, type Miss, TOOL_FIELD } from '../cases/line.ts';
import { readJson } from '../json/parse.ts';
import { toPath } from '../json/pointer.ts';
import { stringify } from '../json/stringify.ts';
import { entriesOf, isObject, type Json, numberFrom } from '../json/value.ts';
import { inWords } from '../schema/described.ts';
import { formatMoney } from '../schema/money.ts';
import { numberReadings } from '../spellings/numbers.ts';
import type { Mistake } from './report.ts';

const MAX_LENGTH = 200;
const NOTHING = 'nothing';

function plainValue(value: Json): string {
  if (value === null || value === '') return NOTHING;
  if (typeof value === 'string') return value;
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (Array.isArray(value)) return value.map(plainValue).join('; ') || NOTHING;
  if (!isObject(value)) return stringify(value);
  return entriesOf(value)
    .map(([key, member]) => `${inWords(key)}: ${plainValue(member)}`)
    .join(', ');
}

const shortened = (text: string): string => (text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text);

/** A cell is what the user typed, which is JSON only for a list, a group, a truth value or null. */
function plainCell(cell: string): string {
  const value = /^\s*(?:[[{]|(?:true|false|null)\s*$)/.test(cell) ? readJson(cell) : undefined;
  return value === undefined ? cell || NOTHING : plainValue(value);
}

/** A label may be typed as a spreadsheet shows it. */
function amountIn(cell: string): Json | undefined {
  const [only, another] = numberReadings(cell);
  return readJson(cell) ?? (only && !another ? numberFrom(only.value) : undefined);
}

const toolsInWords = (names: string): string => names.split(' > ').map(inWords).join(', then ');

function mistakeOf({ kind, field, pointer, tool, cell, actual }: Miss, line: Line, label: string): Mistake {
  if (field === TOOL_FIELD)
    return { kind: 'wrong', label, actual: toolsInWords(line.tools?.called ?? ''), expected: toolsInWords(cell) };
  const item = kind === 'wrong' ? toPath(pointer).find((step) => /^\d+$/.test(step)) : undefined;
  const given = readJson(actual ?? '') ?? null;
  const answer = tool ? undefined : readJson(line.answer ?? '');
  const amount = (value: Json | undefined): string | undefined =>
    kind === 'wrong' && value !== undefined ? formatMoney(answer, toPath(pointer), { value }) : undefined;
  const amounts = [amount(given), amount(amountIn(cell))];
  // Both are shown in one form, or the difference could seem to be in the form.
  const isSameCurrency = (cell.match(/\p{Sc}|\p{L}+/gu) ?? []).every((sign) => amounts[1]?.includes(sign));
  const [gave, wanted] = isSameCurrency && amounts.every(Boolean) && amounts[0] !== amounts[1] ? amounts : [];
  return {
    kind: kind === 'tool' ? 'wrong' : kind,
    label: item === undefined ? label : `${label} (item ${Number(item) + 1})`,
    pointer: kind === 'tool' ? undefined : pointer,
    tool,
    actual: kind === 'missing' ? undefined : (gave ?? shortened(plainValue(given))),
    expected: kind === 'extra' ? undefined : (wanted ?? shortened(plainCell(cell))),
  };
}

/** The misses that are the answer's own. One that is cut short or declined misses every value, for the one reason. */
export const ownMisses = ({ result, isAnswered, misses }: Line): Miss[] =>
  isValidResult(result) || isAnswered ? misses : [];

/** The first `limit` mistakes of an answer, in plain words, and how many more it has. */
export function mistakesOf(
  line: Line,
  labelOf: (field: string) => string,
  limit: number,
): { mistakes: Mistake[]; moreMistakes: number } {
  const misses = ownMisses(line);
  const checks = (line.failedChecks ?? []).map(({ name }): Mistake => ({ kind: 'check', label: name }));
  const wrong = misses.slice(0, limit).map((miss) => mistakeOf(miss, line, labelOf(miss.field)));
  const mistakes = [...wrong, ...checks].slice(0, limit);
  return { mistakes, moreMistakes: misses.length + checks.length - mistakes.length };
}
