import { readWorkbook } from '../../../core/cases/workbook.ts';
import { serveJobs } from './jobs.ts';

const jobs = { readWorkbook };
export type Jobs = typeof jobs;

serveJobs(jobs);
