import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { CACHE_MINUTES } from '../../../core/api/caching.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { withRow } from '../../../core/draft/placeholders.ts';
import type { Usage } from '../../../core/reply/diagnosis.ts';
import { inWorker } from '../../platform/workers/core.ts';
import { editDraft, useDraft } from '../../state/draft.ts';
import { Toggle } from '../../ui/controls.tsx';
import { draftKey } from './draft-key.ts';

export function CacheToggle(): ReactElement {
  const isOn = useDraft(({ draft }) => draft.cache === true);
  return (
    <Toggle
      checked={isOn}
      title="Marks the part of the request that all cases share, so that later calls cost less"
      onChange={(cache) => editDraft({ cache: cache || undefined })}
    >
      Prompt caching
    </Toggle>
  );
}

export const usedCache = (usage: Usage | undefined): boolean => Boolean(usage?.cacheRead || usage?.cacheWrite);

/** Warns when an edit loses the cache that calls of `sent` used at the time `at`, for as long as that would last. */
export function CacheLoss({ sent, at }: { sent: Draft; at: number }): ReactElement | null {
  const draft = useDraft((state) => state.draft);
  const isWarm = draft.cache === true && Date.now() - at < CACHE_MINUTES['5m'] * 60_000;
  const { data: breaker } = useQuery({
    queryKey: ['cache-loss', draftKey(sent), draftKey(draft)],
    queryFn: async () => (await inWorker('cacheBreaker', withRow(sent, 0), withRow(draft, 0))) ?? null,
    enabled: isWarm,
    placeholderData: (previous) => previous,
    gcTime: 0,
  });
  if (!isWarm || !breaker) return null;
  return (
    <p className="text-warn text-xs">Changing {breaker} invalidates the cache: the next call pays to write it again.</p>
  );
}
