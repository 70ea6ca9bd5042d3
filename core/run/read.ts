import type { Draft } from '../draft/draft.ts';
import { diagnose } from '../reply/diagnose.ts';
import type { Diagnosis } from '../reply/diagnosis.ts';
import type { RawReply } from './run.ts';

export type Sent = { draft: Draft; request: string; project?: string };

/** The diagnosis of a draft's run. */
export function readReply(
  { draft, request, project }: Sent,
  { status, body, stoppedByUser, simulated }: Pick<RawReply, 'status' | 'body' | 'stoppedByUser' | 'simulated'>,
): Diagnosis {
  const diagnosis = diagnose({
    request,
    status: status === 0 && stoppedByUser ? 200 : status,
    body,
    project,
    model: draft.model,
    location: draft.location,
  });
  // The simulator asks the checker, so its word on the checker is worth nothing.
  if (simulated) diagnosis.disagreement = undefined;
  if (!stoppedByUser || diagnosis.kind !== 'stream-broken') return diagnosis;
  return { ...diagnosis, cause: 'stopped-by-user', title: 'You stopped the run', remedy: undefined };
}
