import type { Jobs } from './core.worker.ts';
import { jobCaller } from './jobs.ts';

const DEADLINE_MS = 30_000;

export const inWorker = jobCaller<Jobs>(
  () => new Worker(new URL('./core.worker.ts', import.meta.url), { type: 'module' }),
  DEADLINE_MS,
);
