import type { Target } from '../request/endpoint.ts';
import { DEFAULT_LOCATION, findModel } from '../request/models.ts';
import type { Usage } from './diagnosis.ts';

const REGIONAL_PREMIUM = 1.1;
const CACHE_WRITE = 1.25;
const CACHE_READ = 0.1;

/** In US dollars at list prices; undefined for a model that the catalog lacks. */
export function estimateCost(
  usage: Usage,
  call: { model: string; location: string; target: Target },
): number | undefined {
  const model = findModel(call.model);
  if (!model) return undefined;
  const [input, output] = model.longPrice && usage.input > model.longPrice.above ? model.longPrice.price : model.price;
  const inputTokens = usage.input + usage.cacheWrite * (CACHE_WRITE - 1) + usage.cacheRead * (CACHE_READ - 1);
  const premium = call.target !== 'claude' && call.location !== DEFAULT_LOCATION ? REGIONAL_PREMIUM : 1;
  return ((inputTokens * input + usage.output * output) * premium) / 1e6;
}

export function dollars(amount: number): string {
  return `$${amount.toLocaleString('en', amount >= 0.1 || amount === 0 ? { minimumFractionDigits: 2, maximumFractionDigits: 2 } : { maximumSignificantDigits: 2 })}`;
}
