import { explainInDraft } from '../../../core/run/explain.ts';
import { serveJobs } from '../../platform/workers/jobs.ts';

const jobs = { explainInDraft };
export type ExplainJobs = typeof jobs;

serveJobs(jobs);
