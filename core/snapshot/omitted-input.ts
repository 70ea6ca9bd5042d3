import type { Draft } from '../draft/draft.ts';
import type { Snapshot } from './snapshot.ts';

/** Flags the runs, the batch and the examples whose input is not all there, so that no value is called missing from it. */
export function flagOmittedInput(snapshot: Snapshot): Snapshot {
  if (snapshot.omitted.every((part) => part === 'replies')) return snapshot;
  const flagged = <T extends { draft: Draft }>(made: T): T => ({
    ...made,
    draft: { ...made.draft, inputOmitted: true },
  });
  const { runs, batch, report } = snapshot;
  return {
    ...snapshot,
    runs: runs.map(flagged),
    batch: batch && flagged(batch),
    report: report && { ...report, examples: report.examples.map(flagged) },
  };
}
