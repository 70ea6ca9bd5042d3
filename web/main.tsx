import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { keepShownRun } from './history/restore.ts';
import { snapshotInAddress } from './share/address.ts';
import { openReading } from './share/open.ts';
import './app.css';
import { keepAnalysed } from './analysis/store.ts';
import { App } from './app/App.tsx';
import { queryClient } from './app/config.ts';
import { restoreDraft } from './draft/persistence.ts';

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
