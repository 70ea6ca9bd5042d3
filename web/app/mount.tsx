import { QueryClientProvider } from '@tanstack/react-query';
import { type ReactNode, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './app.css';
import '../state/theme.ts';
import { configQuery, queryClient } from '../platform/config.ts';
import { restoreDraft } from '../state/drafts.ts';
import { keepShownRun } from '../state/restore.ts';
import { NoticeBar } from '../ui/NoticeBar.tsx';

/** Brings back this tab's draft and result, and then shows a screen. */
export async function mount(screen: ReactNode, onRestored?: () => void): Promise<void> {
  void queryClient.prefetchQuery(configQuery);
  await restoreDraft();
  onRestored?.();
  void keepShownRun();
  createRoot(document.getElementById('root') as HTMLElement).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        {screen}
        <NoticeBar />
      </QueryClientProvider>
    </StrictMode>,
  );
}
