import { type Column, cellText, type Line } from '../../../core/cases/scorer.ts';
import { pluralize } from '../../../core/wording.ts';

const MIN_WIDTH = 88;
/** Names, addresses and codes fit in this. Longer prose ends in an ellipsis. */
const MAX_TEXT_WIDTH = 340;
/** More characters than this cannot fit in any column. */
const MAX_MEASURED = 60;
/** Past this many lines only a longer cell is measured, as a running batch is sized again with every answer. */
const ALWAYS_MEASURED = 500;
const PADDING = 16;
const ICONS = 42;
const CASE_NUMBER = 52;
/** With this many columns or fewer, there is room to show more of a case's input. */
const FEW_COLUMNS = 3;

/** An estimate in pixels, on the generous side, since the rows of a virtual list are not there to be measured. */
function textWidth(text: string): number {
  let width = 0;
  for (let at = 0; at < Math.min(text.length, MAX_MEASURED); at++) {
    const code = text.charCodeAt(at);
    const isCapitalOrDigit = code >= 0x30 && code <= 0x5a;
    width += code >= 0x1100 ? 14 : isCapitalOrDigit || code > 0x7f ? 9 : 7;
  }
  return width;
}

/** What a cell shows. The start of a list of objects would be only punctuation and keys. */
export const cellSummary = (cell: string | undefined): string =>
  cell === undefined ? '–' : cell.startsWith('[{') ? pluralize(JSON.parse(cell).length, 'item') : cellText(cell);

export function columnWidth({ label }: Column, index: number, lines: Line[]): number {
  let [widest, longest] = [0, 0];
  for (let at = 0; at < lines.length; at++) {
    const cell = lines[at]?.cells[index] ?? '';
    if (at >= ALWAYS_MEASURED && cell.length <= longest) continue;
    longest = Math.max(longest, cell.length);
    // A list is shown as a count, and parsing every one of them would be slow.
    widest = Math.max(widest, textWidth(cell.startsWith('[{') ? '99 items' : cell.replace(/^"|"$/g, '')));
  }
  return Math.max(MIN_WIDTH, label.length * 7.5 + PADDING, Math.min(widest, MAX_TEXT_WIDTH) + PADDING + ICONS);
}

export function caseColumnWidth(names: string[], columnCount: number): number {
  const widest = names.reduce((most, name) => Math.max(most, textWidth(name)), 0);
  return Math.min(CASE_NUMBER + widest + PADDING, columnCount > FEW_COLUMNS ? 280 : 400);
}
