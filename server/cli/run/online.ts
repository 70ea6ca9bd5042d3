import { withFiles } from '../../../core/api/files.ts';
import { type CaseResult, gotNoAnswer, jobKey } from '../../../core/cases/batch.ts';
import { CacheSavings } from '../../../core/cases/cache-savings.ts';
import { planBatch } from '../../../core/cases/plan.ts';
import { type BatchEnd, CONCURRENCY, runBatch, STOP_GRACE_MS } from '../../../core/cases/runner.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { prepareRequest } from '../../../core/draft/prepare.ts';
import type { Run } from '../../../core/run/run.ts';
import { UsageError } from '../../usage-error.ts';
import { callUpstream } from '../call.ts';
import { printable } from '../input.ts';
import { watchForInterruption } from '../interruption.ts';
import { KeptAnswers } from './answers.ts';
import { endingNotes, estimateNotes, howToGoOn, resumeNote } from './notes.ts';
import { RunPrinter, readScoring, say } from './printer.ts';
import { resume, runOf } from './resume.ts';
import type { RunOutcome, RunSetup } from './setup.ts';
import { withApprovedTurns } from './simulated.ts';
import { type RunSource, readRunSource } from './source.ts';

const MAX_CONCURRENCY = 64;

function readConcurrency({ flags }: RunSetup): number {
  const concurrency = Number(flags.concurrency ?? CONCURRENCY);
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > MAX_CONCURRENCY)
    throw new UsageError(`--concurrency must be a whole number from 1 to ${MAX_CONCURRENCY}.`);
  return concurrency;
}

async function send(setup: RunSetup, { readAttachment }: RunSource, sent: Draft, signal: AbortSignal): Promise<Run> {
  const { upstreams, target } = setup;
  const prepared = prepareRequest(sent, target);
  if (prepared.blocked) throw new UsageError(printable(prepared.blocked.reason));
  const body = await withFiles(prepared.request, readAttachment).catch(({ message }: Error) =>
    Promise.reject(new UsageError(message)),
  );
  const { model, location, betas } = sent;
  const reply = await callUpstream(upstreams.get(target), body, { model, location, betas, signal });
  return runOf(setup, sent, prepared.request, reply);
}

export async function runOnline(setup: RunSetup): Promise<RunOutcome> {
  const { file, flags, target } = setup;
  const concurrency = readConcurrency(setup);
  const source = withApprovedTurns(await readRunSource(file, flags.cases, flags), setup);
  const { draft } = source;
  const plan = planBatch(draft, target);
  if (plan.problem !== undefined) throw new UsageError(printable(plan.problem));
  const scoring = await readScoring(setup, source);
  if (plan.caution) say(plan.caution);

  const kept = await KeptAnswers.open(setup, draft, say);
  const resumed = resume(setup, draft, kept);
  const { finished, halfway, pending } = resumed;
  const results = [...finished, ...[...halfway.values()].map(({ result }) => result)];
  const paid = results.reduce((sum, { cost }) => sum + cost, 0);
  if (!kept.isEmpty) say(resumeNote(setup, resumed, paid));
  if (pending.length > 0) estimateNotes(draft, target, plan, resumed, scoring.gate.baseline).forEach(say);

  const interruption = watchForInterruption(() =>
    printer.interject(
      `Stopping. Calls in progress get ${STOP_GRACE_MS / 1000} seconds to finish; Ctrl+C again cancels them.`,
    ),
  );
  const printer = new RunPrinter(setup, source, scoring, interruption.stopNow);
  kept.warn = (line) => printer.interject(line);
  let unanswered = pending.length;
  const save = (result: CaseResult, run: Run): void => kept.save(resumed.slotOf(result), run, result.cost);

  const savings = new CacheSavings(draft, target);
  function print(result: CaseResult): Promise<void> {
    savings.add(result);
    return printer.add(result);
  }

  async function finishBatch(): Promise<BatchEnd> {
    const said = new Set<string | undefined>();
    for (const result of finished) await print(result);
    return runBatch(
      { id: '', at: Date.now(), draft, target, results },
      {
        ...interruption,
        jobs: pending,
        concurrency,
        // Each run of the command has the whole limit, or one that stopped at it could never go on.
        spendingLimit: paid + setup.spendingLimit,
        onThrottle(note) {
          if (note && !said.has(note)) printer.interject(note);
          said.add(note);
        },
        send: (sent, signal) => send(setup, source, sent, signal),
        keep(result, run) {
          save(result, run);
          if (!gotNoAnswer(result)) unanswered--;
          return print(result);
        },
        checkpoints: {
          save: async (result, run) => save(result, run),
          load: async (job) => halfway.get(jobKey(job))?.run,
        },
      },
    );
  }
  async function leave(cause: Parameters<typeof howToGoOn>[1]): Promise<void> {
    if (kept.isEmpty) await kept.remove();
    else say(howToGoOn(setup, cause));
  }

  const ending = await finishBatch()
    .finally(() => printer.close())
    .catch(async (error: unknown) => {
      await leave('error');
      throw error;
    });
  const saved = savings.sentence();
  if (saved) say(saved);
  endingNotes(setup, ending).forEach(say);
  if (unanswered === 0)
    return { ...printer.conclude(), onWritten: () => kept.remove(), onLost: () => leave('unwritten') };
  await leave(ending.cause);
  return printer.conclude();
}
