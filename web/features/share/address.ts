import { fromFragment, isSnapshotFragment } from '../../../core/snapshot/fragment.ts';
import { readSnapshot, type SnapshotReading } from '../../../core/snapshot/snapshot.ts';
import { fetchServer, succeeded } from '../../platform/server.ts';
import { whenFree } from '../../platform/when-free.ts';

const fetchStored = (id: string): Promise<SnapshotReading> =>
  succeeded(whenFree(() => fetchServer(`/api/snapshots/${encodeURIComponent(id)}`)))
    .then((response) => response.text())
    .then(readSnapshot, ({ message }: Error) => ({ error: message }));

const storedId = (): string | undefined =>
  /^\/s\/([^/]+)/.exec(location.pathname)?.[1] ?? new URLSearchParams(location.search).get('snapshot') ?? undefined;

/** The snapshot that the page's address names, if it names one. */
export function snapshotInAddress(): Promise<SnapshotReading> | undefined {
  const id = storedId();
  if (id) return fetchStored(id);
  return isSnapshotFragment(location.hash) ? fromFragment(location.hash) : undefined;
}

/** Where the same snapshot opens in the app. */
export function editorAddress(path = '/'): string {
  const id = storedId();
  return id ? `${path}?snapshot=${encodeURIComponent(id)}` : `${path}${location.hash}`;
}
