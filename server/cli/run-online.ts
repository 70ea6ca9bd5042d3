import { withFiles } from '../../core/api/files.ts';
import { jobsOf } from '../../core/cases/batch.ts';
import { planBatch, turnsNote } from '../../core/cases/plan.ts';
import { type BatchEnd, CONCURRENCY, runBatch, STOP_GRACE_MS } from '../../core/cases/runner.ts';
import { type Draft, newId } from '../../core/draft/draft.ts';
import { prepareRequest } from '../../core/draft/prepare.ts';
import { dollars } from '../../core/reply/cost.ts';
import { readReply } from '../../core/run/read.ts';
import type { Run } from '../../core/run/run.ts';
import { pluralize } from '../../core/wording.ts';
import { UsageError } from '../usage-error.ts';
import { callUpstream } from './call.ts';
import { printable } from './input.ts';
import { watchForInterruption } from './interruption.ts';
import { RunPrinter, readScoring, say } from './run-printer.ts';
import type { RunOutcome, RunSetup } from './run-setup.ts';
import { readRunSource } from './run-source.ts';

const MAX_CONCURRENCY = 64;

function explain(ending: BatchEnd): string[] {
  if (ending.cause === 'spending-limit')
    return [`Stopped at the spending limit of ${dollars(ending.spendingLimit)}. Raise it with --max-cost.`];
  if (ending.cause !== 'set-up') return [];
  const { title, detail, apiMessage, remedy, commands = [] } = ending.diagnosis;
  return [`Stopped early. ${title}.`, detail, apiMessage, remedy, ...commands].filter((line) => line !== undefined);
}

export async function runOnline(setup: RunSetup): Promise<RunOutcome> {
  const { file, flags, settings, upstreams, target, spendingLimit } = setup;
  const concurrency = Number(flags.concurrency ?? CONCURRENCY);
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > MAX_CONCURRENCY)
    throw new UsageError(`--concurrency must be a whole number from 1 to ${MAX_CONCURRENCY}.`);
  const source = await readRunSource(file, flags.cases, flags);
  const { draft, readAttachment } = source;
  const plan = planBatch(draft, target);
  if (plan.problem !== undefined) throw new UsageError(printable(plan.problem));
  const scoring = await readScoring(setup, source);
  const isSimulated = target === 'simulator';
  if (plan.caution) say(plan.caution);
  say(
    `${pluralize(plan.calls, plan.turns ? 'conversation' : 'call')}${isSimulated ? ', simulated: no model reads the prompt' : `, estimated at ${dollars(plan.cost)}`}.`,
  );
  if (plan.turns && !isSimulated) say(turnsNote(plan.turns));

  async function send(sent: Draft, signal: AbortSignal): Promise<Run> {
    const prepared = prepareRequest(sent, target);
    if (prepared.blocked) throw new UsageError(printable(prepared.blocked.reason));
    const { request } = prepared;
    const body = await withFiles(request, readAttachment).catch(({ message }: Error) =>
      Promise.reject(new UsageError(message)),
    );
    const reply = await callUpstream(upstreams.get(target), body, {
      model: sent.model,
      location: sent.location,
      betas: sent.betas,
      signal,
    });
    return {
      id: newId(),
      at: Date.now(),
      draft: sent,
      target,
      url: '',
      request,
      reply,
      diagnosis: readReply({ draft: sent, request, project: settings.vertex?.project }, reply),
    };
  }

  const interruption = watchForInterruption(() =>
    printer.interject(
      `Stopping. Calls under way get ${STOP_GRACE_MS / 1000} seconds to finish; Ctrl+C again cancels them.`,
    ),
  );
  const printer = new RunPrinter(setup, source, scoring, interruption.stopNow);
  const batch = { id: '', at: Date.now(), draft, target, results: [] };
  const ending = await runBatch(batch, {
    jobs: jobsOf(draft),
    spendingLimit,
    concurrency,
    ...interruption,
    send,
    keep: (result) => printer.add(result),
  }).finally(() => printer.close());

  explain(ending).forEach(say);
  if (ending.abandoned) say(`Cancelled ${pluralize(ending.abandoned, 'call')} under way, which may be billed.`);
  return printer.conclude();
}
