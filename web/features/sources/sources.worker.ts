import { traceAnswers } from '../../../core/sources/trace.ts';
import { serveJobs } from '../../platform/workers/jobs.ts';
import { type PackedTrace, packTrace } from './packed-trace.ts';

const jobs = { trace: (...args: Parameters<typeof traceAnswers>): PackedTrace => packTrace(traceAnswers(...args)) };
export type Jobs = typeof jobs;

serveJobs(jobs);
