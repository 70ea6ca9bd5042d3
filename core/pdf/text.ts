import type { PageText, Run } from './page.ts';

/** Runs that were drawn one after another along a line, with no wide gap. */
type Cell = { runs: Run[]; left: number; right: number; y: number; size: number; order: number; text: string };
/** Cells drawn one below another, such as a paragraph, an address or a table's wrapped cell. */
type Block = [Cell, ...Cell[]];

// Distances are in font sizes.
const WORD_GAP = 0.12;
const COLUMN_GAP = 1;
const SAME_LINE = 0.5;
const NEXT_LINE = 1.75;
const PROSE_LINE_CHARACTERS = 25;

const gapBetween = (a: Run, b: Run): number =>
  Math.max(b.x - a.x - a.width, a.x - b.x - b.width) / (Math.max(a.size, b.size) || 1);
const isLevel = (a: Run | Cell, b: Run | Cell): boolean => Math.abs(a.y - b.y) <= SAME_LINE * Math.max(a.size, b.size);
const isFigure = ({ text }: Cell): boolean => /\d/.test(text) && (text.match(/\p{L}/gu)?.length ?? 0) <= 3;
const isProse = (block: Block): boolean =>
  block.length > 2 && block.filter(({ text }) => text.length >= PROSE_LINE_CHARACTERS).length > block.length / 2;

const bottomOf = (block: Block): number => (block.at(-1) as Cell).y;
const isBeside = (left: Block, right: Block): boolean =>
  right[0].left > left[0].right && right[0].y <= bottomOf(left) && left[0].y <= bottomOf(right);

function separator(before: Run, run: Run): string {
  const gap = gapBetween(before, run);
  if (gap > COLUMN_GAP) return '\t';
  // A footnote's number must not become the last digit of an amount.
  const isRaised = Math.abs(before.y - run.y) > 0.2 * Math.max(before.size, run.size);
  const isSplitNumber = isRaised && /\d$/.test(before.text) && /^\d/.test(run.text);
  return gap > WORD_GAP || gap < -SAME_LINE || run.followsSpace || isSplitNumber ? ' ' : '';
}

/** Some programs make text bold by drawing it twice. */
function withoutOverprints(runs: Run[]): Run[] {
  const latest = new Map<string, Run>();
  return runs.filter((run) => {
    const twin = latest.get(run.text);
    latest.set(run.text, run);
    return !twin || Math.hypot(twin.x - run.x, twin.y - run.y) > Math.min(0.1 * run.size, run.width / 3);
  });
}

function cellsOf(runs: Run[]): Cell[] {
  const cells: Cell[] = [];
  for (const run of runs) {
    const cell = cells.at(-1);
    const last = cell?.runs.at(-1);
    const goesOn = last && (run.x >= last.x || run.isRightToLeft || last.isRightToLeft);
    if (cell && goesOn && isLevel(last, run) && gapBetween(last, run) <= COLUMN_GAP) {
      cell.runs.push(run);
      cell.text += run.text;
      cell.left = Math.min(cell.left, run.x);
      cell.right = Math.max(cell.right, run.x + run.width);
    } else {
      const { x, y, width, size, text } = run;
      cells.push({ runs: [run], left: x, right: x + width, y, size, order: cells.length, text });
    }
  }
  return cells;
}

/** Groups things that are on one line, from the top down. */
function linesOf<Item>(items: Item[], cellOf: (item: Item) => Cell): Item[][] {
  const lines: Item[][] = [];
  for (const item of items.toSorted((a, b) => cellOf(a).y - cellOf(b).y)) {
    const line = lines.at(-1);
    const [first, cell] = [line?.[0] && cellOf(line[0]), cellOf(item)];
    if (first && cell.y - first.y <= SAME_LINE * Math.min(first.size, cell.size)) line?.push(item);
    else lines.push([item]);
  }
  return lines.map((line) => line.sort((a, b) => cellOf(a).left - cellOf(b).left));
}

function blocksOf(cells: Cell[], inTable: Set<Cell>): Block[] {
  const blocks: Block[] = [];
  for (const cell of cells) {
    const block = blocks.at(-1);
    const above = block?.at(-1);
    const isBelow = above && !isLevel(above, cell) && cell.y > above.y && cell.y - above.y <= NEXT_LINE * cell.size;
    if (isBelow && cell.left < above.right && above.left < cell.right) block?.push(cell);
    else blocks.push([cell]);
  }
  // A table may be drawn column by column, and its cells belong with their rows.
  return blocks.flatMap((block) => {
    const rows = block.filter((cell) => inTable.has(cell)).length;
    return rows > 1 && rows >= block.length / 2 ? block.map((cell): Block => [cell]) : [block];
  });
}

/** `base` is the line of a block that is level with the rest of its row. */
type Row = { blocks: Block[]; isTableRow: boolean; base: Cell };

function rowsOf(cells: Cell[]): Row[] {
  const tableLines = linesOf(cells, (cell) => cell).filter((line) => line.length > 1 && line.some(isFigure));
  const inTable = new Set(tableLines.flat());
  const blocks = blocksOf(cells, inTable).map((block) => ({
    block,
    base: isProse(block) ? block[0] : (block.find((cell) => inTable.has(cell)) ?? block[0]),
  }));
  const rows = linesOf(blocks, ({ base }) => base).flatMap((line) => {
    const isTableRow = line.length > 1 && line.some(({ base }) => inTable.has(base));
    const staysWhole = isTableRow || line.every(({ block }) => block.length === 1);
    return (staysWhole ? [line] : line.map((alone) => [alone])).map((row) => ({
      blocks: row.map(({ block }) => block),
      isTableRow,
      base: row[0]?.base as Cell,
    }));
  });
  // Columns of prose are read in the order in which they were drawn, which goes back up the page.
  const prose = blocks.map(({ block }) => block).filter(isProse);
  const hasColumns = prose.some((left) => prose.some((right) => isBeside(left, right)));
  const drawnAt = (row: Row): number => Math.min(...row.blocks.map(([cell]) => cell.order));
  return hasColumns ? rows.sort((a, b) => drawnAt(a) - drawnAt(b)) : rows;
}

/** A page's runs as text in reading order. A table's row is one line, with tabs between its cells. */
export function arrange(drawn: Run[]): Pick<PageText, 'text' | 'runs'> {
  let text = '';
  const runs: PageText['runs'] = [];
  const write = (cell: Cell, lead?: string): void => {
    for (const [index, run] of cell.runs.entries()) {
      const before = runs.at(-1)?.run;
      if (before) text += (index === 0 ? lead : undefined) ?? separator(before, run);
      runs.push({ run, start: text.length });
      text += run.text;
    }
  };
  const byAngle = new Map<number, Run[]>();
  for (const run of withoutOverprints(drawn)) byAngle.get(run.angle)?.push(run) ?? byAngle.set(run.angle, [run]);
  for (const turned of [...byAngle.values()].sort((a, b) => b.length - a.length))
    for (const { blocks, isTableRow, base } of rowsOf(cellsOf(turned)))
      for (const [column, [first, ...wrapped]] of blocks.entries()) {
        write(first, column === 0 ? '\n' : wrapped[0] || blocks[column - 1]?.[1] ? '\t' : undefined);
        for (const cell of wrapped) {
          // What stands above a row's first cell is a heading, and a hyphen shows as one only before a line break.
          const staysOnLine = isTableRow && (column > 0 || cell.y > base.y) && !runs.at(-1)?.run.text.endsWith('-');
          write(cell, staysOnLine ? ' ' : '\n');
        }
      }
  return { text, runs };
}
