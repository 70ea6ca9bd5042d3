import type { Draft } from '../draft/draft.ts';
import { formatNumber, pluralize } from '../wording.ts';
import type { Share } from './accuracy.ts';
import { gotNoAnswer, isValidResult } from './batch.ts';
import { callsOf, describeTools } from './score-case.ts';
import type { Line } from './scorer.ts';

export type { Share };

export type VariantFigures = {
  /** Of the calls that the model answered. */
  valid: Share;
  /** The stop reasons, or for calls that had none their kinds, commonest first. */
  stops: [name: string, count: number][];
  medianMs: number;
  slowMs: number;
  input: number;
  output: number;
  /** Some reply ended before the API had counted its output. */
  isEstimated: boolean;
  cost: number;
};

function countByFrequency(names: string[]): [string, number][] {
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
  const answered = results.filter((result) => !gotNoAnswer(result));
  const times = Float64Array.from(answered, ({ ms }) => ms).sort();
  return {
    valid: share(answered, isValidResult),
    stops: countByFrequency(results.map(({ stopReason, kind }) => stopReason ?? kind)),
    medianMs: times[times.length >> 1] ?? 0,
    slowMs: times[Math.floor(times.length * 0.95)] ?? 0,
    input: sum(results, ({ usage }) => usage?.input ?? 0),
    output: sum(results, ({ usage }) => usage?.output ?? 0),
    isEstimated: results.some(({ usage }) => usage?.estimated),
    cost: sum(results, ({ cost }) => cost),
  };
}

export const callsPerVariant = ({ cases, repeats = 1 }: Draft): number => (cases?.rows.length ?? 1) * repeats;

/** How far a batch's figures fall short of its `total` calls, if they do. */
export function coverageNote(lines: Line[], total: number): string | undefined {
  const lost = sum(lines, ({ result }) => Number(gotNoAnswer(result)));
  const unrun = total - lines.length;
  const gaps = [
    lost > 0 && `${formatNumber(lost)} got no answer`,
    unrun > 0 && `${formatNumber(unrun)} not run`,
  ].filter(Boolean);
  return gaps.length === 0
    ? undefined
    : `Figures cover ${formatNumber(lines.length - lost)} of ${pluralize(total, 'call')}: ${gaps.join(', ')}.`;
}

/** The lines that share a key, where there are several. */
function groups(lines: Line[], keyOf: (line: Line) => number): Line[][] {
  const grouped = new Map<number, Line[]>();
  for (const line of lines) grouped.get(keyOf(line))?.push(line) ?? grouped.set(keyOf(line), [line]);
  return [...grouped.values()].filter((group) => group.length > 1);
}

function agrees(group: Line[], column: number): boolean {
  const first = group[0]?.cells[column];
  for (const { cells } of group) if (cells[column] !== first) return false;
  return true;
}

const toolsIn = ({ result }: Line): string => describeTools(callsOf(result).map(({ name }) => name));

/** For each case whose answers or choices of tool differ, the columns in which the answers do. */
export function disagreements(lines: Line[]): Map<number, Set<number>> {
  const differing = new Map<number, Set<number>>();
  const hasCalls = lines.some(({ result }) => result.toolCalls ?? result.tool);
  const replied = lines.filter(({ isAnswered, result }) => isAnswered || (hasCalls && isValidResult(result)));
  for (const group of groups(replied, ({ result }) => result.row)) {
    const [{ result, cells }] = group as [Line];
    const answered = hasCalls ? group.filter(({ isAnswered }) => isAnswered) : group;
    const columns: number[] = [];
    for (let column = 0; column < cells.length; column++) if (!agrees(answered, column)) columns.push(column);
    if (columns.length > 0 || (hasCalls && new Set(group.map(toolsIn)).size > 1))
      differing.set(result.row, new Set(columns));
  }
  return differing;
}
