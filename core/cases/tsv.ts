/** Spreadsheets quote some cells of tab-separated text, and most other programs quote none. */

/** From an opening quotation mark to the first that is not doubled. It has no repeated group over the text, which would overflow the stack. */
const QUOTED = /"(?:"")*(?:"|[^"].*?(?<!")(?:"")*")(?!")/.source;
/** The lookahead keeps a failed match from going on to a later mark. */
const CELL = new RegExp(`(?=(${QUOTED}))\\1 *(?=[\\t\\n]|$)|[^\\t\\n]+`, 'gs');

/** Quotes each cell that starts with a quotation mark and is not a valid quoted cell, so that a CSV parser keeps it as typed. */
export const quoteLiteralCells = (text: string): string =>
  text.replace(CELL, (cell, quoted?: string) =>
    quoted === undefined && cell.startsWith('"') ? `"${cell.replaceAll('"', '""')}"` : cell,
  );

const OPENS_AND_CLOSES = new RegExp(QUOTED, 'sy');

/** Where the rows end that read the same whatever follows `text`, which ends with a line. */
export function endOfWholeRows(text: string): number {
  let rowStart = 0;
  let end = 0;
  for (const { 0: cell, 1: quoted, index } of text.matchAll(CELL)) {
    const lineEnd = text.slice(end, index).lastIndexOf('\n');
    if (lineEnd >= 0) rowStart = end + lineEnd + 1;
    end = index + cell.length;
    OPENS_AND_CLOSES.lastIndex = index;
    if (quoted === undefined && cell.startsWith('"') && !OPENS_AND_CLOSES.test(text)) return rowStart;
  }
  return text.length;
}

/** Whether a cell may come from two stray quotation marks: it has a tab and a line break, neither at an end, and no quote. */
const mayBeStray = (cell: string): boolean =>
  cell.includes('\t') && cell.includes('\n') && !/"|^[\t\n]|[\t\n]$/.test(cell);

/** Whether a row's lines could each be a row, so that two stray quotation marks may have joined them. */
export function swallowsRows(row: string[], width: number): boolean {
  const lines = row
    .join('\t')
    .split('\n')
    .filter((line) => line.trim());
  const widths = lines.map((line) => line.split('\t').length);
  return widths.length > 1 && row.some(mayBeStray) && widths.every((count) => count > 1 && count <= width);
}
