import { MAX_PARSED_DEPTH, parseJson, readJson } from '../json/parse.ts';
import { stringify } from '../json/stringify.ts';
import { asArray, asObject, asString, isDeeperThan, type Json, type JsonObject } from '../json/value.ts';
import type { AnswerReader } from '../schema/validate/answer-reader.ts';
import { readerOf } from '../schema/validate/answer-reader.ts';
import { type Assembled, assemble, isEventStream } from './assemble.ts';
import { contentOf, usageSoFar } from './content.ts';
import { type Diagnosis, resend } from './diagnosis.ts';
import { errorOf, readError } from './error-body.ts';
import type { Context, Exchange } from './exchange.ts';
import { anyReaders, withoutRequest } from './explain.ts';
import { failed } from './failures.ts';
import { finished } from './finished.ts';
import { type Pasted, readPasted } from './pasted.ts';
import { errorsIn } from './rejection.ts';
import { partialOf, stoppedEarly } from './stops.ts';
import { type Suspect, suspectsIn } from './suspects.ts';

/** A request that nests too deeply to read counts as empty, whether it came as text or parsed. */
function requestOf({ request }: Exchange): JsonObject {
  if (typeof request === 'string') return asObject(readJson(request));
  return isDeeperThan(request, MAX_PARSED_DEPTH) ? {} : asObject(request);
}

export function readersIn(request: JsonObject): Context['readerFor'] {
  const { schema } = asObject(asObject(request.output_config).format ?? request.output_format);
  const tools = asArray(request.tools).map(asObject);
  const readerFor = (schema: Json | undefined): AnswerReader | undefined =>
    schema === undefined ? undefined : readerOf(schema);
  return (name) => {
    if (name === undefined) return readerFor(schema);
    const tool = tools.find((candidate) => candidate.name === name);
    return readerFor(tool && (tool.input_schema ?? true));
  };
}

function streamBroken(reply: Assembled, expectsJson: boolean): Diagnosis {
  const error = errorOf(reply.error);
  const { where, ...partial } = partialOf(contentOf(reply, expectsJson));
  return {
    kind: 'stream-broken',
    cause: error ? (error.codes[0] ?? 'error') : 'dropped',
    title: `${error ? 'The reply ended with an error' : 'The connection ended before the reply did'}${where}`,
    detail: reply.message && 'What had arrived is kept, but it is incomplete.',
    apiMessage: error?.message,
    remedy: 'Send it again.',
    actions: resend,
    ...partial,
  };
}

function fromMessage(reply: Assembled, context: Context): Diagnosis {
  const { message } = reply;
  const expectsJson = context.readerFor() !== undefined;
  const content = contentOf(reply, expectsJson);
  const stopReason = asString(message?.stop_reason);
  const common = { stopReason, text: content.text, thinking: content.thinking, usage: usageSoFar(reply) };
  if (!message || reply.error || !reply.complete) return { ...common, ...streamBroken(reply, expectsJson) };
  const endedWell = stopReason === 'end_turn' || stopReason === 'tool_use';
  const verdict = endedWell ? finished(content, context) : stoppedEarly(message, content, context);
  const [predicted] = context.skipsChecker ? [] : errorsIn(context);
  return {
    ...common,
    content:
      (endedWell && verdict.kind !== 'empty') || verdict.kind === 'paused' ? stringify(message.content) : undefined,
    disagreement:
      predicted && `The API accepted this request, although Formwork’s rule \`${predicted.rule}\` expected an error.`,
    ...verdict,
  };
}

/** One path for plain and streamed replies. `readerFor` overrides the request's own schemas, which Adapt needs. */
export function diagnose(exchange: Exchange, readerFor?: Context['readerFor']): Diagnosis {
  const request = requestOf(exchange);
  const ownReader = readersIn(request);
  return diagnoseIn({ ...exchange, request, readerFor: (tool) => readerFor?.(tool) ?? ownReader(tool) });
}

/** For a caller that has parsed the request, and has a reader for each of its schemas. */
export function diagnoseIn(exchange: Omit<Context, 'model'> & Pick<Exchange, 'model'>): Diagnosis {
  const { status, body, request } = exchange;
  const isSuccess = status >= 200 && status < 300;
  const streamed = isEventStream(body) ? assemble(body) : undefined;
  const parsed = streamed || !isSuccess ? undefined : parseJson(body);
  const message = streamed?.message ?? asObject(parsed?.root?.value);
  const model = exchange.model ?? asString(request.model) ?? asString(message.model) ?? '';
  const context: Context = { ...exchange, model };

  if (!isSuccess) return failed(errorOf(streamed?.error) ?? readError(body), context);
  if (streamed) return fromMessage(streamed, context);
  const isCut = parsed?.error?.cause === 'end' && /^\s*(?:\{|$)/.test(body);
  if (!isCut && (parsed?.error || !Array.isArray(message.content))) return failed(readError(body), context);
  return fromMessage(
    { message: parsed?.root && message, inputs: new Map(), error: undefined, complete: !isCut },
    context,
  );
}

export type ReplyDiagnosis = Diagnosis & {
  /** The parsed JSON output of a turn that ended normally. `output.json` has it as text, with exact numbers. */
  value?: unknown;
  /** What arrived of an output that was cut short. */
  partial?: unknown;
  /** Strings that fit the schema and yet look corrupted. */
  suspects?: Suspect[];
};

export const diagnoseAlone = (exchange: Omit<Exchange, 'request'>): Diagnosis =>
  withoutRequest(diagnose({ ...exchange, request: {} }, anyReaders(exchange.body)));

const MESSAGE_START = /^\s*\{\s*"(?:id|type|model|role|content)"/;

/** A body as it was received keeps its status and its bytes. */
function unwrapped({ status, body }: { status?: number; body: string }): Pasted {
  const isSuccess = status !== undefined && status >= 200 && status < 300;
  if (status !== undefined && (/^\s*(?:event|data):/.test(body) || (isSuccess && MESSAGE_START.test(body))))
    return { status, body };
  const pasted = readPasted(body);
  return { status: status ?? pasted?.status ?? 200, body: pasted?.body ?? body };
}

/** Says what a reply means and what to do about it. The body may be as a log printed it. */
export function diagnoseReply(given: Partial<Exchange> & Pick<Exchange, 'body'>): ReplyDiagnosis {
  const { request, ...reply } = { ...given, ...unwrapped(given) };
  const diagnosis: ReplyDiagnosis = request === undefined ? diagnoseAlone(reply) : diagnose({ ...reply, request });
  const suspects = suspectsIn(diagnosis);
  if (suspects.length > 0) diagnosis.suspects = suspects;
  const { output, kind } = diagnosis;
  if (!output) return diagnosis;
  if (kind === 'ok' || kind === 'mismatch') return { ...diagnosis, value: JSON.parse(output.json.trimStart()) };
  return { ...diagnosis, partial: JSON.parse(stringify(parseJson(output.json).root?.value)) };
}
