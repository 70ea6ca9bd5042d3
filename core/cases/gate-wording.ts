import type { Draft } from '../draft/draft.ts';
import { columnIndex, FILE_COLUMN } from '../draft/placeholders.ts';
import { isValidResult, variantLetter, variantName } from './batch.ts';
import type { FailedCheck, Line, Miss } from './line.ts';
import { missPlace } from './output.ts';
import { labelColumnTest } from './relabel.ts';

const NAME_CELLS = 3;
const MAX_CHARACTERS = 80;

function shortened(text: string): string {
  const start = [...text.slice(0, 4 * MAX_CHARACTERS)];
  return start.length > MAX_CHARACTERS ? `${start.slice(0, MAX_CHARACTERS - 1).join('')}…` : text;
}

export const variantTitle = (draft: Draft, variant: number): string =>
  `Variant ${variantLetter(variant)} (${variantName(draft, variant)})`;

/** A share as the user gave it, without the noise of floating point. */
export const exactPercent = (share: number): string => `${Number((share * 100).toPrecision(10))}%`;

/** Names a row by its document, or else by its first cells that are not labels. */
export function caseNamer(draft: Draft): (row: number) => string {
  const { columns = [], rows = [] } = draft.cases ?? {};
  const isLabel = labelColumnTest(draft);
  const fileColumn = columnIndex({ columns }, FILE_COLUMN);
  const inputs = [...columns.keys()].filter((column) => !isLabel(columns[column] ?? ''));
  return (row) => {
    const cells = (rows[row]?.[fileColumn]?.trim() ? [fileColumn] : inputs)
      .map((column) => rows[row]?.[column]?.trim() ?? '')
      .filter(Boolean);
    const name = cells.slice(0, NAME_CELLS).map((cell) => shortened(cell.replace(/\s+/g, ' ')));
    return name.length > 0 ? `${name.join(', ')} (case ${row + 1})` : `Case ${row + 1}`;
  };
}

function missReason(miss: Miss): string {
  const [place, expected] = [missPlace(miss), shortened(miss.cell)];
  if (miss.kind === 'extra') return `${place} is not expected`;
  if (miss.kind === 'missing') return `${place} lacks ${expected}`;
  return `${place} is ${shortened(miss.actual ?? 'missing')}, expected ${expected}`;
}

function checkReason({ name, message, error }: FailedCheck): string {
  const detail = error ?? message;
  return `the check "${name}" failed${detail ? ` (${detail})` : ''}`;
}

/** Why an answer is not correct. */
export function reasonsOf({ result, misses, failedChecks = [] }: Line): string[] {
  return isValidResult(result) ? [...misses.map(missReason), ...failedChecks.map(checkReason)] : [result.title];
}
