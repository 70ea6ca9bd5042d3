// The server knows this worker by its file name, and lets it alone compile WebAssembly.
import { readImport } from '../../../core/import/read.ts';
import { serveJobs } from '../../platform/workers/jobs.ts';

const jobs = { readImport };
export type ImportJobs = typeof jobs;

serveJobs(jobs);
