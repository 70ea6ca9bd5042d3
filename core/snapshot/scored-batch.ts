import { type Batch, type CaseResult, gotNoAnswer } from '../cases/batch.ts';
import { checkLines } from '../cases/check-lines.ts';
import type { Line } from '../cases/line.ts';
import { Scorer } from '../cases/scorer.ts';
import type { Draft } from '../draft/draft.ts';

export const REPLY_LEFT_OUT = 'The reply was left out of this snapshot';
const NO_ANSWER = 'The call got no answer';
const CHECK_ERROR = 'It could not be judged.';

/** The scores stay, so that the reader sees the same figures as the sender. Nothing that the model wrote does. */
function withoutAnswer({ result, checked, misses, failedChecks, isUnscored }: Line): CaseResult {
  const { json, tool, toolCalls, text, missed, suspects, ...rest } = result;
  const places = misses.map(({ actual, near, ...miss }) =>
    // The last step may be a key that the model wrote.
    miss.kind === 'extra' ? { ...miss, pointer: miss.pointer.replace(/\/[^/]*$/, '') } : miss,
  );
  return {
    ...rest,
    title: gotNoAnswer(result) ? NO_ANSWER : REPLY_LEFT_OUT,
    score: checked.length > 0 && !isUnscored ? { checked, misses: places } : undefined,
    failedChecks: failedChecks?.map(({ name, error }) => ({ name, error: error && CHECK_ERROR })),
    suspects: suspects?.map(() => ({ pointer: '', message: 'A value looked damaged.' })),
  };
}

const withOutcomes = ({ result, failedChecks }: Line): CaseResult => ({
  ...result,
  failedChecks: failedChecks?.map(({ name, error }) => ({ name, error })),
});

/** A batch under the present rules, checks and labels. It holds the checks' outcomes, so that no reader has to run them. */
export async function scoredBatch(batch: Batch, present: Draft, hasReplies: boolean): Promise<Batch> {
  const scorer = new Scorer(batch.draft, present);
  const lines = await checkLines(batch.draft, scorer.checks, batch.results.map(scorer.lineOf));
  return { ...batch, draft: scorer.draft, results: lines.map(hasReplies ? withOutcomes : withoutAnswer) };
}
