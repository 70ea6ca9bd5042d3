import { inWorker } from './analysis/client.ts';
import { earlyConfig } from './app/early-config.ts';
import { database } from './storage/database.ts';

/** A small file of its own, which runs while the rest of the page downloads. A failure shows where each part is used. */

database().catch(() => {});
earlyConfig.start();

// The checker and Monaco get the network the moment that the first screen no longer needs it.
new PerformanceObserver((entries, observer) => {
  if (!entries.getEntries().some(({ name }) => /\/app-[^/]*\.js$/.test(name))) return;
  observer.disconnect();
  inWorker.start();
  if (location.pathname === '/') import('./editor/MonacoEditor.tsx').catch(() => {});
}).observe({ type: 'resource', buffered: true });
