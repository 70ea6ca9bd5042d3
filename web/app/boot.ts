import { earlyConfig } from '../platform/early-config.ts';
import { database } from '../platform/storage/database.ts';
import { inWorker } from '../platform/workers/core.ts';

/** A small file of its own, which runs while the rest of the page downloads. A failure shows where each part is used. */

database().catch(() => {});
earlyConfig.start();
inWorker.start();
