import { readJson } from '../../core/json/parse.ts';
import { stringify } from '../../core/json/stringify.ts';
import { asObject, asString, type Json, type JsonObject } from '../../core/json/value.ts';
import { errorOf } from '../../core/reply/error-body.ts';
import type { Outcome, ResultRow } from './service.ts';

/** By gRPC code, which is how Google numbers the errors of jobs. */
const HTTP_STATUS = [200, 499, 500, 400, 504, 404, 409, 403, 429, 400, 409, 400, 501, 500, 503, 500, 401];

/** Only a tool's input needs the exact reader, which is far slower. Any other answer is a string. */
function parseLine(line: string): JsonObject {
  if (/"type"\s*:\s*"tool_use"/.test(line)) return asObject(readJson(line));
  try {
    return asObject(JSON.parse(line));
  } catch {
    return {};
  }
}

/** The form of a row's error is not documented: it may be an API's error body, within other words, or words alone. */
export function failureOf(error: Json): Outcome {
  const text = typeof error === 'string' ? error : stringify(error);
  const json = asObject(readJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)));
  const inner = asObject(json.error).error ? asObject(json.error) : json;
  const wrapped = inner.error ? inner : { error: inner };
  const { message = text, status: code, shape } = errorOf(wrapped) ?? {};
  if (shape !== 'anthropic' && /\{\s*"type"\s*:\s*"error"/.test(message) && message !== text) return failureOf(message);
  const status = code === undefined ? undefined : (HTTP_STATUS[code] ?? code);
  return status && status >= 400 ? { status, body: stringify(wrapped) } : { notRun: message };
}

const isEmpty = (value: Json | undefined): boolean => !value || ['{}', '{"code":0}'].includes(stringify(value));

export function readVertexLine(line: string): ResultRow {
  const { custom_id: id, response, status, error } = parseLine(line);
  if (typeof id !== 'string') return undefined;
  const failure = [status, error].find((value) => !isEmpty(value));
  if (failure) return { id, outcome: failureOf(failure) };
  const message = asObject(typeof response === 'string' ? readJson(response) : response);
  if (message.error) return { id, outcome: failureOf(message) };
  const hasReply = Array.isArray(message.content);
  return {
    id,
    outcome: hasReply ? { status: 200, body: stringify(message) } : { notRun: 'Its result holds no reply.' },
  };
}

export function readClaudeLine(line: string): ResultRow {
  const { custom_id: id, result } = parseLine(line);
  if (typeof id !== 'string') return undefined;
  const { type, message, error } = asObject(result);
  if (type === 'succeeded' && message) return { id, outcome: { status: 200, body: stringify(message) } };
  if (error) return { id, outcome: failureOf(error) };
  const reasons: Record<string, string> = { canceled: 'The job was cancelled.', expired: 'The job expired.' };
  return { id, outcome: { notRun: reasons[asString(type) ?? ''] ?? 'Its result holds no reply.' } };
}
