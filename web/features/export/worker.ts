import { exportDraft } from '../../../core/export/export.ts';
import { serveJobs } from '../../platform/workers/jobs.ts';

const jobs = { exportDraft };
export type Jobs = typeof jobs;

serveJobs(jobs);
