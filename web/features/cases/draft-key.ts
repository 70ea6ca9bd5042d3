import type { Draft } from '../../../core/draft/draft.ts';

const numbers = new WeakMap<Draft, number>();
let count = 0;

/** A draft with its table is too large to be a query's key, so each gets a number. */
export const draftKey = (draft: Draft): number | undefined =>
  numbers.get(draft) ?? numbers.set(draft, ++count).get(draft);
