import { BETA_HEADER, betasProblem } from '../api/betas.ts';
import { isLocation, isModelId, type Target } from '../api/endpoint.ts';
import { sentSize } from '../api/files.ts';
import { parseJson, syntaxProblem } from '../json/parse.ts';
import { pretty } from '../json/stringify.ts';
import { positionFinder, type Range } from '../json/tree.ts';
import { isObject, RawJson } from '../json/value.ts';
import { LIMITS, megabytes } from '../limits.ts';
import { formatNumber } from '../wording.ts';
import { type ReadSchema, readSchemas, sentText } from './adapted.ts';
import { bodyOf } from './body.ts';
import type { Draft } from './draft.ts';
import { placeInSchema } from './place.ts';
import { fillPlaceholders, tableProblem } from './placeholders.ts';

/** Why a draft gives no request. Findings never block one; only what cannot be serialised does. */
export type Blocked = {
  reason: string;
  schemaId?: string;
  range?: Range;
  /** Outside the schemas, the part of the request to go to. */
  pointer?: string;
};

/** `request` is the body as it is sent, with attachments named by their hashes. */
export type Prepared = { request: string; bytes: number; stream: boolean; blocked?: undefined } | { blocked: Blocked };

function extraProblem(text: string): string | undefined {
  if (text.trim() === '') return undefined;
  const parsed = parseJson(text, LIMITS.schemaDepth);
  return syntaxProblem(parsed)?.message ?? (isObject(parsed.root?.value) ? undefined : 'They must be one JSON object.');
}

function whyBlocked(draft: Draft, schemas: ReadSchema[]): Blocked | undefined {
  const broken = schemas.find(({ isJson }) => !isJson);
  if (broken) {
    const { message, range } = broken.rawFindings[0]?.details ?? {};
    const { line } = positionFinder(broken.text)(range?.start ?? 0);
    const name = broken.options.use === 'tool' ? `The schema of \`${broken.label}\`` : 'The output schema';
    return { reason: `${name} cannot be read (line ${line}). ${message}`, schemaId: broken.id, range };
  }
  const { id, refusal } = schemas.find((schema) => schema.refusal) ?? {};
  if (id && refusal)
    return { reason: `A schema cannot be adapted. ${refusal.message}`, ...placeInSchema(draft, id, refusal.pointer) };
  // Canned results are no part of a request, so their placeholders cannot block one.
  const table = tableProblem({ ...draft, tools: [] });
  if (table) return { reason: table, pointer: '/messages/0' };
  const extra = extraProblem(draft.extra);
  if (extra) return { reason: `The extra request parameters cannot be read. ${extra}`, pointer: '/extra' };
  const betas = betasProblem(draft.betas);
  if (betas) return { reason: betas, pointer: `/${BETA_HEADER}` };
  if (!isModelId(draft.model)) return { reason: `\`${draft.model}\` is not a model id.` };
  return isLocation(draft.location) ? undefined : { reason: `\`${draft.location}\` is not a location.` };
}

/** Half of a surrogate pair has no UTF-8 form, and would silently become another character on the wire. */
const escapeLoneSurrogates = (text: string): string =>
  text.replace(/\p{Surrogate}/gu, (half) => JSON.stringify(half).slice(1, -1));

/** The request for the preview, the run and every export.  */
export function prepareRequest(draft: Draft, target: Target, schemas: ReadSchema[] = readSchemas(draft)): Prepared {
  const blocked = whyBlocked(draft, schemas);
  if (blocked) return { blocked };
  const texts = new Map(schemas.map((schema) => [schema.id, new RawJson(escapeLoneSurrogates(sentText(schema)))]));
  const body = bodyOf(draft, target, (id) => texts.get(id) ?? null);
  const request = pretty(body);
  const files = fillPlaceholders(draft).messages.flatMap((message) => message.files);
  const bytes = sentSize(request, files);
  if (bytes <= LIMITS.requestBytes) return { request, bytes, stream: body.stream === true };
  const excess = `${formatNumber(Math.ceil((bytes - LIMITS.requestBytes) / 1024))} KB`;
  const advice = files.length > 0 ? 'Remove or shrink an attachment.' : 'Shorten the prompt.';
  return {
    blocked: {
      reason: `As it is sent, the request is ${excess} over the limit of ${megabytes(LIMITS.requestBytes)}. ${advice}`,
      pointer: '/messages/0',
    },
  };
}

/** The body for counting a request's tokens, which names the model and leaves out the sampling and output limits. */
export function countingRequest(request: string, model: string): string {
  const body = parseJson(request).root?.value;
  const kept = ['anthropic_version', 'system', 'messages', 'tools', 'tool_choice', 'thinking', 'output_config'];
  return isObject(body)
    ? pretty({ model: body.model ?? model, ...Object.fromEntries(kept.map((key) => [key, body[key]])) })
    : request;
}
