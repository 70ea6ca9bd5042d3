import { jobCaller } from './jobs.ts';
import type { Jobs } from './worker.ts';

const DEADLINE_MS = 30_000;

export const inWorker = jobCaller<Jobs>(
  () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  DEADLINE_MS,
);
