import { type CaseRates, monthlyCost, type NoRates } from '../cases/forecast.ts';
import type { Report } from './report.ts';

/** By variant: what online calls cost, with caching only where the batch measured that it saves. */
export const forecastPrices = (rates: (CaseRates | NoRates)[], volume: number | undefined): Report['prices'] =>
  rates.map((each) => {
    if (typeof each === 'string') return null;
    if (!volume) return { perCase: each.online };
    const { best, online } = monthlyCost(each, volume);
    return { perCase: best / volume, monthly: best, isCached: best < online };
  });
