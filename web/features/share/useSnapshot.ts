import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { readSnapshot, type Snapshot, writeSnapshot } from '../../../core/snapshot/snapshot.ts';

/** `version` changes with each snapshot. One that could not be opened has a `problem`, and is not shared. */
export type Built = { snapshot?: Snapshot; text?: string; version: number; problem?: string };

/** `key` names all that `build` depends on. */
export function useSnapshot(key: unknown[], build: () => Promise<Snapshot>): Built {
  const { data, dataUpdatedAt, error } = useQuery({
    queryKey: ['snapshot', ...key],
    queryFn: build,
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
    structuralSharing: false,
  });
  const text = useMemo(() => data && writeSnapshot(data), [data]);
  const reading = useMemo(() => (text ? readSnapshot(text) : undefined), [text]);
  const problem =
    error?.message ?? (reading && 'error' in reading ? `${reading.error} Leave something out.` : undefined);
  return { snapshot: data, text, version: dataUpdatedAt, problem };
}
