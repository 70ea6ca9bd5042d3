import { isValidResult } from './batch.ts';
import type { Column, Line } from './report.ts';

export type Share = { count: number; of: number };

export type VariantFigures = {
  valid: Share;
  /** Of the expected cells. */
  matches: Share;
  /** The stop reasons, or for calls that had none their kinds, commonest first. */
  stops: [name: string, count: number][];
  medianMs: number;
  slowMs: number;
  input: number;
  output: number;
  cost: number;
};

export type FieldFigures = {
  column: Column;
  empty: Share;
  matches: Share;
  /** For an enum or a boolean, commonest first. */
  spread: [cell: string, count: number][];
  /** Of the cases that were answered more than once by one variant, and of those answered by several. */
  repeats: Share;
  variants: Share;
};

function tallied(names: string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a);
}

const sum = <T>(items: T[], of: (item: T) => number): number => items.reduce((total, item) => total + of(item), 0);
const share = <T>(items: T[], test: (item: T) => boolean): Share => ({
  count: sum(items, (item) => Number(test(item))),
  of: items.length,
});

export function variantFigures(lines: Line[]): VariantFigures {
  const results = lines.map(({ result }) => result);
  const times = Float64Array.from(
    results.filter(({ usage }) => usage),
    ({ ms }) => ms,
  ).sort();
  const checked = sum(lines, (line) => line.checked.length);
  return {
    valid: share(results, isValidResult),
    matches: { count: checked - sum(lines, ({ misses }) => misses.length), of: checked },
    stops: tallied(results.map(({ stopReason, kind }) => stopReason ?? kind)),
    medianMs: times[times.length >> 1] ?? 0,
    slowMs: times[Math.floor(times.length * 0.95)] ?? 0,
    input: sum(results, ({ usage }) => usage?.input ?? 0),
    output: sum(results, ({ usage }) => usage?.output ?? 0),
    cost: sum(results, ({ cost }) => cost),
  };
}

/** The answered lines that share a key, where there are several. */
function groups(lines: Line[], keyOf: (line: Line) => number): Line[][] {
  const grouped = new Map<number, Line[]>();
  for (const line of lines)
    if (line.isAnswered) grouped.get(keyOf(line))?.push(line) ?? grouped.set(keyOf(line), [line]);
  return [...grouped.values()].filter((group) => group.length > 1);
}

const agrees = (group: Line[], column: number): boolean =>
  group.every(({ cells }) => cells[column] === group[0]?.cells[column]);

/** For each case whose answers differ, the columns in which they do. */
export function disagreements(lines: Line[]): Map<number, Set<number>> {
  const differing = groups(lines, ({ result }) => result.row).map((group): [number, Set<number>] => {
    const [{ result, cells }] = group as [Line];
    return [result.row, new Set([...cells.keys()].filter((column) => !agrees(group, column)))];
  });
  return new Map(differing.filter(([, columns]) => columns.size > 0));
}

export function fieldFigures(columns: Column[], lines: Line[]): FieldFigures[] {
  const answered = lines.filter(({ isAnswered }) => isAnswered);
  const repeated = groups(lines, ({ result }) => result.row * 4 + result.variant);
  const varied = groups(
    lines.filter(({ result }) => result.repeat === 0),
    ({ result }) => result.row,
  );
  return columns.map((column, index) => {
    const isHere = ({ pointer }: { pointer: string }): boolean => pointer === column.pointer;
    return {
      column,
      empty: share(answered, ({ cells }) => (cells[index] ?? 'null') === 'null'),
      matches: share(
        answered.filter(({ checked }) => checked.some(isHere)),
        ({ misses }) => !misses.some(isHere),
      ),
      spread: column.isListed ? tallied(answered.flatMap(({ cells }) => cells[index] ?? [])) : [],
      repeats: share(repeated, (group) => agrees(group, index)),
      variants: share(varied, (group) => agrees(group, index)),
    };
  });
}
