import type { Diagnosis } from '../../core/reply/diagnosis.ts';

/** The requests of one job. `content` gives them anew on each call, `bytes` in all. */
export type Submission = {
  name: string;
  model: string;
  count: number;
  bytes: number;
  content(): AsyncIterable<Buffer>;
};

/** What is saved before a job is created, by which it can be found if the answer is lost. */
export type Intent = { at: number; earlierIds?: string[] };

export type JobStatus = {
  /** In plain words, such as "running". */
  state: string;
  isOver: boolean;
  /** Of the requests that have ended, if the service says. */
  counts?: { succeeded: number; failed: number };
  /** Why the whole job failed. */
  error?: string;
  /** Where its results are, if the service says. */
  output?: string;
};

/** One request's result, as an online call would have had it, or else why it was `notRun`. */
export type Outcome = { status: number; body: string } | { notRun: string };

/** Undefined for a line that cannot be read. */
export type ResultRow = { id: string; outcome: Outcome } | undefined;

/** How requests are written into a job's content. */
export type Framing = {
  maxRequests: number;
  maxBytes: number;
  opening: string;
  separator: string;
  closing: string;
  entry(id: string, request: string): string;
};

/** Methods reject with a `ServiceError`, or with the reason of the signal that stopped them. */
export type JobService = {
  framing: Framing;
  /** Whether `find` knows a job by its name, and not merely by its time and size. */
  namesJobs: boolean;
  /** All that comes before `create`, and costs nothing. */
  prepare(submission: Submission): Promise<Intent>;
  /** Tries once. Gives the job's id. */
  create(submission: Submission): Promise<string>;
  /** The ids of the jobs that an unanswered `create` may have made. */
  find(submission: Submission, intent: Intent): Promise<string[]>;
  /** Tries once. */
  status(id: string): Promise<JobStatus>;
  results(name: string, id: string, status: JobStatus): AsyncIterable<ResultRow>;
  cancel(id: string): Promise<void>;
  cancelCommand(id: string): string;
  /** Says where the requests and results of a run stay. */
  leftBehind(name: string): string;
};

/** `status` is 0 where no reply came. */
export class ServiceError extends Error {
  constructor(
    readonly diagnosis: Omit<Diagnosis, 'kind'>,
    readonly status: number,
    readonly retryAfterMs = 0,
  ) {
    super(diagnosis.title);
  }

  /** The request may have had its effect. */
  get isInDoubt(): boolean {
    return this.status < 400 || this.status === 408 || this.status === 409 || this.status >= 500;
  }

  get isTemporary(): boolean {
    return this.isInDoubt || this.status === 429;
  }
}

export const explanationOf = ({ detail, apiMessage, remedy, commands = [] }: ServiceError['diagnosis']): string[] =>
  [detail, apiMessage, remedy, ...commands].filter((line) => line !== undefined);
