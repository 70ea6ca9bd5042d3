import { inWorker } from './analysis/client.ts';
import { earlyConfig } from './app/early-config.ts';
import { database } from './storage/database.ts';

/** A small file of its own, which runs while the rest of the page downloads. A failure shows where each part is used. */

inWorker.start();
database().catch(() => {});
earlyConfig.start();

// Monaco gets the network the moment that the first screen no longer needs it.
const firstScreen = document.querySelector('link[rel=modulepreload][href*="/app-"]');
if (location.pathname === '/')
  firstScreen?.addEventListener('load', () => import('./editor/MonacoEditor.tsx').catch(() => {}));
