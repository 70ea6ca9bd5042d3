import { type Share, wilsonInterval } from '../cases/accuracy.ts';
import { variantLetter } from '../cases/batch.ts';
import { dollars } from '../reply/cost.ts';
import { formatNumber, pluralize } from '../wording.ts';
import type { Price, Report, Tally } from './report.ts';

const MAX_NAMED_FIELDS = 6;

export const outOf = ({ count, of }: Share): string => `${formatNumber(count)} of ${formatNumber(of)}`;

/** Never rounded to all or to none unless it is that. */
export const percent = (share: number): string =>
  `${share === 0 || share === 1 ? 100 * share : Math.min(Math.max(Math.round(100 * share), 1), 99)}%`;

export const listed = (parts: string[]): string => new Intl.ListFormat('en-GB').format(parts);

export const PASSED: Record<Tally['basis'], string> = {
  labels: 'fully correct',
  checks: 'passed the checks',
  form: 'answered in the agreed form',
};

/** The 95% Wilson interval. Being in the agreed form gets none, as it would read as a measure of accuracy. */
export function likelyRange({ basis, passed }: Tally): string | undefined {
  const interval = basis === 'form' ? undefined : wilsonInterval(passed);
  return interval && `likely ${interval.map(percent).join(' to ')}`;
}

/** What keeps a variant's figure from being the whole story. */
export function shortfalls(tally: Tally): string[] {
  const { basis, passed, unlabelled, unscored, unanswered, unrun, shortOfRepeats } = tally;
  return [
    ...(unscored + unanswered + unrun + shortOfRepeats > 0 ? ['incomplete'] : []),
    ...(unlabelled > 0 ? ['partly labelled'] : []),
    ...(basis !== 'labels' && passed.of > 0 ? ['unlabelled'] : []),
  ];
}

/** Read as one sentence: "Simulated, incomplete: 34 of 40 invoices fully correct (likely 71% to 93%)". */
export type Headline = { caution?: string; figure: string; range?: string };

export function headlineOf({ origin, noun }: Report, tally: Tally): Headline {
  const caution = [...(origin === 'model' ? [] : [origin]), ...shortfalls(tally)].join(', ');
  const counted = tally.unlabelled > 0 ? `labelled ${noun}` : noun;
  return {
    caution: caution ? caution.charAt(0).toUpperCase() + caution.slice(1) : undefined,
    figure:
      tally.passed.of > 0
        ? `${outOf(tally.passed)} ${counted} ${PASSED[tally.basis]}`
        : `No ${noun} ${tally.unscored > 0 ? 'could be scored' : 'were answered'}`,
    range: likelyRange(tally),
  };
}

const ORIGINS: Record<Report['origin'], string | undefined> = {
  model: undefined,
  simulated:
    'The simulator made these answers up. No model read the input, so the figures say nothing about any model.',
  sample:
    'These answers were written for this example, not from a call, and say nothing about Claude. The expected values are model-labelled.',
};

const sentences = (...parts: (string | false | undefined)[]): string[] => parts.filter((part) => !!part) as string[];

/** What a reader must know before trusting the headline. */
export function cautionsOf({ origin, cases, noun, repeats }: Report, tally: Tally): string[] {
  const { basis, passed, unlabelled, unlabelledFailures, unscored, unanswered, unrun, shortOfRepeats, damaged } = tally;
  const gaps = sentences(
    unrun > 0 && `${formatNumber(unrun)} not run`,
    unanswered > 0 && `${formatNumber(unanswered)} whose call failed`,
    unscored > 0 && `${formatNumber(unscored)} that could not be scored`,
    unlabelled > 0 &&
      `${formatNumber(unlabelled)} with no expected values${unlabelledFailures > 0 ? ` (${formatNumber(unlabelledFailures)} of them failed a check or had no usable answer)` : ''}`,
  );
  return sentences(
    ORIGINS[origin],
    basis !== 'labels' && passed.of > 0 && 'No answer was compared with an expected value, so accuracy is not known.',
    gaps.length > 0 && `Of the ${formatNumber(cases)} ${noun}, the figure leaves out ${listed(gaps)}.`,
    shortOfRepeats > 0 && `${formatNumber(shortOfRepeats)} got fewer than the ${repeats} answers that were asked for.`,
    damaged > 0 && `In ${formatNumber(damaged)} of the ${noun}, a value looks corrupted.`,
  );
}

/** What the headline's figure means. */
export function explanationOf({ checks, uncompared, repeats, noun }: Report, tally: Tally): string[] {
  const { basis, passed, unusable } = tally;
  const others = uncompared.length - MAX_NAMED_FIELDS;
  const named = [...uncompared.slice(0, MAX_NAMED_FIELDS), ...(others > 0 ? [pluralize(others, 'other field')] : [])];
  if (passed.of === 0) return [];
  return sentences(
    basis === 'labels' &&
      `Fully correct means that every expected value matches${checks > 0 ? ' and every check passes' : ''}.`,
    named.length > 0 && `Not compared: ${listed(named)}.`,
    repeats > 1 && `Each was run ${repeats} times, and counts only if every answer does.`,
    unusable > 0 && `${formatNumber(unusable)} had no usable answer, which counts as wrong throughout.`,
    basis !== 'form' && `The range is what to expect of more ${noun} like these, with 95% confidence.`,
  );
}

/** "Variant B: Haiku 4.5", or the name alone where there is only one. */
export function variantTitle({ tallies }: Report, variant: number): string {
  const name = tallies[variant]?.name ?? '';
  return tallies.length > 1 ? `Variant ${variantLetter(variant)}: ${name}` : name;
}

/** How a variant fares against the headline's. */
export function comparisonOf({ variant, origin }: Report, { versus }: Tally): string | undefined {
  if (!versus || origin === 'simulated') return undefined;
  const { better, worse, isWithinChance } = versus;
  const other = variantLetter(variant);
  if (better + worse === 0) return `Same as ${other} on every case`;
  const verdict = isWithinChance ? 'No clear difference from' : better > worse ? 'Better than' : 'Worse than';
  return `${verdict} ${other}: gains ${formatNumber(better)}, loses ${formatNumber(worse)}`;
}

/** Cents would claim a precision that a forecast lacks. */
export const money = (amount: number): string =>
  amount >= 100 ? `$${formatNumber(Math.round(amount))}` : dollars(amount);

const COST_BASES: Record<Report['origin'], string> = {
  model: 'An estimate from this test, at Anthropic’s list prices',
  simulated: 'Simulated, so the real cost will differ. At list prices',
  sample: 'A sample figure from made-up usage, at list prices',
};

export const costBasisOf = ({ origin }: Report, { isCached }: Price): string =>
  `${COST_BASES[origin]}${isCached ? ', with caching' : ''}.`;
