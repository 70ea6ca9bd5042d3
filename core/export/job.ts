import type { Plan } from '../adapt/plan.ts';
import { BETA_HEADER, betaHeaders } from '../api/betas.ts';
import { CLAUDE_API_VERSION } from '../api/describe.ts';
import { isChanged, readSchemas } from '../draft/adapted.ts';
import type { Draft } from '../draft/draft.ts';
import { type Blocked, prepareRequest } from '../draft/prepare.ts';
import { readJson } from '../json/parse.ts';
import { valueAt } from '../json/pointer.ts';
import { asArray, asObject, asString, type Json, type JsonObject, numberOf } from '../json/value.ts';
import { type Attachment, attachmentsOf } from './attachments.ts';
import { namer, snakeCase, typeName, typeNamer } from './names.ts';
import { portable } from './portable.ts';

export type Api = 'vertex' | 'claude';
export type Method = 'create' | 'stream' | 'parse';

export type ExportFile = { name: string; text: string };
/** `setup` is the commands that install, sign in and run. */
export type Emitted = { files: ExportFile[]; setup: string[]; notes: string[] };

/** One of the request's schemas. `sent` is the same object as in the body, not a copy. */
export type ExportSchema = {
  /** Undefined for the output schema. */
  tool?: string;
  name: string;
  constant: string;
  sent: Json;
  original: Json;
  isAdapted: boolean;
  plan?: Plan;
};

/** All that an emitter needs to know of a draft. */
export type ExportJob = {
  api: Api;
  /** What an SDK is given. On Vertex it puts that in the URL. */
  model: string;
  /** The draft's own model id, which has been checked. Extra request parameters can put anything in `model`. */
  urlModel: string;
  location: string;
  request: string;
  body: JsonObject;
  stream: boolean;
  output?: ExportSchema;
  tools: ExportSchema[];
  subjects: ExportSchema[];
  /** The stop reasons of a whole answer. */
  finished: string[];
  /** Keyed by each file's placeholder in the body. */
  attachments: Map<string, Attachment>;
  /** The value of the `anthropic-beta` header, if one is sent. It has been checked, and holds no quotes or spaces. */
  betas?: string;
  newTypeName: (wanted: string) => string;
};

export function jobOf(draft: Draft, api: Api): ExportJob | { blocked: Blocked } {
  const schemas = readSchemas(draft);
  const prepared = prepareRequest(draft, api, schemas);
  if (prepared.blocked) return prepared;
  const body = asObject(readJson(prepared.request));
  const newTypeName = typeNamer();
  const newConstant = namer();

  function subjectAt(path: (string | number)[], tool?: string): ExportSchema[] {
    const sent = valueAt(body, path);
    if (sent === undefined) return [];
    const read = schemas.find((schema) => schema.path.join() === path.join());
    const adaptation = read && isChanged(read) ? read.adaptation : undefined;
    const original = adaptation ? portable(adaptation.original) : sent;
    const title = asString(asObject(original).title) ?? '';
    const name = newTypeName(tool === undefined ? typeName(title, 'Output') : `${typeName(tool, 'Tool')}Input`);
    const constant = newConstant(`${snakeCase(name).toUpperCase()}_SCHEMA`);
    return [{ tool, name, constant, sent, original, isAdapted: adaptation !== undefined, plan: adaptation?.plan }];
  }

  const outputs = subjectAt(['output_config', 'format', 'schema']);
  const tools = asArray(body.tools).flatMap((tool, index) =>
    subjectAt(['tools', index, 'input_schema'], asString(asObject(tool).name) ?? ''),
  );
  return {
    api,
    model: api === 'claude' ? (asString(body.model) ?? draft.model) : draft.model,
    urlModel: draft.model,
    location: draft.location,
    request: prepared.request,
    body,
    stream: prepared.stream,
    output: outputs[0],
    tools,
    subjects: [...outputs, ...tools],
    finished: outputs.length === 0 && body.stop_sequences ? ['end_turn', 'stop_sequence'] : ['end_turn'],
    attachments: attachmentsOf(draft, prepared.request),
    betas: betaHeaders(draft.betas)[BETA_HEADER],
    newTypeName,
  };
}

/** The headers for an SDK's client. Each SDK release has its own default API version, so the preview's is always set. */
export function headersOf({ api, betas }: ExportJob): JsonObject {
  return { 'anthropic-version': api === 'claude' ? CLAUDE_API_VERSION : undefined, [BETA_HEADER]: betas };
}

/** The SDKs refuse a long call that does not stream, unless it is given a timeout. Opus 4 and 4.1 have a lower threshold. */
export function needsTimeout({ body, model }: ExportJob, method: Method): boolean {
  const most = /opus-4(?:-[01])?(?:$|[-@]\d{8})/.test(model) ? 8192 : 21_333;
  return method !== 'stream' && (numberOf(body.max_tokens) ?? 0) > most;
}

/** What `create`, `stream` and `parse` take by name in both SDKs. */
const NAMED = new Set(
  'model max_tokens system messages tools tool_choice thinking output_config stop_sequences metadata service_tier'.split(
    ' ',
  ),
);

/** The body as an SDK's arguments: those that it has names for, and the rest, such as Vertex's API version. */
export function argumentsOf({ body, model }: ExportJob): { named: [string, Json][]; further: [string, Json][] } {
  const { model: _, stream, ...fields } = body;
  const entries = Object.entries({ model, ...fields }) as [string, Json][];
  return { named: entries.filter(([key]) => NAMED.has(key)), further: entries.filter(([key]) => !NAMED.has(key)) };
}

export const signIn = (api: Api): string[] =>
  api === 'vertex'
    ? ['gcloud auth application-default login', 'export ANTHROPIC_VERTEX_PROJECT_ID=your-project']
    : ['export ANTHROPIC_API_KEY=your-key'];
