import { accuracyByField } from '../../../core/cases/accuracy.ts';
import { headline } from '../../../core/cases/comparison.ts';
import type { Gate, JudgedVariant, Judgement } from '../../../core/cases/gate.ts';
import { caseNamer, exactPercent, reasonsOf, variantTitle } from '../../../core/cases/gate-wording.ts';
import { fieldName } from '../../../core/cases/line.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { dollars } from '../../../core/reply/cost.ts';
import { formatNumber, pluralize } from '../../../core/wording.ts';

const MAX_FIELDS = 3;
const MAX_REASONS = 3;

const percent = (share: number): string => `${Math.round(share * 100)}%`;

const firstOf = (items: string[], count: number, separator: string): string =>
  items.slice(0, count).join(separator) + (items.length > count ? `${separator}and ${items.length - count} more` : '');

function figures({ accuracy: { cases, interval, unchecked }, lines }: JudgedVariant): string {
  if (!lines.some(({ checked, failedChecks }) => checked.length > 0 || failedChecks))
    return `${formatNumber(unchecked)} of ${pluralize(unchecked + cases.of, 'answered case')} valid`;
  const range = interval ? ` (95% interval ${interval.map(percent).join(' to ')})` : '';
  const outcome = lines.some(({ checked }) => checked.length > 0) ? 'correct' : 'passed the checks';
  return `${formatNumber(cases.count)} of ${pluralize(cases.of, 'case')} ${outcome}${range}`;
}

function mostMissed(draft: Draft, { lines, variant }: JudgedVariant): string[] {
  const checkNames = draft.checks?.map(({ name }) => name);
  const fields = accuracyByField(lines, variant + 1, checkNames).flatMap(({ field, isCheck, byVariant }) => {
    const { count = 0, of = 0 } = byVariant[variant] ?? {};
    return count < of ? [`${isCheck ? `the check "${field}"` : fieldName(field)} (${of - count} of ${of})`] : [];
  });
  return fields.length > 0 ? [`Most missed: ${firstOf(fields, MAX_FIELDS, ', ')}.`] : [];
}

function againstBaseline(draft: Draft, { comparison, variant }: JudgedVariant, { baseline }: Gate): string[] {
  if (!baseline || !comparison) return [];
  if (!baseline.covers(variant)) return ['Not compared: the baseline has no answers of this variant.'];
  const { broken, added, removed, unanswered, unlabelled, 'still-wrong': stillWrong } = comparison.cases;
  const others = Object.entries({
    'still wrong': stillWrong,
    'new and not compared': added,
    'unanswered in one run or both': unanswered,
    'unchecked in one run or both': unlabelled,
    removed,
  }).flatMap(([words, { length }]) => (length > 0 ? [`${formatNumber(length)} ${words}`] : []));
  const nameOf = caseNamer(draft);
  return [
    `Against the baseline: ${[headline(comparison), ...others].join(', ')}.`,
    ...broken.flatMap(({ after }) => {
      if (!after?.line) return [];
      const note = baseline.isRelabelled(after.row) ? ' Its expected values have changed since the baseline.' : '';
      return [`Broken: ${nameOf(after.row)}: ${firstOf(reasonsOf(after.line), MAX_REASONS, '; ')}.${note}`];
    }),
  ];
}

/** How each variant did, with the details indented under its figures. */
export function variantSentences(draft: Draft, { gate, variants }: Judgement): string[] {
  return variants.flatMap((judged) => {
    const { lines, variant, isBelowFloor } = judged;
    const details = [...mostMissed(draft, judged), ...againstBaseline(draft, judged, gate)];
    if (isBelowFloor) details.push(`Below the minimum of ${exactPercent(gate.minCorrect ?? 0)}.`);
    const indented = details.map((detail) => `  ${detail}`);
    if (variants.length === 1)
      return details.length > 0 || judged.accuracy.cases.count > 0 ? [`${figures(judged)}.`, ...indented] : [];
    const cost = lines.reduce((sum, { result }) => sum + result.cost, 0);
    const price = lines.some(({ result }) => result.simulated) ? 'simulated' : `at about ${dollars(cost)}`;
    return [`${variantTitle(draft, variant)}: ${figures(judged)}, ${price}.`, ...indented];
  });
}

/** Why a run with a gate passed or failed, as its totals no longer tell. */
export function gateSentence({ gate: { baseline, minCorrect }, variants, hasPassed }: Judgement): string | undefined {
  if (!baseline && minCorrect === undefined) return undefined;
  const cases = variants.flatMap((variant) => variant.cases);
  const broken = cases.filter(({ isBroken }) => isBroken).length;
  const floor = exactPercent(minCorrect ?? 0);
  const reasons = hasPassed
    ? [
        baseline && 'no case that was right in the baseline is broken',
        minCorrect !== undefined && `at least ${floor} are correct`,
      ]
    : [
        cases.some(({ isComplete }) => !isComplete) && 'it is incomplete',
        broken > 0 && `${pluralize(broken, 'case is', 'cases are')} broken`,
        variants.some(({ isBelowFloor }) => isBelowFloor) && `the minimum of ${floor} is not met`,
      ];
  return `The run ${hasPassed ? 'passes' : 'fails'}: ${reasons.filter(Boolean).join(', and ')}.`;
}
