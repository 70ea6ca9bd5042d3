import { type Trace, traceAnswers } from '../../../core/sources/trace.ts';
import { serveJobs } from '../../platform/workers/jobs.ts';

const VALUES_PER_CHUNK = 250;

/** Each answer's values are JSON text in chunks, as the page would unpack one large object in one long task. */
function trace(...args: Parameters<typeof traceAnswers>): Omit<Trace, 'answers'> & { answers: string[][] } {
  const { answers, ...rest } = traceAnswers(...args);
  const chunksOf = (values: unknown[]): string[] =>
    Array.from({ length: Math.ceil(values.length / VALUES_PER_CHUNK) }, (_, index) =>
      JSON.stringify(values.slice(index * VALUES_PER_CHUNK, (index + 1) * VALUES_PER_CHUNK)),
    );
  return { ...rest, answers: answers.map(chunksOf) };
}

const jobs = { trace };
export type Jobs = typeof jobs;

serveJobs(jobs);
