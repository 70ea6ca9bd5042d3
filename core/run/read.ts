import { adaptedReader } from '../adapt/adapter.ts';
import { readSchemas } from '../draft/adapted.ts';
import type { Draft } from '../draft/draft.ts';
import { OUTPUT_ID } from '../draft/schemas.ts';
import { diagnose } from '../reply/diagnose.ts';
import type { Diagnosis } from '../reply/diagnosis.ts';
import type { AnswerReader } from '../schema/validate/answer-reader.ts';
import type { RawReply } from './run.ts';

export type Sent = { draft: Draft; request: string; project?: string };

function adaptedReaders(draft: Draft): (tool?: string) => AnswerReader | undefined {
  const schemas = readSchemas(draft);
  return (tool) => {
    const id = tool === undefined ? OUTPUT_ID : draft.tools.find(({ name }) => name === tool)?.id;
    const adaptation = schemas.find((schema) => schema.id === id)?.adaptation;
    return adaptation && adaptedReader(adaptation);
  };
}

/** The diagnosis of a draft's run. */
export function readReply(
  { draft, request, project }: Sent,
  { status, body, stoppedByUser, simulated }: Pick<RawReply, 'status' | 'body' | 'stoppedByUser' | 'simulated'>,
): Diagnosis {
  const diagnosis = diagnose(
    {
      request,
      status: status === 0 && stoppedByUser ? 200 : status,
      body,
      project,
      model: draft.model,
      location: draft.location,
    },
    draft.adapt ? adaptedReaders(draft) : undefined,
  );
  // The simulator uses the checker itself, so it is no evidence for or against it.
  if (simulated) diagnosis.disagreement = undefined;
  if (!stoppedByUser || diagnosis.kind !== 'stream-broken') return diagnosis;
  return { ...diagnosis, cause: 'stopped-by-user', title: 'You stopped the run', remedy: undefined };
}
