import type { Jobs } from './core.worker.ts';
import { jobCaller } from './jobs.ts';

export const inWorker = jobCaller<Jobs>(
  () => new Worker(new URL('./core.worker.ts', import.meta.url), { type: 'module' }),
);
