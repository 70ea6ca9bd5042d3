import { runChecks } from '../checks/run.ts';
import type { Check, Draft } from '../draft/draft.ts';
import { variantDrafts } from './batch.ts';
import { answerSchema } from './headers.ts';
import type { Line } from './line.ts';
import { withChecks } from './scorer.ts';

/** Runs the checks on those lines that have an answer and no outcome yet. `sent` has the variants' schemas. */
export async function checkLines(sent: Draft, checks: readonly Check[], lines: Line[]): Promise<Line[]> {
  const checked = [...lines];
  for (const [variant, draft] of checks.length > 0 ? variantDrafts(sent).entries() : []) {
    const open = [...lines.entries()].filter(
      ([, { result, answer, failedChecks }]) => result.variant === variant && answer !== undefined && !failedChecks,
    );
    if (open.length === 0) continue;
    const outcomes = await runChecks(
      checks,
      open.map(([, { answer = '' }]) => answer),
      answerSchema(draft),
    );
    for (const [at, [index, line]] of open.entries()) {
      const failed = (outcomes[at] ?? [])
        .filter(({ status }) => status !== 'passed')
        .map(({ name, status, message }) => (status === 'error' ? { name, error: message } : { name, message }));
      checked[index] = withChecks(line, failed);
    }
  }
  return checked;
}

export type CheckLines = typeof checkLines;
