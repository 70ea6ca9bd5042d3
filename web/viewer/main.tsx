import { startTransition } from 'react';
import { createRoot } from 'react-dom/client';
import { WORKER_ELEMENT } from '../../core/snapshot/page.ts';
import { DOCUMENTS_ELEMENT, readPageDocuments } from '../../core/snapshot/page-documents.ts';
import { DATA_ELEMENT, readSnapshot } from '../../core/snapshot/snapshot.ts';
import './viewer.css';
import { snapshotInAddress } from '../features/share/address.ts';
import type { Offline } from './snapshot-sources.ts';
import { SnapshotBoundary, Viewer } from './Viewer.tsx';

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? '';

/** Reading a large snapshot, reading its documents and drawing are a task each, so that none holds the page up. */
const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

async function readOffline(): Promise<Offline> {
  await nextTask();
  return { documents: readPageDocuments(textOf(DOCUMENTS_ELEMENT)), workerScript: JSON.parse(textOf(WORKER_ELEMENT)) };
}

/** Shows a snapshot behind a link or, with its data beside it in the page, offline. */
async function show(): Promise<void> {
  const offline = document.getElementById(DATA_ELEMENT) ? await readOffline() : undefined;
  const reading = offline
    ? await nextTask().then(() => readSnapshot(textOf(DATA_ELEMENT)))
    : ((await snapshotInAddress()) ?? { error: 'This address names no snapshot. The link may have been cut short.' });
  if ('snapshot' in reading) document.title = `${reading.snapshot.draft.title} · Formwork`;
  startTransition(() =>
    createRoot(document.getElementById('root') as HTMLElement).render(
      <SnapshotBoundary>
        <Viewer reading={reading} offline={offline} />
      </SnapshotBoundary>,
    ),
  );
}

addEventListener('hashchange', () => location.reload());
void show();
