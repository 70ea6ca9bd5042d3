import type { Adaptation } from '../adapt/adapt.ts';
import { adaptedReader } from '../adapt/adapter.ts';
import type { Target } from '../api/endpoint.ts';
import { readSchemas, sentText } from '../draft/adapted.ts';
import { bodyOf } from '../draft/body.ts';
import type { Draft } from '../draft/draft.ts';
import { withRow } from '../draft/placeholders.ts';
import { OUTPUT_ID } from '../draft/schemas.ts';
import { readJson } from '../json/parse.ts';
import type { Content } from '../reply/content.ts';
import { diagnose, diagnoseIn, readersIn } from '../reply/diagnose.ts';
import type { Diagnosis } from '../reply/diagnosis.ts';
import type { AnswerReader } from '../schema/validate/answer-reader.ts';
import { fittedReader, inOwnShapeSoFar } from './fitted.ts';
import type { RawReply } from './run.ts';

export type Sent = { draft: Draft; request: string; project?: string };

function adaptationsOf(draft: Draft): (tool?: string) => Adaptation | undefined {
  const schemas = readSchemas(draft);
  return (tool) => {
    const id = tool === undefined ? OUTPUT_ID : draft.tools.find(({ name }) => name === tool)?.id;
    return schemas.find((schema) => schema.id === id)?.adaptation;
  };
}

function adaptedReaders(draft: Draft): (tool?: string) => AnswerReader | undefined {
  const adaptationOf = adaptationsOf(draft);
  return (tool) => {
    const adaptation = adaptationOf(tool);
    return adaptation && (adaptation.fields ? fittedReader : adaptedReader)(adaptation);
  };
}

/** What has arrived of a fitted draft's answer, in the user's own shape. */
export function readSoFar(draft: Draft, content: Content): Content {
  const adaptationOf = adaptationsOf(draft);
  const restored = (json: string, tool?: string): string => {
    const adaptation = adaptationOf(tool);
    return adaptation?.plan ? inOwnShapeSoFar(adaptation, json) : json;
  };
  return {
    ...content,
    json: content.json && restored(content.json),
    calls: content.calls.map((call) => ({ ...call, json: restored(call.json, call.name) })),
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

/** Diagnoses the replies to many rows of one draft, with each schema read once. The rule on locations is not applied. */
export function casesReader(
  draft: Draft,
  target: Target,
  project: string | undefined,
): (row: number, reply: Pick<RawReply, 'status' | 'body'>) => Diagnosis {
  const schemas = new Map(readSchemas(draft).map((schema) => [schema.id, readJson(sentText(schema))]));
  const adapted = adaptedReaders(draft);
  const readers = new Map<string | undefined, AnswerReader | undefined>();
  // A schema in the extra request parameters may have placeholders.
  const variesByRow = draft.extra.includes('{{');
  return (row, { status, body }) => {
    const request = bodyOf(withRow(draft, row), target, (id) => schemas.get(id) ?? null);
    if (variesByRow) readers.clear();
    const readerFor = (tool?: string): AnswerReader | undefined => {
      if (!readers.has(tool)) readers.set(tool, adapted(tool) ?? readersIn(request)(tool));
      return readers.get(tool);
    };
    return diagnoseIn({ request, status, body, project, model: draft.model, readerFor, skipsChecker: true });
  };
}
