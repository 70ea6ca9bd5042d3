import type { Share } from '../cases/accuracy.ts';
import type { Line } from '../cases/line.ts';
import type { Draft } from '../draft/draft.ts';
import { formatNumber } from '../wording.ts';
import { fieldLabeller, uncomparedLabels } from './labels.ts';
import type { Report } from './report.ts';
import type { JudgedCase } from './tally.ts';

const MAX_WEAK_FIELDS = 5;
const MAX_UNCOMPARED = 200;

/** For each name, the cases in which it was never missed, of those in which it was examined. */
function sharesOf(
  cases: JudgedCase[],
  examined: (line: Line) => string[],
  isMissed: (line: Line, name: string) => boolean,
): Map<string, Share> {
  const shares = new Map<string, Share>();
  for (const { answers } of cases)
    for (const name of answers.length === 1 ? examined(answers[0] as Line) : new Set(answers.flatMap(examined))) {
      const share = shares.get(name) ?? { count: 0, of: 0 };
      shares.set(name, share);
      share.of++;
      if (!answers.some((line) => isMissed(line, name))) share.count++;
    }
  return shares;
}

/** Counted by case, as the headline is. */
export function weakestFields(
  draft: Draft,
  checkNames: string[],
  cases: JudgedCase[],
): Pick<Report, 'checks' | 'uncompared' | 'weakest' | 'weakCount'> {
  const fields = sharesOf(
    cases,
    ({ checked }) => checked,
    ({ misses }, name) => misses.some(({ field }) => field === name),
  );
  const checks = sharesOf(
    cases,
    ({ failedChecks }) => (failedChecks ? checkNames : []),
    ({ failedChecks = [] }, name) => failedChecks.some((check) => check.name === name),
  );
  const weak = [fields, checks]
    .flatMap((shares) => [...shares].map(([name, right]) => ({ name, right, isCheck: shares === checks })))
    .filter(({ right }) => right.count < right.of)
    .sort((a, b) => a.right.count / a.right.of - b.right.count / b.right.of);
  const labelOf = fieldLabeller(draft);
  const names = [...fields.keys()];
  const labelled = cases.filter(({ isLabelled }) => isLabelled).length;
  // Nested fields and a tool's arguments rightly occur in only some cases.
  const rare = [...fields].filter(([name, { of }]) => 2 * of < labelled && !/[.[$]/.test(name));
  const uncompared = [
    ...(names.length > 0 ? uncomparedLabels(draft, names) : []),
    ...rare.map(([name, { of }]) => `${labelOf(name)} (except in ${formatNumber(of)})`),
  ];
  return {
    checks: checks.size,
    uncompared: uncompared.slice(0, MAX_UNCOMPARED),
    weakest: weak
      .slice(0, MAX_WEAK_FIELDS)
      .map(({ name, isCheck, right }) => ({ label: isCheck ? name : labelOf(name), isCheck, right })),
    weakCount: weak.length,
  };
}
