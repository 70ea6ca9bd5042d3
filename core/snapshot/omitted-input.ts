import type { Draft } from '../draft/draft.ts';
import type { Snapshot } from './snapshot.ts';

/** Flags the runs and the batch whose input is not all there, so that no value is called missing from it. */
export function flagOmittedInput(snapshot: Snapshot): Snapshot {
  if (snapshot.omitted.every((part) => part === 'replies')) return snapshot;
  const flagged = <T extends { draft: Draft }>(made: T): T => ({
    ...made,
    draft: { ...made.draft, inputOmitted: true },
  });
  return { ...snapshot, runs: snapshot.runs.map(flagged), batch: snapshot.batch && flagged(snapshot.batch) };
}
