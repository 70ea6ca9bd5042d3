import type { Line } from '../../../core/cases/line.ts';
import { type Column, cellText } from '../../../core/cases/scorer.ts';
import { formatNumber } from '../../../core/wording.ts';
import { outOf } from './shares.ts';

const MAX_VALUES = 8;

/** Counts, in one pass, the groups of several neighbouring answers, and for each column those that differ in it. */
function differences(
  lines: Line[],
  width: number,
  isSameGroup: (a: Line, b: Line) => boolean,
): { of: number; counts: number[] } {
  const counts = new Array<number>(width).fill(0);
  const lastCounted = new Array<Line | undefined>(width);
  let of = 0;
  let start = 0;
  lines.forEach((line, at) => {
    const first = lines[start] as Line;
    if (!isSameGroup(first, line)) start = at;
    if (at === start) return;
    if (at === start + 1) of++;
    for (let column = 0; column < width; column++) {
      if (line.cells[column] === first.cells[column] || lastCounted[column] === first) continue;
      lastCounted[column] = first;
      counts[column] = (counts[column] ?? 0) + 1;
    }
  });
  return { of, counts };
}

function commonest(lines: Line[], column: number): string {
  const counts = new Map<string | undefined, number>();
  for (const { cells } of lines) counts.set(cells[column], (counts.get(cells[column]) ?? 0) + 1);
  counts.delete(undefined);
  return [...counts]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MAX_VALUES)
    .map(([cell, count]) => `${cellText(cell)} ×${formatNumber(count)}`)
    .join(', ');
}

/** For each column, what is worth saying about its values. `lines` are in case order. */
export function fieldRemarks(columns: Column[], lines: Line[]): string[] {
  const answered = lines.filter(({ isAnswered }) => isAnswered);
  const firsts = answered.filter(({ result }) => result.repeat === 0);
  const isSameCase = (a: Line, b: Line): boolean => a.result.row === b.result.row;
  const differing = Object.entries({
    Variants: differences(firsts, columns.length, isSameCase),
    Repeats: differences(answered, columns.length, (a, b) => isSameCase(a, b) && a.result.variant === b.result.variant),
  });
  return columns.map(({ isListed }, column) => {
    const empty = answered.reduce((count, { cells }) => count + Number((cells[column] ?? 'null') === 'null'), 0);
    return [
      ...differing.map(
        ([who, { of, counts }]) => counts[column] && `${who} differ in ${outOf({ count: counts[column], of })}`,
      ),
      empty > 0 && `Null or missing in ${outOf({ count: empty, of: answered.length })}`,
      isListed && commonest(answered, column),
    ]
      .filter(Boolean)
      .join(' · ');
  });
}
