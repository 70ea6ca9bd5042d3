import type { Draft } from '../../../core/draft/draft.ts';
import { withFit } from '../../../core/draft/fit.ts';
import type { FitStep } from '../../../core/draft/fit-steps.ts';
import type { Run } from '../../../core/run/run.ts';
import { isAccepted } from '../../../core/setup/probe.ts';
import { saveRun } from '../../state/history.ts';
import { perform, prepare } from '../../state/send.ts';

export type Outcome = 'accepted' | 'refused' | 'stopped' | 'failed';
export type Tried = { outcome: Outcome; run: Run };

function outcomeOf({ diagnosis, reply }: Run): Outcome {
  if (reply.stoppedByUser) return 'stopped';
  return diagnosis.kind === 'too-complex' ? 'refused' : isAccepted(diagnosis) ? 'accepted' : 'failed';
}

/** For a demonstration, the simulator refuses the loosest level, if another has fewer properties. */
function madeUpCeiling(steps: FitStep[]): number | undefined {
  const counts = steps.map(({ properties }) => properties);
  return counts.find((count) => count < (counts[0] ?? 0));
}

/** Runs `draft` at each level in turn, until one is not refused as too complex. Every call goes into the history. */
export async function stepDown(
  draft: Draft,
  steps: FitStep[],
  signal: AbortSignal,
  onTried: (tried: Tried) => void,
): Promise<void> {
  for (const { level } of steps) {
    const ready = await prepare(withFit(draft, level));
    if (signal.aborted) return;
    const run = await perform(ready, { signal, ceiling: madeUpCeiling(steps) });
    void saveRun(run);
    const outcome = outcomeOf(run);
    onTried({ outcome, run });
    if (outcome !== 'refused') return;
  }
}
