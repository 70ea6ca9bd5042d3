import { isListedForBatches } from '../api/batch-models.ts';
import { CACHE_MINUTES } from '../api/caching.ts';
import { findModel } from '../api/models.ts';
import type { Draft } from '../draft/draft.ts';
import { costOfTurns, type PricedCall, withoutCaching } from '../reply/cost.ts';
import type { Usage } from '../reply/diagnosis.ts';
import { type Batch, type CaseResult, gotNoAnswer, variantDrafts } from './batch.ts';
import { cacheOutlook, type SharedPrefix, sharedPrefix } from './cache-prefix.ts';
import { measureVariant } from './measured.ts';
import { allAtOnce, type Steps } from './steps.ts';

/** Why a variant has no figure with caching. */
export type NoCaching = 'no-table' | 'prompt-omitted' | 'nothing-shared' | 'under' | 'not-cached' | 'never-read';

/**
 * `measured`: the API counted the cached tokens. `estimated`: the batch ran without caching, so their number is a guess.
 * `unconfirmed`: so is whether the model caches that few.
 */
export type CacheBasis = 'measured' | 'estimated' | 'unconfirmed';

/** What a case costs if it finds the cache `warm` or `cold`. An entry lasts `minutes`. */
type CachedRates = { basis: CacheBasis; warm: number; cold: number; minutes: number };

/** What an average case of one variant takes, in tokens and US dollars. */
export type CaseRates = {
  /** The cases that got an answer, which the averages are over. */
  cases: number;
  input: number;
  output: number;
  /** Some reply ended before the API had counted its output. */
  isEstimated: boolean;
  online: number;
  isPriceSecondHand?: boolean;
  cached: CachedRates | NoCaching;
  /** Undefined where cases can take several turns, which one job cannot. `isListed`: the service is known to take the model. */
  job?: { cost: number; isListed: boolean };
};

export type NoRates = 'no-answers' | 'no-price';

type Answered = CaseResult & { usage: Usage };

/** Each case counts once, however many of its repeats were answered. */
function averager(results: Answered[]): (of: (result: Answered) => number) => number {
  const repeats = new Map<number, number>();
  for (const { row } of results) repeats.set(row, (repeats.get(row) ?? 0) + 1);
  return (of) => results.reduce((sum, result) => sum + of(result) / (repeats.get(result.row) ?? 1), 0) / repeats.size;
}

const least = (numbers: number[]): number => numbers.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);

/** How many tokens each call can read from the cache. */
function cachedTokens(
  draft: Draft,
  prefix: SharedPrefix,
  results: Answered[],
): { tokens: number; basis: CacheBasis } | NoCaching {
  // With no table the whole request is shared, which says nothing of real cases.
  if (!draft.cases) return 'no-table';
  if (prefix.ownMarkers === 'per-case') return 'never-read';
  const used = results.filter(({ usage }) => usage.cacheRead + usage.cacheWrite > 0);
  const reads = used.filter(({ usage }) => usage.cacheRead > 0);
  if (used.length > 1 && reads.length === 0) return 'never-read';
  if (used.length > 0) {
    const sizes = prefix.ownMarkers
      ? reads.map(({ usage, turns = 1 }) => usage.cacheRead / turns)
      : used.map(({ usage, turns = 1 }) => (usage.cacheRead + usage.cacheWrite) / turns);
    return sizes.length > 0 ? { tokens: least(sizes), basis: 'measured' } : 'never-read';
  }
  if (draft.inputOmitted) return 'prompt-omitted';
  if (prefix.tokens === 0) return 'nothing-shared';
  if (draft.cache || prefix.ownMarkers) return 'not-cached';
  const outlook = cacheOutlook(prefix, draft.model);
  if (outlook === 'under') return outlook;
  return { tokens: prefix.tokens, basis: outlook === 'enough' ? 'estimated' : 'unconfirmed' };
}

/** The guessed prefix, corrected by how far the guess for the whole input was off. */
function correctedPrefix(draft: Draft, results: Answered[]): SharedPrefix {
  const prefix = sharedPrefix(draft);
  const measured = measureVariant(draft, results);
  const tokens = measured ? (prefix.tokens * measured.input) / measured.guessedInput : prefix.tokens;
  return { ...prefix, tokens: Math.min(tokens, least(results.map(({ usage, turns = 1 }) => usage.input / turns))) };
}

function* ratesOf(draft: Draft, results: Answered[], target: Batch['target']): Steps<CaseRates | NoRates> {
  if (results.length === 0) return 'no-answers';
  const model = findModel(draft.model);
  if (!model) return 'no-price';
  const average = averager(results);
  const call: PricedCall = { model: draft.model, location: draft.location, target };
  const plain = (asJob: boolean): number =>
    average(({ usage, turns }) => costOfTurns(withoutCaching(usage), turns, { ...call, asJob }) ?? 0);
  const online = plain(false);
  yield;
  const prefix = correctedPrefix(draft, results);
  yield;
  const cache = cachedTokens(draft, prefix, results);
  const canGoOn = draft.tools.some(({ result }) => result !== undefined) || results.some(({ turns = 1 }) => turns > 1);
  const isForAnHour = results.some(({ usage }) => usage.cacheWriteHour);
  /** A case's later turns follow at once, so only its first can find the cache cold. */
  const withCache = (tokens: number, isCold: boolean): number =>
    average(({ usage, turns = 1 }) => {
      const cacheRead = tokens * (isCold ? turns - 1 : turns);
      const cacheWrite = Math.max(usage.cacheRead + usage.cacheWrite, tokens * turns) - cacheRead;
      const cacheWriteHour = isForAnHour && isCold ? tokens : 0;
      return costOfTurns({ ...usage, cacheRead, cacheWrite, cacheWriteHour }, turns, call) ?? 0;
    });
  const cached =
    typeof cache === 'string'
      ? cache
      : {
          basis: cache.basis,
          warm: withCache(cache.tokens, false),
          cold: withCache(cache.tokens, true),
          minutes: CACHE_MINUTES[isForAnHour ? '1h' : '5m'],
        };
  yield;
  return {
    cases: new Set(results.map(({ row }) => row)).size,
    input: average(({ usage }) => usage.input),
    output: average(({ usage }) => usage.output),
    isEstimated: results.some(({ usage }) => usage.estimated),
    online,
    isPriceSecondHand: model.isPriceSecondHand,
    cached,
    job: canGoOn ? undefined : { cost: plain(true), isListed: target === 'claude' || isListedForBatches(draft.model) },
  };
}

type RatedBatch = Pick<Batch, 'draft' | 'results' | 'target'>;

/** For each variant. Calls that got no answer are left out. Wrong and cut-off answers are paid for, so they count. */
export function* rateSteps({ draft, results, target }: RatedBatch): Steps<(CaseRates | NoRates)[]> {
  const answered = results.filter((result): result is Answered => result.usage !== undefined && !gotNoAnswer(result));
  const rates: (CaseRates | NoRates)[] = [];
  for (const [index, each] of variantDrafts(draft).entries())
    rates.push(
      yield* ratesOf(
        each,
        answered.filter(({ variant }) => variant === index),
        target,
      ),
    );
  return rates;
}

export const caseRates = (batch: RatedBatch): (CaseRates | NoRates)[] => allAtOnce(rateSteps(batch));

const MINUTES_A_MONTH = 30 * 24 * 60;

/** The share of cases that come within `minutes` of the one before, if they arrive at random around the clock. */
export const warmShare = (volume: number, minutes: number): number =>
  1 - Math.exp((-volume * minutes) / MINUTES_A_MONTH);

/** In US dollars. `best` is the least that online calls were measured to cost. */
export type MonthlyCost = { online: number; cached?: number; job?: number; best: number };

export function monthlyCost({ online, cached, job }: CaseRates, volume: number): MonthlyCost {
  const plain = { online: online * volume, job: job && job.cost * volume, best: online * volume };
  if (typeof cached === 'string') return plain;
  const share = warmShare(volume, cached.minutes);
  const cost = volume * (share * cached.warm + (1 - share) * cached.cold);
  return { ...plain, cached: cost, best: cached.basis === 'measured' ? Math.min(cost, plain.best) : plain.best };
}
