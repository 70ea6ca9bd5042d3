import { type CaseResult, isValidResult, resultOf } from '../../../core/cases/batch.ts';
import type { Line, Miss } from '../../../core/cases/line.ts';
import { Scorer } from '../../../core/cases/scorer.ts';
import type { CheckResult } from '../../../core/checks/result.ts';
import type { Draft } from '../../../core/draft/draft.ts';
import { cannedResult } from '../../../core/draft/placeholders.ts';
import { readJson } from '../../../core/json/parse.ts';
import { stringify } from '../../../core/json/stringify.ts';
import { asArray, asObject, type Json, type JsonObject } from '../../../core/json/value.ts';
import type { Run } from '../../../core/run/run.ts';
import { pluralize } from '../../../core/wording.ts';
import type { Tone } from '../../ui/Tone.tsx';

/** A valid run, held against the expected values of its case. */
export type Scored = {
  /** What the checks read. */
  json?: string;
  fields: number;
  misses: Miss[];
  problems: string[];
  /** A batch would answer this turn's calls and go on, so only the calls so far are judged. */
  goesOn: boolean;
};

/** `checks` is undefined while they run. */
export type Judgement = Scored & { checks?: CheckResult[]; tone: Tone; summary: string };

const blocksOf = (message: Json, type: string): JsonObject[] =>
  asArray(asObject(message).content)
    .map(asObject)
    .filter((block) => block.type === type);

/** The calls of the turns since the user last asked something. */
function earlierCalls({ request, draft }: Run): CaseResult['toolCalls'] {
  const messages = draft.tools.length > 0 ? asArray(asObject(readJson(request)).messages) : [];
  const asked = messages.findLastIndex(
    (message) => asObject(message).role === 'user' && blocksOf(message, 'tool_result').length === 0,
  );
  return messages
    .slice(asked + 1)
    .flatMap((message) => blocksOf(message, 'tool_use'))
    .map(({ name, input }) => ({ name: String(name), json: stringify(input) }));
}

function missesSoFar({ misses, tools }: Line, hasOutput: boolean): Miss[] {
  const isOnCourse = !tools || `${tools.expected} > `.startsWith(`${tools.called} > `);
  return misses.filter(({ kind, tool }) => (kind === 'tool' ? !isOnCourse : tool !== undefined || !hasOutput));
}

/** Undefined for a run that is not valid, of which its diagnosis says enough. */
export function scoreRun(run: Run, present: Draft): Scored | undefined {
  const job = { row: run.draft.cases?.selected ?? 0, variant: 0, repeat: 0 };
  const result = resultOf(job, run, 0, { ...resultOf(job, run, 0), toolCalls: earlierCalls(run) });
  if (!isValidResult(result)) return undefined;
  const scorer = new Scorer(run.draft, present);
  const line = scorer.lineOf(result);
  const { calls = [] } = run.diagnosis;
  const goesOn = calls.length > 0 && calls.every(({ name }) => cannedResult(present, name) !== undefined);
  return {
    json: line.answer,
    fields: line.checked.length,
    misses: goesOn ? missesSoFar(line, run.draft.output.enabled) : line.misses,
    problems: scorer.problems,
    goesOn,
  };
}

const counted = (count: number, noun: string, one: string, many: string): string[] =>
  count > 0 ? [`${pluralize(count, noun)} ${count === 1 ? one : many}`] : [];

/** Undefined if there is nothing to hold the answer against. */
export function judge(scored: Scored, checkCount: number, results?: CheckResult[]): Judgement | undefined {
  const { json, fields, misses, problems, goesOn } = scored;
  if (checkCount + fields + misses.length + problems.length === 0) return undefined;
  const checks = json === undefined || checkCount === 0 ? [] : results;
  const count = (status: CheckResult['status']): number =>
    checks?.filter((check) => check.status === status).length ?? 0;
  const wrong = [
    ...counted(misses.length, 'value', 'is not as expected', 'are not as expected'),
    ...counted(count('failed'), 'check', 'fails', 'fail'),
  ];
  const unknown = [
    ...counted(count('error'), 'check', 'could not be run', 'could not be run'),
    ...counted(problems.length, 'expected column', 'could not be read', 'could not be read'),
  ];
  const as = (tone: Tone, parts: string[]): Judgement => ({ ...scored, checks, tone, summary: parts.join(', ') });
  if (wrong.length + unknown.length > 0) return as(wrong.length > 0 ? 'error' : 'warning', [...wrong, ...unknown]);
  if (!checks) return as('hint', ['Running the checks…']);
  if (goesOn) return as('hint', ['The case continues after this call']);
  if (checks.length < checkCount) return as('hint', ['The checks were not run, as this turn has no answer']);
  return as('good', [
    ...counted(fields, 'field', 'is as expected', 'are as expected'),
    ...counted(checkCount, 'check', 'passes', 'pass'),
  ]);
}

export function missText({ kind, cell, near }: Miss): string {
  if (kind === 'extra') return 'This item is not expected.';
  if (kind === 'missing') return `An expected item is missing: ${cell}`;
  return `Expected ${cell}${near ? ' (a near miss)' : ''}`;
}
