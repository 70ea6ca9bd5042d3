import { inWorker } from './analysis/client.ts';
import { earlyConfig } from './app/early-config.ts';
import { database } from './storage/database.ts';

/** A small file of its own, which runs while the rest of the page downloads. A failure shows where each part is used. */

database().catch(() => {});
earlyConfig.start();
inWorker.start();
