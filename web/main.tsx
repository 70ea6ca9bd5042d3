import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './app.css';
import { keepAnalysed } from './analysis/store.ts';
import { App } from './app/App.tsx';
import { queryClient } from './app/config.ts';
import { restoreDraft } from './draft/persistence.ts';

await restoreDraft();
keepAnalysed();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
