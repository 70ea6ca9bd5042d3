import type { Cases, Draft } from '../draft/draft.ts';
import { columnIndex, columnKey, FILE_COLUMN, placeholdersIn } from '../draft/placeholders.ts';
import { schemasOfDraft } from '../draft/schemas.ts';
import { readJson } from '../json/parse.ts';
import { walk } from '../schema/walk.ts';
import { pluralize } from '../wording.ts';
import { expectedColumnTest } from './headers.ts';
import { endsLikeTotals } from './totals.ts';

const MAX_NAMED_COLUMNS = 5;
const MAX_HEADER_WORDS = 20;

/** Empty inputs often mean that a row of notes was read as a case. */
function emptyInput(draft: Draft, cases: Cases): string | undefined {
  for (const name of placeholdersIn(draft)) {
    const column = columnIndex(cases, name);
    const [first, ...others] = cases.rows.flatMap((row, index) => (row[column]?.trim() ? [] : [index + 1]));
    if (first)
      return `\`{{${name}}}\` is empty in case ${first}${others.length > 0 ? ` and ${pluralize(others.length, 'other')}` : ''}.`;
  }
  return undefined;
}

const wordsOf = (name: string): string[] =>
  (name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).map(columnKey);

/** A column such as `gold_city` was probably meant to hold right answers, and wrong ones would pass unnoticed. */
function uncheckedColumns(draft: Draft, { columns }: Cases): string | undefined {
  const sites = walk(readJson(schemasOfDraft(draft)[0]?.text ?? '') ?? {});
  const fields = new Set(sites.filter((site) => site.isProperty).map(({ name }) => wordsOf(String(name)).join('')));
  const inputs = new Set([FILE_COLUMN, ...placeholdersIn(draft)].map(columnKey));
  const isExpected = expectedColumnTest(draft);
  const looksLikeAnswer = (column: string): boolean => {
    const words = wordsOf(column).slice(-MAX_HEADER_WORDS);
    const ends = words.flatMap((_, index) => [words.slice(index), words.slice(0, index + 1)]);
    return words.some((word) => /^exp$|expect/.test(word)) || ends.some((end) => fields.has(end.join('')));
  };
  const unchecked = columns.filter(
    (name) => !inputs.has(columnKey(name)) && !isExpected(name) && looksLikeAnswer(name),
  );
  if (unchecked.length === 0) return undefined;
  const names = unchecked.slice(0, MAX_NAMED_COLUMNS).map((name) => `\`${name}\``);
  if (unchecked.length > names.length) names.push(pluralize(unchecked.length - names.length, 'other column'));
  return `Nothing uses or checks ${names.join(', ')}. To check answers against a column, name it \`expected.\` and the field’s path.`;
}

/** `expected` has, for each case, the tools that it should call. */
export function toolChoiceCaution({ tools }: Draft, expected: (string[] | undefined)[]): string | undefined {
  const unchecked = expected.filter((names) => !names).length;
  if (tools.length < 2 || (expected.length > 0 && unchecked === 0)) return undefined;
  return unchecked < expected.length
    ? `Tool choice is not checked in ${pluralize(unchecked, 'case')}, whose \`expected.tool\` is empty.`
    : 'Tool choice is not checked. Add an `expected.tool` column with the right tool’s name, or `none`.';
}

/** What looks wrong in a draft's table, though it does not stop the batch. */
export function tableCaution(draft: Draft): string | undefined {
  const { cases } = draft;
  if (!cases) return undefined;
  const totals =
    endsLikeTotals(cases.rows) && `Case ${cases.rows.length} looks like a row of totals. If it is, remove it.`;
  return [emptyInput(draft, cases), totals, uncheckedColumns(draft, cases)].filter(Boolean).join(' ') || undefined;
}
