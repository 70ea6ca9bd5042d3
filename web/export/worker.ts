import { exportDraft } from '../../core/export/export.ts';
import { serveJobs } from '../workers/jobs.ts';

const jobs = { exportDraft };
export type Jobs = typeof jobs;

serveJobs(jobs);
