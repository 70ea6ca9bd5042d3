import { undatedId } from './models.ts';

/** How long an entry lasts after its last use, by a marker's `ttl`. */
export const CACHE_MINUTES = { '5m': 5, '1h': 60 };

const MINIMUMS = new Map([
  ['claude-opus-5', 512],
  ['claude-fable-5', 512],
  ['claude-opus-4-8', 1024],
  ['claude-sonnet-5', 1024],
  ['claude-sonnet-4-6', 1024],
  ['claude-opus-4-7', 2048],
  ['claude-opus-4-6', 4096],
  ['claude-opus-4-5', 4096],
  ['claude-haiku-4-5', 4096],
]);

export const KNOWN_MINIMUMS = { lowest: Math.min(...MINIMUMS.values()), highest: Math.max(...MINIMUMS.values()) };

/** The fewest tokens that a model caches, where that is known. Fewer are no error: nothing is cached. */
export const cacheMinimum = (model: string): number | undefined => MINIMUMS.get(undatedId(model));
