import { cacheBreaker } from '../../../core/cases/cache-prefix.ts';
import { measure } from '../../../core/cases/measured.ts';
import { planBatch } from '../../../core/cases/plan.ts';
import { tryAnswer } from '../../../core/draft/adapted.ts';
import { analyse } from '../../../core/draft/analyse.ts';
import { planFit } from '../../../core/draft/fit-steps.ts';
import { fixInDraft, fixSchemas } from '../../../core/draft/fix.ts';
import { placeInDraft } from '../../../core/draft/place.ts';
import { countingRequest, prepareRequest } from '../../../core/draft/prepare.ts';
import { readReply, readSoFar } from '../../../core/run/read.ts';
import { serveJobs } from './jobs.ts';

const jobs = {
  planBatch,
  measure,
  cacheBreaker,
  tryAnswer,
  analyse,
  placeInDraft,
  countingRequest,
  prepareRequest,
  fixInDraft,
  fixSchemas,
  readReply,
  readSoFar,
  planFit,
};
export type Jobs = typeof jobs;

serveJobs(jobs);
