import { isValidResult, isWithheld, variantDrafts } from '../cases/batch.ts';
import type { Line } from '../cases/line.ts';
import { answerOf } from '../cases/sources.ts';
import { draftAsRead } from '../cases/turns.ts';
import type { Draft } from '../draft/draft.ts';
import { fillPlaceholders } from '../draft/placeholders.ts';
import { fieldLabeller } from './labels.ts';
import { mistakesOf, ownMisses } from './mistakes.ts';
import type { Example } from './report.ts';
import type { JudgedCase } from './tally.ts';

const MAX_RIGHT = 2;
const MAX_WRONG = 3;
const MAX_MISTAKES = 8;

/** What went wrong, without the values. A failed check counts only where no miss explains it. */
function faultsOf(line: Line): string[] {
  if (!isValidResult(line.result)) return [`reply ${line.result.kind}`];
  const misses = ownMisses(line).map(({ kind, field }) => `${kind} ${field}`);
  return misses.length > 0 ? [...new Set(misses)] : (line.failedChecks ?? []).map(({ name }) => `check ${name}`);
}

/** For each of the commonest faults that is not yet on show, the answer that has it with the fewest others. */
function differentMistakes(wrong: Line[]): Line[] {
  const byFault = new Map<string, { count: number; line: Line; faults: string[] }>();
  for (const line of wrong) {
    const faults = faultsOf(line);
    for (const fault of faults) {
      const known = byFault.get(fault);
      const clearest = known && known.faults.length <= faults.length ? known : { line, faults };
      byFault.set(fault, { ...clearest, count: (known?.count ?? 0) + 1 });
    }
  }
  const shown = new Set<string>();
  const chosen: Line[] = [];
  for (const [fault, { line, faults }] of [...byFault].sort(([, a], [, b]) => b.count - a.count)) {
    if (shown.has(fault) || chosen.length === MAX_WRONG) continue;
    chosen.push(line);
    for (const each of faults) shown.add(each);
  }
  return chosen;
}

/** From across the table, as its first rows are often the easy ones. */
const spread = <T>(items: T[], count: number): T[] =>
  items.length <= count
    ? items
    : Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)] as T);

/** A draft without what only scores, compares or reports its cases. */
export function withoutScoring({ match, checks, monthlyVolume, report, ...draft }: Draft): Draft {
  return draft;
}

/** Right answers first, then wrong ones. Where no case is labelled, any valid answers stand in for the right ones. */
export function chooseExamples(sent: Draft, variant: number, cases: JudgedCase[]): Example[] {
  const hasLabels = cases.some(({ isLabelled }) => isLabelled);
  const counted = cases.filter(({ isLabelled }) => isLabelled || !hasLabels);
  const linesOf = (isWanted: (verdict: Line['verdict']) => boolean): Line[] =>
    counted.flatMap(({ verdict, answers }) => {
      const line = isWanted(verdict) ? answers.find((each) => each.verdict === verdict) : undefined;
      return line && !isWithheld(line.result) ? [line] : [];
    });
  const passed = linesOf((verdict) => verdict === 'correct' || verdict === 'unchecked');
  const sound = passed.filter(({ result }) => !result.suspects?.length);
  const right = spread(sound.length > 0 ? sound : passed, MAX_RIGHT);
  const wrong = differentMistakes(linesOf((verdict) => verdict === 'wrong'));
  const variants = variantDrafts(sent);
  const labelOf = fieldLabeller(variants[variant] ?? sent);
  return [...right, ...wrong].map((line) => {
    const { row, kind, cause, json, toolCalls, text, suspects } = line.result;
    const read = draftAsRead(variants, line.result);
    return {
      row,
      verdict: line.verdict === 'wrong' ? 'wrong' : hasLabels ? 'correct' : 'unlabelled',
      draft: withoutScoring(fillPlaceholders(read)),
      result: { kind, cause, json, tool: answerOf(read, line.result)?.tool, toolCalls, text, suspects },
      ...mistakesOf(line, labelOf, MAX_MISTAKES),
    };
  });
}
