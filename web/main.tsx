import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { useView } from './app/view.ts';
import { loadEditor } from './editor/SchemaEditor.tsx';
import { keepShownRun } from './history/restore.ts';
import { snapshotInAddress } from './share/address.ts';
import { openReading } from './share/open.ts';
import './app.css';
import { keepAnalysed } from './analysis/store.ts';
import { App } from './app/App.tsx';
import { configQuery, queryClient } from './app/config.ts';
import { restoreDraft } from './draft/persistence.ts';

// These start before anything is drawn, as the network is idle meanwhile. A failure shows where each is used.
if (useView.getState().screen === 'editor') loadEditor().catch(() => {});
void queryClient.prefetchQuery(configQuery);

await restoreDraft();
keepAnalysed();
void keepShownRun();

const linked = snapshotInAddress();
if (linked) {
  // Taken out of the address, so that a reload keeps the reader's edits rather than opening it again.
  history.replaceState(null, '', '/');
  void linked.then(openReading);
}

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
