// vite.config.ts builds this worker into the one folder whose scripts may compile WebAssembly.
import { readImport } from '../../../core/import/read.ts';
import { serveJobs } from '../../platform/workers/jobs.ts';

const jobs = { readImport };
export type ImportJobs = typeof jobs;

serveJobs(jobs);
