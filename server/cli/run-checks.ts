import { answerSchema } from '../../core/cases/headers.ts';
import type { Line } from '../../core/cases/line.ts';
import { withChecks } from '../../core/cases/scorer.ts';
import { runChecks } from '../../core/checks/run.ts';
import type { Draft } from '../../core/draft/draft.ts';

/** Why a check could judge no answer at all, so that no call is paid for in vain. */
export async function checkProblem(draft: Draft): Promise<string | undefined> {
  const [results] = await runChecks(draft.checks ?? [], ['{}'], answerSchema(draft));
  const broken = results?.find(({ cause }) => cause === 'syntax' || cause === 'field');
  return broken && `The check "${broken.name}" cannot be run. ${broken.message}`;
}

/** `draft` is that of the line's variant. */
export async function checkLine(draft: Draft, line: Line): Promise<Line> {
  const { checks = [] } = draft;
  const { json } = line.result;
  if (checks.length === 0 || !line.isAnswered || json === undefined) return line;
  const [results = []] = await runChecks(checks, [json], answerSchema(draft));
  const failed = results.filter(({ status }) => status !== 'passed');
  return withChecks(
    line,
    failed.map(({ name, status, message }) => ({ name, error: status === 'error' ? message : undefined })),
  );
}
