import { identityOf } from '../json/identity.ts';
import { childPointer } from '../json/pointer.ts';
import { equal, getOwn, isObject, type Json, keysOf } from '../json/value.ts';
import { formatNumber } from '../wording.ts';

/** One answer to a case. `unlabelled` is a valid answer that no expected value or check has examined. */
export type Attempt = { key: string; verdict: 'correct' | 'wrong' | 'unlabelled' | 'unanswered'; isValid?: boolean };

export const OUTCOMES = [
  'fixed',
  'broken',
  'still-wrong',
  'still-correct',
  'unlabelled',
  'unanswered',
  'added',
  'removed',
] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Each side is the attempt that decided it: a wrong one, if there is any. */
export type ComparedCase<T> = { before?: T; after?: T };

export type Comparison<T> = {
  cases: Record<Outcome, ComparedCase<T>[]>;
  /** How many cases were answered on both sides. */
  paired: number;
  /** How often a change with no effect would give a split of fixed and broken cases at least this uneven. */
  pValue: number;
  isWithinChance: boolean;
};

const SIGNIFICANCE = 0.05;

/** The exact two-sided sign test, which for paired verdicts is McNemar's. */
export function signTest(fixed: number, broken: number): number {
  const changed = fixed + broken;
  // In logarithms, since 2 ** -changed is zero from about a thousand cases on.
  let logTerm = -changed * Math.LN2;
  let tail = 0;
  for (let count = 0; count <= Math.min(fixed, broken); count++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((changed - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}

function byKey<T extends { key: string }>(attempts: T[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const attempt of attempts) {
    const group = groups.get(attempt.key);
    if (group) group.push(attempt);
    else groups.set(attempt.key, [attempt]);
  }
  return groups;
}

const isAnswered = ({ verdict }: Attempt): boolean => verdict !== 'unanswered';
const isWrong = ({ verdict }: Attempt): boolean => verdict === 'wrong';

/** More repeats are more chances to fail, so both sides are judged on the same number of answers. */
function deciding<T extends Attempt>(own: T[], other: T[]): T | undefined {
  const answers = own.filter(isAnswered);
  const judged = answers.slice(0, other.filter(isAnswered).length || undefined);
  return judged.find(isWrong) ?? judged[0] ?? own[0];
}

function outcomeOf({ before, after }: ComparedCase<Attempt>): Outcome {
  if (!before) return 'added';
  if (!after) return 'removed';
  if (!isAnswered(before) || !isAnswered(after)) return 'unanswered';
  // Taking away the label that a valid answer missed fixes nothing.
  if (before.isValid && after.verdict === 'unlabelled') return 'unlabelled';
  if (isWrong(before)) return isWrong(after) ? 'still-wrong' : 'fixed';
  if (isWrong(after)) return 'broken';
  return before.verdict === 'correct' && after.verdict === 'correct' ? 'still-correct' : 'unlabelled';
}

/** Each pair has one case's earlier and later attempts. */
export function comparePairs<T extends Attempt>(pairs: Iterable<[T[], T[]]>): Comparison<T> {
  const cases = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, [] as unknown])) as Comparison<T>['cases'];
  let paired = 0;
  for (const [old, recent] of pairs) {
    const compared = { before: deciding(old, recent), after: deciding(recent, old) };
    cases[outcomeOf(compared)].push(compared);
    if (old.some(isAnswered) && recent.some(isAnswered)) paired++;
  }
  const pValue = signTest(cases.fixed.length, cases.broken.length);
  return { cases, paired, pValue, isWithinChance: pValue >= SIGNIFICANCE };
}

/** Pairs the cases of two runs by key. Attempts that share a key are repeats of one case, which counts once. */
export function compareCases<T extends Attempt>(earlier: T[], later: T[]): Comparison<T> {
  const [before, after] = [byKey(earlier), byKey(later)];
  const keys = [...new Set([...after.keys(), ...before.keys()])];
  return comparePairs(keys.map((key): [T[], T[]] => [before.get(key) ?? [], after.get(key) ?? []]));
}

/** Such as “5 fixed, 1 broken”. It gives no zeros where nothing could have been fixed or broken. */
export function headline({ cases, paired }: Comparison<Attempt>): string {
  if (paired === 0) return 'No case was answered in both';
  if (paired === cases.unlabelled.length) return 'No labelled cases to compare';
  return `${formatNumber(cases.fixed.length)} fixed, ${formatNumber(cases.broken.length)} broken`;
}

/** A side is JSON text, or undefined where the value is absent. */
export type ValueChange = { pointer: string; before?: string; after?: string };

/** Where each item was before, if the items have only moved. */
function newOrder(before: Json[], after: Json[]): number[] | undefined {
  if (before.length !== after.length || equal(before, after)) return undefined;
  const places = byKey(before.map((item, at) => ({ key: identityOf(item), at })).reverse());
  const order = after.flatMap((item) => places.get(identityOf(item))?.pop()?.at ?? []);
  return order.length === after.length ? order : undefined;
}

/** The innermost values in which two answers differ. A list in another order is one change. */
export function valueChanges(before: Json | undefined, after: Json | undefined, pointer = ''): ValueChange[] {
  if (isObject(before) && isObject(after))
    return [...new Set([...keysOf(after), ...keysOf(before)])].flatMap((key) =>
      valueChanges(getOwn(before, key), getOwn(after, key), childPointer(pointer, key)),
    );
  if (Array.isArray(before) && Array.isArray(after)) {
    const order = newOrder(before, after);
    const items = (places: number[]): string => JSON.stringify(`items ${places.map((at) => at + 1).join(', ')}`);
    if (order) return [{ pointer, before: items([...before.keys()]), after: items(order) }];
    return (before.length > after.length ? before : after).flatMap((_, index) =>
      valueChanges(before[index], after[index], childPointer(pointer, index)),
    );
  }
  const textOf = (value: Json | undefined): string | undefined => (value === undefined ? undefined : identityOf(value));
  return equal(before, after) ? [] : [{ pointer, before: textOf(before), after: textOf(after) }];
}
