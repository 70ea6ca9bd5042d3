import { maskSecrets } from '../../../core/snapshot/secrets.ts';
import { sourcePages } from '../../../core/snapshot/source-pages.ts';
import { serveJobs } from '../../platform/workers/jobs.ts';

const jobs = { maskSecrets, sourcePages };
export type Jobs = typeof jobs;

serveJobs(jobs);
