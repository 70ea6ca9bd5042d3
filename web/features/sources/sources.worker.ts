import { traceAnswers } from '../../../core/sources/trace.ts';
import { type PackedTrace, packTrace } from '../../platform/packed-trace.ts';
import { serveJobs } from '../../platform/workers/jobs.ts';

const jobs = { trace: (...args: Parameters<typeof traceAnswers>): PackedTrace => packTrace(traceAnswers(...args)) };
export type Jobs = typeof jobs;

serveJobs(jobs);
