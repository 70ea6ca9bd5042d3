import { parseArgs } from 'node:util';
import { TARGETS, type Target } from '../../core/api/endpoint.ts';
import { withFiles } from '../../core/api/files.ts';
import { type CaseResult, jobKey, jobsOf, variantDrafts } from '../../core/cases/batch.ts';
import { checkLines } from '../../core/cases/check-lines.ts';
import { judge } from '../../core/cases/gate.ts';
import { junitReport } from '../../core/cases/junit.ts';
import { jsonLine } from '../../core/cases/output.ts';
import { defaultSpendingLimit, planBatch, turnsNote } from '../../core/cases/plan.ts';
import { type BatchEnd, CONCURRENCY, runBatch, STOP_GRACE_MS } from '../../core/cases/runner.ts';
import { type Line, Scorer } from '../../core/cases/scorer.ts';
import { type CaseSources, unsourcedIn } from '../../core/cases/source-figures.ts';
import { draftAsRead } from '../../core/cases/turns.ts';
import { type Draft, newId } from '../../core/draft/draft.ts';
import { placeholdersIn } from '../../core/draft/placeholders.ts';
import { prepareRequest } from '../../core/draft/prepare.ts';
import { dollars } from '../../core/reply/cost.ts';
import { readReply } from '../../core/run/read.ts';
import type { Run } from '../../core/run/run.ts';
import { pluralize } from '../../core/wording.ts';
import { readCallSettings } from '../settings.ts';
import { createUpstreams } from '../upstreams/upstreams.ts';
import { UsageError } from '../usage-error.ts';
import { callUpstream } from './call.ts';
import { checkWhere, printable, WHERE_OPTIONS } from './input.ts';
import { watchForInterruption } from './interruption.ts';
import { checkProblem } from './run-checks.ts';
import { GATE_OPTIONS, readGate } from './run-gate.ts';
import { withJunitFile } from './run-junit.ts';
import { RunProgress } from './run-progress.ts';
import { RunSearch } from './run-search.ts';
import { readRunSource } from './run-source.ts';
import { RunSummary } from './run-summary.ts';

const text = { type: 'string' } as const;
const OPTIONS = {
  ...WHERE_OPTIONS,
  ...GATE_OPTIONS,
  cases: text,
  target: text,
  project: text,
  'max-cost': text,
  concurrency: text,
  junit: text,
  python: text,
};
type Flags = Partial<Record<keyof typeof OPTIONS, string>>;
const MAX_CONCURRENCY = 64;

const say = (line: string): void => console.error(printable(line));

function chooseTarget(asked: string | undefined, available: Target[]): Target {
  if (asked !== undefined && !TARGETS.some((name) => name === asked))
    throw new UsageError(`--target must be one of ${TARGETS.join(', ')}.`);
  const target = available.find((name) => (asked === undefined ? name !== 'simulator' : name === asked));
  if (target) return target;
  const setting = asked === 'claude' ? 'FORMWORK_CLAUDE_API_KEY' : 'FORMWORK_PROJECT';
  throw new UsageError(
    `${asked ? 'That target is not' : 'No upstream is'} set up. Set ${setting}, or give --target simulator for made-up answers.`,
  );
}

function explain(ending: BatchEnd): string[] {
  if (ending.cause === 'spending-limit')
    return [`Stopped at the spending limit of ${dollars(ending.spendingLimit)}. Raise it with --max-cost.`];
  if (ending.cause !== 'set-up') return [];
  const { title, detail, apiMessage, remedy, commands = [] } = ending.diagnosis;
  return [`Stopped early. ${title}.`, detail, apiMessage, remedy, ...commands].filter((line) => line !== undefined);
}

async function runFile(file: string, values: Flags): Promise<{ hasPassed: boolean; report(): string }> {
  checkWhere(values);
  const concurrency = Number(values.concurrency ?? CONCURRENCY);
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > MAX_CONCURRENCY)
    throw new UsageError(`--concurrency must be a whole number from 1 to ${MAX_CONCURRENCY}.`);
  const settings = readCallSettings(values.project);
  const upstreams = createUpstreams(settings);
  const target = chooseTarget(values.target, upstreams.targets);
  const spendingLimit = Number(values['max-cost']?.replace(/^\$/, '') ?? defaultSpendingLimit(target));
  if (!(spendingLimit > 0)) throw new UsageError('--max-cost must be an amount of US dollars above 0.');
  const { draft, notes, readAttachment } = await readRunSource(file, values.cases, values);
  const plan = planBatch(draft, target);
  if (plan.problem !== undefined) throw new UsageError(printable(plan.problem));
  const scorer = new Scorer(draft);
  const problem = scorer.problems[0] ?? (await checkProblem(draft));
  if (problem) throw new UsageError(printable(problem));
  const isSimulated = target === 'simulator';
  const gate = await readGate(values, scorer, isSimulated);
  notes.forEach(say);
  for (const field of scorer.unusedRules) say(`The match rule for ${field} doesn't match any field.`);
  if (plan.caution) say(plan.caution);
  const [unfilled] = draft.cases ? [] : placeholdersIn(draft);
  if (unfilled) say(`{{${unfilled}}} is sent as it stands. Give it values with --cases.`);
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

  const jobs = jobsOf(draft);
  const variants = variantDrafts(draft);
  const waiting = new Map<string, { line: Line; sources?: CaseSources }>();
  const summary = new RunSummary({ jobs: jobs.length, draft, isSimulated, examinesAnswers: scorer.examinesAnswers });
  const progress = new RunProgress({ jobs: jobs.length, isSimulated });
  const interject = (line: string): void => progress.above(() => say(line));
  let next = 0;
  /** Results come in any order and are printed in case order, each as soon as all before it are. */
  function print(skipsGaps: boolean): void {
    for (let job = jobs[next]; job && (skipsGaps || waiting.has(jobKey(job))); job = jobs[++next]) {
      const { line, sources } = waiting.get(jobKey(job)) ?? {};
      if (!line) continue;
      const unsourced = unsourcedIn(sources, draft.sourcesOff);
      waiting.delete(jobKey(job));
      progress.above(() => console.log(jsonLine(draft, line, unsourced)));
      summary.add(line, sources !== undefined, unsourced);
    }
  }
  const interruption = watchForInterruption(() =>
    interject(`Stopping. Calls under way get ${STOP_GRACE_MS / 1000} seconds to finish; Ctrl+C again cancels them.`),
  );
  const search = new RunSearch({
    readAttachment,
    onUnreadable: ({ name }, error) => interject(`${name}: ${error} Its answers have no "unsourced".`),
    signal: interruption.stopNow,
  });
  async function keep(result: CaseResult): Promise<void> {
    const scored = scorer.lineOf(result);
    const [[line = scored], sources] = await Promise.all([
      checkLines(draft, scorer.checks, [scored]),
      search.search(draftAsRead(variants, result), result),
    ]);
    waiting.set(jobKey(result), { line, sources });
    progress.add(line);
    print(false);
  }
  const batch = { id: '', at: Date.now(), draft, target, results: [] };
  const ending = await runBatch(batch, { jobs, spendingLimit, concurrency, ...interruption, send, keep }).finally(
    () => {
      search.close();
      progress.close();
      print(true);
    },
  );

  explain(ending).forEach(say);
  if (ending.abandoned) say(`Cancelled ${pluralize(ending.abandoned, 'call')} under way, which may be billed.`);
  const judgement = judge(draft, summary.lines, gate);
  summary.sentences(judgement).forEach(say);
  return { hasPassed: judgement.hasPassed, report: () => junitReport(file, draft, judgement) };
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [file] = positionals;
  if (file === undefined || positionals.length > 1)
    throw new UsageError('run takes one file: a draft file, a request body or a snapshot.');
  const { junit } = values;
  const { hasPassed } = await (junit === undefined
    ? runFile(file, values)
    : withJunitFile(junit, file, () => runFile(file, values)));
  return hasPassed ? 0 : 1;
}
