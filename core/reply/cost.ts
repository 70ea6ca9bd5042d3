import type { Target } from '../api/endpoint.ts';
import { DEFAULT_LOCATION, findModel } from '../api/models.ts';
import type { Usage } from './diagnosis.ts';

const REGIONAL_PREMIUM = 1.1;
/** As multiples of the input price. */
const CACHE_WRITE = 1.25;
const CACHE_WRITE_HOUR = 2;
/** The Claude API's price. Google's is assumed to be the same. */
const WEB_SEARCH_DOLLARS = 0.01;

/** Anthropic's list price for Message Batches. That Google's is the same is unconfirmed. */
const BATCH_JOB_SHARE = 0.5;

export type PricedCall = { model: string; location: string; target: Target; asJob?: boolean };

/** In US dollars at list prices; undefined for a model that the catalog lacks. */
export function estimateCost(usage: Usage, call: PricedCall): number | undefined {
  if (usage.unbilled) return 0;
  const model = findModel(call.model);
  if (!model) return undefined;
  const [input, output] = model.longPrice && usage.input > model.longPrice.above ? model.longPrice.price : model.price;
  const { cacheRead, cacheWrite, cacheWriteHour = 0, webSearches = 0 } = usage;
  const uncached = usage.input - cacheWrite - cacheRead;
  const written = (cacheWrite - cacheWriteHour) * CACHE_WRITE + cacheWriteHour * CACHE_WRITE_HOUR;
  const inputTokens = uncached + written + cacheRead * model.cacheRead;
  // A job always runs in a region. Whether it pays the premium is unknown, so it is taken to.
  const isRegional = call.target !== 'claude' && (call.asJob || call.location !== DEFAULT_LOCATION);
  const factor = (isRegional ? REGIONAL_PREMIUM : 1) * (call.asJob ? BATCH_JOB_SHARE : 1);
  return ((inputTokens * input + usage.output * output) * factor) / 1e6 + webSearches * WEB_SEARCH_DOLLARS;
}

/** For usage summed over a case's turns. The long-context price depends on one call's size, taken as their average. */
export function costOfTurns(usage: Usage, turns = 1, call: PricedCall): number | undefined {
  const { input, output, cacheRead, cacheWrite, cacheWriteHour = 0, webSearches = 0 } = usage;
  const cost = estimateCost(
    {
      ...usage,
      input: input / turns,
      output: output / turns,
      cacheRead: cacheRead / turns,
      cacheWrite: cacheWrite / turns,
      cacheWriteHour: cacheWriteHour / turns,
      webSearches: webSearches / turns,
    },
    call,
  );
  return cost && cost * turns;
}

/** `input` counts cached tokens too, so it stays as it is. */
export const withoutCaching = (usage: Usage): Usage => ({ ...usage, cacheRead: 0, cacheWrite: 0, cacheWriteHour: 0 });

export function dollars(amount: number): string {
  return `$${amount.toLocaleString('en', amount >= 0.1 || amount === 0 ? { minimumFractionDigits: 2, maximumFractionDigits: 2 } : { maximumSignificantDigits: 2 })}`;
}
