import type { FieldRule, Line } from './line.ts';

export type Share = { count: number; of: number };

export type Accuracy = {
  /** Cases whose every repeat is correct, of those with a verdict of correct or wrong. */
  cases: Share;
  /** The 95% Wilson interval of `cases`, from 0 to 1. */
  interval?: [low: number, high: number];
  /** Valid cases with nothing expected and no checks, which `cases` leaves out. */
  unchecked: number;
  /** Cases whose verdict is not known yet, which `cases` leaves out. */
  pending: number;
  /** Each compared field of each answer counts once. */
  fields: Share;
};

/** How one field or check fares under each variant. */
export type FieldAccuracy = { field: string; isCheck: boolean; byVariant: Share[] };

/** The cases in which a field's misses would be accepted by `rule`. */
export type NearMiss = FieldRule & { cases: number };

/** How often `called` was the choice where `expected` was right. */
export type ToolConfusion = { expected: string; called: string; count: number };

const Z_95 = 1.959964;

export function wilsonInterval({ count, of }: Share): Accuracy['interval'] {
  if (of === 0) return undefined;
  const centre = count + Z_95 ** 2 / 2;
  const spread = Z_95 * Math.sqrt((count * (of - count)) / of + Z_95 ** 2 / 4);
  const total = of + Z_95 ** 2;
  return [count === 0 ? 0 : (centre - spread) / total, count === of ? 1 : (centre + spread) / total];
}

const VERDICTS_BY_WEIGHT: Line['verdict'][] = ['no-answer', 'unchecked', 'correct', 'pending', 'wrong'];

/** By row, for the lines of one variant. Repeats of a case are one case, which is wrong if any of them is. */
export function caseVerdicts(lines: Line[]): Map<number, Line['verdict']> {
  const verdicts = new Map<number, Line['verdict']>();
  for (const { result, verdict } of lines) {
    const known = verdicts.get(result.row);
    if (!known || VERDICTS_BY_WEIGHT.indexOf(verdict) > VERDICTS_BY_WEIGHT.indexOf(known))
      verdicts.set(result.row, verdict);
  }
  return verdicts;
}

const isMissed = ({ misses }: Line, field: string): boolean => misses.some((miss) => miss.field === field);

/** For the lines of one variant. */
export function accuracyOf(lines: Line[]): Accuracy {
  const counts = { correct: 0, wrong: 0, unchecked: 0, pending: 0, 'no-answer': 0 };
  for (const verdict of caseVerdicts(lines).values()) counts[verdict]++;
  // Without the scores of the valid answers, only the misses of the others would be counted.
  const isKnown = !lines.some(({ isUnscored }) => isUnscored);
  const cases = isKnown ? { count: counts.correct, of: counts.correct + counts.wrong } : { count: 0, of: 0 };
  const fields = { count: 0, of: 0 };
  for (const { checked, misses } of isKnown ? lines : []) {
    fields.of += checked.length;
    fields.count +=
      checked.length - (misses.length > 1 ? new Set(misses.map(({ field }) => field)).size : misses.length);
  }
  return { cases, interval: wilsonInterval(cases), unchecked: counts.unchecked, pending: counts.pending, fields };
}

const weakest = ({ byVariant }: FieldAccuracy): number =>
  Math.min(...byVariant.map(({ count, of }) => (of === 0 ? 1 : count / of)));

/** Fields and checks against variants, weakest first. */
export function accuracyByField(lines: Line[], variantCount: number, checkNames: string[] = []): FieldAccuracy[] {
  const fields = new Map<string, FieldAccuracy>();
  const checks = new Map<string, FieldAccuracy>();
  const add = (rows: Map<string, FieldAccuracy>, field: string, variant: number, isRight: boolean): void => {
    let row = rows.get(field);
    if (!row) {
      const byVariant = Array.from({ length: variantCount }, () => ({ count: 0, of: 0 }));
      row = { field, isCheck: rows === checks, byVariant };
      rows.set(field, row);
    }
    const share = row.byVariant[variant];
    if (!share) return;
    share.of++;
    if (isRight) share.count++;
  };
  for (const line of lines) {
    const { result, checked, misses, failedChecks } = line;
    for (const field of checked) add(fields, field, result.variant, misses.length === 0 || !isMissed(line, field));
    for (const name of failedChecks ? checkNames : [])
      add(checks, name, result.variant, !failedChecks?.some((check) => check.name === name));
  }
  return [...fields.values(), ...checks.values()].sort((a, b) => weakest(a) - weakest(b));
}

/** Whether the answer is wrong by near misses alone. */
export const isNearMiss = ({ result, misses, failedChecks }: Line): boolean =>
  (result.kind === 'ok' || result.kind === 'tool-call') &&
  misses.length > 0 &&
  misses.every(({ near }) => near) &&
  !failedChecks?.length;

/** One suggested rule for each field, commonest first. */
export function nearMisses(lines: Line[]): NearMiss[] {
  const found = new Map<string, FieldRule & { rows: Set<number> }>();
  for (const { result, misses } of lines)
    for (const { near } of misses) {
      if (!near) continue;
      const known = found.get(near.field) ?? { ...near, rows: new Set<number>() };
      found.set(near.field, known);
      known.rows.add(result.row);
    }
  return [...found.values()]
    .map(({ field, rule, rows }) => ({ field, rule, cases: rows.size }))
    .sort((a, b) => b.cases - a.cases);
}

/** Commonest first, right choices included. A sequence counts as one choice. */
export function toolConfusion(lines: Line[]): ToolConfusion[] {
  const pairs = new Map<string, ToolConfusion>();
  for (const { tools } of lines) {
    if (!tools) continue;
    const key = `${tools.expected}\n${tools.called}`;
    pairs.set(key, { ...tools, count: (pairs.get(key)?.count ?? 0) + 1 });
  }
  return [...pairs.values()].sort((a, b) => b.count - a.count);
}
