import { useEffect, useMemo, useSyncExternalStore } from 'react';
import type { Batch } from '../../../core/cases/batch.ts';
import type { SourcesOf } from '../../../core/cases/source-figures.ts';
import { BatchSearch, type Search } from './batch-search.ts';

export type BatchSources = {
  sourcesOf: SourcesOf;
  sourcesOff?: string[];
  /** Resolves when `sourcesOf` knows every result that the batch has now. */
  finish(): Promise<void>;
};

/** The latest outlives its screen, so that coming back reads no document again. */
const latest = new WeakMap<Search, BatchSearch>();

function searchFor({ id, draft }: Batch, search: Search): BatchSearch {
  const kept = latest.get(search);
  const current = kept?.batch.id === id ? kept : new BatchSearch({ id, draft }, search);
  latest.set(search, current);
  return current;
}

const subscribeToNothing = (): (() => void) => () => {};

/** What is known so far of where a batch's values came from. Undefined without a `search`. */
export function useBatchSources(
  batch: Batch,
  search: Search | undefined,
  sourcesOff: string[] | undefined,
): BatchSources | undefined {
  const { results } = batch;
  const current = search && searchFor(batch, search);
  const sourcesOf = useSyncExternalStore(current?.subscribe ?? subscribeToNothing, () => current?.sourcesOf);
  useEffect(() => current?.cover(results), [current, results]);
  return useMemo(
    () => current && sourcesOf && { sourcesOf, sourcesOff, finish: () => current.finish() },
    [current, sourcesOf, sourcesOff],
  );
}
