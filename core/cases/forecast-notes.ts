import type { Target } from '../api/endpoint.ts';
import { CATALOG_DATE, DEFAULT_LOCATION, findModel, type Model } from '../api/models.ts';
import { type Batch, variantDrafts } from './batch.ts';
import { type CacheBasis, type CaseRates, type NoCaching, type NoRates, warmShare } from './forecast.ts';

export const NO_RATES: Record<NoRates, string> = {
  'no-answers': 'No answers to forecast from',
  'no-price': 'This model’s price is unknown',
};

const CACHING_LABELS: Record<NoCaching | CacheBasis, string> = {
  measured: 'measured cache size',
  estimated: 'estimated cache size',
  unconfirmed: 'if the model caches it',
  'no-table': 'needs a case table',
  'prompt-omitted': 'the prompt was left out',
  'nothing-shared': 'the cases share nothing',
  under: 'under the model’s minimum',
  'not-cached': 'nothing was cached',
  'never-read': 'written, but never read',
};

export function cachingLabel({ cached }: CaseRates, target: Target): string {
  if (typeof cached === 'string') return CACHING_LABELS[cached];
  return target === 'simulator' && cached.basis === 'measured' ? 'simulated cache' : CACHING_LABELS[cached.basis];
}

export const jobLabel = ({ job }: CaseRates, target: Target): string =>
  !job
    ? 'not for several turns'
    : !job.isListed
      ? 'if Vertex offers it'
      : target === 'claude'
        ? 'list price'
        : 'unconfirmed price';

/** Undefined for figures that were measured on real calls. */
export const originOf = ({ target, sample }: Pick<Batch, 'target' | 'sample'>): 'sample' | 'simulated' | undefined =>
  sample ? 'sample' : target === 'simulator' ? 'simulated' : undefined;

export type ForecastNote = { topic: string; text: string };

const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');
const namesOf = (models: Model[]): string => new Intl.ListFormat('en').format(models.map(({ name }) => name));

function cachingNote(rates: CaseRates[], models: Model[], volume: number | undefined): string | undefined {
  const cached = rates.flatMap((each) => (typeof each.cached === 'string' ? [] : [each.cached]));
  if (cached.length === 0) return undefined;
  const minutes = Math.min(...cached.map((each) => each.minutes));
  const percent = volume && Math.round(100 * warmShare(volume, minutes));
  const share = percent === 100 ? 'nearly all' : percent === 0 ? 'almost none' : `${percent}%`;
  const secondHand = models.filter(({ isCacheReadSecondHand }) => isCacheReadSecondHand);
  return sentences(
    `The cache lasts ${minutes} minutes. Cases are assumed to arrive at random, around the clock${volume ? `, so ${share} of them find it warm` : ''}.`,
    percent !== 100 && 'A case that does not pays extra to write it; bursts do better.',
    cached.some(({ basis }) => basis !== 'measured') && 'Run the cases with caching on to measure what is cached.',
    secondHand.length > 0 && `The price of a cache read is unconfirmed for ${namesOf(secondHand)}.`,
  );
}

/** What a forecast assumes, and where its prices come from. */
export function forecastNotes(
  { draft, target, sample }: Pick<Batch, 'draft' | 'target' | 'sample'>,
  all: (CaseRates | NoRates)[],
  volume: number | undefined,
): ForecastNote[] {
  const rates = all.filter((each) => typeof each !== 'string');
  const models = sample ? [] : [...new Set(variantDrafts(draft).flatMap(({ model }) => findModel(model) ?? []))];
  const secondHand = models.filter(({ isPriceSecondHand }) => isPriceSecondHand);
  const isVertex = target !== 'claude';
  const notes = {
    Tokens: sentences(
      sample
        ? 'Made up for this example. They are not an estimate of what any Claude model would use or cost.'
        : target === 'simulator'
          ? 'Simulated. Real answers are longer, so real costs will be higher.'
          : 'The API’s counts for an average case of this batch, with wrong answers and without failed calls.',
      rates.some(({ isEstimated }) => isEstimated) && 'Some replies were cut off, so their output is estimated.',
    ),
    Online: sentences(
      `Anthropic’s list prices of ${CATALOG_DATE}, without caching.`,
      secondHand.length > 0 && `The price is unconfirmed for ${namesOf(secondHand)}.`,
      isVertex && 'It is unconfirmed that Google charges the same.',
      isVertex && draft.location !== DEFAULT_LOCATION && `Includes the 10% premium for \`${draft.location}\`.`,
    ),
    'With caching': cachingNote(rates, models, volume),
    'Batch job':
      rates.some(({ job }) => job) &&
      (isVertex
        ? 'Half price is unconfirmed. The 10% regional premium is added, as it may apply. Without caching.'
        : 'Half price is Anthropic’s list price. Without caching.'),
  };
  return Object.entries(notes).flatMap(([topic, text]) => (text ? [{ topic, text }] : []));
}
