import { fromFragment, isSnapshotFragment } from '../../core/snapshot/fragment.ts';
import { readSnapshot, type SnapshotReading } from '../../core/snapshot/snapshot.ts';

export async function failureOf(response: Response): Promise<string> {
  const body = await response.json().catch(() => undefined);
  return body?.formwork?.message ?? `Formwork’s server answered ${response.status}.`;
}

async function fetchStored(id: string): Promise<SnapshotReading> {
  const response = await fetch(`/api/snapshots/${encodeURIComponent(id)}`).catch(() => undefined);
  if (!response) return { error: 'Formwork’s server does not answer.' };
  return response.ok ? readSnapshot(await response.text()) : { error: await failureOf(response) };
}

const storedId = (): string | undefined =>
  /^\/s\/([^/]+)/.exec(location.pathname)?.[1] ?? new URLSearchParams(location.search).get('snapshot') ?? undefined;

/** The snapshot that the page's address names, if it names one. */
export function snapshotInAddress(): Promise<SnapshotReading> | undefined {
  const id = storedId();
  if (id) return fetchStored(id);
  return isSnapshotFragment(location.hash) ? fromFragment(location.hash) : undefined;
}

/** Where the same snapshot opens in the editor. */
export function editorAddress(): string {
  const id = storedId();
  return id ? `/?snapshot=${encodeURIComponent(id)}` : `/${location.hash}`;
}
