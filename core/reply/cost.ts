import type { Target } from '../api/endpoint.ts';
import { DEFAULT_LOCATION, findModel } from '../api/models.ts';
import type { Usage } from './diagnosis.ts';

const REGIONAL_PREMIUM = 1.1;
/** As multiples of the input price. */
const CACHE_WRITE = 1.25;
const CACHE_WRITE_HOUR = 2;
/** The Claude API's price. Google's is assumed to be the same. */
const WEB_SEARCH_DOLLARS = 0.01;

/** In US dollars at list prices; undefined for a model that the catalog lacks. */
export function estimateCost(
  usage: Usage,
  call: { model: string; location: string; target: Target },
): number | undefined {
  if (usage.unbilled) return 0;
  const model = findModel(call.model);
  if (!model) return undefined;
  const [input, output] = model.longPrice && usage.input > model.longPrice.above ? model.longPrice.price : model.price;
  const { cacheRead, cacheWrite, cacheWriteHour = 0, webSearches = 0 } = usage;
  const uncached = usage.input - cacheWrite - cacheRead;
  const written = (cacheWrite - cacheWriteHour) * CACHE_WRITE + cacheWriteHour * CACHE_WRITE_HOUR;
  const inputTokens = uncached + written + cacheRead * model.cacheRead;
  const premium = call.target !== 'claude' && call.location !== DEFAULT_LOCATION ? REGIONAL_PREMIUM : 1;
  return ((inputTokens * input + usage.output * output) * premium) / 1e6 + webSearches * WEB_SEARCH_DOLLARS;
}

export function dollars(amount: number): string {
  return `$${amount.toLocaleString('en', amount >= 0.1 || amount === 0 ? { minimumFractionDigits: 2, maximumFractionDigits: 2 } : { maximumSignificantDigits: 2 })}`;
}
