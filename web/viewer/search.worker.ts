import { traceShared, traceSharedCases } from '../../core/snapshot/sources.ts';
import { packTrace } from '../platform/packed-trace.ts';
import { serveJobs } from '../platform/workers/jobs.ts';

const jobs = {
  trace: (...args: Parameters<typeof traceShared>) => packTrace(traceShared(...args)),
  traceCases: traceSharedCases,
};
export type Jobs = typeof jobs;

serveJobs(jobs);
