import {
  type CaseResult,
  gotNoAnswer,
  type Job,
  jobDraft,
  jobKey,
  jobsOf,
  variantDrafts,
} from '../../../core/cases/batch.ts';
import { OpenCase, type Outcome } from '../../../core/cases/case-turns.ts';
import { type Draft, newId } from '../../../core/draft/draft.ts';
import { prepareRequest } from '../../../core/draft/prepare.ts';
import { readReply } from '../../../core/run/read.ts';
import type { RawReply, Run } from '../../../core/run/run.ts';
import { type KeptAnswers, slotOf } from './answers.ts';
import type { RunSetup } from './setup.ts';

export type Resumed = {
  finished: CaseResult[];
  /** By job key, the cases that stopped between two turns, with the last turn that they made. */
  halfway: Map<string, Outcome>;
  /** The jobs that have calls left to make, in case order. */
  pending: Job[];
  /** Where a job's further turns are to be kept. */
  slotOf(job: Job): string;
};

export function runOf({ target, settings }: RunSetup, draft: Draft, request: string, reply: RawReply): Run {
  const diagnosis = readReply({ draft, request, project: settings.vertex?.project }, reply);
  return { id: newId(), at: Date.now(), draft, target, url: '', request, reply, diagnosis };
}

/** Gives each kept answer to one job that sends the same: its own, or else one whose row has moved. */
function claimSlots(earlier: KeptAnswers['earlier'], keys: Map<Job, string>): Map<string, string> {
  const free = new Map([...earlier].map(([key, slots]) => [key, new Set(slots)]));
  const claimed = new Map<string, string>();
  for (const [job, key] of keys) if (free.get(key)?.delete(slotOf(job))) claimed.set(jobKey(job), slotOf(job));
  const left = new Map(
    [...free].map(([key, slots]) => [
      key,
      [...slots].sort(new Intl.Collator('en', { numeric: true }).compare).reverse(),
    ]),
  );
  for (const [job, key] of keys) {
    const slot = claimed.has(jobKey(job)) ? undefined : left.get(key)?.pop();
    if (slot) claimed.set(jobKey(job), slot);
  }
  return claimed;
}

/** Takes each case as far as the kept answers go. A turn is answered only if it sends exactly what was sent then. */
export function resume(setup: RunSetup, draft: Draft, kept: KeptAnswers): Resumed {
  const jobs = jobsOf(draft);
  const variants = variantDrafts(draft);

  function requestOf(sent: Draft): string {
    const prepared = prepareRequest(sent, setup.target);
    return prepared.blocked ? '' : prepared.request;
  }

  function replay(job: Job, slot: string): Outcome | undefined {
    const open = new OpenCase(job, jobDraft(variants, job), undefined);
    for (;;) {
      const request = requestOf(open.sent);
      const answer = kept.load({ key: kept.keyOf(open.sent, request), slot });
      if (!answer) return open.interrupted;
      open.cost = answer.cost;
      const outcome = open.advance(runOf(setup, open.sent, request, answer.reply));
      if (outcome.isOver) return outcome;
    }
  }

  const keys = new Map<Job, string>();
  for (const job of kept.isEmpty ? [] : jobs) {
    const opening = jobDraft(variants, job);
    keys.set(job, kept.keyOf(opening, requestOf(opening)));
  }
  const slots = claimSlots(kept.earlier, keys);
  const resumed: Resumed = {
    finished: [],
    halfway: new Map(),
    pending: [],
    slotOf: (job) => slots.get(jobKey(job)) ?? slotOf(job),
  };
  for (const job of jobs) {
    const slot = slots.get(jobKey(job));
    const replayed = slot === undefined ? undefined : replay(job, slot);
    if (replayed && !gotNoAnswer(replayed.result)) resumed.finished.push(replayed.result);
    else {
      if (replayed) resumed.halfway.set(jobKey(job), replayed);
      resumed.pending.push(job);
    }
  }
  return resumed;
}
