import { traceCases } from '../../../core/cases/sources.ts';
import { serveJobs } from '../../platform/workers/jobs.ts';

const jobs = { traceCases };
export type Jobs = typeof jobs;

serveJobs(jobs);
