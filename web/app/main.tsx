import './boot.ts';
import '../features/editor/early.ts';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { snapshotInAddress } from '../features/share/address.ts';
import { openReading } from '../features/share/open.ts';
import { configQuery, queryClient } from '../platform/config.ts';
import { keepAnalysed } from '../state/analysis.ts';
import { connectStores } from '../state/connect.ts';
import { restoreDraft } from '../state/drafts.ts';
import { keepShownRun } from '../state/restore.ts';
import { NoticeBar } from '../ui/NoticeBar.tsx';
import { App } from './App.tsx';
import './app.css';

connectStores();
void queryClient.prefetchQuery(configQuery);
await restoreDraft();
keepAnalysed();
void keepShownRun();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
      <NoticeBar />
    </QueryClientProvider>
  </StrictMode>,
);

// The snapshot then leaves the address, so that a reload keeps the reader's edits rather than opening it again.
void snapshotInAddress()
  ?.then(openReading)
  .then((isOpen) => isOpen && history.replaceState(null, '', location.pathname));
