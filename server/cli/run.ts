import { parseArgs } from 'node:util';
import { type CaseResult, jobKey, jobsOf } from '../../core/cases/batch.ts';
import { placeholdersIn } from '../../core/cases/fill.ts';
import { jsonLine } from '../../core/cases/output.ts';
import { defaultCeiling, planBatch } from '../../core/cases/plan.ts';
import { isFailure, Report } from '../../core/cases/report.ts';
import { CONCURRENCY, type Ending, runBatch } from '../../core/cases/runner.ts';
import { type Draft, newId } from '../../core/draft/draft.ts';
import { dollars } from '../../core/reply/cost.ts';
import { TARGETS, type Target } from '../../core/request/endpoint.ts';
import { withFiles } from '../../core/request/files.ts';
import { prepareRequest } from '../../core/request/prepare.ts';
import { readReply } from '../../core/run/read.ts';
import type { Run } from '../../core/run/run.ts';
import { counted } from '../../core/wording.ts';
import { readCallSettings } from '../settings.ts';
import { createUpstreams } from '../upstreams/upstreams.ts';
import { UsageError } from '../usage-error.ts';
import { callUpstream } from './call.ts';
import { checkWhere, printable, WHERE_OPTIONS } from './input.ts';
import { exitOnceWritten, watchForInterruption } from './interruption.ts';
import { readRunSource } from './run-source.ts';

const text = { type: 'string' } as const;
const OPTIONS = { ...WHERE_OPTIONS, cases: text, target: text, project: text, 'max-cost': text, concurrency: text };
const MOST_AT_ONCE = 64;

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

function explain(ending: Ending): string[] {
  if (ending.cause === 'ceiling')
    return [`Stopped at the cost ceiling of ${dollars(ending.ceiling)}. Raise it with --max-cost.`];
  if (ending.cause !== 'set-up') return [];
  const { title, detail, apiMessage, remedy, commands = [] } = ending.diagnosis;
  return [`Stopped early. ${title}.`, detail, apiMessage, remedy, ...commands].filter((line) => line !== undefined);
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  checkWhere(values);
  const [file] = positionals;
  if (file === undefined || positionals.length > 1)
    throw new UsageError('run takes one file: a request body or a snapshot.');

  const concurrency = Number(values.concurrency ?? CONCURRENCY);
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > MOST_AT_ONCE)
    throw new UsageError(`--concurrency must be a whole number from 1 to ${MOST_AT_ONCE}.`);
  const settings = readCallSettings(values.project);
  const upstreams = createUpstreams(settings);
  const target = chooseTarget(values.target, upstreams.targets);
  const ceiling = Number(values['max-cost']?.replace(/^\$/, '') ?? defaultCeiling(target));
  if (!(ceiling > 0)) throw new UsageError('--max-cost must be an amount of US dollars above 0.');
  const { draft, notes, readAttachment } = await readRunSource(file, values.cases, values);
  const plan = planBatch(draft, target);
  if (plan.problem !== undefined) throw new UsageError(printable(plan.problem));
  notes.forEach(say);
  if (plan.caution) say(plan.caution);
  const [unfilled] = draft.cases ? [] : placeholdersIn(draft);
  if (unfilled) say(`{{${unfilled}}} is sent as it stands. Give it values with --cases.`);
  say(
    `${counted(plan.calls, 'call')}${target === 'simulator' ? ', simulated: no model reads the prompt' : `, estimated at ${dollars(plan.cost)}`}.`,
  );

  async function send(sent: Draft): Promise<Run> {
    const prepared = prepareRequest(sent, target);
    if (prepared.blocked) throw new UsageError(printable(prepared.blocked.reason));
    const { request } = prepared;
    const body = await withFiles(request, readAttachment).catch(({ message }: Error) =>
      Promise.reject(new UsageError(message)),
    );
    const reply = await callUpstream(upstreams.get(target), body, { model: sent.model, location: sent.location });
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
  const report = new Report(draft);
  const waiting = new Map<string, CaseResult>();
  const totals = { printed: 0, failed: 0, cost: 0 };
  let next = 0;
  /** Results come in any order and are printed in case order, each as soon as all before it are. */
  function print(skipsGaps: boolean): void {
    for (let job = jobs[next]; job && (skipsGaps || waiting.has(jobKey(job))); job = jobs[++next]) {
      const result = waiting.get(jobKey(job));
      if (!result) continue;
      const line = report.lineOf(result);
      waiting.delete(jobKey(job));
      console.log(jsonLine(draft, line));
      Object.assign(totals, {
        printed: totals.printed + 1,
        failed: totals.failed + Number(isFailure(line)),
        cost: totals.cost + result.cost,
      });
    }
  }
  const keep = (result: CaseResult): void => {
    waiting.set(jobKey(result), result);
    print(false);
  };
  const { signal, givenUp } = watchForInterruption();
  const batch = { id: '', at: Date.now(), draft, target, results: [] };
  const ending = await Promise.race([
    runBatch(batch, { jobs, ceiling, concurrency, signal, send, keep }),
    givenUp,
  ]).finally(() => print(true));

  (ending ? explain(ending) : ['The calls under way were not waited for, and may be billed.']).forEach(say);
  const unrun = jobs.length - totals.printed;
  say(
    `${totals.printed - totals.failed} passed, ${totals.failed} failed${unrun > 0 ? `, ${unrun} not run` : ''}${target === 'simulator' ? ' (simulated)' : `, at about ${dollars(totals.cost)}`}.`,
  );
  if (!ending) exitOnceWritten(1);
  return totals.failed + unrun > 0 ? 1 : 0;
}
