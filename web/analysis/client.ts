import { jobCaller } from '../workers/jobs.ts';
import type { Jobs } from './analysis.worker.ts';

const DEADLINE_MS = 30_000;

export const inWorker = jobCaller<Jobs>(
  () => new Worker(new URL('./analysis.worker.ts', import.meta.url), { type: 'module' }),
  DEADLINE_MS,
);
