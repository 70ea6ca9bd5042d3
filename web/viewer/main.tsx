import { createRoot } from 'react-dom/client';
import { DATA_ELEMENT, readSnapshot } from '../../core/snapshot/snapshot.ts';
import './viewer.css';
import { snapshotInAddress } from '../features/share/address.ts';
import { SnapshotBoundary, Viewer } from './Viewer.tsx';

/** Shows a snapshot behind a link or, with its data beside it in the page, offline. */
async function show(): Promise<void> {
  const embedded = document.getElementById(DATA_ELEMENT)?.textContent;
  const reading = embedded
    ? readSnapshot(embedded)
    : ((await snapshotInAddress()) ?? { error: 'This address names no snapshot. The link may have been cut short.' });
  if ('snapshot' in reading) document.title = `${reading.snapshot.draft.title} · Formwork`;
  createRoot(document.getElementById('root') as HTMLElement).render(
    <SnapshotBoundary>
      <Viewer reading={reading} isOffline={Boolean(embedded)} />
    </SnapshotBoundary>,
  );
}

addEventListener('hashchange', () => location.reload());
void show();
