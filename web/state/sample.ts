import { findSample } from '../../core/examples/find.ts';
import { sampleRun } from '../../core/examples/sample.ts';
import { inWorker } from '../platform/workers/core.ts';
import { currentDraft, useDraft } from './draft.ts';
import { useRun } from './run.ts';
import { isStale } from './stale.ts';

/** A sample never takes the place of a run. */
function isWanted(): boolean {
  const { run, live } = useRun.getState();
  return !live && (!run || (run.reply.sample === true && isStale(run.draft, currentDraft())));
}

/** Shows the sample answer that fits the open draft, and takes away one that no longer does. It is not stored. */
export async function showSample(): Promise<void> {
  if (!isWanted()) return;
  const { id, draft } = useDraft.getState();
  const answer = await findSample(draft);
  const run =
    answer &&
    (await sampleRun(draft, answer, {
      prepare: (sent) => inWorker('prepareRequest', sent, 'vertex'),
      read: (sent, reply) => inWorker('readReply', sent, reply),
    }));
  if (useDraft.getState().id === id && !isStale(draft, currentDraft()) && isWanted()) useRun.setState({ run });
}
