import { answerSchema } from '../../../core/cases/headers.ts';
import { runChecks } from '../../../core/checks/run.ts';
import type { Draft } from '../../../core/draft/draft.ts';

/** Why a check could judge no answer at all, so that no call is paid for in vain. */
export async function checkProblem(draft: Draft): Promise<string | undefined> {
  const [results] = await runChecks(draft.checks ?? [], ['{}'], answerSchema(draft));
  const broken = results?.find(({ cause }) => cause === 'syntax' || cause === 'field');
  return broken && `The check "${broken.name}" cannot be run. ${broken.message}`;
}
