import './boot.ts';
import '../features/editor/early.ts';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { snapshotInAddress } from '../features/share/address.ts';
import { tryOpenSnapshot } from '../features/share/open.ts';
import { configQuery, queryClient } from '../platform/config.ts';
import { startStores } from '../state/connect.ts';
import { NoticeBar } from '../ui/NoticeBar.tsx';
import { App } from './App.tsx';
import './app.css';

function showApp(): void {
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
    ?.then(tryOpenSnapshot)
    .then((isOpen) => isOpen && history.replaceState(null, '', location.pathname));
}

void queryClient.prefetchQuery(configQuery);
// Not a top-level await: the folder's chunk imports from this one, and the two would wait for each other.
void startStores().then(showApp);
