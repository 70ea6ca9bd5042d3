import type { Draft } from '../draft/draft.ts';
import { dollars } from '../reply/cost.ts';
import { formatNumber, pluralize } from '../wording.ts';
import { type Accuracy, accuracyOf } from './accuracy.ts';
import { variantLetter, variantName } from './batch.ts';
import { attemptsOf } from './compared-batches.ts';
import { compareCases } from './comparison.ts';
import type { MonthlyCost } from './forecast.ts';
import type { Line } from './line.ts';

/** With fewer, even a variant that gets a third of the cases wrong would pass as no worse. */
export const MIN_PAIRED_CASES = 20;
/** The share of the labelled cases that every variant must have answered, as the missing ones may be the hard ones. */
const MIN_COVERAGE = 0.9;

/** `lost` cases are right under `other` and wrong under `variant`, and `won` ones the reverse. */
export type Duel = { variant: number; other: number; lost: number; won: number; paired: number; isWorse: boolean };

export type Choice =
  | { kind: 'sample' | 'simulated' | 'one-variant' | 'no-labels' | 'no-price' | 'unclear' }
  | { kind: 'too-few' | 'incomplete'; paired: number; labelled: number }
  /** `closest` is against the variant that beats it by most. `cheaper` are those that cost less and are worse. */
  | { kind: 'chosen'; variant: number; closest: Duel; cheaper: Duel[] };

/** Passing the checks does not make a case correct, so only cases with expected values count. */
function labelledLines(lines: Line[]): Line[] {
  const rows = new Set(lines.filter(({ checked }) => checked.length > 0).map(({ result }) => result.row));
  return lines.filter(({ result }) => rows.has(result.row));
}

export function labelledAccuracy(lines: Line[], variant: number): Accuracy {
  return accuracyOf(labelledLines(lines).filter(({ result }) => result.variant === variant));
}

/** The cheapest variant that no other measurably beats. `costs` are by variant, and undefined where unknown. */
export function chooseVariant(draft: Draft, allLines: Line[], costs: (number | undefined)[]): Choice {
  if (allLines.some(({ result }) => result.sample)) return { kind: 'sample' };
  if (allLines.some(({ result }) => result.simulated)) return { kind: 'simulated' };
  if (costs.length < 2) return { kind: 'one-variant' };
  const lines = labelledLines(allLines);
  if (lines.length === 0 || allLines.some(({ isUnscored }) => isUnscored)) return { kind: 'no-labels' };
  const keys = Array.from({ length: draft.cases?.rows.length ?? 1 }, (_, row) => String(row));
  const attempts = costs.map((_, variant) => attemptsOf({ draft, lines, variant }, keys));
  const duels = attempts.map((own, variant) =>
    attempts.flatMap((others, other): Duel[] => {
      if (other === variant) return [];
      const { cases, paired, isWithinChance } = compareCases(others, own);
      const [lost, won] = [cases.broken.length, cases.fixed.length];
      return [{ variant, other, lost, won, paired, isWorse: lost > won && !isWithinChance }];
    }),
  );
  const paired = Math.min(...duels.flat().map((duel) => duel.paired));
  // Whether a case that nothing answered has labels is not known, so it is taken to.
  const answered = new Set(allLines.filter(({ verdict }) => verdict !== 'no-answer').map(({ result }) => result.row));
  const labelled = new Set([
    ...lines.map(({ result }) => result.row),
    ...keys.map(Number).filter((row) => !answered.has(row)),
  ]).size;
  if (paired < labelled * MIN_COVERAGE) return { kind: 'incomplete', paired, labelled };
  if (paired < MIN_PAIRED_CASES) return { kind: 'too-few', paired, labelled };
  if (costs.includes(undefined)) return { kind: 'no-price' };
  const margin = ({ lost, won }: Duel): number => lost - won;
  const hardest = duels
    .map((own) => own.toSorted((a, b) => Number(b.isWorse) - Number(a.isWorse) || margin(b) - margin(a))[0] as Duel)
    .sort((a, b) => (costs[a.variant] ?? 0) - (costs[b.variant] ?? 0) || margin(a) - margin(b));
  const closest = hardest.find(({ isWorse }) => !isWorse);
  if (!closest) return { kind: 'unclear' };
  return { kind: 'chosen', variant: closest.variant, closest, cheaper: hardest.slice(0, hardest.indexOf(closest)) };
}

const record = ({ other, lost, won, paired }: Duel): string =>
  `against ${variantLetter(other)} it loses ${formatNumber(lost)} and wins ${formatNumber(won)} of ${pluralize(paired, 'case')}`;

function chosenDetail({ variant, closest, cheaper }: Extract<Choice, { kind: 'chosen' }>): string {
  const own =
    closest.lost > closest.won
      ? `${variantLetter(variant)} is behind, but not significantly: ${record(closest)}. More cases could show a real gap.`
      : `No variant gets more of the ${pluralize(closest.paired, 'case')} right.`;
  const others = cheaper.map((duel) => `${variantLetter(duel.variant)} is measurably worse: ${record(duel)}.`);
  return [own, ...others].join(' ');
}

/** `cost` is the chosen variant's for a month, once the volume is known. */
export function describeChoice(choice: Choice, draft: Draft, cost?: MonthlyCost): { title: string; detail: string } {
  const none = (detail: string): { title: string; detail: string } => ({ title: 'No variant is recommended', detail });
  switch (choice.kind) {
    case 'chosen': {
      const price = cost
        ? `, at ${monthlyDollars(cost.best)} a month ${cost.best < cost.online ? 'with caching' : 'online'}`
        : '';
      const name = `${variantLetter(choice.variant)} (${variantName(draft, choice.variant)})`;
      return { title: `${name} is the cheapest that is not measurably worse${price}`, detail: chosenDetail(choice) };
    }
    case 'sample':
      return none(
        'These are samples. After real calls, the cheapest variant that is not measurably worse is named here.',
      );
    case 'simulated':
      return none('Simulated answers say nothing about which model is good enough.');
    case 'one-variant':
      return { title: 'Would a cheaper model do?', detail: 'Add it as a variant, and run the cases again.' };
    case 'no-labels':
      return none('No case has expected values, so accuracy cannot be compared. Label some under Review.');
    case 'no-price':
      return none('A model’s price is unknown, so the cheapest cannot be named.');
    case 'unclear':
      return none('Each variant is measurably worse than another on the cases that both answered.');
    case 'too-few':
      return none(
        `With ${pluralize(choice.paired, 'labelled case')}, a worse variant could go unnoticed. It takes at least ${MIN_PAIRED_CASES}.`,
      );
    case 'incomplete':
      return none(
        `Only ${formatNumber(choice.paired)} of ${pluralize(choice.labelled, 'case')} can be compared across the variants. Finish the batch, or rerun the calls that failed.`,
      );
  }
}

/** Cents would claim a precision that a forecast lacks. */
export const monthlyDollars = (amount: number): string =>
  amount >= 100 ? `$${formatNumber(Math.round(amount))}` : dollars(amount);
